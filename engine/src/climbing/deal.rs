//! Who gets which cards, and who leads.

use serde::{Deserialize, Serialize, Serializer};

use super::{Options, Order, Variant};
use crate::card::{Card, Rank, Suit};
use crate::card_set::CardSet;
use crate::fairness::Shuffler;
use crate::seat::Seat;

/// In President, its holder leads the first round.
pub(super) const FIRST_LEAD: Card = Card::new(Rank::Three, Suit::Clubs);

/// The cards of a round, before any trade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// Who leads. It may be left out wherever the rules say who does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first: Option<Seat>,
    #[serde(serialize_with = "low_to_high")]
    pub hands: Vec<CardSet>,
}

fn low_to_high<S: Serializer>(hands: &[CardSet], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(hands.iter().map(|&hand| Order::Usual.cards(hand).collect::<Vec<_>>()))
}

/// The deal that a match waits for.
pub(super) struct DealDue {
    pub(super) options: Options,
    /// From 0.
    pub(super) number: usize,
    /// The beggar of the round before.
    pub(super) beggar: Option<Seat>,
}

impl DealDue {
    // Proofs depend on the order of these draws; see `docs/records.md`.
    pub(super) fn shuffle(&self, shuffler: &mut Shuffler) -> Deal {
        let seats = self.options.seats;
        let mut deck: Vec<Card> = Order::Usual.cards(self.options.rules.deck()).collect();
        shuffler.shuffle(&mut deck);
        let mut deck = deck.into_iter();
        let hands: Vec<CardSet> =
            (0..seats).map(|seat| deck.by_ref().take(self.share(seat)).collect()).collect();
        let first = match self.due_to_lead(&hands) {
            Some((seat, _)) => seat,
            None => Seat(shuffler.below(seats as u32) as u8),
        };
        Deal { first: Some(first), hands }
    }

    /// Who leads, if the deal is a proper one.
    pub(super) fn check(&self, deal: &Deal) -> Result<Seat, String> {
        self.check_hands(&deal.hands)?;
        match (deal.first, self.due_to_lead(&deal.hands)) {
            (Some(first), Some((due, who))) if first != due => {
                Err(format!("{who}, seat {}, leads, not seat {}", due.0, first.0))
            }
            (_, Some((due, _))) => Ok(due),
            (Some(first), None) if first.index() < self.options.seats => Ok(first),
            (_, None) => Err(format!(
                "the first round needs \"first\", a seat from 0 to {}",
                self.options.seats - 1
            )),
        }
    }

    /// How many cards a seat gets. Those left over go to other seats in each deal.
    fn share(&self, seat: usize) -> usize {
        let (cards, seats) = (self.options.rules.deck().len(), self.options.seats);
        cards / seats + usize::from((seat + seats - self.number % seats) % seats < cards % seats)
    }

    /// The seat that the rules give the lead, and why.
    fn due_to_lead(&self, hands: &[CardSet]) -> Option<(Seat, &'static str)> {
        let holder = Seat::all(hands.len()).find(|seat| hands[seat.index()].contains(FIRST_LEAD));
        let beggar = self.beggar.map(|seat| (seat, "the beggar"));
        beggar.or(holder.map(|seat| (seat, "the holder of 3C")))
    }

    fn check_hands(&self, hands: &[CardSet]) -> Result<(), String> {
        let Options { seats, rules, .. } = self.options;
        if hands.len() != seats {
            return Err(format!("{seats} seats need {seats} hands, not {}", hands.len()));
        }
        let mut dealt = CardSet::EMPTY;
        for (seat, &hand) in hands.iter().enumerate() {
            if let Some(card) = (hand - rules.deck()).lowest() {
                let deck = match rules.variant {
                    Variant::Bettler => "runs from 6 to A",
                    Variant::President => "has jokers only with the option jokers",
                };
                return Err(format!("{card} is not in the deck, which {deck}"));
            }
            if let Some(card) = (hand & dealt).lowest() {
                return Err(format!("{card} is dealt twice"));
            }
            let share = self.share(seat);
            if hand.len() != share {
                return Err(format!("seat {seat} needs {share} cards, not {}", hand.len()));
            }
            dealt = dealt | hand;
        }
        Ok(())
    }
}
