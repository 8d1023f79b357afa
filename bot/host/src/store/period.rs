//! The years and months, by UTC, for which totals are kept beside those of all time.

use std::fmt;

use bettler_engine::Time;
use time::OffsetDateTime;

const ALL_TIME: &str = "all";

/// Holds for the rows of `totals` that belong to the server `$1`, of any period.
pub(super) const OF_SERVER: &str = "scope = $1
    OR (scope LIKE '____ %' AND SUBSTR(scope, 6) = $1)
    OR (scope LIKE '____-__ %' AND SUBSTR(scope, 9) = $1)";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Period {
    #[default]
    AllTime,
    Year(i32),
    /// The month counts from 1.
    Month(i32, u8),
}

impl Period {
    /// All time, and the year and the month of `time`.
    pub(crate) fn around(time: Time) -> [Period; 3] {
        let date = OffsetDateTime::from_unix_timestamp(time.0 / 1000);
        let date = date.unwrap_or(OffsetDateTime::UNIX_EPOCH);
        [
            Period::AllTime,
            Period::Year(date.year()),
            Period::Month(date.year(), date.month().into()),
        ]
    }

    /// Reads `all`, `2026` or `2026-11`.
    pub(crate) fn read(word: &str) -> Option<Period> {
        let year = |digits: &str| digits.parse().ok().filter(|year| (1970..=9999).contains(year));
        match word.split_once('-') {
            None if word == ALL_TIME => Some(Period::AllTime),
            None => year(word).map(Period::Year),
            Some((digits, month)) => {
                let month = month.parse().ok().filter(|month| (1..=12).contains(month))?;
                Some(Period::Month(year(digits)?, month))
            }
        }
    }

    pub(crate) fn previous(self) -> Period {
        match self {
            Period::AllTime => self,
            Period::Year(year) => Period::Year(year - 1),
            Period::Month(year, 1) => Period::Month(year - 1, 12),
            Period::Month(year, month) => Period::Month(year, month - 1),
        }
    }

    /// The `scope` of its rows in `totals`, given that of the all-time rows.
    pub(super) fn scope(self, all_time: &str) -> String {
        if self == Period::AllTime { all_time.to_owned() } else { format!("{self} {all_time}") }
    }
}

/// As it is typed.
impl fmt::Display for Period {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Period::AllTime => out.write_str(ALL_TIME),
            Period::Year(year) => write!(out, "{year}"),
            Period::Month(year, month) => write!(out, "{year}-{month:02}"),
        }
    }
}
