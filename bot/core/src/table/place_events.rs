//! Places that go, come back or move, and DMs that turn out to be open or closed.

use super::{
    AttachedPlace, Audience, Chair, CloseReason, DmStatus, End, LostPlace, Notice, Person,
    Presence, Step, Table, TableNotice,
};
use crate::ids::PlayerId;
use crate::port::Place;
use crate::settings::MAX_PLACES_PER_TABLE;

impl Table {
    /// Those who sit here or wait to.
    fn everyone_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.chairs.iter_mut().filter_map(Chair::person_mut).chain(&mut self.waiting)
    }

    fn anyone_mut(&mut self, player: PlayerId) -> Option<&mut Person> {
        self.everyone_mut().find(|person| person.id == player)
    }

    fn attached_mut(&mut self, place: &Place) -> Option<&mut AttachedPlace> {
        self.places.iter_mut().find(|attached| attached.place == *place)
    }
}

impl Step<'_> {
    /// Like [`place_gone`](Step::place_gone), for a place that may come back.
    pub(super) fn lose_place(&mut self, place: &Place) {
        let table = &mut self.table;
        if let Some(attached) = table.attached(place).filter(|it| it.server.is_some()).cloned() {
            let people = table.people().chain(&table.waiting);
            let people = people.filter(|person| person.from.as_ref() == Some(place));
            let people = people.map(|person| person.id).collect();
            table.lost.retain(|lost| lost.attached.place != *place);
            table.lost.insert(0, LostPlace { attached, people });
            table.lost.truncate(MAX_PLACES_PER_TABLE);
        }
        self.place_gone(place);
    }

    pub(super) fn place_back(&mut self, place: &Place) {
        let table = &mut self.table;
        let Some(index) = table.lost.iter().position(|lost| lost.attached.place == *place) else {
            return;
        };
        let LostPlace { mut attached, people } = table.lost.remove(index);
        if table.attached(place).is_some() || table.places.len() >= MAX_PLACES_PER_TABLE {
            return;
        }
        // A new number gives it new messages.
        (attached.number, attached.missing_permission) = (table.places_ever, None);
        table.places_ever += 1;
        table.places.push(attached);
        for person in table.everyone_mut().filter(|person| people.contains(&person.id)) {
            person.from.get_or_insert_with(|| place.clone());
        }
        table.drop_unused_places();
    }

    /// A match goes on in the players' DMs; a lobby that nobody can see closes.
    pub(super) fn place_gone(&mut self, place: &Place) {
        self.table.places.retain(|attached| attached.place != *place);
        for person in self.table.everyone_mut() {
            person.from.take_if(|from| from == place);
            if person.panel.take_if(|panel| panel == place).is_some() {
                person.direct_closed = false;
            }
        }
        if self.table.places.is_empty() && self.table.is_open() {
            self.close(CloseReason::Deserted, End::Deserted);
        }
    }

    pub(super) fn place_moved(&mut self, old: &Place, new: &Place) {
        let table = &mut self.table;
        if table.attached(new).is_some() {
            return self.place_gone(old);
        }
        // A new number gives it new messages.
        let number = table.places_ever;
        let Some(attached) = table.attached_mut(old) else { return };
        (attached.number, attached.place, attached.missing_permission) =
            (number, new.clone(), None);
        // Where the bot was a guest, it has become a member.
        attached.guest = None;
        attached.parent.take_if(|parent| parent == new);
        table.places_ever += 1;
        let places = table.everyone_mut().flat_map(|it| [&mut it.from, &mut it.panel]).flatten();
        places.filter(|place| *place == old).for_each(|place| place.clone_from(new));
    }

    pub(super) fn direct_closed(&mut self, player: PlayerId) {
        let (live, ongoing) = (self.table.is_live(), self.table.ongoing().is_some());
        let Some(person) = self.table.anyone_mut(player) else { return };
        let needed = ongoing || (live && person.dm_status == DmStatus::Unchecked);
        if needed
            && !std::mem::replace(&mut person.direct_closed, true)
            && person.presence == Presence::Here
            && person.panel.is_none()
            && let Some(place) = person.from.clone()
        {
            person.panel = (person.dm_status == DmStatus::Assumed).then(|| place.clone());
            let notice = Notice::DirectClosed(player);
            self.notices.push(TableNotice { to: Audience::Place(place), notice });
        }
    }

    pub(super) fn direct_works(&mut self, player: PlayerId) {
        let Some(person) = self.table.anyone_mut(player) else { return };
        if person.dm_status != DmStatus::Assumed {
            (person.dm_status, person.direct_closed) = (DmStatus::Checked, false);
        }
    }

    pub(super) fn blocked(&mut self, place: &Place, missing_permission: Option<&String>) {
        let Some(attached) = self.table.attached_mut(place) else { return };
        attached.missing_permission = missing_permission.cloned();
        if let Some(missing_permission) = missing_permission.cloned()
            && !std::mem::replace(&mut attached.host_was_told, true)
        {
            let notice = Notice::Blocked { place: place.clone(), missing_permission };
            self.notify(self.table.host, notice);
        }
    }
}
