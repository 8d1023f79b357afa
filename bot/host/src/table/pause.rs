//! Pauses. Each player has a few of their own, and any more take everyone's agreement.

use std::time::Duration;

use bettler_engine::Time;

use super::step::Step;
use super::{Asker, Chair, Motion, Refusal, Reply, Table};
use crate::store::PlayerId;

const PAUSES_PER_PLAYER: usize = 2;
const PAUSES_PER_MATCH: usize = 6;
/// After this long, any player may end another's pause.
pub(super) const OWN_PAUSE: Duration = Duration::from_secs(5 * 60);
const LONGEST_EXCUSE: Duration = Duration::from_secs(24 * 60 * 60);

impl Table {
    pub(crate) fn pausable_by(&self, asker: &Asker) -> bool {
        self.ongoing().is_some_and(|play| play.paused_at.is_none())
            && (self.is_refereed_by(asker) || self.be_playing(asker.player).is_ok())
    }

    pub(crate) fn resumable_by(&self, asker: &Asker, now: Time) -> bool {
        let free = self.ongoing().is_some_and(|play| {
            play.paused_by.is_none_or(|player| player == asker.player)
                || play.paused_at.is_some_and(|at| now.since(at) >= OWN_PAUSE)
        });
        self.is_refereed_by(asker) || (free && self.be_playing(asker.player).is_ok())
    }

    /// After a long wait people have wandered off, and whoever is there first must not win on time.
    /// So no clock runs for the others until they move, or as much time has passed again.
    pub(super) fn excuse_all_but(&mut self, there: Option<PlayerId>, from: Time, to: Time) {
        let until = to + to.since(from).saturating_sub(OWN_PAUSE).min(LONGEST_EXCUSE);
        let people = self.chairs.iter_mut().filter_map(Chair::person_mut);
        for person in people.filter(|person| until > to && Some(person.id) != there) {
            person.excused_until = person.excused_until.max(Some(until));
        }
    }

    /// `by` is whose pause it is, unless all have agreed to it.
    pub(super) fn begin_pause(&mut self, by: Option<PlayerId>, now: Time) {
        self.drop_votes(Motion::Pause);
        if let Some(play) = self.ongoing_mut() {
            (play.paused_at, play.paused_by) = (Some(now), by);
        }
        for prompt in self.chairs.iter_mut().filter_map(|chair| chair.prompt.as_mut()) {
            prompt.reminded_at = None;
        }
    }
}

impl Step<'_> {
    pub(super) fn pause(&mut self, asker: &Asker) -> Result<Reply, Refusal> {
        let (table, player) = (&mut self.table, asker.player);
        table.in_play()?;
        let referee = table.is_refereed_by(asker);
        if !referee {
            table.be_playing(player)?;
        }
        let (alone, asked) = (table.players().count() == 1, table.votes_for(Motion::Pause));
        let Some(play) = table.ongoing_mut().filter(|play| {
            play.paused_at.is_none() && play.race.as_ref().is_none_or(|it| it.wants_pause.is_none())
        }) else {
            return Ok(Reply::Done);
        };
        let own = play.pauses.iter().filter(|it| **it == player).count();
        let by = if referee {
            Some(player)
        } else if !alone
            && asked.is_empty()
            && own < PAUSES_PER_PLAYER
            && play.pauses.len() < PAUSES_PER_MATCH
        {
            play.pauses.push(player);
            Some(player)
        } else if self.vote(player, Motion::Pause) == Reply::Done {
            None
        } else {
            return Ok(Reply::Proposed);
        };
        // A pause voids the card that is being read, which one player must not do to the other.
        let racing = self.table.running().is_some_and(|play| play.game.beat().reveal);
        match self.table.race_mut().filter(|_| racing && !referee && by.is_some()) {
            Some(race) => race.wants_pause = by,
            None => self.table.begin_pause(by, self.now),
        }
        Ok(Reply::Done)
    }

    pub(super) fn resume(&mut self, asker: &Asker) -> Result<(), Refusal> {
        self.table.in_play()?;
        let allowed = self.table.resumable_by(asker, self.now);
        let play = self.table.ongoing_mut().ok_or(Refusal::NotPaused)?;
        let since = play.paused_at.take().ok_or(Refusal::NotPaused)?;
        let owner = play.paused_by.take();
        if !allowed {
            return Err(Refusal::Paused);
        }
        self.table.excuse_all_but(Some(asker.player), since, self.now);
        // Whoever overstays their own pause cannot make the others wait as long again.
        if let Some(owner) = owner.and_then(|owner| self.table.person_mut(owner)) {
            owner.excused_until = None;
        }
        Ok(())
    }
}
