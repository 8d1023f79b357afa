//! What a move does.

use super::{Claim, Line, Reason};
use crate::card_set::CardSet;
use crate::climbing::computer::counting::{CardCount, Rival};
use crate::climbing::computer::{is_whole, normal, plays};
use crate::climbing::{Move, Order, View};

/// Cards are called high if at most this share of the unseen cards outranks them.
const HIGH: f64 = 0.25;

pub(super) fn purpose(view: &View, line: &Line) -> Option<Reason> {
    let (count, plays) = (CardCount::new(view, view.seat()?), plays(view));
    let lowest_whole = plays.iter().copied().find(|&cards| is_whole(cards, view.hand));
    match (line.chosen, lowest_whole) {
        (Move::Give(cards), _) => give(view, cards).map(Reason::new),
        (Move::Play(cards), _) => play(view, &count, (cards, &plays), line),
        (Move::Skip, _) if plays.is_empty() => Some(Reason::new(Claim::CannotBeat)),
        (Move::Skip, None) => Some(Reason::new(Claim::KeepSet)),
        (Move::Skip, Some(cards)) => (count.share_above(cards) <= HIGH)
            .then(|| Reason::new(Claim::SaveHighCards).cards(cards)),
    }
}

fn give(view: &View, cards: CardSet) -> Option<Claim> {
    let ranks = |cards: CardSet| cards.iter().map(|card| card.rank());
    if ranks(Order::Usual.lowest(view.hand, cards.len())).eq(ranks(cards)) {
        Some(Claim::GiveUseless)
    } else if ranks(cards).all(|rank| view.hand.of_rank(rank).len() == 1) {
        Some(Claim::GiveLone)
    } else {
        (cards.len() == 2 && is_whole(cards, view.hand)).then_some(Claim::GivePair)
    }
}

/// `plays` are the legal plays by rising rank.
fn play(
    view: &View,
    count: &CardCount,
    (cards, plays): (CardSet, &[CardSet]),
    line: &Line,
) -> Option<Reason> {
    let (whole, rank) = (is_whole(cards, view.hand), cards.rank()?);
    let mut lower = plays.iter().take_while(|other| other.rank() != Some(rank));
    let is_blocked = |rival: &&Rival| {
        !rival.locked
            && !count.may_go_out_on(rival, cards)
            && !rival.may_hold_last_joker()
            && plays.iter().any(|&other| count.may_go_out_on(rival, other))
    };
    let is_cheapest = lower.clone().next().is_none();
    let keeps_higher = !(view.hand & view.order().above(rank)).is_empty();
    let sheds = is_cheapest || (whole && keeps_higher);
    let has_set = view.hand.by_rank().any(|(_, set)| set.len() > 1);
    let claim = if cards == view.hand {
        Claim::GoOut
    } else if normal::runs_out(count, view.hand, cards) {
        Claim::RunOut
    } else if normal::gains_by_revolution(count, view.hand, cards) {
        Claim::Revolution
    } else if count.is_sure_now(cards) {
        Claim::SureLead
    } else if let Some(rival) = count.rivals.iter().find(is_blocked) {
        return Some(Reason::new(Claim::Block).seat(rival.seat).figure(rival.cards as f32));
    } else if is_low(view, cards) && sheds && !count.reverses(cards) {
        Claim::ShedLow
    } else if line.is_likely(|it| it.wins && !it.beaten) {
        Claim::TakeLead
    } else if is_cheapest {
        if view.top().is_some() { Claim::Cheapest } else { Claim::LeadLowest }
    } else if whole && lower.all(|&other| !is_whole(other, view.hand)) {
        Claim::LowestWhole
    } else if line.is_likely(|it| it.wins) {
        Claim::WinBack
    } else if whole && has_set && view.hand.of_rank(rank) == cards {
        if cards.len() == 1 { Claim::LoneCard } else { Claim::WholeSet }
    } else {
        return None;
    };
    Some(Reason::new(claim).cards(cards).figure(cards.len() as f32))
}

fn is_low(view: &View, cards: CardSet) -> bool {
    let suited = view.options.rules.deck() - CardSet::JOKERS;
    let above = |rank| (suited & view.order().above(rank)).by_rank().count();
    cards.rank().is_some_and(|rank| 2 * above(rank) > suited.by_rank().count())
}
