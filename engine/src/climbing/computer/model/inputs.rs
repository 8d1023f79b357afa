//! The networks' inputs. Stored weights depend on their order and sizes.

use super::State;
use super::observation::{BETTLER_HEIGHTS, DANGERS, JOKER, Observation, Tally};
use crate::card_set::CardSet;
use crate::climbing::order::HEIGHTS;
use crate::climbing::round::Round;
use crate::climbing::{MAX_SEATS, Move, Order};
use crate::network::Inputs;
use crate::seat::Seat;

/// One bank each for giving back, leading and following.
pub(super) const BANKS: usize = 3;

/// The standing of a rival: still to answer, has skipped, or is winning the trick.
const STANDINGS: usize = 3;

pub(super) fn of_bettler(seen: &Observation, seats: usize, state: &State, seat: Seat) -> Inputs {
    let round = &state.round;
    let (mut inputs, (rivals, alive)) = (own_sets(seen, state), rivals(round, seat));
    inputs.one_hot_by(seats - 3, 2, alive, 4);
    inputs.one_hot_by(round.rules.skip_locks.into(), 2, seen.tally.cards, 12);
    for &(standing, cards) in &rivals[..3] {
        inputs.one_hot_by(standing, STANDINGS, cards, 10);
    }
    let fewest = seen.rivals_hold.trailing_zeros() as usize;
    inputs.one_hot_by(usize::from(alive + 1 == seats), 2, fewest, 8);
    inputs.one_hot(seen.unseen.len() / 3, 9);
    top(seen, round, &mut inputs);
    inputs
}

pub(super) fn of_president(seen: &Observation, seats: usize, state: &State, seat: Seat) -> Inputs {
    let (round, rules) = (&state.round, state.round.rules);
    let (mut inputs, (rivals, alive)) = (own_sets(seen, state), rivals(round, seat));
    inputs.one_hot_by(seen.held[JOKER].into(), 3, (seen.unseen & CardSet::JOKERS).len(), 3);
    inputs.one_hot(seats - 3, MAX_SEATS - 2);
    inputs.one_hot_by(rules.skip_locks.into(), 2, rules.equal as usize, 3);
    inputs.one_hot(usize::from(rules.revolution) + usize::from(round.order == Order::Reversed), 3);
    if is_giving(state) {
        return inputs;
    }
    inputs.one_hot(alive, MAX_SEATS);
    inputs.one_hot(seen.tally.cards, 16);
    // The next three to play, and the one who played just before.
    for at in [0, 1, 2, alive.saturating_sub(1)] {
        let (standing, cards) = rivals[at];
        inputs.one_hot_by(standing, STANDINGS, [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7][cards.min(10)], 8);
    }
    let count = |is: &dyn Fn(usize, usize) -> bool| {
        rivals[..alive].iter().filter(|&&(standing, cards)| is(standing, cards)).count()
    };
    inputs.one_hot(count(&|standing, _| standing == 0), 7);
    inputs.one_hot(count(&|_, cards| cards < seen.tally.cards), 7);
    inputs.one_hot(count(&|_, cards| cards <= 2), 4);
    inputs.one_hot(seen.rivals_hold.trailing_zeros() as usize, 8);
    inputs.one_hot(seen.unseen.len() / 4, 11);
    top(seen, round, &mut inputs);
    inputs
}

pub(super) fn move_of_bettler(seen: &Observation, chosen: Move, inputs: &mut Inputs) {
    let cards = chosen.cards();
    hand_left(kind(seen, cards), seen.without(seen.tally, cards), inputs);
    if !cards.is_empty() {
        set(seen, cards, inputs);
        inputs.one_hot(seen.height(cards) - BETTLER_HEIGHTS.start, BETTLER_HEIGHTS.len());
    }
}

