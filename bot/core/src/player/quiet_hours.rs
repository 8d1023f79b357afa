//! The hours of each day in which a player wants no pings.

use std::fmt;
use std::time::Duration;

use bettler_engine::{Time, Typed};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::zone::{Zone, timestamp};

pub const MOST_QUIET_HOURS: u16 = 10;
const MINUTES_A_DAY: u16 = 24 * 60;
const FILLERS: [&str; 12] =
    ["hours", "from", "to", "until", "till", "between", "and", "von", "bis", "und", "uhr", "h"];

/// A beginning, and an end that is later.
pub(super) type Stretch = (Time, Time);

/// Both are minutes after midnight, and they differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuietHours {
    from: u16,
    to: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadHours {
    Unreadable,
    TooLong(Duration),
}

impl QuietHours {
    /// Reads `22-7`, `22:30 to 6:30`, `10pm-7am` or `22 bis 7 Uhr`.
    pub fn read(typed: &str) -> Result<QuietHours, BadHours> {
        let [from, to] = times_of_day(typed).ok_or(BadHours::Unreadable)?[..] else {
            return Err(BadHours::Unreadable);
        };
        // From a time to the same time is all day.
        let minutes = (to + MINUTES_A_DAY - from - 1) % MINUTES_A_DAY + 1;
        match minutes <= MOST_QUIET_HOURS * 60 {
            true => Ok(QuietHours { from, to }),
            false => Err(BadHours::TooLong(Duration::from_secs(u64::from(minutes) * 60))),
        }
    }

    /// The first of these nights to end after `time`. They go by the clocks of `zone`, so one is an
    /// hour longer or shorter when those are changed.
    pub(super) fn night_after(self, zone: &Zone, time: Time) -> Option<Stretch> {
        let zone = zone.rules();
        let at = |date: Date, minutes: u16| {
            let local = date.at((minutes / 60 % 24) as i8, (minutes % 60) as i8, 0, 0);
            Some(Time(zone.to_timestamp(local).ok()?.as_millisecond()))
        };
        let night = |date: Date| {
            let morning = if self.to < self.from { date.tomorrow().ok()? } else { date };
            Some((at(date, self.from)?, at(morning, self.to)?))
        };
        let yesterday = zone.to_datetime(timestamp(time)).date().yesterday().ok();
        let dates = std::iter::successors(yesterday, |date| date.tomorrow().ok());
        // Hours that the clocks skip make no night.
        dates.take(4).filter_map(night).find(|(from, until)| from < until && time < *until)
    }
}

impl fmt::Display for QuietHours {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let QuietHours { from, to } = self;
        write!(out, "{:02}:{:02}–{:02}:{:02}", from / 60, from % 60, to / 60, to % 60)
    }
}

/// Each in minutes after midnight. `None` if a word is not understood.
pub(crate) fn times_of_day(typed: &str) -> Option<Vec<u16>> {
    let typed = Typed::fold(typed).replace("a.m", "am").replace("p.m", "pm");
    let mut times: Vec<u16> = Vec::new();
    for word in typed.split([' ', '-', '~', ',']) {
        let letters = word.trim_start_matches(|it: char| it.is_ascii_digit() || ":.".contains(it));
        let digits = &word[..word.len() - letters.len()];
        if !digits.is_empty() {
            times.push(time_of_day(digits)?);
        }
        match letters.trim_end_matches('.') {
            "midnight" | "mitternacht" => times.push(0),
            "noon" => times.push(12 * 60),
            half @ ("am" | "pm") => {
                let time = times.last_mut()?;
                *time = *time % (12 * 60) + if half == "pm" { 12 * 60 } else { 0 };
            }
            other if other.is_empty() || FILLERS.contains(&other) => {}
            _ => return None,
        }
    }
    Some(times)
}

/// Reads `7`, `7:30`, `7.30` or `0730`.
fn time_of_day(digits: &str) -> Option<u16> {
    let (hours, minutes) = match digits.split_once([':', '.']) {
        Some((hours, "")) => (hours, "00"),
        Some(both) => both,
        None if digits.len() > 2 => digits.split_at(digits.len() - 2),
        None => (digits, "00"),
    };
    let minutes = minutes.parse::<u8>().ok().filter(|it| *it < 60 && minutes.len() == 2)?;
    let time = u16::from(hours.parse::<u8>().ok()?) * 60 + u16::from(minutes);
    (time <= MINUTES_A_DAY).then_some(time % MINUTES_A_DAY)
}
