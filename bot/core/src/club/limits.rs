//! The bounds of club nights, and how long their stages last.

use std::ops::RangeInclusive;
use std::time::Duration;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// Longer than a table's, so that `join` can tell the two apart.
pub const NIGHT_CODE_LENGTH: usize = 6;
pub const FEWEST_PLAYERS: usize = 3;
pub const MOST_PLAYERS: usize = 200;
/// With those who have dropped out.
pub(super) const MOST_ENTRIES: usize = 300;
pub(super) const MOST_CORRECTIONS: usize = 50;
pub(super) const LARGEST_CORRECTION: i32 = 999;
pub const MOST_NIGHTS_PER_SERVER: usize = 5;
pub const MOST_ORGANISERS: usize = 50;
pub const MOST_SEASONS: usize = 100;
pub(super) const LONGEST_SEASON_DAYS: i32 = 2 * 366;
/// A weekly night ends when it was called off this often in a row, for want of players.
pub(super) const MOST_EMPTY_WEEKS: u8 = 3;
/// The break between two rounds, in computer pauses.
pub(super) const BREAK_PAUSES: u32 = 50;
/// How long a night waits for a platform other than its own, and for people to check in after an
/// outage.
pub const OUTAGE_GRACE: Duration = Duration::from_secs(5 * MINUTE);

/// The times of a night, or of a league.
pub(super) struct Pace {
    /// Of a round, in seconds.
    pub(super) lengths: RangeInclusive<u64>,
    /// These two come so long before the start.
    pub(super) reminder: Duration,
    pub(super) check_in: Duration,
    /// How long a round waits for enough players.
    pub(super) patience: Duration,
    /// How long it waits for its organiser, or for the bot, to start it or to end a pause.
    pub(super) longest_wait: Duration,
    /// How often the tables of a round are looked at, if nothing happens.
    pub(super) look_every: Duration,
}

pub(super) const NIGHT: Pace = Pace {
    lengths: MINUTE..=4 * HOUR,
    reminder: Duration::from_secs(HOUR),
    check_in: Duration::from_secs(15 * MINUTE),
    patience: Duration::from_secs(30 * MINUTE),
    longest_wait: Duration::from_secs(6 * HOUR),
    look_every: Duration::from_secs(MINUTE),
};

pub(super) const LEAGUE: Pace = Pace {
    lengths: DAY..=30 * DAY,
    reminder: Duration::from_secs(2 * DAY),
    check_in: Duration::from_secs(DAY),
    patience: Duration::from_secs(2 * DAY),
    longest_wait: Duration::from_secs(7 * DAY),
    look_every: Duration::from_secs(HOUR),
};
