//! When a player is not to be pinged, and when their slow clocks stand still.
//!
//! Pings go by the quiet hours that the player has now. Clocks go by those that *counted* at each
//! moment, which are kept for as long as a turn can last. A change counts only a day later, and its
//! first night no sooner than 14 hours after the last one. So the past never changes, a deadline
//! follows from when a clock began, and no 24 hours have more than ten that stand still.

use std::time::Duration;

use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::quiet_hours::{MOST_QUIET_HOURS, QuietHours, Stretch};
use super::zone::Zone;

pub const MOST_DAYS_AWAY: u32 = 14;
/// A day away comes back after this many days.
pub const DAYS_TO_REFILL: u32 = 10;
const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const BETWEEN_NIGHTS: Duration = Duration::from_secs((24 - MOST_QUIET_HOURS as u64) * 60 * 60);
/// Longer than the longest clock, with every quiet hour and day away.
const KEPT_FOR: Duration = Duration::from_secs(45 * 24 * 60 * 60);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Schedule {
    zone: Option<Zone>,
    hours: Option<QuietHours>,
    /// Oldest first, like `away`.
    counted: Vec<Counted>,
    away: Vec<Stretch>,
    /// When all days away will be back.
    refilled_at: Time,
}

/// Quiet hours, and the time in which they count for clocks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Counted {
    zone: Zone,
    hours: QuietHours,
    from: Time,
    until: Option<Time>,
}

/// Why a player's slow clocks stand still.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Absence {
    QuietHours,
    Away { until: Time },
}

impl Counted {
    fn night_after(&self, time: Time) -> Option<Stretch> {
        let last = self.until.unwrap_or(Time(i64::MAX));
        let time = Some(time.max(self.from)).filter(|time| *time < last)?;
        let (from, until) = self.hours.night_after(&self.zone, time)?;
        (from < last).then_some((from.max(self.from), until.min(last)))
    }
}

impl Schedule {
    pub fn is_empty(&self) -> bool {
        *self == Schedule::default()
    }

    pub fn zone(&self) -> Option<&Zone> {
        self.zone.as_ref()
    }

    pub fn hours(&self) -> Option<QuietHours> {
        self.hours
    }

    pub fn set_zone(&mut self, zone: Option<Zone>, now: Time) {
        if std::mem::replace(&mut self.zone, zone) != self.zone && self.hours.is_some() {
            self.count_from_tomorrow(now);
        }
    }

    pub fn set_hours(&mut self, hours: Option<QuietHours>, now: Time) {
        if std::mem::replace(&mut self.hours, hours) != hours {
            self.count_from_tomorrow(now);
        }
    }

    /// It takes the place of a change that does not count yet.
    fn count_from_tomorrow(&mut self, now: Time) {
        let mut from = now + DAY;
        self.counted
            .retain(|it| it.from <= now && it.until.is_none_or(|until| now < until + KEPT_FOR));
        if let Some(old) = self.counted.last_mut() {
            if old.until.is_none_or(|until| now < until) {
                // A night that has begun by then is not cut short.
                old.until = None;
                let begun = old.night_after(from).filter(|night| night.0 < from);
                old.until = Some(begun.map_or(from, |night| night.1));
            }
            let yesterday = Time(now.0 - DAY.as_millis() as i64);
            let nights =
                std::iter::successors(old.night_after(yesterday), |it| old.night_after(it.1));
            from = nights.last().map_or(from, |night| from.max(night.1 + BETWEEN_NIGHTS));
        }
        let zone = self.zone.clone().unwrap_or_default();
        self.counted.extend(self.hours.map(|hours| Counted { zone, hours, from, until: None }));
    }

    /// Takes from a linked account's schedule what this one lacks, and the smaller allowance. No clock
    /// of either may be running.
    pub fn merge(&mut self, other: &Schedule, now: Time) {
        if self.hours.is_none() && other.hours.is_some() {
            (self.hours, self.counted) = (other.hours, other.counted.clone());
            let own = std::mem::replace(&mut self.zone, other.zone.clone());
            self.set_zone(other.zone.clone().or(own), now);
        } else {
            self.set_zone(self.zone.clone().or(other.zone.clone()), now);
        }
        if other.away_until(now) > self.away_until(now) {
            self.away.clone_from(&other.away);
        }
        self.refilled_at = self.refilled_at.max(other.refilled_at);
    }

