//! What the seat to move knows of its sets. A set is judged by its danger: how many unseen cards
//! could beat it.

use std::ops::Range;

use crate::card::Rank;
use crate::card_set::CardSet;
use crate::climbing::order::HEIGHTS;
use crate::climbing::round::Round;
use crate::climbing::{Equal, Order, Variant};
use crate::seat::Seat;

/// The levels of danger, from a set that nobody can beat to one that nearly anything beats.
pub(super) const DANGERS: usize = 8;
pub(super) const JOKER: usize = HEIGHTS - 1;
/// The heights from the six to the ace.
pub(super) const BETTLER_HEIGHTS: Range<usize> = 3..12;
/// The level of danger, by the number of ways to beat a set. The last holds for any more.
const BETTLER_DANGER: &[u8] = &[0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7];
const PRESIDENT_DANGER: &[u8] =
    &[0, 1, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6, 6, 6, 7];

pub(crate) struct Observation {
    order: Order,
    /// By height, how many the seat holds.
    pub(super) held: [u8; HEIGHTS],
    /// The danger of a set, indexed by its size minus one and then by height.
    danger: [[u8; HEIGHTS]; 4],
    pub(super) unseen: CardSet,
    /// How many cards the next player who may answer holds, and a bit for each rival's number of
    /// cards.
    pub(super) next_holds: usize,
    pub(super) rivals_hold: u32,
    pub(super) tally: Tally,
}

/// A hand in a few numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) cards: usize,
    pub(super) sets: usize,
    /// How many of its sets can be beaten, and how many are low.
    pub(super) beatable: usize,
    pub(super) low: usize,
    /// How many high cards it has.
    pub(super) high: usize,
    /// The sum of its sets' heights.
    pub(super) heights: usize,
}

impl Tally {
    /// With the part `before` of the hand turned into `after`.
    fn changed(self, before: Tally, after: Tally) -> Tally {
        Tally {
            cards: self.cards + after.cards - before.cards,
            sets: self.sets + after.sets - before.sets,
            beatable: self.beatable + after.beatable - before.beatable,
            low: self.low + after.low - before.low,
            high: self.high + after.high - before.high,
            heights: self.heights + after.heights - before.heights,
        }
    }
}

impl Observation {
    #[inline(always)]
    pub(super) fn new(variant: Variant, round: &Round, seat: Seat) -> Observation {
        let (hand, order, rules) = (round.hand(seat), round.order, round.rules);
        let mut observation = Observation {
            order,
            held: order.counts(hand),
            danger: [[0; HEIGHTS]; 4],
            unseen: round.unplayed() - hand,
            next_holds: 0,
            rivals_hold: 0,
            tally: Tally::default(),
        };
        for rival in round.holders_after(seat).filter(|&other| other != seat) {
            let cards = round.hand(rival).len();
            observation.rivals_hold |= 1 << cards;
            if observation.next_holds == 0 && !round.is_locked(rival) {
                observation.next_holds = cards;
            }
        }

        let (heights, levels) = match variant {
            Variant::Bettler => (BETTLER_HEIGHTS, BETTLER_DANGER),
            Variant::President => (0..JOKER, PRESIDENT_DANGER),
        };
        let out = order.counts(observation.unseen);
        for count in 1..=4 {
            let is_held = observation.rivals_hold >> count != 0;
            let mut above = usize::from(out[JOKER]);
            for step in heights.clone().rev() {
                // Four of a kind is beaten in the order that it brings about.
                let height = if count == 4 && rules.revolution { JOKER - 1 - step } else { step };
                let ways = (usize::from(out[height]) + 1).saturating_sub(count);
                let ways = if is_held { ways } else { 0 };
                let answers = if rules.equal == Equal::No { above } else { above + ways };
                observation.danger[count - 1][height] = levels[answers.min(levels.len() - 1)];
                above += ways;
            }
        }
        for (height, count) in observation.sets() {
            let set = observation.tally_of(height, count);
            observation.tally = observation.tally.changed(Tally::default(), set);
        }
        observation
    }

    /// The height and size of each of the seat's sets.
    pub(super) fn sets(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        self.held.into_iter().map(usize::from).enumerate().filter(|&(_, count)| count > 0)
    }

    pub(super) fn height(&self, cards: CardSet) -> usize {
        self.order.height(cards.lowest().map_or(Rank::Joker, |card| card.rank()))
    }

    pub(super) fn danger(&self, height: usize, count: usize) -> usize {
        self.danger[count - 1][height].into()
    }

    fn tally_of(&self, height: usize, cards: usize) -> Tally {
        if cards == 0 {
            return Tally::default();
        }
        let danger = self.danger(height, cards);
        let high = if self.danger(height, 1) <= 1 { cards } else { (danger == 0).into() };
        let (beatable, low) = ((danger > 0).into(), (danger > 4).into());
        Tally { cards, sets: 1, beatable, low, high, heights: height }
    }

    /// What `tally` is without `cards`, which have one rank.
    pub(super) fn without(&self, tally: Tally, cards: CardSet) -> Tally {
        let height = self.height(cards);
        let held = usize::from(self.held[height]);
        tally.changed(self.tally_of(height, held), self.tally_of(height, held - cards.len()))
    }
}
