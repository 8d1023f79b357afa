//! Putting someone out: by a kick, a vote or a ban, or because they want to be forgotten.

use super::history::Change;
use super::{
    Actor, CloseReason, End, Motion, Presence, Response, Result, Stage, Step, Table, TableRefusal,
};
use crate::ids::{Occupant, PlayerId};
use crate::settings::MAX_KICKED_PER_TABLE;

/// One player alone never decides that another is out.
const FEWEST_TO_REMOVE: usize = 2;

impl Table {
    /// Why `actor` may not have `who` removed, nor vote for that.
    pub fn removable_by(&self, who: Occupant, actor: &Actor) -> Result<()> {
        let watches = |player| self.watchers().contains(&player);
        match who {
            _ if self.is_arranged() => Err(TableRefusal::Arranged),
            Occupant::Person(player) if self.takes_a_vote(player, actor) => {
                self.check_playing(actor.player).map_err(|_| TableRefusal::RemovalTakesAll)?;
                let enough = self.voters(Motion::Remove(player)).len() >= FEWEST_TO_REMOVE;
                if enough { Ok(()) } else { Err(TableRefusal::RemovalTakesAll) }
            }
            _ if !self.is_run_by(actor) => Err(TableRefusal::HostOrModeratorOnly),
            Occupant::Person(player) if self.anyone(player).is_some() || watches(player) => Ok(()),
            Occupant::Computer(_) if self.lineup().contains(&who) => {
                self.in_lobby().map_err(|_| TableRefusal::ComputerStays)
            }
            _ => Err(TableRefusal::NoSuchOccupant),
        }
    }

    /// Whether `player` has a seat in a rated or sought match, and `actor` is no moderator from outside it.
    fn takes_a_vote(&self, player: PlayerId, actor: &Actor) -> bool {
        self.ongoing().is_some_and(|play| play.rated || self.is_sought())
            && self.person(player).is_some_and(|person| person.presence.may_return())
            && !self.is_refereed_by(actor)
    }

    fn bar(&mut self, player: PlayerId) {
        self.kicked.retain(|other| *other != player);
        if self.kicked.len() == MAX_KICKED_PER_TABLE {
            self.kicked.remove(0);
        }
        self.kicked.push(player);
        self.waiting.retain(|person| person.id != player);
        self.places.retain(|attached| attached.watcher != Some(player));
        self.lost.retain(|lost| lost.attached.watcher != Some(player));
        self.drop_unused_places();
    }
}

impl Step<'_> {
    pub(super) fn kick(&mut self, actor: &Actor, who: Occupant) -> Result<Response> {
        if who == Occupant::Person(actor.player) && self.table.anyone(actor.player).is_some() {
            return self.leave(actor).map(|()| Response::Done);
        }
        self.table.removable_by(who, actor)?;
        let Occupant::Person(player) = who else {
            self.table.chairs.retain(|chair| chair.who() != who);
            return Ok(Response::Done);
        };
        let mut by = vec![actor.player];
        if self.table.takes_a_vote(player, actor) {
            if self.vote(actor.player, Motion::Remove(player)) == Response::Proposed {
                return Ok(Response::Proposed);
            }
            by = self.table.votes_for(Motion::Remove(player));
        }
        self.remove(player, by);
        Ok(Response::Done)
    }

    /// Removes a banned player. If the moderator plays in the same rated match, the player keeps the
    /// seat until it ends, so that a ban cannot decide a result.
    pub(super) fn expel(&mut self, moderator: &Actor, player: PlayerId) {
        let table = &mut self.table;
        let seated = table.person(player).is_some() && table.has_played(moderator.player);
        match table.ongoing().is_some_and(|play| play.rated && seated) {
            true => table.bar(player),
            false => self.remove(player, vec![moderator.player]),
        }
    }

    /// Removes `player` for good, wherever they are at this table.
    pub(super) fn remove(&mut self, player: PlayerId, by: Vec<PlayerId>) {
        if self.table.check_playing(player).is_ok() {
            self.table.note(player, Change::Removed { by });
        }
        self.table.drop_votes(Motion::Remove(player));
        self.table.bar(player);
        self.unseat(player, Presence::Kicked);
    }

    /// Drops all that leads from this table to `player`. A seat that was kept for them is given up.
    pub(super) fn depart(&mut self, player: PlayerId) {
        let seated = self.table.person(player).is_some_and(|it| it.presence.may_return());
        match self.table.stage {
            Stage::Ongoing(_) if seated => self.resign(player, CloseReason::Deserted),
            Stage::Open => self.unseat(player, Presence::Left),
            _ => {}
        }
        let table = &mut self.table;
        table.waiting.retain(|person| person.id != player);
        table.announced.retain(|other| *other != player);
        table.places.retain(|attached| {
            attached.direct != Some(player)
                && (attached.server.is_some() || attached.watcher != Some(player))
        });
        if let Some(person) = table.person_mut(player) {
            (person.from, person.panel) = (None, None);
            if person.presence.may_return() {
                person.presence = Presence::Left;
            }
        }
        if matches!(table.stage, Stage::Finished(_)) && table.players().next().is_none() {
            self.close(CloseReason::Over, End::CalledOff);
        }
    }
}
