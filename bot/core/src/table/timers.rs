//! A table's one deadline, which it works out from its state, and what happens when it comes.

use std::time::Duration;

use bettler_engine::Time;

use super::{CloseReason, End, Presence, Result, SlowNews, Stage, Step, Table};
use crate::port::Place;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// How long a finished trick and a deal's verdict stay, in computer pauses.
pub(super) const TRICK_PAUSES: u32 = 2;
pub(super) const BREAK_PAUSES: u32 = 9;
const LOBBY_TIMEOUT: Duration = Duration::from_secs(30 * MINUTE);
const DESERTED_TIMEOUT: Duration = Duration::from_secs(30 * MINUTE);
const PAUSED_TIMEOUT: Duration = Duration::from_secs(24 * HOUR);
const FINISHED_TIMEOUT: Duration = Duration::from_secs(12 * HOUR);
const SOLO_TIMEOUT: Duration = Duration::from_secs(7 * 24 * HOUR);
const SOLO_IDLE: Duration = Duration::from_secs(10 * MINUTE);
/// A slow lobby, or a slow match that is paused, keeps at least this long.
const SLOW_TIMEOUT: Duration = Duration::from_secs(7 * DAY);
/// So does a slow match that is deserted or finished.
const SLOW_AFTERMATH: Duration = Duration::from_secs(3 * DAY);
/// A slow table keeps others from its place no longer than a fast lobby would.
const SLOW_IDLE: Duration = LOBBY_TIMEOUT;
/// A slow turn has at least this long left when play goes on.
const LEAST_SLOW_CLOCK: Duration = Duration::from_secs(10 * MINUTE);
/// After an outage this long a table closes, in case its platform is gone for good.
pub const OUTAGE_TIMEOUT: Duration = Duration::from_secs(30 * 24 * HOUR);

impl Table {
    /// When the table next needs [`Input::Wake`](super::Input::Wake).
    pub fn deadline(&self) -> Option<Time> {
        let next_deal = self.running().filter(|it| it.game.wants_deal()).map(|play| play.next_at);
        [self.closes().map(|(at, _)| at), next_deal, self.mode_deadline()]
            .into_iter()
            .chain([self.quiet_deadline(), self.own_pause_ends(), self.time_limit()])
            .flatten()
            .min()
    }

    /// The first deadline that takes something from people who have not acted by then.
    pub fn expiry(&self) -> Option<Time> {
        let window = self.window_closes().filter(|_| !self.is_solo());
        self.closes().map(|(at, _)| at).into_iter().chain(window).min()
    }

    /// When and why the table will close if nothing happens.
    pub(crate) fn closes(&self) -> Option<(Time, CloseReason)> {
        let closed = matches!(self.stage, Stage::Closed(_));
        if let Some(outage) = self.outage.as_ref().filter(|_| !closed) {
            return Some((outage.since + OUTAGE_TIMEOUT, CloseReason::Idle));
        }
        let aside = self.people().any(|person| person.presence == Presence::Aside);
        let (timeout, reason) = match &self.stage {
            Stage::Open => (LOBBY_TIMEOUT, CloseReason::Idle),
            Stage::Ongoing(_) if let Some(at) = self.closes_at() => {
                return Some((at, CloseReason::Idle));
            }
            Stage::Ongoing(play)
                if self.is_deserted() && self.is_awaited() && play.paused_at.is_none() =>
            {
                return Some((self.active_at + self.options.clock() * 2, CloseReason::Deserted));
            }
            Stage::Ongoing(_) if self.is_deserted() && !aside => {
                (DESERTED_TIMEOUT.max(self.options.clock()), CloseReason::Deserted)
            }
            Stage::Ongoing(play) if play.solo => (SOLO_TIMEOUT, CloseReason::Idle),
            Stage::Ongoing(play) if play.paused_at.is_some() => {
                (PAUSED_TIMEOUT.max(self.options.clock() * 7), CloseReason::Idle)
            }
            Stage::Ongoing(_) if let Some(at) = self.rest_ends() => {
                return Some((at, CloseReason::Idle));
            }
            Stage::Finished(_) => (FINISHED_TIMEOUT, CloseReason::Over),
            Stage::Ongoing(_) | Stage::Closed(_) => return None,
        };
        let least = match reason {
            _ if !self.waits_long() => Duration::ZERO,
            CloseReason::Idle => SLOW_TIMEOUT,
            _ => SLOW_AFTERMATH.max(self.options.clock()),
        };
        Some((self.active_at + timeout.max(least), reason))
    }

