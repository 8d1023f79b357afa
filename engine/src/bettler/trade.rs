//! The cards that change hands between beggar and president.

use serde::{Deserialize, Serialize};

use super::round::Round;
use crate::card::{Card, Rank, Suit};
use crate::card_set::CardSet;
use crate::seat::Seat;

/// The trade that opens each round but the first. Only the two traders see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trade {
    pub beggar: Seat,
    pub president: Seat,
    /// The beggar's highest card as dealt.
    pub tribute: Card,
    /// What the president gave back; `None` until then.
    pub returned: Option<Card>,
}

impl Trade {
    /// Moves the beggar's highest card to the president.
    pub(super) fn open(round: &mut Round, beggar: Seat, president: Seat) -> Option<Trade> {
        let tribute = highest(round.hand(beggar))?;
        round.hands[beggar.index()].remove(tribute);
        round.hands[president.index()].insert(tribute);
        Some(Trade { beggar, president, tribute, returned: None })
    }

    pub(super) fn close(&mut self, round: &mut Round, card: Card) {
        round.hands[self.president.index()].remove(card);
        round.hands[self.beggar.index()].insert(card);
        self.returned = Some(card);
    }
}

/// A sort key: the beggar owes the card with the greatest as tribute.
pub(super) fn worth(card: Card) -> (Rank, u8) {
    let suit = match card.suit() {
        Suit::Clubs => 3,
        Suit::Spades => 2,
        Suit::Hearts => 1,
        Suit::Diamonds => 0,
    };
    (card.rank(), suit)
}

pub(super) fn highest(cards: CardSet) -> Option<Card> {
    cards.iter().max_by_key(|&card| worth(card))
}
