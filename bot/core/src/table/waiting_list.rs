//! People who find a lobby full, where the table can switch to a larger game.
//!
//! They pass every check of a join and then wait, bound to this table as if they sat at it. What
//! would refuse a join later takes them off the list, so whoever is on it can be seated at once.

use super::chair::SeatHolder;
use super::opening::newcomer;
use super::{Actor, LobbyNews, Notice, Options, Person, Result, Step, Table, TableRefusal};
use crate::ids::PlayerId;

/// For how many people one lobby writes to its host. It shows the others all the same.
const MOST_ANNOUNCED: usize = 8;

impl Table {
    /// Whether the larger game would have a seat for one more who waits in this lobby.
    pub fn has_room_to_wait(&self) -> bool {
        let wanted = self.people().count() + self.waiting.len() + 1;
        self.is_open() && self.game.larger().is_some_and(|it| wanted <= Options::seat_limit(it))
    }

    /// Whether the lobby's own game could have one more seat.
    pub(crate) fn can_add_seat(&self) -> bool {
        self.seat_count() < Options::seat_limit(self.game)
    }

    fn take_waiting(&mut self, leaves: impl Fn(&Person) -> bool) -> Vec<Person> {
        let taken = self.waiting.extract_if(.., |person| leaves(person)).collect();
        self.drop_unused_places();
        taken
    }

    /// Seats those who wait, in their order, as far as there is room.
    fn seat_waiting(&mut self) -> Vec<Person> {
        let room = self.most_seats().saturating_sub(self.people().count());
        let seated: Vec<_> = self.waiting.drain(..room.min(self.waiting.len())).collect();
        seated.iter().for_each(|person| self.add_chair(SeatHolder::Person(person.clone())));
        seated
    }
}

impl Step<'_> {
    /// Joins, or waits if the lobby is full.
    pub(super) fn ask_for_seat(
        &mut self,
        actor: &Actor,
        key: Option<&str>,
        attach: bool,
        unheard_by: &[PlayerId],
    ) -> Result<()> {
        let table = &mut self.table;
        let is_full = matches!(table.check_may_join(actor.player), Err(TableRefusal::Full));
        if !is_full || !table.has_room_to_wait() {
            return self.join(actor, key, attach, None);
        }
        table.unlocked_by(key)?;
        table.waiting.push(newcomer(actor, table.game));
        table.take_over_watched(actor);
        if attach {
            table.attach(actor);
        }
        // Leaving and asking again must not be a way to pester the host.
        let is_news = !table.announced.contains(&actor.player);
        if is_news && table.announced.len() < MOST_ANNOUNCED && !unheard_by.contains(&table.host) {
            table.announced.push(actor.player);
            self.notify(self.table.host, Notice::WantsToPlay(actor.player));
        }
        Ok(())
    }

    /// Makes the lobby one of the larger game, whose options are `defaults` where this game has none
    /// like them. Everyone who waits gets a seat.
    pub(super) fn switch_game(
        &mut self,
        actor: &Actor,
        defaults: &Options,
        offered_in: Option<u32>,
    ) -> Result<()> {
        let table = &mut self.table;
        table.check_host_in_lobby(actor.player)?;
        let larger = table.game.larger().ok_or(TableRefusal::NoLargerGame)?;
        if offered_in.is_some_and(|number| number != table.match_number) {
            return Err(TableRefusal::OldLobby);
        } else if offered_in.is_some() && table.waiting.is_empty() {
            return Err(TableRefusal::NobodyAsks);
        }
        table.options = table.options.carried_over(table.game, larger, defaults)?;
        table.game = larger;
        // The two games count their points differently.
        table.running_totals.clear();
        let was_ready = table.person(actor.player).and_then(|host| host.ready.clone());
        table.clear_ready();
        table.seat_waiting();
        if let Some(host) = table.person_mut(actor.player) {
            host.ready = was_ready;
        }
        let others: Vec<_> = table.people().filter(|it| it.id != actor.player).cloned().collect();
        self.tell(&others, LobbyNews::Switched(larger));
        Ok(())
    }

    /// Gives the lobby one more seat, and that to `player`.
    pub(super) fn admit_to_lobby(&mut self, actor: &Actor, player: PlayerId) -> Result<()> {
        let table = &mut self.table;
        table.check_host_in_lobby(actor.player)?;
        let place = table.waiting.iter().position(|person| person.id == player);
        table.waiting[..=place.ok_or(TableRefusal::NobodyWaits)?].rotate_right(1);
        if !table.can_add_seat() {
            return Err(TableRefusal::NoMoreSeats);
        }
        table.options = table.options.with_seats(table.seat_count() + 1);
        table.clear_ready();
        Ok(())
    }

    /// Runs after every input, since a seat can come free in many ways.
    pub(super) fn give_out_free_seats(&mut self) {
        if self.table.is_open() && !self.table.waiting.is_empty() {
            let seated = self.table.seat_waiting();
            self.tell(&seated, LobbyNews::Seated);
        }
    }

    /// Takes people off a lobby's list, and tells them `why`.
    pub(super) fn turn_away(&mut self, leaves: impl Fn(&Person) -> bool, why: LobbyNews) {
        if self.table.is_open() && !self.table.waiting.is_empty() {
            let gone = self.table.take_waiting(leaves);
            self.tell(&gone, why);
        }
    }
}
