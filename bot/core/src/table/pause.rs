//! Pauses. Each player has a few of their own, and any more take everyone's agreement.

use std::time::Duration;

use bettler_engine::Time;

use super::turn_clock::Pings;
use super::{Actor, Motion, Play, Response, Result, Step, Table, TableRefusal};
use crate::ids::PlayerId;

const PAUSES_PER_PLAYER: usize = 2;
const PAUSES_PER_MATCH: usize = 6;
/// After this long, any player may end another's pause.
pub(super) const OWN_PAUSE: Duration = Duration::from_secs(5 * 60);
/// At a slow table nobody may be there to end a player's own pause, so it ends by itself.
const LONGEST_SLOW_PAUSE: Duration = Duration::from_secs(60 * 60);
const LONGEST_EXCUSE: Duration = Duration::from_secs(24 * 60 * 60);

impl Table {
    pub(crate) fn pausable_by(&self, actor: &Actor) -> bool {
        self.ongoing().is_some_and(|play| play.paused_at.is_none())
            && !self.is_awaited()
            && (self.is_refereed_by(actor) || self.check_playing(actor.player).is_ok())
    }

    pub(crate) fn resumable_by(&self, actor: &Actor, now: Time) -> bool {
        let free = self.ongoing().is_some_and(|play| {
            play.paused_by.is_none_or(|player| player == actor.player)
                || play.paused_at.is_some_and(|at| now.since(at) >= OWN_PAUSE)
        });
        !self.is_awaited()
            && (self.is_refereed_by(actor) || (free && self.check_playing(actor.player).is_ok()))
    }

    /// When a player's own pause of a slow table ends by itself.
    pub(crate) fn own_pause_ends(&self) -> Option<Time> {
        let play = self.ongoing().filter(|_| self.waits_long())?;
        play.paused_by.filter(|player| play.pauses.contains(player))?;
        Some(play.paused_at? + LONGEST_SLOW_PAUSE)
    }

    /// A slow clock goes on from where it stood: a full one could be days.
    pub(super) fn end_pause(&mut self, now: Time) {
        let Some(play) = self.ongoing_mut() else { return };
        play.paused_by = None;
        let Some(since) = play.paused_at.take() else { return };
        // An outage that goes on is made up for when it ends.
        let until = self.outage.as_ref().map_or(now, |it| it.since);
        self.put_off_time_limit(since, until);
        if self.waits_long() {
            self.skip_slow_clocks(since, until);
        }
    }

    /// After a long wait people have wandered off, and whoever is there first must not win on time.
    /// So no clock runs for the others until they move, or as much time has passed again.
    /// At a slow table nobody is expected to be there.
    pub(super) fn excuse_all_but(&mut self, there: Option<PlayerId>, from: Time, to: Time) {
        if self.waits_long() {
            return;
        }
        let until = to + to.since(from).saturating_sub(OWN_PAUSE).min(LONGEST_EXCUSE);
        for person in self.people_mut().filter(|person| until > to && Some(person.id) != there) {
            person.excused_until = person.excused_until.max(Some(until));
        }
    }

    /// `by` is whose pause it is, unless all have agreed to it.
    pub(super) fn begin_pause(&mut self, by: Option<PlayerId>, now: Time) {
        self.drop_votes(Motion::Pause);
        if let Some(play) = self.ongoing_mut() {
            (play.paused_at, play.paused_by) = (Some(now), by);
        }
        self.prompts_mut().for_each(|it| (it.reminded_at, it.pings) = (None, Pings::default()));
    }
}

impl Step<'_> {
    pub(super) fn pause(&mut self, actor: &Actor) -> Result<Response> {
        let (table, player) = (&mut self.table, actor.player);
        table.in_play()?;
        let referee = table.is_refereed_by(actor);
        if !referee {
            table.check_playing(player)?;
        }
        let (alone, asked) = (table.players().count() == 1, table.votes_for(Motion::Pause));
        let can_pause = |it: &&mut Play| it.paused_at.is_none() && !it.mode.has_deferred_pause();
        let Some(play) = table.ongoing_mut().filter(can_pause) else { return Ok(Response::Done) };
        let own = play.pauses.iter().filter(|it| **it == player).count();
        let has_own_pause = own < PAUSES_PER_PLAYER && play.pauses.len() < PAUSES_PER_MATCH;
        if referee {
            table.begin_pause(Some(player), self.now);
        } else if has_own_pause && !alone && asked.is_empty() {
            play.pauses.push(player);
            table.begin_own_pause(player, self.now);
        } else if self.vote(player, Motion::Pause) == Response::Done {
            self.table.begin_pause(None, self.now);
        } else {
            return Ok(Response::Proposed);
        }
        Ok(Response::Done)
    }

    pub(super) fn resume(&mut self, actor: &Actor) -> Result<()> {
        self.table.in_play()?;
        let allowed = self.table.resumable_by(actor, self.now);
        let play = self.table.ongoing().ok_or(TableRefusal::NotPaused)?;
        let (since, owner) = (play.paused_at.ok_or(TableRefusal::NotPaused)?, play.paused_by);
        if !allowed {
            return Err(TableRefusal::Paused);
        }
        self.table.end_pause(self.now);
        self.table.excuse_all_but(Some(actor.player), since, self.now);
        // Whoever overstays their own pause cannot make the others wait as long again.
        if let Some(owner) = owner.and_then(|owner| self.table.person_mut(owner)) {
            owner.excused_until = None;
        }
        Ok(())
    }
}