    /// When clocks will go by the present zone and hours, if they do not yet.
    pub fn change_counts_from(&self, now: Time) -> Option<Time> {
        self.counted.last().map(|it| it.until.unwrap_or(it.from)).filter(|from| now < *from)
    }

    pub fn away_until(&self, now: Time) -> Option<Time> {
        self.away.last().map(|(_, until)| *until).filter(|until| now < *until)
    }

    /// The whole days that are left of their allowance.
    pub fn days_left(&self, now: Time) -> u32 {
        let owed = self.refilled_at.since(now) / DAYS_TO_REFILL;
        (DAY * MOST_DAYS_AWAY).saturating_sub(owed).div_duration_f64(DAY) as u32
    }

    /// Has them away for `length` from now; zero brings them back. A time away costs at least a
    /// day. Returns `false`, and changes nothing, if their allowance is too small.
    pub fn set_away(&mut self, length: Duration, now: Time) -> bool {
        let cost = |(from, until): Stretch| until.since(from).max(DAY) * DAYS_TO_REFILL;
        let present = self.away.last().copied().filter(|(_, until)| now < *until);
        if present.is_none() && length.is_zero() {
            return true;
        }
        let wanted = (present.map_or(now, |(from, _)| from), now + length);
        let owed = self.refilled_at.since(now) + cost(wanted);
        let owed = owed.saturating_sub(present.map(cost).unwrap_or_default());
        if owed > DAY * MOST_DAYS_AWAY * DAYS_TO_REFILL && !length.is_zero() {
            return false;
        }
        self.away.retain(|(_, until)| *until <= now && now < *until + KEPT_FOR);
        self.away.extend(Some(wanted).filter(|(from, until)| from < until));
        self.refilled_at = now + owed;
        true
    }

    /// The most whole days for which they could be away from now.
    pub fn days_possible(&self, now: Time) -> u32 {
        let fits = |days: &u32| self.clone().set_away(DAY * *days, now);
        (1..=MOST_DAYS_AWAY).rev().find(fits).unwrap_or(0)
    }

    /// While they are in their quiet hours or away: when they may be pinged again.
    pub fn quiet_until(&self, now: Time) -> Option<Time> {
        let end_of_silence = |time: &Time| {
            let zone = || self.zone.clone().unwrap_or_default();
            let night = self.hours.and_then(|hours| hours.night_after(&zone(), *time));
            let mut all = night.into_iter().chain(self.away.iter().copied());
            all.find(|(from, until)| from <= time && time < until).map(|(_, until)| until)
        };
        std::iter::successors(end_of_silence(&now), end_of_silence).last()
    }

    /// The first time in which clocks stand still that ends after `time`.
    fn stop_after(&self, time: Time) -> Option<Stretch> {
        let night = self.counted.iter().find_map(|it| it.night_after(time));
        night.into_iter().chain(self.away.iter().copied().find(|(_, until)| time < *until)).min()
    }

    /// Why their clocks stand still at `now`, if they do, and when that changes next.
    pub(crate) fn absence(&self, now: Time) -> (Option<Absence>, Option<Time>) {
        match (self.away_until(now), self.stop_after(now)) {
            (Some(until), _) => (Some(Absence::Away { until }), Some(until)),
            (None, Some((from, until))) if from <= now => (Some(Absence::QuietHours), Some(until)),
            (None, next) => (None, next.map(|(from, _)| from)),
        }
    }

    /// When a clock that starts at `time` has run for `length`.
    pub(crate) fn after(&self, mut time: Time, mut length: Duration) -> Time {
        while let Some((from, until)) = self.stop_after(time)
            && from.since(time) < length
        {
            length -= from.since(time);
            time = until;
        }
        time + length
    }

    /// For how long a clock runs between `time` and `end`.
    pub(crate) fn running(&self, mut time: Time, end: Time) -> Duration {
        let mut length = Duration::ZERO;
        while let Some((from, until)) = self.stop_after(time).filter(|it| time.max(it.0) < end) {
            length += from.since(time);
            time = until;
        }
        length + end.since(time)
    }
}

#[cfg(test)]
mod tests;
