//! The narrator's deck. Between readings, its order is the only hidden information.

use rand::seq::SliceRandom;
use rand::{Rng, RngCore};
use serde::{Deserialize, Serialize};

use super::{DECK, Deal};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::fairness::{Proof, Seed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Narrator {
    /// The cards to come, from the top. Every card of the field is here or being read.
    pub(super) deck: Vec<Card>,
    /// The cards revealed and not put back.
    pub(super) read: CardSet,
    reshuffle: Seed,
}

impl Narrator {
    pub(super) fn without_cards() -> Narrator {
        Narrator { deck: Vec::new(), read: CardSet::EMPTY, reshuffle: Seed([0; 32]) }
    }

    pub(super) fn new(deal: &Deal) -> Narrator {
        Narrator { deck: deal.narrator.clone(), read: CardSet::EMPTY, reshuffle: deal.reshuffle }
    }

    /// A deck of `size` cards: those of the `field` that are still to be read, and any others.
    pub(super) fn sampled(
        size: usize,
        field: CardSet,
        read: CardSet,
        rng: &mut dyn RngCore,
    ) -> Narrator {
        let mut dead: Vec<Card> = (DECK - field - read).iter().collect();
        dead.shuffle(rng);
        let mut deck: Vec<Card> = (field - read).iter().chain(dead).take(size).collect();
        deck.shuffle(rng);
        Narrator { deck, read, reshuffle: Seed(rng.random()) }
    }

    pub(super) fn reveal(&mut self) -> Option<Card> {
        let card = *self.deck.first()?;
        self.deck.remove(0);
        self.read.insert(card);
        Some(card)
    }

    /// Nobody knows the order of the other cards, so a secret place for this one is as good as a
    /// new shuffle. Records depend on how it is drawn; see `docs/records.md`.
    pub(super) fn shuffle_back(&mut self, card: Card, reading: u32) {
        let mut shuffler = Proof::new(self.reshuffle, Vec::new()).shuffler(reading as usize);
        let above = shuffler.below(self.deck.len() as u32 + 1);
        self.deck.insert(above as usize, card);
        self.read.remove(card);
    }
}
