//! What the outbox finds out about places and DMs.

use super::step::Step;
use super::{
    Audience, Chair, Closing, End, Letter, LostVenue, Notice, Person, Presence, Reach, Stage, Table,
};
use crate::port::Place;
use crate::settings::MAX_PLACES_PER_TABLE;
use crate::store::PlayerId;

impl Table {
    /// Someone who sits here or waits to.
    fn anyone_mut(&mut self, player: PlayerId) -> Option<&mut Person> {
        let seated = self.chairs.iter_mut().filter_map(Chair::person_mut);
        seated.chain(&mut self.waiting).find(|person| person.id == player)
    }
}

impl Step<'_> {
    /// Like [`place_gone`](Step::place_gone), for a place that may come back.
    pub(super) fn lose_place(&mut self, place: &Place) {
        let table = &mut self.table;
        if let Some(venue) = table.venue(place).filter(|it| it.server.is_some()).cloned() {
            let people = table.people().filter(|person| person.from.as_ref() == Some(place));
            let people = people.map(|person| person.id).collect();
            table.lost.retain(|lost| lost.venue.place != *place);
            table.lost.insert(0, LostVenue { venue, people });
            table.lost.truncate(MAX_PLACES_PER_TABLE);
        }
        self.place_gone(place);
    }

    pub(super) fn place_back(&mut self, place: &Place) {
        let table = &mut self.table;
        let Some(index) = table.lost.iter().position(|lost| lost.venue.place == *place) else {
            return;
        };
        let LostVenue { mut venue, people } = table.lost.remove(index);
        if table.venue(place).is_some() || table.venues.len() >= MAX_PLACES_PER_TABLE {
            return;
        }
        // A new number gives it new messages.
        (venue.number, venue.missing_permission) = (table.venues_ever, None);
        table.venues_ever += 1;
        table.venues.push(venue);
        for person in table.chairs.iter_mut().filter_map(Chair::person_mut) {
            if people.contains(&person.id) {
                person.from.get_or_insert_with(|| place.clone());
            }
        }
        table.drop_unused_places();
    }

    /// A match goes on in the players' DMs; a lobby that nobody can see closes.
    pub(super) fn place_gone(&mut self, place: &Place) {
        self.table.venues.retain(|venue| venue.place != *place);
        for person in self.table.chairs.iter_mut().filter_map(Chair::person_mut) {
            person.from.take_if(|from| from == place);
            if person.panel.take_if(|panel| panel == place).is_some() {
                person.direct_closed = false;
            }
        }
        if self.table.venues.is_empty() && matches!(self.table.stage, Stage::Open) {
            self.close(Closing::Deserted, End::Deserted);
        }
    }

    pub(super) fn place_moved(&mut self, old: &Place, new: &Place) {
        let table = &mut self.table;
        if table.venue(new).is_some() {
            return self.place_gone(old);
        }
        let Some(venue) = table.venues.iter_mut().find(|venue| venue.place == *old) else { return };
        // A new number gives it new messages.
        (venue.number, venue.place) = (table.venues_ever, new.clone());
        venue.missing_permission = None;
        table.venues_ever += 1;
        for person in table.chairs.iter_mut().filter_map(Chair::person_mut) {
            if person.from.as_ref() == Some(old) {
                person.from = Some(new.clone());
            }
        }
    }

    pub(super) fn direct_closed(&mut self, player: PlayerId) {
        let (live, ongoing) = (self.table.is_live(), self.table.ongoing().is_some());
        let Some(person) = self.table.anyone_mut(player) else { return };
        let needed = ongoing || (live && person.reach == Reach::Unchecked);
        if needed
            && !std::mem::replace(&mut person.direct_closed, true)
            && person.presence == Presence::Here
            && person.panel.is_none()
            && let Some(place) = person.from.clone()
        {
            person.panel = (person.reach == Reach::Assumed).then(|| place.clone());
            self.letters
                .push(Letter { to: Audience::Place(place), notice: Notice::DirectClosed(player) });
        }
    }

    pub(super) fn direct_works(&mut self, player: PlayerId) {
        if let Some(person) = self.table.anyone_mut(player).filter(|it| it.reach != Reach::Assumed)
        {
            (person.reach, person.direct_closed) = (Reach::Checked, false);
        }
    }

    pub(super) fn blocked(&mut self, place: &Place, missing_permission: Option<&String>) {
        let Some(venue) = self.table.venues.iter_mut().find(|venue| venue.place == *place) else {
            return;
        };
        venue.missing_permission = missing_permission.cloned();
        if let Some(missing_permission) = missing_permission.cloned()
            && !std::mem::replace(&mut venue.host_was_told, true)
        {
            let notice = Notice::Blocked { place: place.clone(), missing_permission };
            self.letters.push(Letter { to: Audience::Player(self.table.host), notice });
        }
    }
}
