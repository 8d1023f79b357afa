//! Which rank beats which.

use serde::{Deserialize, Serialize};

use crate::card::{Card, Rank};
use crate::card_set::CardSet;

/// How many ranks there are, the joker included.
pub(super) const HEIGHTS: usize = Rank::ALL.len() + 1;
const TOP: usize = Rank::ALL.len() - 1;
const SUITED: CardSet = CardSet::from_rank_up(Rank::Two);

/// The ranks from low to high. The jokers are above them all, either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// From the three up to the ace, and then the two.
    #[default]
    Usual,
    /// In a revolution: from the two and the ace down to the three.
    Reversed,
}

impl Order {
    pub(super) fn opposite(self) -> Order {
        match self {
            Order::Usual => Order::Reversed,
            Order::Reversed => Order::Usual,
        }
    }

    /// How many ranks lie below this one.
    pub(super) fn height(self, rank: Rank) -> usize {
        let usual = if rank == Rank::Two { TOP } else { rank as usize - 1 };
        match self {
            _ if rank == Rank::Joker => TOP + 1,
            Order::Usual => usual,
            Order::Reversed => TOP - usual,
        }
    }

    /// How many of `cards` there are at each height.
    pub(super) fn counts(self, cards: CardSet) -> [u8; HEIGHTS] {
        let mut counts: [u8; HEIGHTS] = cards.counts_from(Rank::Three);
        (counts[TOP], counts[TOP + 1]) = (cards.of_rank(Rank::Two).len() as u8, counts[TOP]);
        if self == Order::Reversed {
            counts[..=TOP].reverse();
        }
        counts
    }

    /// Every card that outranks `rank`.
    pub(super) fn above(self, rank: Rank) -> CardSet {
        let from_here = match rank {
            Rank::Joker => return CardSet::EMPTY,
            Rank::Two => SUITED.of_rank(Rank::Two),
            _ => CardSet::from_rank_up(rank) | SUITED.of_rank(Rank::Two),
        };
        CardSet::JOKERS
            | match self {
                Order::Usual => from_here - SUITED.of_rank(rank),
                Order::Reversed => SUITED - from_here,
            }
    }

    /// The cards of each rank, low to high. A joker is played alone, and so is a set by itself.
    pub fn sets(self, cards: CardSet) -> impl Iterator<Item = CardSet> + Clone {
        let mut rest = cards;
        std::iter::from_fn(move || {
            let twos = rest.of_rank(Rank::Two);
            let others = rest - twos - CardSet::JOKERS;
            let lowest = match self {
                Order::Usual => others.lowest().or(twos.lowest()),
                Order::Reversed => twos.lowest().or(others.highest()),
            };
            let set = match lowest {
                Some(card) => rest.of_rank(card.rank()),
                None => rest.lowest()?.into(),
            };
            rest = rest - set;
            Some(set)
        })
    }

    /// The cards, low to high.
    pub fn cards(self, cards: CardSet) -> impl Iterator<Item = Card> + Clone {
        self.sets(cards).flat_map(CardSet::iter)
    }

    /// The `count` lowest of `cards`.
    pub(super) fn lowest(self, cards: CardSet, count: usize) -> CardSet {
        self.cards(cards).take(count).collect()
    }
}
