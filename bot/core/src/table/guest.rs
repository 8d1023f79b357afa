//! A table in a place where the bot is only a guest ([`PlaceKind::Guest`](crate::port::PlaceKind)).
//!
//! The bot can show things there only for a while after each request, and cannot count on anyone's
//! DM. So hands are panels, and what a player would be told in private is said in the place. While
//! the place is out of reach the match *rests*: no clock runs, and no computer moves. Any request
//! from there ends the rest.
//!
//! Nobody can hold a match up by going quiet. A whole turn fits into the time that one request
//! gives, and a player who does not move is waited for after one rest only.

use std::mem::discriminant;
use std::time::Duration;

use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::{
    Actor, Audience, Input, LogEntry, Options, Person, Result, Step, Table, TableEvent,
    TableOption, TableRefusal,
};
use crate::ids::{PlayerId, PromptId};
use crate::port::Place;

/// With [`TIME_TO_OPEN_A_HAND`], this is less than a place stays in reach after a request.
pub const LONGEST_GUEST_CLOCK: Duration = Duration::from_secs(10 * 60);
/// Takes the place of a default clock that is too long.
const GUEST_CLOCK: &str = "5m";
/// The clock stands still this long for a player whose panel does not show their turn.
const TIME_TO_OPEN_A_HAND: Duration = Duration::from_secs(2 * 60);
/// A race's field is posted anew after this long, while all of its messages can still be changed.
const FIELD_LASTS: Duration = Duration::from_secs(8 * 60);
/// A match in which nobody has acted for this long gives way to a new table.
const ABANDONED_AFTER: Duration = Duration::from_secs(30 * 60);
/// After this, the match is called off.
const LONGEST_REST: Duration = Duration::from_secs(24 * 60 * 60);

/// What a table keeps for a place where the bot is a guest.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Guest {
    out_of_reach_since: Option<Time>,
    /// Those whose turn was put off after a rest, and who have not moved since.
    waited_for: Vec<PlayerId>,
    /// Those whose reminder could not be posted, and who have not moved since.
    uncalled: Vec<PlayerId>,
    /// When the field of a race was last asked for. `None` if it has been out of reach since.
    field_since: Option<Time>,
}

impl Table {
    /// The place that it is played in, if the bot is a guest there.
    pub fn guest_place(&self) -> Option<&Place> {
        self.places.iter().find(|it| it.guest.is_some()).map(|it| &it.place)
    }

    /// Whether a match could be played with `options` where this table is.
    pub fn can_have(&self, options: &Options) -> bool {
        let has_clock = self.game.mode().has_turn_clock;
        !has_clock || self.guest_place().is_none() || options.clock() <= LONGEST_GUEST_CLOCK
    }

    pub(crate) fn is_resting(&self) -> bool {
        self.rest_ends().is_some()
    }

    /// When a match that rests is called off. It does not rest if everyone plays elsewhere.
    pub(super) fn rest_ends(&self) -> Option<Time> {
        let attached = self.places.iter().find(|it| it.guest.is_some())?;
        let since = attached.guest.as_ref()?.out_of_reach_since?;
        let plays_there = |person: &Person| {
            let place = if self.game.mode().has_hands { &person.panel } else { &person.from };
            place.as_ref() == Some(&attached.place)
        };
        let rests = self.ongoing().is_some() && self.players().any(plays_there);
        rests.then(|| since.max(self.active_at) + LONGEST_REST)
    }

    /// Whether the match is to be called off, so that `actor` can have its guest place. Such a place
    /// has no threads, and may have no moderator. A player must not get out of a match that way.
    pub(super) fn gives_way_to(&self, actor: &Actor, now: Time) -> bool {
        self.guest_place() == Some(&actor.place)
            && self.ongoing().is_some()
            && now.since(self.active_at) >= ABANDONED_AFTER
            && !self.has_played(actor.player)
    }

