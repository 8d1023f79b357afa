//! A true reason for a move that search has chosen.

use super::{Odds, Reason, follow, normal};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::sheepshead::{Move, View};

/// The chance above which a card is said to be likely to take its trick, and below which unlikely.
const LIKELY: f32 = 0.5;
const UNLIKELY: f32 = 0.25;

pub(super) fn explain(view: &View, choices: &[Move], chosen: Move) -> Reason {
    if let Some((_, reason)) = normal(view, choices).filter(|&(usual, _)| usual == chosen) {
        return reason;
    }
    let reason = match chosen {
        Move::Blitz | Move::Crack | Move::Recrack => Some(Reason::RaiseStake),
        Move::Decline if view.phase.offer() != Some(Move::Misdeal) => Some(Reason::KeepStake),
        Move::Alone => Some(Reason::StrongEnoughAlone),
        Move::Bury(cards) => bury(view, choices, cards),
        Move::Play(card) => Odds::of(view).and_then(|odds| play(&odds, choices, card)),
        _ => None,
    };
    reason.unwrap_or(Reason::BestOnAverage)
}

fn bury(view: &View, choices: &[Move], cards: CardSet) -> Option<Reason> {
    let (rules, kept) = (&view.rules, view.held() - cards);
    let points =
        |chosen: &Move| if let Move::Bury(cards) = *chosen { rules.points(cards) } else { 0 };
    let empties = |card| !view.is_trump(card) && (kept & rules.ranking.suit_of(card)).is_empty();
    if rules.points(cards) > 0 && choices.iter().map(points).max() == Some(rules.points(cards)) {
        Some(Reason::BuryPoints)
    } else {
        let can_trump = !(kept & rules.trump()).is_empty();
        (can_trump && cards.iter().any(empties)).then_some(Reason::BuryToShorten)
    }
}

fn play(odds: &Odds, choices: &[Move], card: Card) -> Option<Reason> {
    let (view, chosen) = (odds.view, Move::Play(card));
    let prospect = odds.prospect(chosen);
    let poorest = choices.iter().all(|&other| odds.points(other) >= odds.points(chosen));
    if view.call.is_none() {
        return (!prospect.ahead || prospect.stands < UNLIKELY).then_some(Reason::Duck);
    }
    if view.trick.plays.is_empty() {
        let called = odds.open_call.map(|called| odds.rules.ranking.suit_of(called));
        return if odds.attacking && view.is_trump(card) && odds.opponents_may_trump() {
            Some(Reason::DrawTrump)
        } else if !odds.attacking && called.is_some_and(|suit| suit.contains(card)) {
            Some(Reason::LeadCalledSuit)
        } else {
            (prospect.stands > LIKELY).then_some(Reason::LeadWinner)
        };
    }
    // Reasons about giving few points or keeping good cards are used only if they are true of this
    // card.
    let power = |other: &Move| odds.card(*other).map(|card| odds.rules.ranking.power(card));
    let strongest = choices.iter().map(power).max() == Some(power(&chosen));
    Some(follow::explain(odds, choices, chosen)).filter(|reason| match reason {
        Reason::ThrowLow => poorest && !strongest,
        Reason::LeaveToPartner | Reason::SaveStrength => !strongest,
        _ => true,
    })
}
