//! The play of one round, small enough to copy.

use serde::{Deserialize, Serialize};

use super::by_seat::BySeat;
use super::{Equal, MAX_SEATS, Order, Play, Rules, is_default};
use crate::card_set::CardSet;
use crate::game::Cue;
use crate::seat::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Round {
    pub(super) hands: BySeat<CardSet>,
    /// Who plays next; once the round is over, the one left with cards.
    pub(super) turn: Seat,
    /// The play to beat.
    pub(super) top: Option<Play>,
    /// Who has skipped since that play or, where skips lock, since the lead.
    pub(super) skipped: BySeat<bool>,
    /// Who lost their turn to that play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) passed_over: Option<Seat>,
    /// Finishing places, from 1.
    pub(super) places: BySeat<Option<u8>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) order: Order,
    #[serde(flatten)]
    pub(super) rules: Rules,
}

impl Round {
    pub(super) fn new(hands: BySeat<CardSet>, leader: Seat, rules: Rules) -> Round {
        let (top, skipped, passed_over, places, order) = Default::default();
        Round { hands, turn: leader, top, skipped, passed_over, places, order, rules }
    }

    pub(super) fn hand(&self, seat: Seat) -> CardSet {
        self.hands.get(seat.index()).copied().unwrap_or_default()
    }

    /// All cards that have not been played, which anyone can count.
    pub(super) fn unplayed(&self) -> CardSet {
        self.hands.iter().fold(CardSet::EMPTY, |all, &hand| all | hand)
    }

    pub(super) fn hand_over(&mut self, cards: CardSet, from: Seat, to: Seat) {
        self.hands[from.index()] = self.hand(from) - cards;
        self.hands[to.index()] = self.hand(to) | cards;
    }

    pub(super) fn is_over(&self) -> bool {
        self.hands.iter().filter(|hand| !hand.is_empty()).count() < 2
    }

    pub(super) fn is_locked(&self, seat: Seat) -> bool {
        self.rules.skip_locks && self.skipped.get(seat.index()) == Some(&true)
    }

    /// The seats that have a place, best first.
    pub(super) fn finishing_order(&self) -> Vec<Seat> {
        let holder = |place| Seat::all(MAX_SEATS).find(|s| self.places[s.index()] == Some(place));
        (1..).map_while(holder).collect()
    }

    /// Who loses their turn if the seat on turn plays `cards`.
    pub(super) fn would_pass_over(&self, cards: CardSet) -> Option<Seat> {
        if self.rules.equal != Equal::Skips || cards.rank() != self.top?.cards.rank() {
            return None;
        }
        self.holders_after(self.turn).find(|&seat| seat != self.turn && !self.is_locked(seat))
    }

    /// Makes a legal play for the seat on turn.
    pub(super) fn play(&mut self, cards: CardSet) -> Cue {
        let seat = self.turn;
        self.passed_over = self.would_pass_over(cards);
        self.hands[seat.index()] = self.hand(seat) - cards;
        self.top = Some(Play { seat, cards });
        self.order = self.rules.order_after(self.order, cards);
        if !self.rules.skip_locks {
            self.skipped = Default::default();
        }
        if self.hand(seat).is_empty() {
            self.finish(seat);
        }
        if self.is_over() {
            self.end_trick(seat);
            self.finish(self.turn);
            Cue::DealOver
        } else if cards.rank().is_some_and(|it| self.rules.answers(self.order, it).is_empty()) {
            self.end_trick(seat)
        } else {
            self.pass_turn(seat)
        }
    }

    /// Skips for the seat on turn, which does not beat the play of `winning`.
    pub(super) fn skip(&mut self, winning: Seat) -> Cue {
        self.skipped[self.turn.index()] = true;
        self.pass_turn(winning)
    }

    fn pass_turn(&mut self, winning: Seat) -> Cue {
        let may_answer = |&seat: &Seat| {
            seat != winning && !self.skipped[seat.index()] && Some(seat) != self.passed_over
        };
        let Some(next) = self.holders_after(self.turn).find(may_answer) else {
            return self.end_trick(winning);
        };
        self.turn = next;
        Cue::Continue
    }

    fn end_trick(&mut self, winner: Seat) -> Cue {
        (self.top, self.skipped, self.passed_over) = Default::default();
        let successor = self.holders_after(winner).next().filter(|_| self.hand(winner).is_empty());
        self.turn = successor.unwrap_or(winner);
        Cue::TrickOver
    }

    fn finish(&mut self, seat: Seat) {
        self.places[seat.index()] = Some(self.places.iter().flatten().count() as u8 + 1);
    }

    /// The seats with cards, clockwise from the left of `seat` round to `seat` itself.
    pub(super) fn holders_after(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        (1..=MAX_SEATS)
            .map(move |step| (seat.index() + step) % MAX_SEATS)
            .filter(|&index| !self.hands[index].is_empty())
            .map(|index| Seat(index as u8))
    }
}
