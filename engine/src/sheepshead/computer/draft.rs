//! The picker's call, under card and bury.

use super::best;
use super::strength::{can_go_alone, worth};
use crate::card::{Card, Suit};
use crate::card_set::CardSet;
use crate::sheepshead::call::call_of;
use crate::sheepshead::{Call, Move, Partnership, Phase, Rules, View};

/// In card points: a low trump kept in the hand, and a fail suit with no card left in it.
const TRUMP: f32 = 16.0;
const VOID: f32 = 6.0;
/// What each card that the picker has of the called suit costs, in card points.
const HOLD_CARD: f32 = 6.0;

pub(super) fn call(view: &View, choices: &[Move]) -> Option<Move> {
    // Naming a partner card from one's own hand is going alone, without warning the defenders.
    let secret = match view.rules.partnership {
        Partnership::Card(card) if view.held().contains(card) => Some(call_of(card)),
        _ => None,
    };
    if can_go_alone(view) {
        return Some(secret.unwrap_or(Move::Alone));
    }
    let finds_partner = |chosen: &Move| {
        Some(*chosen) != secret && view.after(*chosen).is_ok_and(|v| v.call != Some(Call::Alone))
    };
    match choices.iter().copied().filter(finds_partner).collect::<Vec<_>>()[..] {
        [] => Some(secret.unwrap_or(Move::Alone)),
        ref calls => {
            let call_value = |chosen: &Move| call_value(view, *chosen).unwrap_or(f32::MIN);
            best(calls.iter().copied(), call_value)
        }
    }
}

/// The value of the best bury after a call.
fn call_value(view: &View, call: Move) -> Option<f32> {
    let mut view = view.after(call).ok()?;
    if view.phase == Phase::Under {
        view = view.after(under(&view)?).ok()?;
    }
    // The fewer cards the picker has of the called suit, the likelier the defenders must follow it.
    let held = view.held() & view.rules.ranking.suit_of(view.call?.binding()?);
    Some(value(&view, best_bury(&view, &view.choices())?) - HOLD_CARD * held.len() as f32)
}

pub(super) fn under(view: &View) -> Option<Move> {
    let rules = &view.rules;
    let missed = |card: Card| TRUMP * worth(rules, card) + f32::from(rules.ranking.points(card));
    let card = best(view.hand.iter().copied().rev(), |&card| -missed(card))?;
    Some(Move::Under(card))
}

pub(super) fn best_bury(view: &View, choices: &[Move]) -> Option<CardSet> {
    let cards = |chosen: &Move| if let Move::Bury(cards) = *chosen { Some(cards) } else { None };
    best(choices.iter().filter_map(cards), |&cards| value(view, cards))
}

/// What the picker has after burying `cards`, in card points.
fn value(view: &View, cards: CardSet) -> f32 {
    let (rules, kept) = (&view.rules, view.held() - cards);
    let power: f32 = kept.iter().map(|card| worth(rules, card)).sum();
    f32::from(rules.points(cards)) + TRUMP * power + VOID * voids(rules, kept)
}

fn voids(rules: &Rules, hand: CardSet) -> f32 {
    Suit::ALL.into_iter().filter(|&suit| (hand & rules.ranking.fail(suit)).is_empty()).count()
        as f32
}
