//! Which cards are trump, which beats which, and what they count.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::DECK;
use crate::card::{Card, Rank, Suit};
use crate::card_set::CardSet;

/// Low to high. Jacks and queens only appear in a fail suit if a rule set leaves them out of trump.
const FAIL_ORDER: [Rank; 8] = {
    use Rank::*;
    [Seven, Eight, Nine, Jack, Queen, King, Ten, Ace]
};
/// The power of a called ten: above every fail card and below every trump.
pub(super) const CALLED_TEN: u8 = FAIL_ORDER.len() as u8 + 1;

/// A suit as it counts in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Led {
    Trump,
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Led {
    /// The fail suit, or `None` for trump.
    pub fn fail(self) -> Option<Suit> {
        (self as usize).checked_sub(1).map(|index| Suit::ALL[index])
    }

    pub(super) fn of_fail(suit: Suit) -> Led {
        [Led::Clubs, Led::Diamonds, Led::Hearts, Led::Spades][suit as usize]
    }
}

/// Look-up tables by card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ranking {
    pub(super) trump: CardSet,
    fail: [CardSet; 4],
    power: [u8; 52],
    points: [u8; 52],
}

impl Ranking {
    /// `trump` runs from the best card down.
    pub(super) fn new(trump: &[Card], points: impl Fn(Card) -> u8) -> Ranking {
        let mut ranking = Ranking {
            trump: trump.iter().copied().collect(),
            fail: [CardSet::EMPTY; 4],
            power: [0; 52],
            points: [0; 52],
        };
        for (power, rank) in (1..).zip(FAIL_ORDER) {
            for card in DECK.of_rank(rank).iter() {
                ranking.power[card.0 as usize] = power;
                ranking.points[card.0 as usize] = points(card);
                if !ranking.trump.contains(card) {
                    ranking.fail[card.suit() as usize].insert(card);
                }
            }
        }
        for (power, card) in (CALLED_TEN + 1..).zip(trump.iter().rev()) {
            ranking.power[card.0 as usize] = power;
        }
        ranking
    }

    pub(super) fn usual_trump() -> Vec<Card> {
        let suits = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];
        let faces = [Rank::Queen, Rank::Jack].map(|rank| suits.map(|suit| Card::new(rank, suit)));
        let diamonds = [Rank::Ace, Rank::Ten, Rank::King, Rank::Nine, Rank::Eight, Rank::Seven];
        faces.into_iter().flatten().chain(diamonds.map(|r| Card::new(r, Suit::Diamonds))).collect()
    }

    pub(super) fn usual_points(card: Card) -> u8 {
        match card.rank() {
            Rank::Ace => 11,
            Rank::Ten => 10,
            Rank::King => 4,
            Rank::Queen => 3,
            Rank::Jack => 2,
            _ => 0,
        }
    }

    /// Within a suit the greater power wins, and every trump has more than any fail card.
    pub(super) fn power(&self, card: Card) -> u8 {
        self.power[card.0 as usize]
    }

    pub(super) fn points(&self, card: Card) -> u16 {
        self.points[card.0 as usize].into()
    }

    pub(super) fn sum(&self, cards: CardSet) -> u16 {
        cards.iter().map(|card| self.points(card)).sum()
    }

    pub(super) fn fail(&self, suit: Suit) -> CardSet {
        self.fail[suit as usize]
    }

    /// All the cards that follow `card`.
    pub(super) fn suit_of(&self, card: Card) -> CardSet {
        if self.trump.contains(card) { self.trump } else { self.fail(card.suit()) }
    }

    pub(super) fn led_by(&self, card: Card) -> Led {
        if self.trump.contains(card) { Led::Trump } else { Led::of_fail(card.suit()) }
    }

    pub(super) fn cards_of(&self, led: Led) -> CardSet {
        led.fail().map_or(self.trump, |suit| self.fail(suit))
    }

    /// Those of `cards` with more power than `card`.
    pub(super) fn above(&self, card: Card, cards: CardSet) -> CardSet {
        cards.iter().filter(|&other| self.power(other) > self.power(card)).collect()
    }

    pub(super) fn strongest(&self, cards: CardSet) -> Option<Card> {
        cards.iter().max_by_key(|&card| self.power(card))
    }

    pub(super) fn weakest(&self, cards: CardSet) -> Option<Card> {
        cards.iter().min_by_key(|&card| self.power(card))
    }

    /// Trump first, then the fail suits in alternating colours, each from the best card down.
    pub(super) fn sorted(&self, cards: CardSet) -> Vec<Card> {
        let fan = [Led::Trump, Led::Clubs, Led::Hearts, Led::Spades, Led::Diamonds];
        let mut cards: Vec<Card> = cards.iter().collect();
        cards.sort_by_key(|&card| {
            (fan.iter().position(|&led| led == self.led_by(card)), Reverse(self.power(card)))
        });
        cards
    }
}
