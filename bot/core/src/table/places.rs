//! The places that show a table.

use std::collections::BTreeSet;

use super::guest::Guest;
use super::{
    Actor, AttachedPlace, CloseReason, End, Person, PlaceSpec, Presence, Result, Step, Table,
    TableRefusal,
};
use crate::ids::PlayerId;
use crate::port::Place;
use crate::settings::MAX_PLACES_PER_TABLE;

impl AttachedPlace {
    /// Whose DM this is, whether they play or watch there.
    pub fn only_reader(&self) -> Option<PlayerId> {
        self.direct.or(self.watcher.filter(|_| self.server.is_none()))
    }

    /// Whether `person` plays from this place.
    fn seats(&self, person: &Person) -> bool {
        let own = [self.direct, self.brought_by].contains(&Some(person.id));
        person.presence != Presence::Kicked && (own || person.from.as_ref() == Some(&self.place))
    }
}

impl Table {
    /// Those who have the table shown somewhere without sitting at it.
    pub fn watchers(&self) -> Vec<PlayerId> {
        let watchers = self.places.iter().filter_map(|attached| attached.watcher);
        let watchers: BTreeSet<_> = watchers.filter(|it| self.anyone(*it).is_none()).collect();
        watchers.into_iter().collect()
    }

    /// The places that hear table talk: its home, and those where someone with a seat sits.
    pub fn talk_places(&self) -> impl Iterator<Item = &AttachedPlace> {
        let sat_in =
            |attached: &AttachedPlace| attached.home || self.people().any(|it| attached.seats(it));
        self.places.iter().filter(move |attached| attached.watcher.is_none() && sat_in(attached))
    }

    /// Whether `player` plays at this table from `place`, even if it cannot be shown there.
    pub fn is_played_from(&self, place: &Place, player: PlayerId) -> bool {
        self.anyone(player).is_some_and(|person| person.from.as_ref() == Some(place))
    }

    /// Whether `person` plays in their DM, away from every place that shows the table.
    pub(crate) fn plays_apart(&self, person: &Person) -> bool {
        let in_direct = match self.game.mode().has_hands {
            true => person.panel.is_none() && !person.direct_closed,
            false => person.from.as_ref().is_none_or(|place| self.attached(place).is_none()),
        };
        in_direct && self.places.iter().all(|attached| attached.direct != Some(person.id))
    }

    /// Why `actor` may not take the table out of their place.
    pub(crate) fn detachable_by(&self, actor: &Actor) -> Result<()> {
        let mut others = self.players().filter(|person| person.id != actor.player);
        match self.attached(&actor.place) {
            None => Err(TableRefusal::NotAttached),
            Some(attached) if attached.home => Err(TableRefusal::HomeStays),
            Some(attached) if attached.watcher == Some(actor.player) => Ok(()),
            Some(_) if actor.moderator || actor.direct => Ok(()),
            Some(_) if !self.is_run_by(actor) => Err(TableRefusal::HostOrModeratorOnly),
            // The host must not take away the place where someone else plays.
            Some(attached) if self.ongoing().is_some() && others.any(|it| attached.seats(it)) => {
                Err(TableRefusal::OthersPlayHere)
            }
            Some(_) => Ok(()),
        }
    }

    /// Shows the table in a player's place, if there is room for another.
    pub(super) fn attach(&mut self, actor: &Actor) {
        self.show_in(PlaceSpec::of(actor));
    }

    pub(super) fn show_in(&mut self, spec: PlaceSpec) {
        let PlaceSpec { place, parent, server, language, brought_by, guest } = spec;
        let is_allowed = server.is_none() || !self.is_sought();
        if is_allowed && self.attached(&place).is_none() && self.places.len() < MAX_PLACES_PER_TABLE
        {
            self.places.push(AttachedPlace {
                number: self.places_ever,
                home: self.places_ever == 0,
                place,
                parent,
                direct: brought_by.filter(|_| server.is_none()),
                server,
                language,
                watcher: None,
                brought_by,
                missing_permission: None,
                host_was_told: false,
                guest: guest.then(Guest::default),
            });
            self.places_ever += 1;
        }
    }

    /// Someone who plays has come from the actor's place, so it no longer merely watches.
    pub(super) fn take_over_watched(&mut self, actor: &Actor) {
        for attached in self.places.iter_mut().filter(|attached| attached.place == actor.place) {
            if attached.watcher.take().is_some() {
                attached.brought_by = Some(actor.player);
            }
            attached.direct = actor.direct.then_some(actor.player);
        }
    }

    /// Frees the places of those who no longer have a seat, who would otherwise watch unseen.
    pub(super) fn drop_unused_places(&mut self) {
        let mut places = std::mem::take(&mut self.places);
        places.retain(|attached| {
            let stays =
                attached.home || attached.watcher.is_some() || attached.brought_by.is_none();
            (stays && attached.direct.is_none())
                || self.people().chain(&self.waiting).any(|person| attached.seats(person))
        });
        self.places = places;
    }
}

impl Step<'_> {
    /// Watchers get half of the places at most, so that they never crowd out the players.
    pub(super) fn watch(&mut self, actor: &Actor, key: Option<&str>) -> Result<()> {
        let table = &mut self.table;
        let watching = table.places.iter().filter(|attached| attached.watcher.is_some()).count();
        let full = table.places.len() >= MAX_PLACES_PER_TABLE;
        if table.attached(&actor.place).is_some() {
            return Ok(());
        } else if table.is_sought() {
            return Err(TableRefusal::Sought);
        } else if !table.is_live() {
            return Err(TableRefusal::MatchOver);
        } else if table.kicked.contains(&actor.player) {
            return Err(TableRefusal::WasKicked);
        } else if full || watching >= MAX_PLACES_PER_TABLE / 2 {
            return Err(TableRefusal::TooManyPlaces);
        } else if table.anyone(actor.player).is_none() {
            table.unlocked_by(key)?;
        }
        table.attach(actor);
        if let Some(attached) = table.places.last_mut() {
            (attached.direct, attached.watcher) = (None, Some(actor.player));
        }
        Ok(())
    }

    pub(super) fn detach(&mut self, actor: &Actor) -> Result<()> {
        self.table.detachable_by(actor)?;
        self.place_gone(&actor.place);
        Ok(())
    }

    pub(super) fn yield_place(&mut self, actor: &Actor) -> Result<()> {
        if self.table.yields(&actor.place, self.now) {
            self.table.places.retain(|attached| attached.place != actor.place);
        } else if self.table.gives_way_to(actor, self.now) {
            self.close(CloseReason::Idle, End::CalledOff);
        } else {
            return Err(TableRefusal::PlaceTaken);
        }
        Ok(())
    }
}
