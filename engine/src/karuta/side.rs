//! One player's half of the field, and their counts.

use serde::{Deserialize, Serialize};

use super::Position;
use crate::card::Card;
use crate::seat::Seat;

/// One player's half of the field, and their counts. All of it is public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    pub owner: Seat,
    /// By [`Position::index`], with `None` for a gap. It never gets shorter.
    pub places: Vec<Option<Placed>>,
    /// The cards taken from either side.
    pub acquired: u32,
    /// How many of those it took from the opponent's side.
    pub stolen: u32,
    pub faults: u32,
    /// How many cards it has yet to send for the last reading.
    pub owed: usize,
    /// The time of each right claim, whether or not it came first.
    pub reactions_ms: Vec<u32>,
}

/// A card on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    pub card: Card,
    /// The number of the reading for which it was sent here; `None` if it lies as dealt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sent_in: Option<u32>,
}

impl Side {
    pub(super) fn new(owner: Seat, cards: &[Card]) -> Side {
        Side {
            owner,
            places: cards.iter().map(|&card| Some(Placed { card, sent_in: None })).collect(),
            acquired: 0,
            stolen: 0,
            faults: 0,
            owed: 0,
            reactions_ms: Vec::new(),
        }
    }

    /// Every position in order, gaps included.
    pub fn positions(&self) -> impl Iterator<Item = (Position, Option<Card>)> + Clone + '_ {
        Position::all(self.owner).zip(self.places.iter().map(|place| place.map(|p| p.card)))
    }

    /// The cards in order of position.
    pub fn cards(&self) -> impl Iterator<Item = (Position, Placed)> + Clone + '_ {
        Position::all(self.owner).zip(&self.places).filter_map(|(at, &place)| Some((at, place?)))
    }

    /// How many cards are left.
    pub fn left(&self) -> usize {
        self.places.iter().flatten().count()
    }

    pub fn best_reaction_ms(&self) -> Option<u32> {
        self.reactions_ms.iter().copied().min()
    }

    /// With an even number of times, the mean of the middle two.
    pub fn median_reaction_ms(&self) -> Option<u32> {
        let mut times = self.reactions_ms.clone();
        times.sort_unstable();
        let upper = *times.get(times.len() / 2)?;
        Some(times[(times.len() - 1) / 2].midpoint(upper))
    }

    pub(super) fn card_at(&self, position: Position) -> Option<Card> {
        let place = self.places.get(position.index()).filter(|_| position.owner() == self.owner);
        place?.map(|placed| placed.card)
    }

    pub(super) fn lift(&mut self, position: Position) -> Option<Card> {
        Some(self.places.get_mut(position.index())?.take()?.card)
    }

    /// Lays a card in the first gap, or else after the last position.
    pub(super) fn lay(&mut self, placed: Placed) -> Position {
        let index = self.places.iter().position(Option::is_none).unwrap_or(self.places.len());
        self.places.resize(self.places.len().max(index + 1), None);
        self.places[index] = Some(placed);
        Position::new(self.owner, index).expect("a side has room for the whole field")
    }
}

/// Where a card lies, unless it is dead.
pub(super) fn find(sides: &[Side; 2], card: Card) -> Option<Position> {
    sides.iter().flat_map(Side::cards).find(|(_, placed)| placed.card == card).map(|(at, _)| at)
}