    fn guest_mut(&mut self) -> Option<&mut Guest> {
        self.places.iter_mut().find_map(|it| it.guest.as_mut())
    }

    /// Nothing can be shown in its guest place, if it has one, until the next request from there.
    pub(super) fn begin_rest(&mut self, now: Time) {
        if let Some(guest) = self.guest_mut() {
            guest.out_of_reach_since.get_or_insert(now);
            guest.field_since = None;
        }
        if self.is_resting() {
            self.prompts_mut().for_each(|prompt| prompt.reminded_at = None);
        }
    }

    /// As after a pause, whoever is back first must not win on time.
    fn end_rest(&mut self, now: Time) {
        let was_resting = self.is_resting();
        let Some(guest) = self.guest_mut() else { return };
        let Some(since) = guest.out_of_reach_since.take() else { return };
        if !was_resting {
            return;
        }
        let mut waited_for = std::mem::take(&mut guest.waited_for);
        let excuses: Vec<_> = self.people().map(|person| person.excused_until).collect();
        self.excuse_all_but(None, since, now);
        let mut put_off = Vec::new();
        for (person, before) in self.people_mut().zip(excuses) {
            if waited_for.contains(&person.id) {
                person.excused_until = before;
            } else if person.excused_until != before {
                put_off.push(person.id);
            }
        }
        let asked = self.chairs.iter().filter_map(|chair| chair.question().and(chair.player()));
        waited_for.extend(asked.map(|person| person.id).filter(|it| put_off.contains(it)));
        waited_for.retain(|player| self.person(*player).is_some());
        if let Some(guest) = self.guest_mut() {
            guest.waited_for = waited_for;
        }
    }
}

