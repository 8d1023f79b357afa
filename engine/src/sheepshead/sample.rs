//! Dealing the hidden cards at random, in keeping with all that a viewer has seen.
//!
//! A guess places each card where [`Knowledge`] allows it, and is then tested by replaying the
//! whole deal, which covers every house rule without knowing any. If all guesses fail, the last one
//! is repaired by swapping cards.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngCore};

use super::call::{announce, call_of};
use super::deal::Dealt;
use super::knowledge::{ASIDE, Knowledge, PLACES, UNDER};
use super::{Call, Deal, Event, MAX_SEATS, Move, Phase, Raise, Round, Sheepshead, View};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;

const GUESSES: usize = 40;
/// The real deal always fits, so only a made-up view can reach this limit.
const SWAPS: usize = 1_000_000;
/// The chance of keeping a swap, for each violation that it adds. This gets the repair out of local
/// minima.
const WORSE_SWAP_CHANCE: f64 = 0.04;

/// The cards in each place of [`Knowledge`].
type World = [CardSet; PLACES];

pub(super) fn sample(view: &View, rng: &mut dyn RngCore) -> Sheepshead {
    let dealt = view.eldest().map(|eldest| {
        let sampler = Sampler { view, eldest, knowledge: Knowledge::of(view) };
        let world = sampler.find(rng);
        sampler.build(&world, rng)
    });
    Sheepshead {
        rules: view.rules.clone(),
        scorecard: view.scorecard.clone(),
        doublers: view.doublers,
        pass_outs: view.pass_outs,
        newcomers: view.seats.len() - view.rules.options.seats,
        dealt,
    }
}

struct Sampler<'a> {
    view: &'a View,
    eldest: Seat,
    knowledge: Knowledge,
}

