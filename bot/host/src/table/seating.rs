//! Coming and going: of players, and of the table itself.

use super::history::Change;
use super::step::Step;
use super::{Asker, Closing, End, Person, Presence, Refusal, Reply, Stage, Table, Who};
use crate::games::Draft;
use crate::store::PlayerId;

impl Table {
    /// Whether `asker` is the host, or a moderator of the table's home.
    pub(crate) fn is_run_by(&self, asker: &Asker) -> bool {
        let host = self.host == asker.player && !self.kicked.contains(&asker.player);
        host || self.is_moderated_by(asker)
    }

    /// Whether `asker` is a moderator with no stake in the match, who alone may decide over players.
    pub(super) fn is_refereed_by(&self, asker: &Asker) -> bool {
        self.is_moderated_by(asker) && !self.has_played(asker.player)
    }

    fn is_moderated_by(&self, asker: &Asker) -> bool {
        let mut venues = self.venues.iter().chain(self.lost.iter().map(|lost| &lost.venue));
        asker.moderator && venues.any(|venue| venue.home && venue.place == asker.place)
    }

    /// Whether `player` has had a seat in this match.
    pub(super) fn has_played(&self, player: PlayerId) -> bool {
        self.play().is_some_and(|play| play.history.sitters().contains(&Who::Person(player)))
    }

    /// Why `player` is not one of those who play their own seats.
    pub(crate) fn be_playing(&self, player: PlayerId) -> Result<(), Refusal> {
        match self.own_seat(player)?.presence {
            Presence::Here => Ok(()),
            _ => Err(Refusal::Away),
        }
    }

    pub(super) fn pass_hosting_on(&mut self) {
        if !self.players().any(|person| person.id == self.host) {
            let next = self.players().next().map(|person| person.id);
            self.host = next.unwrap_or(self.host);
        }
    }

    pub(crate) fn is_waiting(&self, player: PlayerId) -> bool {
        self.waiting.iter().any(|person| person.id == player)
    }

    /// Why `player` may not talk to this table.
    pub(crate) fn may_speak(&self, player: PlayerId) -> Result<(), Refusal> {
        match self.anyone(player).map(|person| person.presence) {
            Some(Presence::Kicked) => Err(Refusal::WasKicked),
            Some(_) => Ok(()),
            None => Err(Refusal::NotAtThisTable),
        }
    }

    /// The seat that `player` has or may take back.
    fn own_seat(&self, player: PlayerId) -> Result<&Person, Refusal> {
        match self.person(player) {
            _ if self.is_waiting(player) => Err(Refusal::Waiting),
            Some(person) if person.presence == Presence::Kicked => Err(Refusal::WasKicked),
            Some(person) if person.presence == Presence::Resigned => Err(Refusal::HasResigned),
            Some(person) => Ok(person),
            None => Err(Refusal::NotAtThisTable),
        }
    }

    pub(super) fn claim_seat(&mut self, player: PlayerId) -> Result<&mut Person, Refusal> {
        self.own_seat(player)?;
        self.person_mut(player).ok_or(Refusal::NotAtThisTable)
    }

    pub(crate) fn in_play(&self) -> Result<(), Refusal> {
        match self.stage {
            Stage::Ongoing(_) => Ok(()),
            Stage::Open => Err(Refusal::NotStarted),
            Stage::Finished(_) => Err(Refusal::MatchOver),
            Stage::Closed(_) => Err(Refusal::Closed),
        }
    }
}

impl Step<'_> {
    /// Moves the asker's hand to where they are.
    pub(super) fn show_hand(&mut self, asker: &Asker) -> Result<Reply, Refusal> {
        let person = self.table.claim_seat(asker.player)?;
        person.panel = asker.panel.then(|| asker.place.clone());
        if asker.panel {
            person.from = Some(asker.place.clone());
        } else {
            person.direct_closed = false;
        }
        self.table.in_play()?;
        Ok(Reply::Hand)
    }

    pub(super) fn come_back(&mut self, asker: &Asker) -> Result<Reply, Refusal> {
        self.show_hand(asker)?;
        let person = self.table.claim_seat(asker.player)?;
        if std::mem::replace(&mut person.presence, Presence::Here) != Presence::Here {
            person.timeouts = 0;
            if let Some(play) = self.table.ongoing_mut() {
                play.note(Who::Person(asker.player), Change::Back);
            }
            self.table.active_at = self.now;
            self.table.pass_hosting_on();
        }
        Ok(Reply::Hand)
    }

    pub(super) fn leave(&mut self, asker: &Asker) -> Result<(), Refusal> {
        if self.table.is_waiting(asker.player) {
            self.table.waiting.retain(|person| person.id != asker.player);
            self.table.drop_unused_places();
            return Ok(());
        }
        self.table.claim_seat(asker.player)?;
        self.unseat(asker.player, Presence::Left);
        Ok(())
    }

    pub(super) fn put_aside(&mut self, asker: &Asker) -> Result<(), Refusal> {
        self.table.claim_seat(asker.player)?;
        match &self.table.stage {
            Stage::Ongoing(play) if play.solo => {
                self.unseat(asker.player, Presence::Aside);
                self.table.venues.clear();
                Ok(())
            }
            Stage::Ongoing(_) => Err(Refusal::SeatedElsewhere),
            _ => self.leave(asker),
        }
    }

    /// Frees the seat in a lobby; in a match, hands it to a computer.
    pub(super) fn unseat(&mut self, player: PlayerId, presence: Presence) {
        let table = &mut self.table;
        let Some(seat) = table.seat_of(player) else { return };
        let here = table.chairs[seat.index()].player().is_some();
        let change = match presence {
            Presence::Resigned => Some(Change::Resigned),
            Presence::TimedOut => Some(Change::Held),
            Presence::Left | Presence::Aside => here.then_some(Change::Left),
            Presence::Here | Presence::Kicked => None,
        };
        if let Some((play, change)) = table.ongoing_mut().zip(change) {
            play.note(Who::Person(player), change);
        }
        let chair = &mut table.chairs[seat.index()];
        if let Some(prompt) = &mut chair.prompt {
            // Its clock keeps running, or leaving and coming back would buy time.
            (prompt.reminded_at, prompt.delayed_since, prompt.draft) =
                (None, None, Draft::default());
        }
        if let Some(person) = chair.person_mut() {
            person.presence = presence;
        }
        if matches!(table.stage, Stage::Open) {
            table.chairs.remove(seat.index());
            if table.people().next().is_none() {
                return self.close(Closing::Deserted, End::Deserted);
            }
        }
        table.drop_unused_places();
        table.active_at = self.now;
        table.pass_hosting_on();
    }
}
