//! One playing card.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::quote::quoted;

/// A rank, ordered from two up to ace, and then the joker. Games with another order keep their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
    Joker,
}

impl Rank {
    /// Every rank that the suits have, low to high.
    pub const ALL: [Rank; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// The index printed in a card's corner; for the joker, its name.
    pub const fn symbol(self) -> &'static str {
        ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "Joker"][self as usize]
    }
}

/// A suit, in the alphabetical order that notation uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// Every suit.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// The pip, such as `♥`.
    pub const fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    /// The initial that notation uses, such as `H`.
    pub const fn letter(self) -> char {
        ['C', 'D', 'H', 'S'][self as usize]
    }
}

/// A card of the standard deck of 52, ordered by rank and then suit, or one of two jokers.
///
/// Its notation, in text and in JSON, is the rank and then the suit's letter: `10D`, `QC`. The
/// black joker is `XB`, and the red one `XR`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(crate) u8);

const JOKERS: [(Card, &str); 2] = [(Card::BLACK_JOKER, "XB"), (Card::RED_JOKER, "XR")];

impl Card {
    pub const BLACK_JOKER: Card = Card(52);
    pub const RED_JOKER: Card = Card(53);

    /// With [`Rank::Joker`], the joker that has the suit's colour.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        match (rank, suit) {
            (Rank::Joker, Suit::Clubs | Suit::Spades) => Card::BLACK_JOKER,
            (Rank::Joker, Suit::Diamonds | Suit::Hearts) => Card::RED_JOKER,
            _ => Card(rank as u8 * 4 + suit as u8),
        }
    }

    pub const fn is_joker(self) -> bool {
        self.0 >= Card::BLACK_JOKER.0
    }

    pub const fn rank(self) -> Rank {
        if self.is_joker() { Rank::Joker } else { Rank::ALL[self.0 as usize / 4] }
    }

    /// A joker has none, and gives a suit of its colour.
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.0 as usize % 4]
    }

    /// As people are shown it: `10♦`, `Joker`.
    pub fn label(self) -> String {
        match self.rank() {
            Rank::Joker => Rank::Joker.to_string(),
            rank => format!("{rank}{}", self.suit().symbol()),
        }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match JOKERS.iter().find(|(joker, _)| joker == self) {
            Some((_, notation)) => f.write_str(notation),
            None => write!(f, "{}{}", self.rank(), self.suit().letter()),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why text is not the notation of a card or a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadNotation(pub(crate) String);

/// Reads only the notation, in upper or lower case. What players type goes through
/// [`Typed`](crate::Typed).
impl FromStr for Card {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Card, BadNotation> {
        let read = || {
            let (rank, suit) = text.split_at_checked(text.len().checked_sub(1)?)?;
            let rank = Rank::ALL.into_iter().find(|r| r.symbol().eq_ignore_ascii_case(rank))?;
            let letter = suit.chars().next()?.to_ascii_uppercase();
            Some(Card::new(rank, Suit::ALL.into_iter().find(|s| s.letter() == letter)?))
        };
        let joker = JOKERS.iter().find(|(_, notation)| notation.eq_ignore_ascii_case(text));
        joker.map(|&(joker, _)| joker).or_else(read).ok_or_else(|| {
            BadNotation(format!("{} is no card; cards look like 10D or QC", quoted(text)))
        })
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Card, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
