//! What a table may choose.

use serde::{Deserialize, Serialize};

use super::MAX_SEATS;
use crate::options::{OptionError, OptionKind, OptionSpec, Settings};

/// The length of a match that counts for the high score.
pub const STANDARD_ROUNDS: usize = 3;

const SEATS: OptionSpec = OptionSpec {
    key: "seats",
    kind: OptionKind::Number { min: 3, max: MAX_SEATS as u32, default: 4, usual: &[3, 4] },
};
const ROUNDS: OptionSpec = OptionSpec {
    key: "rounds",
    kind: OptionKind::Number { min: 1, max: 9, default: STANDARD_ROUNDS as u32, usual: &[1, 3, 5] },
};
const SKIP_LOCKS: OptionSpec =
    OptionSpec { key: "skip-locks", kind: OptionKind::Flag { default: false, solo: false } };
const AUTO_SKIP: OptionSpec =
    OptionSpec { key: "auto-skip", kind: OptionKind::Flag { default: false, solo: true } };

pub(super) const SPECS: &[OptionSpec] = &[SEATS, ROUNDS, SKIP_LOCKS, AUTO_SKIP];

/// The options of one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub seats: usize,
    pub rounds: usize,
    /// Whoever skips stays out of the rest of the trick.
    pub skip_locks: bool,
    /// Whoever has no legal play is skipped without being asked.
    pub auto_skip: bool,
}

impl Options {
    pub(super) fn read(settings: &Settings) -> Result<Options, OptionError> {
        Ok(Options {
            seats: SEATS.number(settings)? as usize,
            rounds: ROUNDS.number(settings)? as usize,
            skip_locks: SKIP_LOCKS.flag(settings)?,
            auto_skip: AUTO_SKIP.flag(settings)?,
        })
    }

    pub(super) fn write(self) -> Settings {
        let values = [
            (SEATS, self.seats.into()),
            (ROUNDS, self.rounds.into()),
            (SKIP_LOCKS, self.skip_locks.into()),
            (AUTO_SKIP, self.auto_skip.into()),
        ];
        values.into_iter().map(|(spec, value)| (spec.key.to_owned(), value)).collect()
    }
}
