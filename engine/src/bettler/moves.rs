//! Moves, their notation, and what may be played on what.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::card::{BadNotation, Card};
use crate::card_set::CardSet;
use crate::quote::quoted;
use crate::seat::Seat;

/// A move, written `play QH QS`, `skip` or `give 6C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Play(CardSet),
    Skip,
    /// The president's card for the beggar.
    Give(Card),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(cards) => write!(f, "play {cards}"),
            Move::Skip => f.write_str("skip"),
            Move::Give(card) => write!(f, "give {card}"),
        }
    }
}

impl FromStr for Move {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Move, BadNotation> {
        let text = text.trim();
        let (verb, cards) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match (verb.to_ascii_lowercase().as_str(), cards.trim_start()) {
            ("skip", "") => Ok(Move::Skip),
            ("play", cards) if !cards.is_empty() => cards.parse().map(Move::Play),
            ("give", card) if !card.is_empty() => card.parse().map(Move::Give),
            _ => Err(BadNotation(format!(
                "{} is no move; moves look like \"play QH QS\", \"skip\" or \"give 6C\"",
                quoted(text)
            ))),
        }
    }
}

/// Cards on the table, and who put them there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    pub seat: Seat,
    pub cards: CardSet,
}

/// Checks a play from `hand` on `top`, which is `None` for a lead.
pub(super) fn check(cards: CardSet, hand: CardSet, top: Option<Play>) -> Result<(), Refusal> {
    if cards.is_empty() {
        return Err(Refusal::NoCards);
    }
    if !(cards - hand).is_empty() {
        return Err(Refusal::NotHeld { cards: cards - hand });
    }
    let rank = Some(cards.rank().ok_or(Refusal::MixedRanks)?);
    match top.map(|play| play.cards) {
        Some(top) if cards.len() != top.len() => {
            Err(Refusal::WrongCount { top, played: cards.len() })
        }
        Some(top) if rank == top.rank() => Err(Refusal::EqualRank { top }),
        Some(top) if rank < top.rank() => Err(Refusal::LowerRank { top }),
        _ => Ok(()),
    }
}

/// Every move of the seat on turn: the plays by rising rank, then the skip.
pub(super) fn in_trick(hand: CardSet, top: Option<Play>) -> impl Iterator<Item = Move> {
    hand.by_rank()
        .filter(move |&(rank, _)| top.is_none_or(|top| Some(rank) > top.cards.rank()))
        .flat_map(|(_, cards)| cards.subsets())
        .filter(move |cards| top.is_none_or(|top| cards.len() == top.cards.len()))
        .map(Move::Play)
        .chain(top.map(|_| Move::Skip))
}