impl Sampler<'_> {
    fn find(&self, rng: &mut dyn RngCore) -> World {
        let mut unseen: Vec<Card> = self.knowledge.unseen.iter().collect();
        let mut world = self.knowledge.seen;
        let mut violations = 0;
        for _ in 0..GUESSES {
            world = self.guess(&mut unseen, rng);
            violations = self.violations(&world);
            if violations == 0 {
                return world;
            }
        }
        for _ in 0..SWAPS {
            let Some(pair) = unseen.choose_multiple_array::<_, 2>(rng) else { break };
            let both: CardSet = pair.into_iter().collect();
            let swapped = world.map(|cards| match (cards & both).len() {
                1 => (cards | both) - (cards & both),
                _ => cards,
            });
            let now = self.violations(&swapped);
            if now <= violations
                || rng.random_bool(WORSE_SWAP_CHANCE.powi((now - violations) as i32))
            {
                (world, violations) = (swapped, now);
            }
            if violations == 0 {
                break;
            }
        }
        world
    }

    /// Places the cards with the fewest possible places first, each in a free slot drawn at random.
    fn guess(&self, unseen: &mut [Card], rng: &mut dyn RngCore) -> World {
        let Knowledge { seen: mut world, mut room, possible, .. } = self.knowledge;
        unseen.shuffle(rng);
        unseen.sort_by_key(|&card| possible.iter().filter(|cards| cards.contains(card)).count());
        for &card in &*unseen {
            let fitting =
                std::array::from_fn(|at| room[at] * usize::from(possible[at].contains(card)));
            let Some(place) = draw(&fitting, rng).or_else(|| draw(&room, rng)) else { break };
            world[place].insert(card);
            room[place] -= 1;
        }
        world
    }

    /// All the cards that each seat has had, the picker's with the blind.
    fn holdings(&self, world: &World) -> [CardSet; MAX_SEATS] {
        let mut hands = std::array::from_fn(|seat| world[seat] | self.knowledge.played[seat]);
        if let Some(picker) = self.view.picker {
            hands[picker.index()] = hands[picker.index()] | world[ASIDE] | world[UNDER];
        }
        hands
    }

    /// Zero if the deal could have gone as it did with these cards, and more the further off they
    /// are.
    fn violations(&self, world: &World) -> usize {
        let (view, rules) = (self.view, &self.view.rules);
        let Knowledge { seen, possible, .. } = &self.knowledge;
        let mut violations =
            (0..PLACES).map(|at| (world[at] - seen[at] - possible[at]).len()).sum();
        let hands = self.holdings(world);
        // Which of the picker's cards were the blind makes no difference to what is legal.
        let start = Round::new(rules, self.eldest, hands, CardSet::EMPTY, false);
        let end = self.replay(start, world, |round, seat, chosen| {
            violations += match chosen {
                Move::Play(_) | Move::PlayUnder => {
                    let card =
                        if let Move::Play(card) = chosen { card.into() } else { world[UNDER] };
                    let legal = round.legal(rules);
                    if (card & legal).is_empty() { legal.len() } else { 0 }
                }
                Move::Blitz => {
                    let shown =
                        |&cards: &CardSet| view.raises.contains(&Raise::Blitz { seat, cards });
                    round.blitzes(rules, seat).filter(|pair| !shown(pair)).count()
                }
                _ if chosen.is_call() => {
                    usize::from(announce(rules, round.hand(seat), chosen).ok() != view.call)
                }
                _ => usize::from(round.check(rules, seat, chosen).is_err()),
            };
        });
        if let Some(Call::Pair { cards, extra }) = view.call.filter(|&call| end.call != Some(call))
        {
            let higher = extra.map(|card| rules.ranking.above(card, rules.trump()));
            let in_one_hand = higher.map_or(CardSet::EMPTY, |higher| higher | cards);
            violations +=
                1 + hands.iter().map(|&hand| (in_one_hand - hand).len()).min().unwrap_or(0);
        }
        violations
    }

    /// Makes the moves behind the view's history, and shows each to `visit` before it is made.
    fn replay(
        &self,
        mut round: Round,
        world: &World,
        mut visit: impl FnMut(&Round, Seat, Move),
    ) -> Round {
        let (view, rules) = (self.view, &self.view.rules);
        let mut make = |round: &mut Round, seat: Seat, chosen: Move| {
            visit(round, seat, chosen);
            round.apply(rules, seat, chosen);
            if let (true, Some(call)) = (chosen.is_call(), view.call) {
                // A guess that does not allow the call has one violation. Force the call, so that
                // the later moves can still be checked.
                round.call = Some(call);
                round.phase = if world[UNDER].is_empty() { Phase::Burying } else { Phase::Under };
            }
        };
        let mut blitzer = None;
        for &event in &view.history {
            let (seat, chosen, phase) = match event {
                Event::Misdeal { seat, .. } => (seat, Move::Misdeal, Phase::Misdeal),
                Event::Passed { seat } => (seat, Move::Pass, Phase::Picking),
                Event::Picked { seat, .. } => (seat, Move::Pick, Phase::Picking),
                Event::Buried { seat } => (seat, Move::Bury(world[ASIDE]), Phase::Burying),
                // One move shows all of a seat's pairs.
                Event::Blitzed { seat, .. } if blitzer.replace(seat) != Some(seat) => {
                    (seat, Move::Blitz, Phase::Blitz)
                }
                Event::Cracked { seat } => (seat, Move::Crack, Phase::Crack),
                Event::Recracked { seat } if view.picker == Some(seat) => {
                    (seat, Move::Recrack, Phase::Recrack)
                }
                Event::Recracked { seat } => (seat, Move::Recrack, Phase::Corner),
                Event::Played { seat, card } => {
                    (seat, card.map_or(Move::PlayUnder, Move::Play), Phase::Playing)
                }
                _ => continue,
            };
            decline_until(&mut round, phase, &mut make);
            make(&mut round, seat, chosen);
            if chosen == Move::Pick {
                let call = view.call.filter(|_| round.phase == Phase::Calling).map(move_behind);
                for step in call.into_iter().chain(world[UNDER].lowest().map(Move::Under)) {
                    make(&mut round, seat, step);
                }
            }
        }
        decline_until(&mut round, view.phase, &mut make);
        // Of the answers to an open window, the viewer only knows their own.
        if let Some(seat) = view.seat().filter(|&seat| round.asked.contains(seat))
            && view.choices().is_empty()
        {
            make(&mut round, seat, Move::Decline);
        }
        round
    }

    fn build(&self, world: &World, rng: &mut dyn RngCore) -> Dealt {
        let (view, rules) = (self.view, &self.view.rules);
        let mut hands = self.holdings(world)[..rules.options.seats].to_vec();
        let mut blind = world[ASIDE];
        if let Some(picker) = view.picker {
            blind = view.summary.as_ref().map_or(view.blind, |summary| summary.blind);
            if blind.is_empty() {
                let cards: Vec<Card> = hands[picker.index()].iter().collect();
                blind = cards.choose_multiple(rng, rules.blind_size()).copied().collect();
            }
            hands[picker.index()] = hands[picker.index()] - blind;
        }
        let deal = Deal { first: Some(self.eldest), hands, blind };
        let doubled = view.raises.contains(&Raise::Doubler);
        let mut dealt = Dealt::unchecked(rules, self.eldest, deal, doubled);
        self.replay(dealt.round, world, |_, seat, chosen| {
            dealt.apply(rules, seat, chosen);
        });
        dealt
    }
}

/// Declines for every seat in each window before `phase`.
fn decline_until(round: &mut Round, phase: Phase, make: &mut impl FnMut(&mut Round, Seat, Move)) {
    while round.phase != phase
        && let Some(seat) = round.asked.iter().next()
    {
        make(round, seat, Move::Decline);
    }
}

fn move_behind(call: Call) -> Move {
    match call {
        Call::Ace(card) | Call::Ten(card) => Move::Call(card),
        Call::Under(card) => Move::CallUnder(card),
        Call::Card(card) => call_of(card),
        Call::Up(_) => Move::CallUp,
        Call::FirstTrick => Move::CallFirstTrick,
        Call::Alone | Call::Pair { .. } => Move::Alone,
    }
}

/// An index drawn with these weights, unless all are zero.
fn draw(weights: &[usize; PLACES], rng: &mut dyn RngCore) -> Option<usize> {
    let total: usize = weights.iter().sum();
    let mut left = (total > 0).then(|| rng.random_range(0..total))?;
    weights.iter().position(|&weight| {
        let found = left < weight;
        left = left.saturating_sub(weight);
        found
    })
}
