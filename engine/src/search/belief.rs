//! Draws deals that fit a seat's view, each in proportion to how well it explains the other
//! players' moves.
//!
//! A few Metropolis chains walk over the deals. A step swaps unseen cards between two places,
//! replays the deal to check it against every rule, and recomputes the likelihood of the moves of
//! the seats that the swap affected.
//!
//! How the others play is unknown too. Each is assumed to be of one of the [`KINDS`], and their
//! moves update the probability of each kind.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashMap;

use super::model::{Hidden, Model, PLACES, Places, ViewOf};
use super::policy::{ByKind, KINDS, MoveScorer, Policies, Policy};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::seat::Seat;

const SEATS: usize = 8;
const MAX_CHAINS: u32 = 16;
const PLAYOUTS_PER_CHAIN: u32 = 200;
/// The steps of a chain before its first deal, and between two deals.
const BURN_IN_STEPS: u32 = 100;
const STEPS_PER_DRAW: u32 = 4;
/// The most cards that go each way in one step, and how often it looks for two places that can swap.
const MOST_SWAPPED: usize = 2;
const TRIES_PER_STEP: usize = 4;
/// One step in this many redraws `latent` instead of swapping cards.
const LATENT_EVERY: u32 = 8;
/// The prior probability of each kind: for any player, and for a person once people's play has been
/// learned.
const PRIORS: ByKind = [0.25, 0.35, 0.3, 0.1, 0.0];
const PERSON_PRIORS: ByKind = [0.04, 0.1, 0.04, 0.02, 0.8];
/// The prior probability that all players but such people are of one kind, as computers often are.
/// It lets one seat's moves tell of the others.
const ALL_ALIKE: f64 = 0.7;

#[derive(Clone, Copy)]
struct World<S> {
    places: Places,
    latent: u32,
    state: S,
    /// By seat and kind, the probability of the moves seen.
    likelihoods: [ByKind; SEATS],
    /// The relative probability of this deal.
    weight: f64,
}

/// All the hidden things that a seat's moves depend on: `latent`, and up to three places.
type Holding = (Seat, u32, [CardSet; 3]);

/// A deal, and how each seat plays it out.
pub(super) struct Guess<'a, S> {
    pub(super) state: S,
    pub(super) policies: [Policy<'a>; SEATS],
}

pub(super) struct Belief<'a, M: Model> {
    pub(super) scorer: MoveScorer<'a, M>,
    policies: Policies<'a>,
    seat: Seat,
    hidden: Hidden,
    evidence: M::Evidence,
    unseen: Vec<Card>,
    /// They take turns to give a deal.
    chains: Vec<World<M::State>>,
    /// The likelihoods that have been worked out. The chains meet many hands again.
    known: FxHashMap<Holding, ByKind>,
    drawn: usize,
    burn_in: u32,
}

