//! Fast, slow and solo tables. A person can be at many tables, but only one of them may keep other
//! people waiting for them at short notice.

use std::time::Duration;

use super::{Options, Origin, Table};
use crate::ids::GameKind;

/// From this clock on, a table is slow.
pub const SLOW_CLOCK: Duration = Duration::from_secs(60 * 60);

impl Options {
    pub fn is_slow(&self, game: GameKind) -> bool {
        game.mode().has_turn_clock && self.clock() >= SLOW_CLOCK
    }
}

impl Table {
    /// People at one keyboard are all there, however long their clock.
    pub fn is_slow(&self) -> bool {
        self.origin != Origin::Keyboard && self.options.is_slow(self.game)
    }

    /// Whether only one person is in its lobby or has sat in its match, and nobody waits for a seat.
    pub fn is_alone(&self) -> bool {
        self.waiting.is_empty() && self.play().map_or(self.people().count() == 1, |play| play.solo)
    }

    /// Whether it is the one fast table of those who sit at it or wait to.
    pub fn is_fast(&self) -> bool {
        self.is_live() && !self.is_slow() && !self.is_alone()
    }
}
