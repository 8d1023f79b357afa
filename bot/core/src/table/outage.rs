//! Times in which people cannot get through to the table, by no fault of theirs.
//!
//! While a player's platform is down, the table stands still as in a pause. A prompt that cannot be
//! delivered starts no clock. A time that is only found out afterwards, such as a frozen process, is
//! added to every clock that ran in it.

use std::collections::BTreeSet;
use std::time::Duration;

use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::{Motion, Notice, Step, Table};
use crate::ids::{PlayerId, PromptId};
use crate::port::Platform;

/// The others wait this long before they may call the match off.
const WAIT_FOR_OTHERS: Duration = Duration::from_secs(2 * 60);
/// At a slow table they have lost nothing by then, and a loser must not get out that cheaply.
const SLOW_WAIT_FOR_OTHERS: Duration = Duration::from_secs(24 * 60 * 60);
/// A turn has at least this long left after an outage, since a press may have been lost.
const LEAST_CLOCK_AFTER: Duration = Duration::from_secs(60);
/// A table stays open at least this long after an outage.
const LEAST_OPEN_AFTER: Duration = Duration::from_secs(10 * 60);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outage {
    pub since: Time,
    pub platforms: Vec<Platform>,
}

/// A time in which people could not play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Downtime {
    pub cause: DowntimeCause,
    pub from: Time,
    pub to: Time,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DowntimeCause {
    Restart,
    /// The process stood still.
    Freeze,
    Platform(Platform),
}

impl Table {
    /// The platforms of the players, or if there are none, of the people who may come back.
    pub fn needed_platforms(&self) -> Vec<&Platform> {
        let deserted = self.players().next().is_none();
        let needed = self.seats().filter_map(|(_, chair)| match deserted {
            true => chair.person().filter(|person| person.presence.may_return()),
            false => chair.player(),
        });
        BTreeSet::from_iter(needed.map(|person| &person.platform)).into_iter().collect()
    }

    /// The players who cannot be reached, each with since when.
    fn unreachable(&self) -> impl Iterator<Item = (PlayerId, Time)> {
        self.chairs.iter().filter(|_| self.ongoing().is_some()).filter_map(|chair| {
            let person = chair.player()?;
            let down = self.outage.as_ref().filter(|it| it.platforms.contains(&person.platform));
            let delayed = chair.question().and_then(|question| question.delayed_since);
            Some((person.id, down.map(|outage| outage.since).into_iter().chain(delayed).min()?))
        })
    }

    pub fn cut_off(&self) -> Vec<PlayerId> {
        self.unreachable().map(|(player, _)| player).collect()
    }

    pub(crate) fn cut_off_since(&self) -> Option<Time> {
        self.unreachable().map(|(_, since)| since).min()
    }

    pub(crate) fn may_be_called_off_at(&self, since: Time) -> Time {
        since + if self.waits_long() { SLOW_WAIT_FOR_OTHERS } else { WAIT_FOR_OTHERS }
    }

    pub(super) fn may_be_called_off(&self, now: Time) -> bool {
        self.cut_off_since().is_some_and(|since| self.may_be_called_off_at(since) <= now)
    }

    /// Gives back the time between `from` and `to`, as far as that has not been done.
    pub(super) fn make_up_for(&mut self, from: Time, to: Time) {
        let from = self.outage.take().map_or(from, |outage| outage.since.min(from));
        let from = from.max(self.made_up_to);
        self.made_up_to = self.made_up_to.max(to);
        let paused_at = self.ongoing().and_then(|play| play.paused_at);
        // A pause that goes on is made up for when it ends.
        let until = paused_at.map_or(to, |at| at.min(to));
        self.put_off_time_limit(from, until);
        let moved = |began: Time| began + to.since(from.max(began));
        self.active_at = moved(self.active_at);
        if let Some((closes, _)) = self.closes() {
            self.active_at = self.active_at + (to + LEAST_OPEN_AFTER).since(closes);
        }
        if self.waits_long() {
            self.skip_slow_clocks(from, until);
            return self.top_up_slow_clocks(to);
        }
        let clock = self.options.clock();
        let Some(play) = self.ongoing_mut() else { return };
        play.mode.interrupt();
        let in_window = play.game.window().is_some();
        for delivery in self.prompts_mut().filter_map(|prompt| prompt.delivery.as_mut()) {
            let began = moved(delivery.clock_from);
            let short = (to + LEAST_CLOCK_AFTER.min(clock)).since(began + clock);
            delivery.clock_from = if in_window { began.max(to) } else { began + short };
        }
        self.excuse_all_but(None, from, to);
    }

