//! Sittings: matches that people join between deals, and whose results count hand by hand.

use bettler_engine::Seat;

use super::chair::SeatHolder;
use super::history::Change;
use super::{
    Actor, Chair, DmStatus, LogEntry, Notice, Options, Person, Presence, Result, Step, Table,
    TableRefusal,
};
use crate::ids::PlayerId;

impl Table {
    /// Why one more newcomer could not get a seat at the next deal.
    pub(super) fn takes_newcomer(&self) -> Result<()> {
        if !self.ongoing().is_some_and(|play| play.game.is_joinable() && !play.stopping) {
            return Err(TableRefusal::AlreadyStarted);
        }
        let added = (self.waiting.len() + 1).saturating_sub(self.free_seats());
        let fits = |more| self.options.with_seats(self.chairs.len() + more).seats(self.game) > 0;
        if (1..=added).all(fits) { Ok(()) } else { Err(TableRefusal::Full) }
    }

    /// The newcomers who get a seat only if the host adds one.
    pub fn asking_for_seats(&self) -> Vec<PlayerId> {
        self.beyond_the_free_seats().filter(|it| !it.admitted).map(|person| person.id).collect()
    }

    /// The options as they will be at the next deal, and as they would be with one more seat.
    pub fn with_one_more_seat(&self) -> [Options; 2] {
        let added = self.beyond_the_free_seats().filter(|person| person.admitted).count();
        [0, 1].map(|more| self.options.with_seats(self.chairs.len() + added + more))
    }

    fn beyond_the_free_seats(&self) -> impl Iterator<Item = &Person> {
        self.waiting.iter().filter(|_| !self.is_open()).skip(self.free_seats())
    }

    fn free_seats(&self) -> usize {
        self.chairs.iter().filter(|chair| rank_for_takeover(chair).is_some()).count()
    }
}

/// A computer's own seat goes first. One whose player merely ran out of time is kept for them.
fn rank_for_takeover(chair: &Chair) -> Option<u8> {
    match chair.person().map(|person| person.presence) {
        None => Some(0),
        Some(Presence::Kicked | Presence::Resigned) => Some(1),
        Some(Presence::Left) => Some(2),
        Some(Presence::Here | Presence::TimedOut | Presence::Aside) => None,
    }
}

impl Step<'_> {
    pub(super) fn admit(&mut self, actor: &Actor, player: PlayerId) -> Result<()> {
        self.table.in_play()?;
        if self.table.host != actor.player {
            return Err(TableRefusal::HostOnly);
        }
        let waiting = self.table.waiting.iter_mut().find(|person| person.id == player);
        waiting.ok_or(TableRefusal::NobodyWaits)?.admitted = true;
        Ok(())
    }

    /// Seats those who wait, as far as their DMs work and there is room.
    pub(super) fn seat_newcomers(&mut self) {
        for person in std::mem::take(&mut self.table.waiting) {
            let reachable = person.dm_status != DmStatus::Unchecked;
            let seat = reachable.then(|| person.takes.or_else(|| self.free_seat(person.admitted)));
            let Some(seat) = seat.flatten() else {
                self.table.waiting.push(person);
                continue;
            };
            let player = person.id;
            self.table.chairs[seat.index()].holder = SeatHolder::Person(person);
            self.table.drop_unused_places();
            self.table.pass_hosting_on();
            if let Some(play) = self.table.ongoing_mut() {
                play.solo = false;
            }
            self.table.note(player, Change::Seated(seat));
            self.announce(&Notice::Arrived(player));
        }
    }

    fn free_seat(&mut self, may_add: bool) -> Option<Seat> {
        let table = &mut self.table;
        let ranked = table.seats().filter_map(|(seat, it)| Some((rank_for_takeover(it)?, seat)));
        if let Some((_, seat)) = ranked.min() {
            return Some(seat);
        }
        if !may_add || !table.ongoing_mut()?.game.add_seat() {
            return None;
        }
        table.chairs.push(Chair::new(SeatHolder::Computer(0)));
        self.entries.push(LogEntry::Arrival);
        table.seats().last().map(|(seat, _)| seat)
    }
}
