//! The places that show a table.

use super::step::Step;
use super::{Asker, Person, Presence, Refusal, Table, Venue};
use crate::port::Place;
use crate::settings::MAX_PLACES_PER_TABLE;
use crate::store::PlayerId;

impl Venue {
    fn seats(&self, person: &Person) -> bool {
        let own = [self.direct, self.brought_by].contains(&Some(person.id));
        person.presence != Presence::Kicked && (own || person.from.as_ref() == Some(&self.place))
    }
}

impl Table {
    /// Those who have the table shown somewhere without sitting at it.
    pub(crate) fn watchers(&self) -> Vec<PlayerId> {
        let watchers = self.venues.iter().filter_map(|venue| venue.watcher);
        let mut watchers: Vec<_> = watchers.filter(|it| self.anyone(*it).is_none()).collect();
        watchers.sort_unstable();
        watchers.dedup();
        watchers
    }

    /// The places that hear table talk: its home, and those where someone with a seat sits.
    pub(crate) fn talk_venues(&self) -> impl Iterator<Item = &Venue> {
        let sat_in = |venue: &Venue| venue.home || self.people().any(|it| venue.seats(it));
        self.venues.iter().filter(move |venue| venue.watcher.is_none() && sat_in(venue))
    }

    /// Whether `player` plays at this table from `place`, even if it cannot be shown there.
    pub(crate) fn is_played_from(&self, place: &Place, player: PlayerId) -> bool {
        self.anyone(player).is_some_and(|person| person.from.as_ref() == Some(place))
    }

    /// Why `asker` may not take the table out of their place.
    pub(crate) fn detachable_by(&self, asker: &Asker) -> Result<(), Refusal> {
        match self.venue(&asker.place) {
            None => Err(Refusal::NotAttached),
            Some(venue) if venue.home => Err(Refusal::HomeStays),
            Some(venue) if venue.watcher == Some(asker.player) => Ok(()),
            Some(_) if asker.moderator || asker.direct => Ok(()),
            // The host must not take away the place where someone else plays.
            Some(venue) if self.is_run_by(asker) && self.ongoing().is_some() => {
                let mut others = self.players().filter(|person| person.id != asker.player);
                if others.any(|it| venue.seats(it)) { Err(Refusal::OthersPlayHere) } else { Ok(()) }
            }
            Some(_) if self.is_run_by(asker) => Ok(()),
            Some(_) => Err(Refusal::HostOrModeratorOnly),
        }
    }

    /// Shows the table in a player's place, if there is room for another.
    pub(super) fn attach(&mut self, asker: &Asker) {
        if self.venue(&asker.place).is_none() && self.venues.len() < MAX_PLACES_PER_TABLE {
            self.venues.push(Venue {
                number: self.venues_ever,
                home: self.venues_ever == 0,
                place: asker.place.clone(),
                server: asker.server.clone(),
                language: asker.language,
                direct: asker.direct.then_some(asker.player),
                watcher: None,
                brought_by: Some(asker.player),
                missing_permission: None,
                host_was_told: false,
            });
            self.venues_ever += 1;
        }
    }

    /// Someone who plays has come from the asker's place, so it no longer merely watches.
    pub(super) fn take_over_watched(&mut self, asker: &Asker) {
        for venue in self.venues.iter_mut().filter(|venue| venue.place == asker.place) {
            if venue.watcher.take().is_some() {
                venue.brought_by = Some(asker.player);
            }
            venue.direct = asker.direct.then_some(asker.player);
        }
    }

    /// Frees the places of those who no longer have a seat, who would otherwise watch unseen.
    pub(super) fn drop_unused_places(&mut self) {
        let mut venues = std::mem::take(&mut self.venues);
        venues.retain(|venue| {
            let stays = venue.home || venue.watcher.is_some() || venue.brought_by.is_none();
            (stays && venue.direct.is_none())
                || self.people().chain(&self.waiting).any(|person| venue.seats(person))
        });
        self.venues = venues;
    }
}

impl Step<'_> {
    /// Watchers get half of the places at most, so that they never crowd out the players.
    pub(super) fn watch(&mut self, asker: &Asker, key: Option<&str>) -> Result<(), Refusal> {
        let table = &mut self.table;
        let watching = table.venues.iter().filter(|venue| venue.watcher.is_some()).count();
        if table.venue(&asker.place).is_some() {
            return Ok(());
        } else if !table.is_live() {
            return Err(Refusal::MatchOver);
        } else if table.kicked.contains(&asker.player) {
            return Err(Refusal::WasKicked);
        } else if table.venues.len() >= MAX_PLACES_PER_TABLE || watching >= MAX_PLACES_PER_TABLE / 2
        {
            return Err(Refusal::TooManyPlaces);
        } else if table.anyone(asker.player).is_none() {
            table.unlocked_by(key)?;
        }
        table.attach(asker);
        if let Some(venue) = table.venues.last_mut() {
            (venue.direct, venue.watcher) = (None, Some(asker.player));
        }
        Ok(())
    }

    pub(super) fn detach(&mut self, asker: &Asker) -> Result<(), Refusal> {
        self.table.detachable_by(asker)?;
        self.place_gone(&asker.place);
        Ok(())
    }

    pub(super) fn yield_place(&mut self, asker: &Asker) -> Result<(), Refusal> {
        if !self.table.yields(&asker.place, self.now) {
            return Err(Refusal::PlaceTaken);
        }
        self.table.venues.retain(|venue| venue.place != asker.place);
        Ok(())
    }
}
