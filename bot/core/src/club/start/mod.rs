//! When a night starts: now, at a time, or each week.

mod reading;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bettler_engine::Time;
use jiff::ToSpan;
use jiff::civil::{self, Date};
use serde::{Deserialize, Serialize};

use super::ClubRefusal;
use crate::player::Zone;
use crate::table::read_span;
use reading::{Day, Reading, split};

pub(super) use reading::{BadTime, is_time_word};

const FURTHEST: Duration = Duration::from_secs(366 * 24 * 60 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Sign-up opens, and the organiser starts.
    Now,
    At(Time),
    /// With the first time.
    Weekly(Weekly, Time),
}

/// By the clocks of a zone, so that it stays the same when they are changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weekly {
    /// From 0 for Monday.
    weekday: i8,
    hour: i8,
    minute: i8,
}

impl Weekly {
    pub(super) fn after(self, time: Time, zone: &Zone) -> Time {
        let days = zone.day(time).series(1.day());
        let days = days.filter(|day| day.weekday().to_monday_zero_offset() == self.weekday);
        let mut times = days.map(|day| zone.at(day, civil::time(self.hour, self.minute, 0, 0)));
        times.find(|it| *it > time).unwrap_or(time)
    }
}

impl Start {
    /// Reads English and German. `zone` is needed for a time of day.
    pub fn read(typed: &str, zone: Option<&Zone>, now: Time) -> Result<Start, ClubRefusal> {
        let words = split(typed);
        let start = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["now" | "jetzt" | "sofort"] => return Ok(Start::Now),
            ["in", span @ ..] => {
                let has_unit = span.concat().contains(char::is_alphabetic);
                let seconds = read_span(&span.join(" ")).filter(|_| has_unit);
                Start::At(now + Duration::from_secs(seconds.ok_or(BadTime::NoTime)?))
            }
            _ => Reading::of(&words)?.start(zone.ok_or(ClubRefusal::NoZone)?, now)?,
        };
        match start.time() {
            Some(time) if time <= now => Err(BadTime::Past.into()),
            Some(time) if time.since(now) > FURTHEST => Err(BadTime::TooFar.into()),
            _ => Ok(start),
        }
    }

    pub(super) fn time(self) -> Option<Time> {
        match self {
            Start::Now => None,
            Start::At(time) | Start::Weekly(_, time) => Some(time),
        }
    }
}

impl Reading {
    fn start(&self, zone: &Zone, now: Time) -> Result<Start, BadTime> {
        let (time, today) = (self.time_of_day()?, zone.day(now));
        let fits = |day: &Date| self.weekday.is_none_or(|it| day.weekday() == it);
        let day = match self.day {
            Some(day) => Some(day.from(today, true)?).filter(fits).ok_or(BadTime::WrongWeekday)?,
            None => {
                let mut days = today.series(1.day()).filter(fits);
                days.find(|day| zone.at(*day, time) > now).ok_or(BadTime::TooFar)?
            }
        };
        let (weekday, first) = (day.weekday().to_monday_zero_offset(), zone.at(day, time));
        let weekly = Weekly { weekday, hour: time.hour(), minute: time.minute() };
        Ok(if self.is_weekly { Start::Weekly(weekly, first) } else { Start::At(first) })
    }
}

impl Day {
    /// A date without a year is in that of `today`, unless it `lies_ahead` and has passed.
    fn from(self, today: Date, lies_ahead: bool) -> Result<Date, BadTime> {
        match self {
            Day::In(days) => today.checked_add(days.days()),
            Day::Date { year: Some(year), month, day } => Date::new(year, month, day),
            Day::Date { year: None, month, day } => {
                let has_passed = lies_ahead && (month, day) < (today.month(), today.day());
                Date::new(today.year() + i16::from(has_passed), month, day)
            }
        }
        .or(Err(BadTime::NoSuchDate))
    }
}

/// A date alone. Without a year it is in that of `near`, or if it `lies_ahead`, not before `near`.
pub(super) fn read_date(typed: &str, near: Date, lies_ahead: bool) -> Result<Date, BadTime> {
    Reading::of_date(&split(typed))?.from(near, lies_ahead)
}