pub(super) fn move_of_president(
    seen: &Observation,
    round: &Round,
    chosen: Move,
    inputs: &mut Inputs,
) {
    // Only a gift can have two ranks.
    let cards = chosen.cards();
    let first = Order::Usual.cards(cards).next().map_or(cards, |card| cards.of_rank(card.rank()));
    let left = seen.without(seen.without(seen.tally, first), cards - first);
    let kind = kind(seen, first);
    hand_left(kind, left, inputs);
    inputs.one_hot_by(usize::from(kind > 0), 2, left.sets, 12);
    inputs.one_hot(left.low, 8);
    if cards.is_empty() {
        return;
    }
    let reverses = round.rules.order_after(round.order, cards) != round.order;
    inputs.one_hot_by(reverses.into(), 2, left.heights / left.sets.max(1) / 2, 7);
    inputs.one_hot(usize::from(round.top.is_some_and(|top| top.cards.rank() == cards.rank())), 2);
    for part in [first, cards - first].into_iter().filter(|part| !part.is_empty()) {
        set(seen, part, inputs);
        inputs.one_hot(seen.height(part), HEIGHTS);
    }
}

fn is_giving(state: &State) -> bool {
    state.giving.iter().any(Option::is_some)
}

/// The first inputs of every situation.
fn own_sets(seen: &Observation, state: &State) -> Inputs {
    let bank = if is_giving(state) { 0 } else { 1 + usize::from(state.round.top.is_some()) };
    let mut inputs = Inputs::new(bank);
    for (height, count) in seen.sets() {
        inputs.turn_on((count - 1) * DANGERS + seen.danger(height, count), 4 * DANGERS);
    }
    inputs.end_group(4 * DANGERS);
    inputs
}

/// The standing and the number of cards of each rival who has any, clockwise, and how many do.
fn rivals(round: &Round, seat: Seat) -> ([(usize, usize); MAX_SEATS - 1], usize) {
    let (mut rivals, mut alive) = ([(0, 0); MAX_SEATS - 1], 0);
    for other in round.holders_after(seat).filter(|&other| other != seat) {
        let on_top = round.top.is_some_and(|top| top.seat == other);
        let passed = round.skipped[other.index()] || round.passed_over == Some(other);
        rivals[alive] = (if on_top { 2 } else { passed.into() }, round.hand(other).len());
        alive += 1;
    }
    (rivals, alive)
}

fn top(seen: &Observation, round: &Round, inputs: &mut Inputs) {
    if let Some(top) = round.top {
        let count = top.cards.len();
        inputs.one_hot_by(count - 1, 4, seen.danger(seen.height(top.cards), count), DANGERS);
        inputs.one_hot(round.hand(top.seat).len(), 8);
    }
}

/// From 0 to 3: a skip, a sure set, a likely one, and any other.
fn kind(seen: &Observation, cards: CardSet) -> usize {
    if cards.is_empty() {
        return 0;
    }
    let danger = seen.danger(seen.height(cards), cards.len());
    1 + usize::from(danger > 0) + usize::from(danger > 2)
}

fn hand_left(kind: usize, left: Tally, inputs: &mut Inputs) {
    inputs.one_hot_by(kind, 4, left.beatable, 7);
    inputs.one_hot_by(kind, 4, (3 + left.high).saturating_sub(left.low), 7);
    inputs.one_hot_by(kind, 4, left.cards, 7);
}

/// `cards` have one rank.
fn set(seen: &Observation, cards: CardSet, inputs: &mut Inputs) {
    let (height, count) = (seen.height(cards), cards.len());
    let (held, danger) = (usize::from(seen.held[height]), seen.danger(height, count));
    let sets = |heights: &[u8]| heights.iter().filter(|&&held| held > 0).count();
    inputs.one_hot_by(count - 1, 4, danger, DANGERS);
    inputs.one_hot_by(count - 1, 4, held - count, 4);
    inputs.one_hot_by(usize::from(held > count), 2, seen.danger(height, 1), DANGERS);
    inputs.one_hot_by(usize::from(count > 1), 2, sets(&seen.held[..height]), 6);
    inputs.one_hot(sets(&seen.held[height + 1..]), 6);
    // Whether the seat could win the trick back with a higher set of this size, or a joker.
    let covers = |&at: &usize| usize::from(seen.held[at]) >= if at == JOKER { 1 } else { count };
    let cover = (height + 1..HEIGHTS).rev().find(covers);
    let cover = cover.map_or(5, |at| seen.danger(at, count).min(4));
    inputs.one_hot_by(usize::from(count > 1), 2, cover, 6);
    let lets_out = usize::from(seen.rivals_hold >> count & 1 == 1);
    inputs.one_hot_by(lets_out + usize::from(seen.next_holds == count), 3, danger, DANGERS);
}
