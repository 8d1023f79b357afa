//! A day of the daily deal, which goes by UTC.

use std::fmt;
use std::time::Duration;

use bettler_engine::Time;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// Whoever begins just before midnight has this long to finish.
const GRACE: Duration = Duration::from_secs(15 * 60);

/// Counted from 1 January 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Day(pub i64);

impl Day {
    pub fn of(time: Time) -> Day {
        Day(time.0.div_euclid(DAY_MS))
    }

    /// Reads a date such as `2027-01-31`.
    pub fn read(typed: &str) -> Option<Day> {
        let midnight = TimeZone::UTC.to_timestamp(typed.parse::<Date>().ok()?.into()).ok()?;
        Some(Day::of(Time(midnight.as_millisecond())))
    }

    pub fn before(self, days: i64) -> Day {
        Day(self.0 - days)
    }

    pub fn next(self) -> Day {
        Day(self.0 + 1)
    }

    pub fn begins(self) -> Time {
        Time(self.0 * DAY_MS)
    }

    /// When the last of its attempts ends, and its cards may be shown.
    pub fn closes(self) -> Time {
        self.next().begins() + GRACE
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = Timestamp::from_millisecond(self.begins().0).unwrap_or_default();
        TimeZone::UTC.to_datetime(midnight).date().fmt(out)
    }
}
