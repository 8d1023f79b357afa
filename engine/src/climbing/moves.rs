//! Moves, their notation, and what may be played on what.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::round::Round;
use super::{Equal, Order, Refusal, Rules, Trade};
use crate::card::{BadNotation, Rank};
use crate::card_set::CardSet;
use crate::quote::quoted;
use crate::seat::Seat;

/// A move, written `play QH QS`, `skip` or `give 6C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Play(CardSet),
    Skip,
    /// The cards that go back in a trade.
    Give(CardSet),
}

impl Move {
    /// The cards that leave the hand.
    pub fn cards(self) -> CardSet {
        match self {
            Move::Play(cards) | Move::Give(cards) => cards,
            Move::Skip => CardSet::EMPTY,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(cards) => write!(f, "play {cards}"),
            Move::Skip => f.write_str("skip"),
            Move::Give(cards) => {
                f.write_str("give")?;
                Order::Usual.cards(*cards).try_for_each(|card| write!(f, " {card}"))
            }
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
            ("give", cards) if !cards.is_empty() => cards.parse().map(Move::Give),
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

/// All that decides which moves a seat may make, now that it is asked.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub(super) hand: CardSet,
    /// How many cards it has to give back.
    pub(super) owes: usize,
    /// The cards to beat; none for a lead.
    pub(super) top: CardSet,
    pub(super) order: Order,
    pub(super) rules: Rules,
}

impl Decision {
    /// `owed` is the trade that waits for `seat`.
    pub(super) fn in_round(round: &Round, seat: Seat, owed: Option<Trade>) -> Decision {
        Decision {
            hand: round.hand(seat),
            owes: owed.map_or(0, |trade| trade.tribute.len()),
            top: round.top.map_or(CardSet::EMPTY, |top| top.cards),
            order: round.order,
            rules: round.rules,
        }
    }

    pub(super) fn check(&self, chosen: Move) -> Result<(), Refusal> {
        let lacking = chosen.cards() - self.hand;
        match (chosen, self.owes) {
            (Move::Give(_), 0) => Err(Refusal::NothingToGive),
            (Move::Play(_) | Move::Skip, 1..) => Err(Refusal::MustGiveFirst),
            _ if !lacking.is_empty() => Err(Refusal::NotHeld { cards: lacking }),
            (Move::Give(cards), owes) if cards.len() != owes => Err(Refusal::GiveCount { owes }),
            (Move::Play(cards), _) => self.check_play(cards),
            (Move::Give(_) | Move::Skip, _) => Ok(()),
        }
    }

    fn check_play(&self, cards: CardSet) -> Result<(), Refusal> {
        if cards.is_empty() {
            return Err(Refusal::NoCards);
        }
        if !(cards & CardSet::JOKERS).is_empty() {
            return if cards.len() == 1 { Ok(()) } else { Err(Refusal::JokerAlone) };
        }
        let (rank, top) = (cards.rank().ok_or(Refusal::MixedRanks)?, self.top);
        match top.rank() {
            None => Ok(()),
            Some(_) if cards.len() != top.len() => {
                Err(Refusal::WrongCount { top, played: cards.len() })
            }
            Some(to_beat) if (cards - self.rules.answers(self.order, to_beat)).is_empty() => Ok(()),
            Some(to_beat) if rank == to_beat => Err(Refusal::EqualRank { top }),
            Some(_) if self.order == Order::Reversed => Err(Refusal::Reversed { top }),
            Some(_) if self.rules.equal == Equal::No => Err(Refusal::LowerRank { top }),
            Some(_) => Err(Refusal::NotEvenEqual { top }),
        }
    }

    /// The sets from which a play can be made, by rising rank, each with the sizes it may have.
    pub(super) fn playable(&self) -> impl Iterator<Item = (CardSet, RangeInclusive<usize>)> {
        let (top, to_beat) = (self.top.len(), self.top.rank());
        let high_enough = to_beat.map_or(self.hand, |it| self.rules.answers(self.order, it));
        self.order.sets(self.hand & high_enough).filter_map(move |set| match top {
            _ if set.rank() == Some(Rank::Joker) => Some((set, 1..=1)),
            0 => Some((set, 1..=set.len())),
            _ => (set.len() >= top).then_some((set, top..=top)),
        })
    }

    /// Every move, by rising rank, with the skip last.
    pub(super) fn choices(&self) -> Vec<Move> {
        if self.owes > 0 {
            let mut gives: Vec<CardSet> = self.hand.subsets_of(self.owes).collect();
            gives.sort_by_key(|it| it.iter().map(|card| self.order.height(card.rank())).max());
            return gives.into_iter().map(Move::Give).collect();
        }
        let plays = self
            .playable()
            .flat_map(|(set, sizes)| set.subsets().filter(move |it| sizes.contains(&it.len())));
        plays.map(Move::Play).chain((!self.top.is_empty()).then_some(Move::Skip)).collect()
    }
}
