//! How many seats a lobby has. That is fixed, unless its game grows and no number was chosen.

use super::chair::SeatHolder;
use super::{Chair, Options, Table};
use crate::ids::Occupant;

/// How the message `computer-name` groups its names. The computers of one table share a theme.
const NAME_THEMES: u8 = 4;
const NAMES_A_THEME: u8 = 7;

impl Table {
    /// Whether its matches have a seat for whoever has joined.
    pub(crate) fn grows(&self) -> bool {
        self.options.grows(self.game)
    }

    /// The number of seats that the match has, or would have if it began now.
    pub fn seat_count(&self) -> usize {
        match self.play() {
            Some(_) => self.chairs.len(),
            None if self.grows() => self.options.seats(self.game).max(self.chairs.len()),
            None => self.options.seats(self.game),
        }
    }

    /// The number of seats that the match has, or can come to have in the lobby.
    pub fn most_seats(&self) -> usize {
        self.play().map_or_else(|| self.options.most_seats(self.game), |_| self.chairs.len())
    }

    /// The options, with the number of seats that a table which grows has reached.
    pub(crate) fn options_as_seated(&self) -> Options {
        if self.grows() { self.options.with_seats(self.seat_count()) } else { self.options.clone() }
    }

    /// Adds a chair to the lobby. If the table grows by it, the host has to be ready again, or the
    /// match would begin on the first few of those who are coming.
    pub(super) fn add_chair(&mut self, holder: SeatHolder) {
        let before = self.chairs.len();
        let is_person = matches!(holder, SeatHolder::Person(_));
        self.chairs.push(Chair::new(holder));
        if is_person {
            self.drop_spare_computers();
        }
        if self.grows()
            && self.chairs.len() > before
            && let Some(host) = self.person_mut(self.host)
        {
            host.ready = None;
        }
    }

    /// Gives the free seats to computers.
    pub(super) fn fill_up(&mut self) {
        while self.chairs.len() < self.seat_count() {
            self.chairs.push(Chair { fills_in: true, ..Chair::new(self.next_computer()) });
        }
    }

    pub(super) fn next_computer(&self) -> SeatHolder {
        let earlier = self.play().into_iter().flat_map(|play| play.history.occupants());
        let lineup: Vec<_> = earlier.chain(self.lineup()).collect();
        let drawn = if self.has_given_deals() { self.seed.0[0].into() } else { self.id.0 };
        let theme = (drawn.rem_euclid(NAME_THEMES.into()) as u8) * NAMES_A_THEME;
        let free = (theme + 1..).find(|&number| !lineup.contains(&Occupant::Computer(number)));
        SeatHolder::Computer(free.unwrap_or(1))
    }

    /// Removes the computers for which there is no seat, and those that no longer have to fill in.
    pub(super) fn drop_spare_computers(&mut self) {
        self.drop_down_to(self.options.seats(self.game), |chair| chair.fills_in);
        self.drop_down_to(self.most_seats(), |_| true);
    }

    fn drop_down_to(&mut self, seats: usize, may_go: fn(&Chair) -> bool) {
        while self.chairs.len() > seats
            && let Some(last) =
                self.chairs.iter().rposition(|it| it.person().is_none() && may_go(it))
        {
            self.chairs.remove(last);
        }
    }
}
