//! The rules that a move can break.

use crate::card_set::CardSet;
use crate::seat::Seat;

/// Why a move is refused. `top` is the play to beat, and so gives the count and rank needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// Before the first deal, between rounds, or after the match.
    #[error("no round is in play")]
    NoRound,
    #[error("it is the turn of seat {}", turn.0)]
    NotYourTurn { turn: Seat },
    #[error("this seat has gone out")]
    AlreadyOut,
    /// Only with `skip-locks`.
    #[error("this seat has skipped, and a skip lasts for the trick")]
    Locked,
    #[error("this seat must give back first")]
    MustGiveFirst,
    #[error("only a seat that got a tribute gives back, once, before the first lead")]
    NothingToGive,
    #[error("as many cards go back as came: {owes}")]
    GiveCount { owes: usize },
    #[error("the leader may not skip")]
    LeaderMustPlay,
    #[error("a play needs at least one card")]
    NoCards,
    /// `cards` are those of the move that the hand lacks.
    #[error("the hand does not hold {cards}")]
    NotHeld { cards: CardSet },
    #[error("the cards of a play must have one rank")]
    MixedRanks,
    #[error("a joker is played alone")]
    JokerAlone,
    #[error("a play on {top} needs the same number of cards: {}, not {played}", top.len())]
    WrongCount { top: CardSet, played: usize },
    #[error("an equal rank does not beat {top}")]
    EqualRank { top: CardSet },
    #[error("a lower rank does not beat {top}")]
    LowerRank { top: CardSet },
    /// As `LowerRank`, where an equal one would do.
    #[error("a lower rank neither matches nor beats {top}")]
    NotEvenEqual { top: CardSet },
    #[error("the ranks are reversed, so a higher one does not beat {top}")]
    Reversed { top: CardSet },
}
