//! The network's inputs. A set is described by its danger: how many unseen cards could beat it.

use super::State;
use crate::bettler::{MAX_SEATS, Move};
use crate::card::Rank;
use crate::card_set::CardSet;
use crate::network::Inputs;
use crate::seat::Seat;

/// One bank each for giving a card back, leading and following.
pub(super) const BANKS: usize = 3;

const LOWEST: usize = Rank::Six as usize;
const RANKS: usize = Rank::ALL.len() - LOWEST;
/// The levels of danger, from a set that nobody can beat to one that nearly anything beats.
const DANGERS: usize = 8;

pub(crate) struct Observation {
    /// By rank from the six up, how many the seat holds.
    held: [u8; RANKS],
    /// The danger of a set, indexed by its size minus one and then by rank.
    danger: [[u8; RANKS]; 4],
    /// How many cards the next player who may answer holds, and a bit for each rival's number of
    /// cards.
    next_holds: usize,
    rivals_hold: u16,
    cards: usize,
    /// How many of the seat's sets can be beaten, how many are low, and how many high cards it has.
    beatable: usize,
    low: usize,
    high: usize,
}

fn rank_of(cards: CardSet) -> usize {
    cards.lowest().map_or(0, |card| card.rank() as usize - LOWEST)
}

pub(super) fn situation(seats: usize, state: &State, seat: Seat) -> (Observation, Inputs) {
    let round = &state.round;
    let hand = round.hand(seat);
    // The other hands together are the cards that are neither played nor held, which anyone can
    // count.
    let unseen = round.hands.iter().fold(CardSet::EMPTY, |all, &cards| all | cards) - hand;
    let mut rivals = [(0, 0); MAX_SEATS - 1];
    let (mut alive, mut next_holds, mut rivals_hold) = (0, 0, 0u16);
    for step in 1..seats {
        let other = Seat(((seat.index() + step) % seats) as u8);
        let cards = round.hand(other).len();
        if cards > 0 {
            let on_top = round.top.is_some_and(|top| top.seat == other);
            rivals[alive] = (if on_top { 2 } else { round.skipped[other.index()].into() }, cards);
            alive += 1;
            rivals_hold |= 1 << cards;
            if next_holds == 0 && !round.is_locked(other) {
                next_holds = cards;
            }
        }
    }

    let mut observation = Observation {
        held: hand.counts_from(Rank::Six),
        danger: [[0; RANKS]; 4],
        next_holds,
        rivals_hold,
        cards: hand.len(),
        beatable: 0,
        low: 0,
        high: 0,
    };
    let out: [u8; RANKS] = unseen.counts_from(Rank::Six);
    for count in (1..=4).take_while(|&count| rivals_hold >> count != 0) {
        let mut above = 0;
        for rank in (0..RANKS).rev() {
            observation.danger[count - 1][rank] =
                [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7][above.min(13)];
            above += (usize::from(out[rank]) + 1).saturating_sub(count);
        }
    }

    let bank = if state.giving.is_some() { 0 } else { 1 + usize::from(round.top.is_some()) };
    let mut inputs = Inputs::new(bank);
    for rank in 0..RANKS {
        let count = usize::from(observation.held[rank]);
        if count > 0 {
            inputs.turn_on((count - 1) * DANGERS + observation.danger(rank, count), 4 * DANGERS);
            let (beatable, low, high) = observation.tally(rank, count);
            observation.beatable += beatable;
            observation.low += low;
            observation.high += high;
        }
    }
    inputs.end_group(4 * DANGERS);
    inputs.one_hot_by(seats - 3, 2, alive, 4);
    inputs.one_hot_by(round.skip_locks.into(), 2, observation.cards, 12);
    for (standing, cards) in rivals {
        inputs.one_hot_by(standing, 3, cards, 10);
    }
    inputs.one_hot_by(usize::from(alive + 1 == seats), 2, rivals_hold.trailing_zeros() as usize, 8);
    inputs.one_hot(unseen.len() / 3, 9);
    if let Some(top) = round.top {
        let count = top.cards.len();
        inputs.one_hot_by(count - 1, 4, observation.danger(rank_of(top.cards), count), DANGERS);
        inputs.one_hot(round.hand(top.seat).len(), 8);
    }
    (observation, inputs)
}

impl Observation {
    fn danger(&self, rank: usize, count: usize) -> usize {
        self.danger[count - 1][rank].into()
    }

    /// What a set adds to `beatable`, `low` and `high`.
    fn tally(&self, rank: usize, count: usize) -> (usize, usize, usize) {
        if count == 0 {
            return (0, 0, 0);
        }
        let danger = self.danger(rank, count);
        let high = if self.danger(rank, 1) <= 1 { count } else { (danger == 0).into() };
        ((danger > 0).into(), (danger > 4).into(), high)
    }

    pub(super) fn describe(&self, chosen: Move, inputs: &mut Inputs) {
        let cards = match chosen {
            Move::Play(cards) => cards,
            Move::Give(card) => card.into(),
            Move::Skip => CardSet::EMPTY,
        };
        let (rank, count) = (rank_of(cards), cards.len());
        let held = usize::from(self.held[rank]);
        let (before, after) = (self.tally(rank, held), self.tally(rank, held - count));
        let (beatable, low) = (self.beatable - before.0 + after.0, self.low - before.1 + after.1);
        let high = self.high - before.2 + after.2;
        let danger = if count > 0 { self.danger(rank, count) } else { 0 };
        let kind =
            if count == 0 { 0 } else { 1 + usize::from(danger > 0) + usize::from(danger > 2) };
        inputs.one_hot_by(kind, 4, beatable, 7);
        inputs.one_hot_by(kind, 4, (3 + high).saturating_sub(low), 7);
        inputs.one_hot_by(kind, 4, self.cards - count, 7);
        if count == 0 {
            return;
        }
        let sets = |ranks: &[u8]| ranks.iter().filter(|&&held| held > 0).count();
        inputs.one_hot_by(count - 1, 4, danger, DANGERS);
        inputs.one_hot_by(count - 1, 4, held - count, 4);
        inputs.one_hot_by(usize::from(held > count), 2, self.danger(rank, 1), DANGERS);
        inputs.one_hot_by(usize::from(count > 1), 2, sets(&self.held[..rank]), 6);
        inputs.one_hot(sets(&self.held[rank + 1..]), 6);
        // Whether the seat could win the trick back with a higher set of this size.
        let cover = (rank + 1..RANKS).rev().find(|&at| usize::from(self.held[at]) >= count);
        inputs.one_hot_by(
            usize::from(count > 1),
            2,
            cover.map_or(5, |at| self.danger(at, count).min(4)),
            6,
        );
        let lets_out = usize::from(self.rivals_hold >> count & 1 == 1);
        inputs.one_hot_by(lets_out + usize::from(self.next_holds == count), 3, danger, DANGERS);
        inputs.one_hot(rank, RANKS);
    }
}
