//! The cards of a deal, and the moves made with them.

use serde::{Deserialize, Serialize};

use super::{DECK, Event, MAX_SEATS, Move, Refusal, Round, Rules, history};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::fairness::Shuffler;
use crate::game::Cue;
use crate::seat::Seat;

/// The cards as dealt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deal {
    /// Eldest, to the left of the dealer. After the first deal it may be left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first: Option<Seat>,
    /// One for each seat. That of a dealer who sits out is empty.
    pub hands: Vec<CardSet>,
    #[serde(default)]
    pub blind: CardSet,
}

/// The seat to the right of `eldest`.
pub(super) fn dealer_for(eldest: Seat, seats: usize) -> Seat {
    Seat(((eldest.index() + seats - 1) % seats) as u8)
}

/// How many cards `seat` is dealt.
fn share(rules: &Rules, eldest: Seat, seat: Seat) -> usize {
    let seats = rules.options.seats;
    let sits_out = rules.options.players() < seats && seat == dealer_for(eldest, seats);
    if sits_out { 0 } else { rules.hand_size() }
}

impl Deal {
    /// Proofs depend on the order of these draws; see `docs/records.md`.
    pub(super) fn shuffled(rules: &Rules, eldest: Option<Seat>, shuffler: &mut Shuffler) -> Deal {
        let seats = rules.options.seats;
        let mut deck: Vec<Card> = DECK.iter().collect();
        shuffler.shuffle(&mut deck);
        let first = eldest.unwrap_or_else(|| Seat(shuffler.below(seats as u32) as u8));
        let mut deck = deck.into_iter();
        let hand = |seat| deck.by_ref().take(share(rules, first, seat)).collect();
        let hands = Seat::all(seats).map(hand).collect();
        Deal { first: Some(first), hands, blind: deck.collect() }
    }

    /// Checks that the deal can be played, and returns the eldest seat.
    fn check(&self, rules: &Rules) -> Result<Seat, String> {
        let seats = rules.options.seats;
        let eldest = self
            .first
            .filter(|first| first.index() < seats)
            .ok_or_else(|| format!("the deal needs \"first\", a seat from 0 to {}", seats - 1))?;
        if self.hands.len() != seats {
            return Err(format!("{seats} seats need {seats} hands, not {}", self.hands.len()));
        }
        let mut dealt = CardSet::EMPTY;
        for &cards in self.hands.iter().chain([&self.blind]) {
            if let Some(card) = (cards - DECK).lowest() {
                return Err(format!("{card} is not in the deck, which runs from 7 to A"));
            }
            if let Some(card) = (cards & dealt).lowest() {
                return Err(format!("{card} is dealt twice"));
            }
            dealt = dealt | cards;
        }
        for (seat, hand) in Seat::all(seats).zip(&self.hands) {
            let share = share(rules, eldest, seat);
            if hand.len() != share {
                return Err(format!("seat {} needs {share} cards, not {}", seat.0, hand.len()));
            }
        }
        match (rules.blind_size(), self.blind.len()) {
            (wanted, found) if wanted == found => Ok(eldest),
            (wanted, found) => Err(format!("the blind needs {wanted} cards, not {found}")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SeatMove {
    pub(super) seat: Seat,
    #[serde(rename = "move")]
    pub(super) chosen: Move,
}

/// A deal and its moves. `round` and `history` are derived from the other fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Dealt {
    pub(super) deal: Deal,
    /// Whether the stake is doubled by an earlier pass-out. Playing the hand uses that doubler up.
    pub(super) doubled: bool,
    pub(super) moves: Vec<SeatMove>,
    pub(super) round: Round,
    pub(super) history: Vec<Event>,
}

impl Dealt {
    pub(super) fn new(rules: &Rules, deal: Deal, doubled: bool) -> Result<Dealt, String> {
        let eldest = deal.check(rules)?;
        Ok(Dealt::unchecked(rules, eldest, deal, doubled))
    }

    pub(super) fn unchecked(rules: &Rules, eldest: Seat, deal: Deal, doubled: bool) -> Dealt {
        let mut hands = [CardSet::EMPTY; MAX_SEATS];
        hands[..deal.hands.len()].copy_from_slice(&deal.hands);
        let round = Round::new(rules, eldest, hands, deal.blind, doubled);
        let history = round.call.map(|call| Event::Called { call }).into_iter().collect();
        Dealt { deal, doubled, moves: Vec::new(), round, history }
    }

    pub(super) fn act(&mut self, rules: &Rules, seat: Seat, chosen: Move) -> Result<Cue, Refusal> {
        self.round.check(rules, seat, chosen)?;
        Ok(self.apply(rules, seat, chosen))
    }

    pub(super) fn apply(&mut self, rules: &Rules, seat: Seat, chosen: Move) -> Cue {
        let before = self.round;
        let cue = self.round.apply(rules, seat, chosen);
        history::push_events(&mut self.history, rules, (&before, &self.round), seat, chosen);
        self.moves.push(SeatMove { seat, chosen });
        cue
    }
}
