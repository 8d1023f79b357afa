//! The cards that change hands before a round.

use serde::{Deserialize, Serialize};

use super::round::Round;
use super::{Order, Role};
use crate::card::{Card, Suit};
use crate::card_set::CardSet;
use crate::seat::Seat;

/// Who pays whom.
pub(super) const TRADERS: [(Role, Role); 2] =
    [(Role::Beggar, Role::President), (Role::ViceBeggar, Role::VicePresident)];

/// A trade, between beggar and president or between their vices. Only the two traders see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trade {
    pub beggar: Seat,
    pub president: Seat,
    /// The beggar's best cards as dealt.
    #[serde(with = "notation")]
    pub tribute: CardSet,
    /// What the president gave back; empty until then.
    #[serde(with = "notation")]
    pub returned: CardSet,
}

impl Trade {
    /// Moves the beggar's `count` best cards to the president.
    pub(super) fn open(round: &mut Round, beggar: Seat, president: Seat, count: usize) -> Trade {
        let tribute = best(round.hand(beggar), count);
        round.hand_over(tribute, beggar, president);
        Trade { beggar, president, tribute, returned: CardSet::EMPTY }
    }

    pub fn is_open(&self) -> bool {
        self.returned.is_empty()
    }

    pub(super) fn close(&mut self, round: &mut Round, cards: CardSet) {
        round.hand_over(cards, self.president, self.beggar);
        self.returned = cards;
    }
}

/// A sort key: the beggar owes the cards with the greatest as tribute.
pub(super) fn worth(card: Card) -> (usize, u8) {
    let suit = match card.suit() {
        Suit::Clubs => 3,
        Suit::Spades => 2,
        Suit::Hearts => 1,
        Suit::Diamonds => 0,
    };
    (Order::Usual.height(card.rank()), suit)
}

/// The `count` cards of the greatest [`worth`].
pub(super) fn best(cards: CardSet, count: usize) -> CardSet {
    let next = |best: CardSet| (cards - best).iter().max_by_key(|&card| worth(card));
    (0..count).fold(CardSet::EMPTY, |best, _| best | next(best).into_iter().collect())
}

/// Those of `cards` that are worth more than all of `others`.
pub(super) fn better_than(cards: CardSet, others: CardSet) -> CardSet {
    let bar = others.iter().map(worth).max();
    cards.iter().filter(|&card| Some(worth(card)) > bar).collect()
}

/// Cards are stored as text, such as `"2C 2S"`, and none as `null`.
mod notation {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::card_set::CardSet;

    pub(super) fn serialize<S: Serializer>(cards: &CardSet, to: S) -> Result<S::Ok, S::Error> {
        (!cards.is_empty()).then(|| cards.to_string()).serialize(to)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<CardSet, D::Error> {
        Option::<String>::deserialize(from)?.unwrap_or_default().parse().map_err(de::Error::custom)
    }
}
