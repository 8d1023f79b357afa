//! The names of the places where cards lie.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::SEATS;
use crate::card::BadNotation;
use crate::quote::quoted;
use crate::seat::Seat;

/// The column letters of each side. They come from opposite ends of the alphabet, so that a letter
/// tells at a glance whose side it is.
const COLUMNS: [[char; Position::PER_ROW]; 2] =
    [['a', 'b', 'c', 'd', 'e'], ['v', 'w', 'x', 'y', 'z']];

/// A place on the field, written as a column and a row: `b3`.
///
/// Seat 0 has the columns `a` to `e`, and seat 1 has `v` to `z`. Rows count from 1 at the top of
/// each side, so a side grows by a row and no name ever changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    owner: Seat,
    index: u8,
}

impl Position {
    pub const PER_ROW: usize = 5;
    /// Room for every card of the largest field.
    pub const PER_SIDE: usize = 50;

    /// `index` counts from 0, row by row. `None` if no side has such a place.
    pub fn new(owner: Seat, index: usize) -> Option<Position> {
        (SEATS.contains(&owner) && index < Position::PER_SIDE)
            .then_some(Position { owner, index: index as u8 })
    }

    /// Every position that the side of `owner` can come to have, in order.
    pub fn all(owner: Seat) -> impl Iterator<Item = Position> + Clone {
        (0..).map_while(move |index| Position::new(owner, index))
    }

    /// The letters of a side's columns, from the left. `None` if the seat has no side.
    pub fn columns(owner: Seat) -> Option<[char; Position::PER_ROW]> {
        COLUMNS.get(owner.index()).copied()
    }

    pub const fn owner(self) -> Seat {
        self.owner
    }

    pub const fn index(self) -> usize {
        self.index as usize
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = COLUMNS[self.owner.index()][self.index() % Position::PER_ROW];
        write!(f, "{column}{}", self.index() / Position::PER_ROW + 1)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads a name in either case.
impl FromStr for Position {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Position, BadNotation> {
        let read = || {
            let mut letters = text.chars();
            let letter = letters.next()?.to_ascii_lowercase();
            let row = Some(letters.as_str()).filter(|row| !row.starts_with(['+', '0']))?;
            let row = usize::from(row.parse::<u8>().ok()?) - 1;
            SEATS.into_iter().find_map(|owner| {
                let column = COLUMNS[owner.index()].iter().position(|&name| name == letter)?;
                Position::new(owner, row * Position::PER_ROW + column)
            })
        };
        read().ok_or_else(|| {
            BadNotation(format!(
                "{} is no position; positions run from a1 to e10 and from v1 to z10",
                quoted(text)
            ))
        })
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
