//! A true reason for a move that search has chosen.

use super::counting::CardCount;
use super::{Reason, is_low, is_whole, normal};
use crate::card_set::CardSet;
use crate::climbing::{Move, View};

/// `plays` are the legal plays by rising rank.
pub(super) fn explain(view: &View, plays: &[CardSet], chosen: Move) -> Reason {
    if let Some((_, reason)) = normal::choose(view, plays).filter(|&(usual, _)| usual == chosen) {
        return reason;
    }
    let Some(count) = view.seat().map(|seat| CardCount::new(view, seat)) else {
        return Reason::BestOnAverage;
    };
    let is_high = |cards: CardSet| count.share_above(cards) < normal::HIGH;
    let lets_out =
        |cards: CardSet| count.rivals.iter().any(|rival| count.may_go_out_on(rival, cards));
    match chosen {
        Move::Skip if !plays.iter().any(|&cards| is_whole(cards, view.hand)) => Reason::KeepSet,
        Move::Skip if plays.iter().copied().all(is_high) => Reason::SaveHighCards,
        Move::Play(cards) if normal::gains_by_revolution(&count, view.hand, cards) => {
            Reason::Revolution
        }
        Move::Play(cards) if count.reverses(cards) => Reason::BestOnAverage,
        Move::Play(cards) if !lets_out(cards) && plays.iter().copied().any(lets_out) => {
            Reason::Block
        }
        Move::Play(cards) if view.top().is_some() && is_high(cards) => Reason::TakeLead,
        Move::Play(cards) if count.share_above(cards) > normal::LOW && is_low(cards, view) => {
            Reason::ShedLow
        }
        _ => Reason::BestOnAverage,
    }
}
