//! A table's one deadline, which it works out from its state, and what happens when it comes.

use std::time::Duration;

use bettler_engine::Time;

use super::refusal::Result;
use super::step::Step;
use super::{CloseReason, End, Presence, Stage, Table};
use crate::port::Place;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;

/// How long a finished trick and a finished deal stay, in computer pauses.
pub(super) const TRICK_PAUSES: u32 = 2;
pub(super) const BREAK_PAUSES: u32 = 5;
const LOBBY_TIMEOUT: Duration = Duration::from_secs(30 * MINUTE);
const DESERTED_TIMEOUT: Duration = Duration::from_secs(30 * MINUTE);
const PAUSED_TIMEOUT: Duration = Duration::from_secs(24 * HOUR);
const FINISHED_TIMEOUT: Duration = Duration::from_secs(12 * HOUR);
const SOLO_TIMEOUT: Duration = Duration::from_secs(7 * 24 * HOUR);
const SOLO_IDLE: Duration = Duration::from_secs(10 * MINUTE);
/// In case a platform is switched off for good.
const OUTAGE_TIMEOUT: Duration = Duration::from_secs(30 * 24 * HOUR);

impl Table {
    /// When the table next needs [`Input::Wake`](super::Input::Wake).
    pub fn deadline(&self) -> Option<Time> {
        let mut due = vec![self.closes().map(|(at, _)| at)];
        if let Some(play) = self.running() {
            due.push(play.game.wants_deal().then_some(play.next_at));
            due.push(self.mode_deadline());
        }
        due.into_iter().flatten().min()
    }

    /// The first deadline that takes something from people who have not acted by then.
    pub fn expiry(&self) -> Option<Time> {
        let window = self.window_closes().filter(|_| self.ongoing().is_some_and(|it| !it.solo));
        self.closes().map(|(at, _)| at).into_iter().chain(window).min()
    }

    /// When and why the table will close if nothing happens.
    pub fn closes(&self) -> Option<(Time, CloseReason)> {
        if let Some(outage) =
            self.outage.as_ref().filter(|_| !matches!(self.stage, Stage::Closed(_)))
        {
            return Some((outage.since + OUTAGE_TIMEOUT, CloseReason::Idle));
        }
        let aside = self.people().any(|person| person.presence == Presence::Aside);
        let (timeout, reason) = match &self.stage {
            Stage::Open => (LOBBY_TIMEOUT, CloseReason::Idle),
            Stage::Ongoing(_) if self.is_deserted() && !aside => {
                (DESERTED_TIMEOUT.max(self.options.clock()), CloseReason::Deserted)
            }
            Stage::Ongoing(play) if play.solo => (SOLO_TIMEOUT, CloseReason::Idle),
            Stage::Ongoing(play) if play.paused_at.is_some() => {
                (PAUSED_TIMEOUT.max(self.options.clock() * 7), CloseReason::Idle)
            }
            Stage::Finished(_) => (FINISHED_TIMEOUT, CloseReason::Over),
            Stage::Ongoing(_) | Stage::Closed(_) => return None,
        };
        Some((self.active_at + timeout, reason))
    }

    /// Whether this table gives `place` up to a new table.
    pub fn yields(&self, place: &Place, now: Time) -> bool {
        let owner = self.attached(place).and_then(|attached| attached.direct);
        let owner_gone =
            owner.is_some_and(|owner| !self.players().any(|person| person.id == owner));
        let watched = self.attached(place).is_some_and(|attached| attached.watcher.is_some());
        self.is_dormant(now) || owner_gone || watched
    }

    /// Whether nobody is playing its match. A dormant table does not count against any limit.
    pub fn is_dormant(&self, now: Time) -> bool {
        let idle = now.since(self.active_at) >= SOLO_IDLE;
        self.is_deserted() || (idle && self.ongoing().is_some_and(|play| play.solo))
    }

    /// Whether the table is likely to want messages soon.
    pub fn is_busy(&self, now: Time) -> bool {
        let lively = now.since(self.active_at) < SOLO_IDLE;
        lively && (matches!(self.stage, Stage::Open) || self.running().is_some())
    }

    /// Gives every open prompt a full clock, and lets nothing happen before `next_at`.
    pub(super) fn restart_clocks(&mut self, next_at: Time, now: Time) {
        if let Some(play) = self.ongoing_mut() {
            play.next_at = play.next_at.max(next_at);
            play.mode.interrupt();
        }
        for delivery in
            self.chairs.iter_mut().filter_map(|chair| chair.prompt.as_mut()?.delivery.as_mut())
        {
            delivery.clock_from = now;
        }
    }
}

impl Step<'_> {
    pub(super) fn wake(&mut self) -> Result<()> {
        let now = self.now;
        if let Some((_, reason)) = self.table.closes().filter(|(at, _)| *at <= now) {
            self.expire(reason);
        }
        if self.table.running().is_none() {
            return Ok(());
        }
        if self.table.ongoing().is_some_and(|play| play.game.wants_deal() && play.next_at <= now) {
            self.deal()
        } else {
            self.wake_mode()
        }
    }

    /// Closes an idle table. People who walked away count as having left. After a pause or an outage
    /// that never ended, the match is called off and costs nobody anything.
    fn expire(&mut self, reason: CloseReason) {
        let solo = self.table.ongoing().is_some_and(|play| play.solo);
        if self.table.outage.is_some() || !(solo || self.table.is_deserted()) {
            return self.close(reason, End::CalledOff);
        }
        for player in self.table.players().map(|person| person.id).collect::<Vec<_>>() {
            self.unseat(player, Presence::Left);
        }
        self.close(reason, End::Deserted);
    }
}
