//! The deal, which holds everything random in a game.

use serde::{Deserialize, Serialize};

use super::{DECK, Options};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::fairness::{Seed, Shuffler};

/// The cards of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// Each seat's side, in order of position.
    pub hands: [Vec<Card>; 2],
    /// The narrator's cards, from the top: those of the field, and the dead ones.
    pub narrator: Vec<Card>,
    /// Decides where void cards go back into the narrator's deck.
    pub reshuffle: Seed,
}

impl Deal {
    // Proofs depend on the order of these draws; see `docs/records.md`.
    pub(super) fn draw(options: Options, shuffler: &mut Shuffler) -> Deal {
        let cards = options.cards;
        let mut field: Vec<Card> = DECK.iter().collect();
        let mut narrator = field.clone();
        shuffler.shuffle(&mut field);
        shuffler.shuffle(&mut narrator);
        let reshuffle = Seed(std::array::from_fn(|_| shuffler.below(256) as u8));
        let hands = [field[..cards].to_vec(), field[cards..2 * cards].to_vec()];
        narrator.retain(|card| field[..2 * cards + options.dead_cards()].contains(card));
        Deal { hands, narrator, reshuffle }
    }

    pub(super) fn check(&self, options: Options) -> Result<(), String> {
        let cards = options.cards;
        for (seat, hand) in self.hands.iter().enumerate() {
            if hand.len() != cards {
                return Err(format!("seat {seat} needs {cards} cards, not {}", hand.len()));
            }
        }
        if let Some(card) = repeated(&self.hands.concat()) {
            return Err(format!("{card} is dealt twice"));
        }
        if let Some(card) = repeated(&self.narrator) {
            return Err(format!("the narrator has {card} twice"));
        }
        let (count, wanted) = (self.narrator.len(), 2 * cards + options.dead_cards());
        if count != wanted {
            return Err(format!("the narrator needs {wanted} cards, not {count}"));
        }
        if let Some(joker) = self.narrator.iter().find(|card| card.is_joker()) {
            return Err(format!("{joker} is not in the deck, which has no jokers"));
        }
        match self.hands.iter().flatten().find(|card| !self.narrator.contains(card)) {
            Some(card) => Err(format!("the narrator lacks {card}")),
            None => Ok(()),
        }
    }
}

fn repeated(cards: &[Card]) -> Option<Card> {
    let mut seen = CardSet::EMPTY;
    cards.iter().copied().find(|&card| !seen.insert(card))
}
