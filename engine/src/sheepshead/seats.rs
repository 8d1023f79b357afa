//! A set of seats in one byte.

use std::ops::Sub;

use super::MAX_SEATS;
use crate::seat::Seat;

/// A set of seats. `-` is the difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats(u8);

impl Seats {
    pub const NONE: Seats = Seats(0);

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, seat: Seat) -> bool {
        seat.index() < MAX_SEATS && self.0 >> seat.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(MAX_SEATS).filter(move |&seat| self.contains(seat))
    }

    pub(super) const fn with(self, seat: Seat) -> Seats {
        Seats(self.0 | 1 << seat.0)
    }

    pub(super) const fn without(self, seat: Seat) -> Seats {
        Seats(self.0 & !(1 << seat.0))
    }

    /// The next of these seats to the left of `seat`. There must be one.
    pub(super) const fn after(self, seat: Seat) -> Seat {
        let skipped = self.0.rotate_right(seat.0 as u32 + 1).trailing_zeros() as u8;
        Seat((seat.0 + 1 + skipped) % MAX_SEATS as u8)
    }

    /// These seats clockwise, starting at `first`.
    pub(super) fn clockwise(self, first: Seat) -> impl Iterator<Item = Seat> + Clone {
        let round_the_table = (0..MAX_SEATS as u8).map(move |n| (first.0 + n) % MAX_SEATS as u8);
        round_the_table.map(Seat).filter(move |&seat| self.contains(seat))
    }
}

/// Seats beyond [`MAX_SEATS`] are left out.
impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        seats.into_iter().filter(|seat| seat.index() < MAX_SEATS).fold(Seats::NONE, Seats::with)
    }
}

impl Sub for Seats {
    type Output = Seats;

    fn sub(self, other: Seats) -> Seats {
        Seats(self.0 & !other.0)
    }
}
