//! Putting someone out: by a kick, a vote or a ban, or because they want to be forgotten.

use super::history::Change;
use super::results::End;
use super::step::Step;
use super::{Asker, Closing, Motion, Presence, Refusal, Reply, Stage, Table, Who};
use crate::settings::MAX_KICKED_PER_TABLE;
use crate::store::PlayerId;

/// One player alone never decides that another is out.
const FEWEST_TO_REMOVE: usize = 2;

impl Table {
    /// Why `asker` may not have `who` removed, nor vote for that.
    pub(crate) fn removable_by(&self, who: Who, asker: &Asker) -> Result<(), Refusal> {
        let watches = |player| self.watchers().contains(&player);
        match who {
            Who::Person(player) if self.takes_a_vote(player, asker) => {
                self.be_playing(asker.player).map_err(|_| Refusal::RemovalTakesAll)?;
                let enough = self.voters(Motion::Remove(player)).len() >= FEWEST_TO_REMOVE;
                if enough { Ok(()) } else { Err(Refusal::RemovalTakesAll) }
            }
            _ if !self.is_run_by(asker) => Err(Refusal::HostOrModeratorOnly),
            Who::Person(player) if self.anyone(player).is_some() || watches(player) => Ok(()),
            Who::Computer(_) if self.lineup().contains(&who) => {
                self.in_lobby().map_err(|_| Refusal::ComputerStays)
            }
            _ => Err(Refusal::NoSuchSitter),
        }
    }

    /// Whether `player` has a seat in a rated match, and `asker` is no moderator from outside it.
    fn takes_a_vote(&self, player: PlayerId, asker: &Asker) -> bool {
        self.ongoing().is_some_and(|play| play.rated)
            && self.person(player).is_some_and(|person| person.presence.may_return())
            && !self.is_refereed_by(asker)
    }

    fn bar(&mut self, player: PlayerId) {
        self.kicked.retain(|other| *other != player);
        if self.kicked.len() == MAX_KICKED_PER_TABLE {
            self.kicked.remove(0);
        }
        self.kicked.push(player);
        self.waiting.retain(|person| person.id != player);
        self.venues.retain(|venue| venue.watcher != Some(player));
        self.lost.retain(|lost| lost.venue.watcher != Some(player));
        self.drop_unused_places();
    }
}

impl Step<'_> {
    pub(super) fn kick(&mut self, asker: &Asker, who: Who) -> Result<Reply, Refusal> {
        if who == Who::Person(asker.player) && self.table.anyone(asker.player).is_some() {
            return self.leave(asker).map(|()| Reply::Done);
        }
        self.table.removable_by(who, asker)?;
        let Who::Person(player) = who else {
            self.table.chairs.retain(|chair| chair.who() != who);
            return Ok(Reply::Done);
        };
        let mut by = vec![asker.player];
        if self.table.takes_a_vote(player, asker) {
            if self.vote(asker.player, Motion::Remove(player)) == Reply::Proposed {
                return Ok(Reply::Proposed);
            }
            by = self.table.votes_for(Motion::Remove(player));
        }
        self.remove(player, by);
        Ok(Reply::Done)
    }

    /// A moderator who plays in a rated match cannot ban their way to a result: it is played out first.
    pub(super) fn expel(&mut self, moderator: &Asker, player: PlayerId) {
        let table = &mut self.table;
        let seated = table.person(player).is_some() && table.has_played(moderator.player);
        match table.ongoing().is_some_and(|play| play.rated && seated) {
            true => table.bar(player),
            false => self.remove(player, vec![moderator.player]),
        }
    }

    /// Removes `player` for good, wherever they are at this table.
    fn remove(&mut self, player: PlayerId, by: Vec<PlayerId>) {
        let playing = self.table.be_playing(player).is_ok();
        if let Some(play) = self.table.ongoing_mut().filter(|_| playing) {
            play.note(Who::Person(player), Change::Removed { by });
        }
        self.table.drop_votes(Motion::Remove(player));
        self.table.bar(player);
        self.unseat(player, Presence::Kicked);
    }

    /// Drops all that leads from this table to `player`. A seat that was kept for them is given up.
    pub(super) fn depart(&mut self, player: PlayerId) {
        let seated = self.table.person(player).is_some_and(|it| it.presence.may_return());
        match self.table.stage {
            Stage::Ongoing(_) if seated => self.resign(player, Closing::Deserted),
            Stage::Open => self.unseat(player, Presence::Left),
            _ => {}
        }
        let table = &mut self.table;
        table.waiting.retain(|person| person.id != player);
        table.venues.retain(|venue| {
            venue.direct != Some(player)
                && (venue.server.is_some() || venue.watcher != Some(player))
        });
        if let Some(person) = table.person_mut(player) {
            (person.from, person.panel) = (None, None);
            if person.presence.may_return() {
                person.presence = Presence::Left;
            }
        }
        if matches!(table.stage, Stage::Finished(_)) && table.players().next().is_none() {
            self.close(Closing::Over, End::CalledOff);
        }
    }
}
