//! A table's thresholds and stakes, and the hand that it may not pass with.

use serde::{Deserialize, Serialize};

use super::Rules;
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::seat::Seat;

/// The thresholds are in card points. A stake is what each defender pays or gets before any
/// doubling, or in a leaster or a moster, each of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// What the picker's side needs to win.
    pub to_win: u16,
    /// What each side needs to be out of schneider.
    pub picker_safe: u16,
    pub defenders_safe: u16,
    /// A side with less than this in its tricks counts as having taken none.
    pub trick_points: u16,
    /// How many tricks a player needs to win a leaster.
    pub leaster_tricks: u8,
    pub win_stake: u8,
    pub schneider_stake: u8,
    pub no_trick_stake: u8,
    pub leaster_stake: u8,
    pub moster_stake: u8,
    pub mauer: Option<MauerRule>,
}

impl Scoring {
    /// For a deck of `total` card points. The thresholds are at its quarters.
    pub const fn usual(total: u16) -> Scoring {
        Scoring {
            to_win: total / 2 + 1,
            picker_safe: total / 4 + 1,
            defenders_safe: total.div_ceil(4),
            trick_points: 0,
            leaster_tricks: 1,
            win_stake: 1,
            schneider_stake: 2,
            no_trick_stake: 3,
            leaster_stake: 1,
            moster_stake: 1,
            mauer: None,
        }
    }
}

/// Passing with at least this many trump, and at least this many queens, is a mauer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MauerRule {
    pub trump: u8,
    pub queens: u8,
    /// Paid to each other player. Nothing doubles it.
    pub stake: u8,
}

/// A player who passed with a strong hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mauer {
    pub seat: Seat,
    pub hand: CardSet,
}

impl Rules {
    /// Whether passing with `hand` is penalised at this table.
    pub(super) fn is_mauer(&self, hand: CardSet) -> bool {
        self.scoring().mauer.is_some_and(|rule| {
            (hand & self.trump()).len() >= rule.trump.into()
                && hand.of_rank(Rank::Queen).len() >= rule.queens.into()
        })
    }
}