    /// Whether this table gives `place` up to a new table.
    pub(crate) fn yields(&self, place: &Place, now: Time) -> bool {
        let watched = self.attached(place).is_some_and(|attached| attached.watcher.is_some());
        self.is_unplayed(now) || watched
    }

    /// Whether nobody is playing its match, or it is slow and idle. A dormant table does not count
    /// against its server's limit.
    pub fn is_dormant(&self, now: Time) -> bool {
        self.is_deserted() || self.dormant_at().is_some_and(|at| at <= now)
    }

    /// When it becomes dormant if nobody does anything.
    pub fn dormant_at(&self) -> Option<Time> {
        let idle = self.is_solo().then_some(SOLO_IDLE).or(self.waits_long().then_some(SLOW_IDLE));
        Some(self.active_at + idle?)
    }

    /// Whether it may leave memory until its next deadline.
    pub fn may_sleep(&self, now: Time) -> bool {
        let is_closed = matches!(self.stage, Stage::Closed(_));
        !(self.is_busy(now) || self.is_racing() || is_closed || self.outage.is_some())
    }

    fn is_unplayed(&self, now: Time) -> bool {
        self.is_deserted() || (self.is_solo() && now.since(self.active_at) >= SOLO_IDLE)
    }

    /// Whether the table is likely to want messages soon.
    pub fn is_busy(&self, now: Time) -> bool {
        now.since(self.active_at) < SOLO_IDLE && (self.is_open() || self.running().is_some())
    }

    /// Gives every open prompt of a fast table a full clock, and lets nothing happen before `next_at`.
    pub(super) fn restart_clocks(&mut self, next_at: Time, now: Time) {
        if let Some(play) = self.ongoing_mut() {
            play.next_at = play.next_at.max(next_at);
            play.mode.interrupt();
        }
        if self.waits_long() {
            return self.top_up_slow_clocks(now);
        }
        for delivery in self.prompts_mut().filter_map(|prompt| prompt.delivery.as_mut()) {
            delivery.clock_from = now;
        }
    }

    /// Leaves every slow turn a little time, since a press may have been lost.
    pub(super) fn top_up_slow_clocks(&mut self, now: Time) {
        if self.ongoing().is_some_and(|play| play.paused_at.is_none()) {
            self.give_back(|table, player, began| {
                let needed = table.clock_between(player, began, now) + LEAST_SLOW_CLOCK;
                needed.saturating_sub(table.options.clock())
            });
        }
    }
}

impl Step<'_> {
    pub(super) fn wake(&mut self) -> Result<()> {
        let now = self.now;
        if let Some((_, reason)) = self.table.closes().filter(|(at, _)| *at <= now) {
            self.expire(reason);
        }
        if self.table.own_pause_ends().is_some_and(|at| at <= now) {
            self.table.end_pause(now);
        }
        self.table.note_who_is_quiet(now);
        self.tell_of_missed_news();
        self.stop_if_agreed();
        match self.table.running() {
            Some(play) if play.game.wants_deal() && play.next_at <= now => self.deal(),
            Some(_) => self.wake_mode(),
            None => Ok(()),
        }
    }

    /// Closes an idle table. People who walked away count as having left. After a pause or an outage
    /// that never ended, the match is called off and costs nobody anything.
    fn expire(&mut self, reason: CloseReason) {
        if self.table.is_open() && self.table.waits_long() {
            self.tell_slow(self.table.people().cloned().collect(), SlowNews::Expired);
        }
        if self.table.outage.is_some() || !(self.table.is_solo() || self.table.is_deserted()) {
            return self.close(reason, End::CalledOff);
        }
        for player in self.table.players().map(|person| person.id).collect::<Vec<_>>() {
            self.unseat(player, Presence::Left);
        }
        self.close(reason, End::Deserted);
    }
}