impl Step<'_> {
    pub(super) fn reach_changed(&mut self, place: &Place, is_in_reach: bool) {
        match self.table.guest_place() == Some(place) {
            true if is_in_reach => self.table.end_rest(self.now),
            true => self.table.begin_rest(self.now),
            false => {}
        }
    }

    /// A reminder could not be posted. That makes the match rest, but only once for a player who does
    /// not move: theirs may be the only presses that let the bot post.
    pub(super) fn cannot_remind(&mut self, place: &Place) {
        let asked =
            self.table.chairs.iter().filter_map(|chair| chair.question().and(chair.player()));
        let mut asked: Vec<_> = asked.map(|person| person.id).collect();
        let (is_own, seated) = (self.table.guest_place() == Some(place), self.table.lineup());
        let Some(guest) = self.table.guest_mut().filter(|_| is_own) else { return };
        asked.retain(|player| !guest.uncalled.contains(player));
        guest.uncalled.retain(|player| seated.iter().any(|who| who.player() == Some(*player)));
        guest.uncalled.extend(&asked);
        if !asked.is_empty() {
            self.table.begin_rest(self.now);
        }
    }

    /// Fits what `input` has done to a place where the bot is a guest.
    pub(super) fn follow_guest(&mut self, before: &Table, input: &Input) -> Result<()> {
        let Some(place) = self.table.guest_place().cloned() else { return Ok(()) };
        self.shorten_clock(before)?;
        if let Some(guest) = self.table.guest_mut().filter(|_| before.is_open()) {
            guest.waited_for.clear();
            guest.uncalled.clear();
        }
        let is_new = |player| self.table.ongoing().is_some() && before.person(player).is_none();
        let newcomers: Vec<_> =
            self.table.people().map(|person| person.id).filter(|it| is_new(*it)).collect();
        for person in self.table.people_mut().filter(|person| newcomers.contains(&person.id)) {
            person.panel = Some(place.clone());
        }
        match input {
            Input::Event(TableEvent::Delivered { prompt, at: None }) => {
                self.wait_for_hand(*prompt, before)
            }
            Input::Command(actor, _) => self.note_present(actor.player),
            _ => {}
        }
        self.renew_field(before);
        self.tell_in(&place);
        Ok(())
    }

    /// A clock that was chosen for this table is refused, and one that it was opened with is changed.
    fn shorten_clock(&mut self, before: &Table) -> Result<()> {
        let table = &mut self.table;
        if table.can_have(&table.options) {
            return Ok(());
        } else if table.options.clock() != before.options.clock() {
            return Err(TableRefusal::ClockTooLongHere);
        }
        let change = [(TableOption::Clock.key().to_owned(), GUEST_CLOCK.to_owned())];
        table.options = table.options.with(table.game, &change, None, self.settings)?;
        Ok(())
    }

    /// The prompt could not be shown in its player's panel. They are called at once, and get time to
    /// open their hand.
    fn wait_for_hand(&mut self, id: PromptId, before: &Table) {
        let asked = before.chairs.get(id.seat.index()).and_then(|chair| chair.question());
        // A premove answers without them.
        let asked = asked.filter(|it| it.premove.is_none());
        if asked.is_none_or(|it| it.delivery.is_some()) || before.prompt_id(id.seat) != id {
            return;
        }
        let Some(play) = self.table.running().filter(|play| !play.solo) else { return };
        let (in_window, until) = (play.game.window().is_some(), self.now + TIME_TO_OPEN_A_HAND);
        let chair = &mut self.table.chairs[id.seat.index()];
        let Some(prompt) = &mut chair.prompt else { return };
        prompt.reminded_at = Some(self.now);
        // A window knows no excuses.
        if let Some(delivery) = prompt.delivery.as_mut().filter(|_| in_window) {
            delivery.clock_from = until;
        } else if let Some(person) = chair.person_mut() {
            person.excused_until = person.excused_until.max(Some(until));
        }
    }

    /// A window waits no longer for `player` to open their hand. If they have moved, they are waited
    /// for after the next rest again.
    fn note_present(&mut self, player: PlayerId) {
        let seat = self.table.seat_of(player);
        let prompt = seat.and_then(|seat| self.table.chairs[seat.index()].prompt.as_mut());
        if let Some(delivery) = prompt.and_then(|prompt| prompt.delivery.as_mut()) {
            delivery.clock_from = delivery.clock_from.min(self.now);
        }
        let has_moved = self.entries.iter().any(|it| matches!(it, LogEntry::OwnMove(..)));
        if let Some(guest) = self.table.guest_mut().filter(|_| has_moved) {
            guest.waited_for.retain(|other| *other != player);
            guest.uncalled.retain(|other| *other != player);
        }
    }

    /// The messages of a field have an order, so none of them can be posted anew alone.
    fn renew_field(&mut self, before: &Table) {
        let (table, now) = (&mut self.table, self.now);
        let is_racing = table.running().is_some_and(|play| play.mode.race().is_some());
        let Some(guest) = table.guest_mut().filter(|_| is_racing) else { return };
        let is_fresh = guest.field_since.is_some_and(|since| now.since(since) < FIELD_LASTS);
        if is_fresh && before.ongoing().is_some() {
            return;
        }
        guest.field_since = Some(now);
        let Some(race) = table.race_mut().filter(|_| before.ongoing().is_some()) else { return };
        match before.running() {
            Some(_) => race.wants_layout = true,
            // It plays on after standing still, so no card is being read.
            None => race.layout += 1,
        }
    }

    /// Says in `place`, once, what its players would each be told in their DM.
    fn tell_in(&mut self, place: &Place) {
        let (table, mut told) = (&self.table, Vec::new());
        self.notices.retain_mut(|addressed| {
            let Audience::Player(player) = addressed.to else { return true };
            let is_here = |it: &Person| table.is_open() || it.panel.as_ref() == Some(place);
            if !table.anyone(player).is_some_and(is_here) {
                return true;
            }
            addressed.to = Audience::Place(place.clone());
            let kind = discriminant(&addressed.notice);
            let is_first = !told.contains(&kind);
            told.push(kind);
            is_first
        });
    }
}
