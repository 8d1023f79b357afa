//! The deal, which holds everything random in a game.

use serde::{Deserialize, Serialize};

use super::DECK;
use crate::card::Card;
use crate::card_set::CardSet;
use crate::fairness::{Seed, Shuffler};

/// The cards of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// Each seat's side, in order of position.
    pub hands: [Vec<Card>; 2],
    /// The narrator's 52 cards, from the top.
    pub narrator: Vec<Card>,
    /// Decides where void cards go back into the narrator's deck.
    pub reshuffle: Seed,
}

impl Deal {
    // Proofs depend on the order of these draws; see `docs/records.md`.
    pub(super) fn draw(cards: usize, shuffler: &mut Shuffler) -> Deal {
        let mut field: Vec<Card> = DECK.iter().collect();
        let mut narrator = field.clone();
        shuffler.shuffle(&mut field);
        shuffler.shuffle(&mut narrator);
        let reshuffle = Seed(std::array::from_fn(|_| shuffler.below(256) as u8));
        let hands = [field[..cards].to_vec(), field[cards..2 * cards].to_vec()];
        Deal { hands, narrator, reshuffle }
    }

    pub(super) fn check(&self, cards: usize) -> Result<(), String> {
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
        match self.narrator.len() {
            count if count == DECK.len() => Ok(()),
            count => Err(format!("the narrator needs {} cards, not {count}", DECK.len())),
        }
    }
}

fn repeated(cards: &[Card]) -> Option<Card> {
    let mut seen = CardSet::EMPTY;
    cards.iter().copied().find(|&card| !seen.insert(card))
}