    /// Makes up for the time since the process was last known to run. `stored_at` is when this table
    /// was last committed.
    pub fn restarted(&mut self, stored_at: Time, stopped_at: Time, now: Time) {
        if stored_at > now {
            self.set_back(stored_at.since(now));
        }
        // Clearing these can bring back an earlier screen, so stored versions are not to be trusted.
        if self.outage.is_some() || self.places.iter().any(|it| it.missing_permission.is_some()) {
            self.undo_count = self.undo_count.wrapping_add(1);
        }
        self.make_up_for(stopped_at.min(now), now);
        self.restart_clocks(now, now);
        self.begin_rest(now);
        self.places.iter_mut().for_each(|attached| attached.missing_permission = None);
    }

    /// Makes up for a `downtime` that ended after this table was last committed, at `stored_at`.
    pub fn missed(&mut self, Downtime { cause, from, to }: &Downtime, stored_at: Time) {
        match cause {
            DowntimeCause::Restart => self.restarted(stored_at, *from, *to),
            _ if *to <= self.made_up_to => {}
            // It stood still, and gets all of that time back at once.
            _ if self.outage.is_some() => {}
            DowntimeCause::Platform(it) if !self.needed_platforms().contains(&it) => {}
            DowntimeCause::Platform(_) | DowntimeCause::Freeze => self.make_up_for(*from, *to),
        }
    }

    /// Follows a system clock that was set back `by` so much while the process was down.
    fn set_back(&mut self, by: Duration) {
        let earlier = |time: &mut Time| time.0 -= by.as_millis() as i64;
        let outage = self.outage.as_mut().map(|outage| &mut outage.since);
        [&mut self.active_at, &mut self.made_up_to].into_iter().chain(outage).for_each(earlier);
        if let Some(play) = self.ongoing_mut() {
            play.mode.set_back(by);
            [&mut play.next_at].into_iter().chain(&mut play.paused_at).for_each(earlier);
        }
        self.arrangement.iter_mut().filter_map(|it| it.time_limit.as_mut()).for_each(earlier);
        self.people_mut().filter_map(|person| person.excused_until.as_mut()).for_each(earlier);
        // A platform may take its times from this clock too.
        for delivery in self.prompts_mut().filter_map(|prompt| prompt.delivery.as_mut()) {
            delivery.seen_at = None;
            earlier(&mut delivery.clock_from);
        }
    }
}

impl Step<'_> {
    pub(super) fn outage(&mut self, outage: &Outage) {
        let since =
            self.table.outage.as_ref().map_or(outage.since, |it| it.since.min(outage.since));
        self.table.outage = Some(Outage { since, platforms: outage.platforms.clone() });
    }

    pub(super) fn delayed(&mut self, prompt: PromptId) {
        if let Some(prompt) = self.table.open_prompt(prompt).filter(|it| it.delivery.is_none()) {
            prompt.delayed_since.get_or_insert(self.now);
        }
    }

    /// When the first player becomes unreachable, tells the others, unless the table is slow.
    pub(super) fn follow_outage(&mut self, before: &Table) {
        let Some(since) = self.table.cut_off_since() else {
            return self.table.drop_votes(Motion::CallOff);
        };
        if before.cut_off_since().is_none() && !self.table.waits_long() {
            let notice = Notice::CutOff { players: self.table.cut_off(), since };
            for player in self.table.voters(Motion::CallOff) {
                self.notify(player, notice.clone());
            }
        }
    }
}
