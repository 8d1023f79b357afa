//! What the people of a slow table are told, since they are not looking at it, and how such a table
//! makes way for a new one.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Actor, LobbyNews, Person, Result, Step, Table, TableRefusal};
use crate::ids::PlayerId;
use crate::port::Place;

/// Joining and leaving again must be no way to pester the others.
const FULL_LOBBY_TOLD_EVERY: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SlowNews {
    /// The lobby has enough to begin. The second is for those who are ready.
    Full,
    FullAndReady,
    Begun,
    /// The table has given its place up.
    Moved,
    /// The lobby has closed for want of players.
    Expired,
    /// Something came while they were quiet.
    Missed,
}

impl Table {
    /// The place that `person` came from, if this table has made way and is no longer shown there.
    pub fn place_given_up<'a>(&self, person: &'a Person) -> Option<&'a Place> {
        let makes_way = self.waits_long() || (self.is_open() && self.is_alone());
        person.from.as_ref().filter(|place| makes_way && self.attached(place).is_none())
    }

    fn is_full_lobby(&self) -> bool {
        self.is_open() && self.chairs.len() >= self.seat_count()
    }
}

impl Step<'_> {
    /// Tells each where they look for this table: in their DM if they have their hand there.
    pub(super) fn tell_slow(&mut self, mut people: Vec<Person>, news: SlowNews) {
        for person in people.iter_mut().filter(|_| self.table.play().is_some()) {
            person.lobby_in_direct = person.panel.is_none() && !person.direct_closed;
        }
        self.tell(&people, LobbyNews::Slow(news));
    }

    /// Tells all but the `actor` that the lobby has filled, needs them again, or has dealt.
    pub(super) fn tell_of_lobby(&mut self, before: &Table, actor: Option<PlayerId>, is_new: bool) {
        let table = &self.table;
        if before.is_open() && table.ongoing().is_some() {
            // Whoever is asked first hears of their turn.
            let waiting = table.chairs.iter().filter(|chair| chair.question().is_none());
            let people = waiting.filter_map(|it| it.player()).filter(|it| Some(it.id) != actor);
            let mut people: Vec<_> = people.cloned().collect();
            // A new table does not know yet who is quiet, and only a DM is hushed as it is sent.
            people.iter_mut().filter(|_| is_new).for_each(|person| person.panel = None);
            return self.tell_slow(people, SlowNews::Begun);
        } else if !(before.is_open() && table.is_full_lobby()) {
            return;
        }
        let must_agree_again = |person: &Person| {
            let was_ready = before.person(person.id).is_some_and(|it| it.ready.is_some());
            // If the lobby has grown or switched, they have a notice already.
            was_ready && person.ready.is_none() && self.notices.is_empty()
        };
        let people = table.people().filter(|it| !before.is_full_lobby() || must_agree_again(it));
        let mut people: Vec<_> = people.filter(|it| Some(it.id) != actor).cloned().collect();
        people.retain(|person| {
            let told_at = &mut self.table.slow.entry(person.id).or_default().told_of_full_lobby_at;
            told_at.take_if(|at| self.now.since(*at) >= FULL_LOBBY_TOLD_EVERY);
            let is_due = told_at.is_none();
            told_at.get_or_insert(self.now);
            is_due
        });
        let (ready, unready) = people.into_iter().partition(|person| person.ready.is_some());
        self.tell_slow(unready, SlowNews::Full);
        self.tell_slow(ready, SlowNews::FullAndReady);
    }

    /// Like [`yield_place`](Step::yield_place), where the new table has nowhere else to go. A slow
    /// table that is idle, or a solo one that `is_spare`, then goes on
    /// in the DMs of those who came from there.
    pub(super) fn make_way(&mut self, actor: &Actor, is_spare: bool) -> Result<()> {
        let (table, place) = (&mut self.table, &actor.place);
        if table.yields(place, self.now) {
            return self.yield_place(actor);
        } else if !(table.is_dormant(self.now) || (is_spare && table.is_alone())) {
            return Err(TableRefusal::PlaceTaken);
        }
        table.places.retain(|attached| attached.place != *place);
        let (is_open, mut moved) = (table.is_open(), Vec::new());
        let seated = table.chairs.iter_mut().filter_map(|chair| chair.person_mut());
        for person in seated.chain(&mut table.waiting) {
            if person.from.as_ref() != Some(place) || !person.presence.may_return() {
                continue;
            }
            // Without a DM, they keep their hand where it is.
            if !person.direct_closed {
                (person.panel, person.likes_panel) = (None, false);
            }
            person.lobby_in_direct |= is_open;
            moved.push(person.clone());
        }
        self.tell_slow(moved, SlowNews::Moved);
        Ok(())
    }
}
