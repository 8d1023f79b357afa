//! The play of one round, small enough to copy.

use serde::{Deserialize, Serialize};

use super::{MAX_SEATS, Play};
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::game::Cue;
use crate::seat::Seat;

/// The state of a round. At a table of three, the fourth hand is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Round {
    pub(super) hands: [CardSet; MAX_SEATS],
    /// Who plays next; once the round is over, the one left with cards.
    pub(super) turn: Seat,
    /// The play to beat.
    pub(super) top: Option<Play>,
    /// Who has skipped since that play or, where skips lock, since the lead.
    pub(super) skipped: [bool; MAX_SEATS],
    /// Finishing places, from 1.
    pub(super) places: [Option<u8>; MAX_SEATS],
    pub(super) skip_locks: bool,
}

impl Round {
    pub(super) fn new(hands: [CardSet; MAX_SEATS], leader: Seat, skip_locks: bool) -> Round {
        let (skipped, places) = Default::default();
        Round { hands, turn: leader, top: None, skipped, places, skip_locks }
    }

    pub(super) fn hand(&self, seat: Seat) -> CardSet {
        self.hands.get(seat.index()).copied().unwrap_or_default()
    }

    pub(super) fn is_over(&self) -> bool {
        self.holders_after(self.turn).count() < 2
    }

    pub(super) fn is_locked(&self, seat: Seat) -> bool {
        self.skip_locks && self.skipped.get(seat.index()) == Some(&true)
    }

    /// The seats that have a place, best first.
    pub(super) fn finishing_order(&self) -> Vec<Seat> {
        let holder = |place| Seat::all(MAX_SEATS).find(|s| self.places[s.index()] == Some(place));
        (1..).map_while(holder).collect()
    }

    /// Makes a legal play for the seat on turn.
    pub(super) fn play(&mut self, cards: CardSet) -> Cue {
        let seat = self.turn;
        self.hands[seat.index()] = self.hand(seat) - cards;
        self.top = Some(Play { seat, cards });
        if !self.skip_locks {
            self.skipped = Default::default();
        }
        if self.hand(seat).is_empty() {
            self.finish(seat);
        }
        if self.is_over() {
            self.end_trick(seat);
            self.finish(self.turn);
            Cue::DealOver
        } else if cards.rank() == Some(Rank::Ace) {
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
        let may_answer = |seat: &Seat| *seat != winning && !self.skipped[seat.index()];
        let Some(next) = self.holders_after(self.turn).find(may_answer) else {
            return self.end_trick(winning);
        };
        self.turn = next;
        Cue::Continue
    }

    fn end_trick(&mut self, winner: Seat) -> Cue {
        self.top = None;
        self.skipped = Default::default();
        let successor = self.holders_after(winner).next().filter(|_| self.hand(winner).is_empty());
        self.turn = successor.unwrap_or(winner);
        Cue::TrickOver
    }

    fn finish(&mut self, seat: Seat) {
        self.places[seat.index()] = Some(self.places.iter().flatten().count() as u8 + 1);
    }

    /// The seats with cards, clockwise from the left of `seat` round to `seat` itself.
    fn holders_after(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        let hands = self.hands;
        (1..=MAX_SEATS)
            .map(move |step| (seat.index() + step) % MAX_SEATS)
            .filter(move |&index| !hands[index].is_empty())
            .map(|index| Seat(index as u8))
    }
}
