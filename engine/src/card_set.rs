//! A set of cards in one machine word.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::card::{BadNotation, Card, Rank};

/// A set of cards, written low to high: `QH QS` in text, `["QH","QS"]` in JSON.
///
/// `|` is the union, `&` the intersection and `-` the difference.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

impl CardSet {
    pub const EMPTY: CardSet = CardSet(0);

    pub const JOKERS: CardSet = CardSet(0b11 << Card::BLACK_JOKER.0);

    /// All cards of `lowest` and the ranks above it, without the jokers.
    pub const fn from_rank_up(lowest: Rank) -> CardSet {
        CardSet((1 << 52) - (1 << (lowest as u32 * 4)))
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// Adds a card, and tells whether it was new.
    pub fn insert(&mut self, card: Card) -> bool {
        let new = !self.contains(card);
        self.0 |= 1 << card.0;
        new
    }

    pub fn remove(&mut self, card: Card) {
        self.0 &= !(1 << card.0);
    }

    pub fn lowest(self) -> Option<Card> {
        (!self.is_empty()).then(|| Card(self.0.trailing_zeros() as u8))
    }

    pub(crate) fn highest(self) -> Option<Card> {
        self.0.checked_ilog2().map(|bit| Card(bit as u8))
    }

    /// The cards, low to high.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut rest = self;
        std::iter::from_fn(move || rest.lowest().inspect(|&card| rest.remove(card)))
    }

    /// The `count` lowest cards, or all if there are fewer.
    pub fn take(self, count: usize) -> CardSet {
        self.iter().take(count).collect()
    }

    /// Those of the cards that have this rank.
    pub const fn of_rank(self, rank: Rank) -> CardSet {
        CardSet(self.0 & 0b1111 << (rank as u32 * 4))
    }

    /// The rank that all the cards share, if there are any and they do.
    pub fn rank(self) -> Option<Rank> {
        self.lowest().map(Card::rank).filter(|&rank| self.of_rank(rank) == self)
    }

    /// Each rank that occurs, low to high, with its cards.
    pub fn by_rank(self) -> impl DoubleEndedIterator<Item = (Rank, CardSet)> + Clone {
        let ranks = Rank::ALL.into_iter().chain([Rank::Joker]);
        ranks.map(move |rank| (rank, self.of_rank(rank))).filter(|(_, cards)| !cards.is_empty())
    }

    /// How many cards there are of each rank from `lowest` up.
    pub(crate) fn counts_from<const N: usize>(self, lowest: Rank) -> [u8; N] {
        let pairs = self.0 - (self.0 >> 1 & 0x5555_5555_5555_5555);
        let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
        std::array::from_fn(|at| (fours >> ((lowest as usize + at) * 4) & 0b1111) as u8)
    }

    /// As many cards of each rank, in the lowest suits.
    pub(crate) fn in_lowest_suits(self) -> CardSet {
        let counts: [u8; 14] = self.counts_from(Rank::Two);
        CardSet(counts.iter().rev().fold(0, |set, count| set << 4 | ((1 << count) - 1)))
    }

    /// Every subset but the empty one.
    pub(crate) fn subsets(self) -> impl Iterator<Item = CardSet> {
        let mut bits = 0u64;
        std::iter::from_fn(move || {
            bits = bits.wrapping_sub(self.0) & self.0;
            (bits != 0).then_some(CardSet(bits))
        })
    }

    /// Those of the [`subsets`](CardSet::subsets) that have `size` cards, in the same order.
    pub(crate) fn subsets_of(self, size: usize) -> impl Iterator<Item = CardSet> {
        let mut next = Some(self.take(size)).filter(|first| size > 0 && first.len() == size);
        std::iter::from_fn(move || {
            let current = next?;
            // Gosper's hack within the set: add the lowest bit, then refill from the lowest cards.
            let lowest = current.0 & current.0.wrapping_neg();
            let carried = CardSet((current.0 | !self.0).wrapping_add(lowest) & self.0);
            next = (!carried.is_empty()).then(|| carried | self.take(size - carried.len()));
            Some(current)
        })
    }

    fn distinct(cards: Vec<Card>) -> Result<CardSet, BadNotation> {
        let mut set = CardSet::EMPTY;
        match cards.into_iter().find(|&card| !set.insert(card)) {
            Some(card) => Err(BadNotation(format!("{card} is named twice"))),
            None => Ok(set),
        }
    }
}

impl From<Card> for CardSet {
    fn from(card: Card) -> CardSet {
        CardSet(1 << card.0)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::EMPTY, |set, card| set | card.into())
    }
}

impl BitOr for CardSet {
    type Output = CardSet;

    fn bitor(self, other: CardSet) -> CardSet {
        CardSet(self.0 | other.0)
    }
}

impl BitAnd for CardSet {
    type Output = CardSet;

    fn bitand(self, other: CardSet) -> CardSet {
        CardSet(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = CardSet;

    fn sub(self, other: CardSet) -> CardSet {
        CardSet(self.0 & !other.0)
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, card) in self.iter().enumerate() {
            write!(f, "{}{card}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// Reads cards in any order; none may come twice.
impl FromStr for CardSet {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<CardSet, BadNotation> {
        CardSet::distinct(text.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
    }
}

impl Serialize for CardSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for CardSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<CardSet, D::Error> {
        CardSet::distinct(Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
