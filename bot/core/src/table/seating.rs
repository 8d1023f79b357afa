//! Who may do what at a table, and players who leave or come back.

use super::history::Change;
use super::{
    Actor, CloseReason, End, Person, Presence, Response, Result, Stage, Step, Table, TableRefusal,
};
use crate::games::Draft;
use crate::ids::{Occupant, PlayerId};

impl Table {
    /// Whether `actor` is the host, or a moderator of the table's home.
    pub(crate) fn is_run_by(&self, actor: &Actor) -> bool {
        let host = self.host == actor.player && !self.kicked.contains(&actor.player);
        host || self.is_moderated_by(actor)
    }

    /// Whether `actor` is a moderator with no stake in the match, who alone may decide over players.
    pub(super) fn is_refereed_by(&self, actor: &Actor) -> bool {
        self.is_moderated_by(actor) && !self.has_played(actor.player)
    }

    fn is_moderated_by(&self, actor: &Actor) -> bool {
        let mut places = self.places.iter().chain(self.lost.iter().map(|lost| &lost.attached));
        actor.moderator && places.any(|attached| attached.home && attached.place == actor.place)
    }

    /// Whether `player` has had a seat in this match.
    pub fn has_played(&self, player: PlayerId) -> bool {
        self.play().is_some_and(|play| play.history.occupants().contains(&Occupant::Person(player)))
    }

    /// Why `player` is not one of those who play their own seats.
    pub(crate) fn check_playing(&self, player: PlayerId) -> Result<()> {
        match self.own_seat(player)?.presence {
            Presence::Here => Ok(()),
            _ => Err(TableRefusal::Away),
        }
    }

    pub(super) fn pass_hosting_on(&mut self) {
        if !self.players().any(|person| person.id == self.host) {
            let next = self.players().next().map(|person| person.id);
            self.host = next.unwrap_or(self.host);
        }
    }

    /// Whether `player` has a seat here, waits for one, or may take theirs back.
    pub fn keeps_seat_for(&self, player: PlayerId) -> bool {
        self.anyone(player).is_some_and(|person| person.presence.may_return())
    }

    /// Whether `player` has a decision before them, or may claim a card in a race.
    pub fn waits_for(&self, player: PlayerId) -> bool {
        let Some(chair) = self.seat_of(player).map(|seat| &self.chairs[seat.index()]) else {
            return false;
        };
        let races = self.game.mode().is_real_time && self.running().and(chair.player()).is_some();
        races || (chair.question().is_some() && chair.due_premove().is_none())
    }

    pub fn is_waiting(&self, player: PlayerId) -> bool {
        self.waiting.iter().any(|person| person.id == player)
    }

    /// Why `player` may not talk to this table.
    pub fn may_speak(&self, player: PlayerId) -> Result<()> {
        match self.anyone(player).map(|person| person.presence) {
            Some(Presence::Kicked) => Err(TableRefusal::WasKicked),
            Some(_) => Ok(()),
            None => Err(TableRefusal::NotAtThisTable),
        }
    }

    /// The seat that `player` has or may take back.
    fn own_seat(&self, player: PlayerId) -> Result<&Person> {
        match self.person(player) {
            _ if self.is_waiting(player) => Err(TableRefusal::Waiting),
            Some(person) if person.presence == Presence::Kicked => Err(TableRefusal::WasKicked),
            Some(person) if person.presence == Presence::Resigned => Err(TableRefusal::HasResigned),
            Some(person) => Ok(person),
            None => Err(TableRefusal::NotAtThisTable),
        }
    }

    pub(super) fn own_seat_mut(&mut self, player: PlayerId) -> Result<&mut Person> {
        self.own_seat(player)?;
        self.person_mut(player).ok_or(TableRefusal::NotAtThisTable)
    }

    pub fn in_play(&self) -> Result<()> {
        match self.stage {
            Stage::Ongoing(_) => Ok(()),
            Stage::Open => Err(TableRefusal::NotStarted),
            Stage::Finished(_) => Err(TableRefusal::MatchOver),
            Stage::Closed(_) => Err(TableRefusal::Closed),
        }
    }
}

impl Step<'_> {
    /// Moves the actor's hand to where they are.
    pub(super) fn show_hand(&mut self, actor: &Actor) -> Result<Response> {
        let person = self.table.own_seat_mut(actor.player)?;
        person.panel = actor.panel.then(|| actor.place.clone());
        if actor.panel {
            person.from = Some(actor.place.clone());
        } else {
            person.direct_closed = false;
        }
        self.table.in_play()?;
        Ok(Response::Hand)
    }

    pub(super) fn come_back(&mut self, actor: &Actor) -> Result<Response> {
        self.show_hand(actor)?;
        let person = self.table.own_seat_mut(actor.player)?;
        if std::mem::replace(&mut person.presence, Presence::Here) != Presence::Here {
            person.timeouts = 0;
            self.table.note(actor.player, Change::Back);
            self.table.active_at = self.now;
            self.table.pass_hosting_on();
        }
        Ok(Response::Hand)
    }

    pub(super) fn leave(&mut self, actor: &Actor) -> Result<()> {
        if self.table.is_waiting(actor.player) {
            self.table.waiting.retain(|person| person.id != actor.player);
            self.table.drop_unused_places();
            return Ok(());
        }
        self.table.own_seat_mut(actor.player)?;
        self.unseat(actor.player, Presence::Left);
        Ok(())
    }

    pub(super) fn put_aside(&mut self, actor: &Actor) -> Result<()> {
        self.table.own_seat_mut(actor.player)?;
        match &self.table.stage {
            Stage::Ongoing(play) if play.solo => {
                self.unseat(actor.player, Presence::Aside);
                self.table.places.clear();
                Ok(())
            }
            Stage::Ongoing(_) => Err(TableRefusal::NotSolo),
            _ => self.leave(actor),
        }
    }

    /// Frees the seat in a lobby; in a match, hands it to a computer.
    pub(super) fn unseat(&mut self, player: PlayerId, presence: Presence) {
        let table = &mut self.table;
        let Some(seat) = table.seat_of(player) else { return };
        let here = table.chairs[seat.index()].player().is_some();
        match presence {
            Presence::Resigned => table.note(player, Change::Resigned),
            Presence::TimedOut => table.note(player, Change::Held),
            Presence::Left | Presence::Aside if here => table.note(player, Change::Left),
            Presence::Left | Presence::Aside | Presence::Here | Presence::Kicked => {}
        }
        let chair = &mut table.chairs[seat.index()];
        chair.drop_premoves();
        if let Some(prompt) = &mut chair.prompt {
            // Its clock keeps running, or leaving and coming back would buy time.
            (prompt.reminded_at, prompt.delayed_since) = (None, None);
            prompt.draft = Draft::default();
        }
        if let Some(person) = chair.person_mut() {
            person.presence = presence;
        }
        if table.is_open() {
            table.chairs.remove(seat.index());
            if table.people().next().is_none() {
                return self.close(CloseReason::Deserted, End::Deserted);
            }
        }
        table.drop_unused_places();
        table.active_at = self.now;
        table.pass_hosting_on();
    }
}
