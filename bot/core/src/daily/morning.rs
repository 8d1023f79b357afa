//! The time of day of a server's morning post.

use std::fmt;

use bettler_engine::Time;
use jiff::civil;
use serde::{Deserialize, Serialize};

use super::Day;
use crate::player::{Zone, times_of_day};

/// Minutes after midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PostTime(u16);

impl Default for PostTime {
    fn default() -> PostTime {
        PostTime(9 * 60)
    }
}

impl PostTime {
    /// The first time after `day` has closed that the clocks of `zone` show this.
    pub fn after(self, day: Day, zone: &Zone) -> Time {
        let (time, closes) =
            (civil::time((self.0 / 60) as i8, (self.0 % 60) as i8, 0, 0), day.closes());
        let dates = std::iter::successors(Some(zone.day(closes)), |date| date.tomorrow().ok());
        dates.map(|date| zone.at(date, time)).find(|it| *it >= closes).unwrap_or(closes)
    }
}

impl fmt::Display for PostTime {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

/// Reads a time and then a zone, either of which may be left out: `8`, `7:30 am New York`, `Berlin`.
pub fn read_post_time(typed: &str) -> Option<(Option<PostTime>, Option<Zone>)> {
    let is_filler = |word: &&str| ["at", "in", "um"].contains(word);
    let words: Vec<_> = typed.split_whitespace().filter(|word| !is_filler(word)).collect();
    (0..=words.len()).find_map(|length| {
        let (time, zone) = (words[..length].join(" "), words[length..].join(" "));
        let time = match times_of_day(&time)?[..] {
            [] if length == 0 => None,
            [minutes] if !time.contains('-') => Some(PostTime(minutes)),
            _ => return None,
        };
        Some((time, if zone.is_empty() { None } else { Some(Zone::read(&zone)?) }))
    })
}
