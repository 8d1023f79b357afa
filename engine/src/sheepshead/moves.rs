//! Moves and their notation.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::card::{BadNotation, Card};
use crate::card_set::CardSet;
use crate::quote::quoted;

/// A move. In JSON it is its notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Pick,
    Pass,
    /// `call AS`, `call 10C`, or a rule set's partner card.
    Call(Card),
    /// `call AS under`.
    CallUnder(Card),
    /// `call jack`: the jack of diamonds is the partner, even in the picker's own hand.
    CallJack,
    CallUp,
    /// `call first trick`.
    CallFirstTrick,
    Alone,
    /// `under 7C`: lays this card face down after an under call.
    Under(Card),
    Bury(CardSet),
    Play(Card),
    /// `play under`: plays the face-down card.
    PlayUnder,
    Blitz,
    Crack,
    Recrack,
    Misdeal,
    /// Says no to the question of an open window, such as whether to crack.
    Decline,
}

/// The moves that name no card.
const WORDS: [(Move, &str); 12] = [
    (Move::Pick, "pick"),
    (Move::Pass, "pass"),
    (Move::CallJack, "call jack"),
    (Move::CallUp, "call up"),
    (Move::CallFirstTrick, "call first trick"),
    (Move::Alone, "alone"),
    (Move::PlayUnder, "play under"),
    (Move::Blitz, "blitz"),
    (Move::Crack, "crack"),
    (Move::Recrack, "recrack"),
    (Move::Misdeal, "misdeal"),
    (Move::Decline, "decline"),
];

impl Move {
    /// Whether it settles the picker's partner. Going alone does.
    pub fn is_call(self) -> bool {
        use Move::*;
        matches!(self, Call(_) | CallUnder(_) | CallJack | CallUp | CallFirstTrick | Alone)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Call(card) => write!(f, "call {card}"),
            Move::CallUnder(card) => write!(f, "call {card} under"),
            Move::Under(card) => write!(f, "under {card}"),
            Move::Bury(cards) => write!(f, "bury {cards}"),
            Move::Play(card) => write!(f, "play {card}"),
            _ => f.write_str(WORDS.iter().find(|(plain, _)| plain == self).ok_or(fmt::Error)?.1),
        }
    }
}

impl FromStr for Move {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Move, BadNotation> {
        let lower = text.to_ascii_lowercase();
        let words: Vec<&str> = lower.split_whitespace().collect();
        let spelled = |name: &str| name.split(' ').eq(words.iter().copied());
        if let Some(&(plain, _)) = WORDS.iter().find(|(_, name)| spelled(name)) {
            return Ok(plain);
        }
        match words[..] {
            ["call", card] => card.parse().map(Move::Call),
            ["call", card, "under"] => card.parse().map(Move::CallUnder),
            ["under", card] => card.parse().map(Move::Under),
            ["play", card] => card.parse().map(Move::Play),
            ["bury", _, ..] => words[1..].join(" ").parse().map(Move::Bury),
            _ => Err(BadNotation(format!(
                "{} is no move; moves look like \"pick\", \"call AS\", \"bury AC KC\" or \"play QS\"",
                quoted(text.trim())
            ))),
        }
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Move, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