impl<'a, M: Model> Belief<'a, M> {
    /// `view` is that of `seat`, and `sample` is a game that gives it. The set-up work grows with
    /// `playouts`.
    pub(super) fn new(
        model: &'a M,
        policies: Policies<'a>,
        (view, seat): (&ViewOf<M>, Seat),
        sample: &M::Game,
        playouts: u32,
    ) -> Option<Belief<'a, M>> {
        let (hidden, evidence) = model.evidence(view, sample);
        let unseen = hidden.possible.iter().fold(CardSet::EMPTY, |all, &cards| all | cards);
        let start = World {
            places: hidden.places,
            latent: 0,
            state: model.state(sample)?,
            likelihoods: [[1.0; KINDS.len()]; SEATS],
            weight: 0.0,
        };
        let mut belief = Belief {
            scorer: MoveScorer::new(model),
            policies,
            seat,
            hidden,
            evidence,
            unseen: unseen.iter().collect(),
            chains: Vec::new(),
            known: FxHashMap::default(),
            drawn: 0,
            burn_in: BURN_IN_STEPS.min(playouts),
        };
        let weighed = belief.weigh(start, u8::MAX);
        debug_assert!(weighed.is_some(), "a sample does not replay");
        let chains = (playouts / PLAYOUTS_PER_CHAIN).clamp(1, MAX_CHAINS);
        belief.chains = vec![weighed.unwrap_or(start); chains as usize];
        Some(belief)
    }

    /// Deals whose numbers differ by a multiple of this are alike, and the others independent.
    pub(super) fn chains(&self) -> usize {
        self.chains.len()
    }

    pub(super) fn draw(&mut self, rng: &mut Pcg64Mcg) -> Guess<'a, M::State> {
        let chain = self.drawn % self.chains.len();
        let steps = if self.drawn < self.chains.len() { self.burn_in } else { STEPS_PER_DRAW };
        self.drawn += 1;
        for _ in 0..steps {
            if let Some(next) = self.propose(self.chains[chain], rng)
                && next.weight >= self.chains[chain].weight * rng.random::<f64>()
            {
                self.chains[chain] = next;
            }
        }
        let World { state, likelihoods, .. } = &self.chains[chain];
        let (alike, mixed) = self.tables(likelihoods);
        let are_alike = rng.random::<f64>() * (sum(alike) + mixed) < sum(alike);
        let shared = are_alike.then(|| draw_kind(alike, rng));
        let policy = |at: usize| {
            let seat = Seat(at as u8);
            let shared = shared.filter(|_| self.policies.learned_of(seat).is_none());
            let kind = shared.unwrap_or_else(|| draw_kind(self.kinds(seat, likelihoods), rng));
            match seat == self.seat {
                true => self.policies.own,
                false => self.policies.of_kind(KINDS[kind], rng.random()),
            }
        };
        Guess { state: *state, policies: std::array::from_fn(policy) }
    }

    /// For each kind, the probability that `seat` is of it and makes the moves seen.
    fn kinds(&self, seat: Seat, likelihoods: &[ByKind; SEATS]) -> ByKind {
        let priors = self.policies.learned_of(seat).map_or(PRIORS, |_| PERSON_PRIORS);
        std::array::from_fn(|kind| priors[kind] * likelihoods[seat.index()][kind])
    }

    /// The probability of the moves seen: with players who are all of each kind, and with any mix.
    fn tables(&self, likelihoods: &[ByKind; SEATS]) -> (ByKind, f64) {
        let (mut alike, mut mixed) = (PRIORS.map(|prior| ALL_ALIKE * prior), 1.0 - ALL_ALIKE);
        for seat in Seat::all(SEATS) {
            let of_any_kind = sum(self.kinds(seat, likelihoods));
            let is_learned = self.policies.learned_of(seat).is_some();
            for (all, own) in alike.iter_mut().zip(likelihoods[seat.index()]) {
                *all *= if is_learned { of_any_kind } else { own };
            }
            mixed *= of_any_kind;
        }
        (alike, mixed)
    }

    /// Each step is as likely as the one that undoes it.
    fn propose(
        &mut self,
        mut world: World<M::State>,
        rng: &mut Pcg64Mcg,
    ) -> Option<World<M::State>> {
        if self.hidden.latent_deciders != 0 && rng.random_ratio(1, LATENT_EVERY) {
            world.latent = rng.random();
            return self.weigh(world, self.hidden.latent_deciders);
        }
        let Hidden { possible, deciders, .. } = &self.hidden;
        let mut place = || {
            let card = *self.unseen.choose(rng)?;
            (0..PLACES).find(|&at| world.places[at].contains(card))
        };
        let (here, there) = (0..TRIES_PER_STEP)
            .filter_map(|_| place().zip(place()))
            .find(|(here, there)| here != there)?;
        let [ours, theirs] =
            [here, there].map(|at| world.places[at] & possible[here] & possible[there]);
        let count = rng.random_range(1..=MOST_SWAPPED).min(ours.len()).min(theirs.len());
        if count == 0 {
            return None;
        }
        let (given, taken) = (some_of(ours, count, rng), some_of(theirs, count, rng));
        world.places[here] = (world.places[here] - given) | taken;
        world.places[there] = (world.places[there] - taken) | given;
        self.weigh(world, deciders[here] | deciders[there])
    }

    fn holding(&self, world: &World<M::State>, seat: Seat) -> Holding {
        let decides = |seats: u8| seats >> seat.0 & 1 == 1;
        let places = world.places.iter().zip(self.hidden.deciders).filter(|(_, it)| decides(*it));
        let mut cards = places.map(|(&cards, _)| M::essence(cards));
        let latent = if decides(self.hidden.latent_deciders) { world.latent } else { 0 };
        (seat, latent, std::array::from_fn(|_| cards.next().unwrap_or_default()))
    }

    /// Replays `world` and recomputes the likelihoods of the seats with a bit in `changed`. `None`
    /// if the rules rule the deal out.
    fn weigh(&mut self, mut world: World<M::State>, changed: u8) -> Option<World<M::State>> {
        let mut unknown = [None; SEATS];
        for seat in Seat::all(SEATS).filter(|&it| changed >> it.0 & 1 == 1 && it != self.seat) {
            let holding = self.holding(&world, seat);
            let known = self.known.get(&holding);
            world.likelihoods[seat.index()] = known.copied().unwrap_or([1.0; KINDS.len()]);
            unknown[seat.index()] = known.is_none().then_some(holding);
        }
        let likelihoods = &mut world.likelihoods;
        let (model, scorer, policies) = (self.scorer.model, &mut self.scorer, self.policies);
        let (state, prior) =
            model.replay(&self.evidence, &world.places, world.latent, |state, seat, made| {
                scorer.work += 1;
                if unknown[seat.index()].is_some() {
                    let factors = scorer.likelihoods(policies, state, seat, made);
                    for (chance, factor) in likelihoods[seat.index()].iter_mut().zip(factors) {
                        *chance *= factor;
                    }
                }
            })?;
        let found = unknown.into_iter().zip(world.likelihoods);
        self.known.extend(found.filter_map(|(holding, chances)| Some((holding?, chances))));
        let (alike, mixed) = self.tables(&world.likelihoods);
        Some(World { state, weight: f64::from(prior) * (sum(alike) + mixed), ..world })
    }
}

fn sum(weights: ByKind) -> f64 {
    weights.iter().sum()
}

fn draw_kind(weights: ByKind, rng: &mut Pcg64Mcg) -> usize {
    let total = sum(weights);
    crate::network::draw(&weights.map(|weight| (weight / total) as f32), rng)
}

fn some_of(cards: CardSet, count: usize, rng: &mut Pcg64Mcg) -> CardSet {
    let without_one = |rest: CardSet, _| {
        rest - rest.iter().nth(rng.random_range(0..rest.len())).into_iter().collect()
    };
    cards - (0..count).fold(cards, without_one)
}
