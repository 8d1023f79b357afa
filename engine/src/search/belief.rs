//! Deals that fit a seat's view, each as often as the others' moves make it likely.
//!
//! A few Metropolis chains walk over the deals. A step swaps two unseen cards and plays the deal
//! again, which tests every rule, and weighs anew the moves of the seats that the swap touched.
//!
//! How the others play is hidden too. Each is of one of a few kinds, and their moves show which is
//! likely.

use rand::{Rng, RngCore};

use super::model::{Hidden, Model, PLACES, Places};
use super::policy::{KINDS, Mind, Policies};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::game::Game;
use crate::seat::Seat;

const MAX_CHAINS: u32 = 8;
const PLAYOUTS_PER_CHAIN: u32 = 200;
/// The steps of a chain before its first deal, and between two deals.
const WARM_UP: u32 = 100;
const STRIDE: u32 = 4;
/// One step in so many changes the luck instead of the cards.
const LUCK_EVERY: u32 = 8;
/// For each kind of player, how common it is, and in what share of the playouts it plays as the
/// computer would.
const COMMON: [f64; KINDS] = [0.4, 0.4, 0.2];
const ADEPT: [f64; KINDS] = [0.0, 0.5, 1.0];

#[derive(Clone, Copy)]
struct World<S> {
    places: Places,
    luck: u32,
    state: S,
    prior: f32,
    /// By seat and kind, the chance that it is of that kind and makes its moves so far.
    likelihoods: [[f64; KINDS]; 8],
}

impl<S> World<S> {
    fn weight(&self) -> f64 {
        let seats = self.likelihoods.iter().map(|kinds| kinds.iter().sum::<f64>());
        f64::from(self.prior) * seats.product::<f64>()
    }
}

pub(super) struct Belief<'a, M: Model> {
    mind: Mind<'a, M>,
    policies: Policies<'a>,
    seat: Seat,
    hidden: Hidden,
    evidence: M::Evidence,
    unseen: Vec<Card>,
    chains: Vec<World<M::State>>,
    drawn: usize,
    warm_up: u32,
}

impl<'a, M: Model> Belief<'a, M> {
    /// `sample` gives `view`, which is that of `seat`. The work is in proportion to `playouts`.
    pub(super) fn new(
        model: &'a M,
        policies: Policies<'a>,
        (view, seat): (&<M::Game as Game>::View, Seat),
        sample: &M::Game,
        playouts: u32,
    ) -> Option<Belief<'a, M>> {
        let (hidden, evidence) = model.evidence(view, sample);
        let unseen = hidden.possible.iter().fold(CardSet::EMPTY, |all, &cards| all | cards);
        let start = World {
            places: hidden.places,
            luck: 0,
            state: model.state(sample)?,
            prior: 0.0,
            likelihoods: [COMMON; 8],
        };
        let mut belief = Belief {
            mind: Mind::new(model),
            policies,
            seat,
            hidden,
            evidence,
            unseen: unseen.iter().collect(),
            chains: Vec::new(),
            drawn: 0,
            warm_up: WARM_UP.min(playouts),
        };
        let weighed = belief.weigh(start, u8::MAX);
        debug_assert!(weighed.is_some(), "a sample does not replay");
        let chains = (playouts / PLAYOUTS_PER_CHAIN).clamp(1, MAX_CHAINS);
        belief.chains = vec![weighed.unwrap_or(start); chains as usize];
        Some(belief)
    }

    /// A deal, and a bit for each seat that plays on as the computer would.
    pub(super) fn draw(&mut self, rng: &mut dyn RngCore) -> (M::State, u8) {
        let chain = self.drawn % self.chains.len();
        let steps = if self.drawn < self.chains.len() { self.warm_up } else { STRIDE };
        self.drawn += 1;
        for _ in 0..steps {
            if let Some(next) = self.propose(self.chains[chain], rng)
                && next.weight() >= self.chains[chain].weight() * rng.random::<f64>()
            {
                self.chains[chain] = next;
            }
        }
        let World { state, likelihoods, .. } = &self.chains[chain];
        let mut adept = 1 << self.seat.0;
        for (seat, kinds) in likelihoods.iter().enumerate() {
            let share: f64 = kinds.iter().zip(ADEPT).map(|(chance, adept)| chance * adept).sum();
            adept |= u8::from(rng.random::<f64>() * kinds.iter().sum::<f64>() < share) << seat;
        }
        (*state, adept)
    }

    fn propose(
        &mut self,
        mut world: World<M::State>,
        rng: &mut dyn RngCore,
    ) -> Option<World<M::State>> {
        if self.hidden.lucky != 0 && rng.random_ratio(1, LUCK_EVERY) {
            world.luck = rng.random();
            return self.weigh(world, self.hidden.lucky);
        }
        let mut pick = || {
            let card = *self.unseen.get(rng.random_range(0..self.unseen.len().max(1)))?;
            Some((card, (0..PLACES).find(|&at| world.places[at].contains(card))?))
        };
        let ((one, here), (other, there)) = (pick()?, pick()?);
        let Hidden { possible, deciders, .. } = &self.hidden;
        if here == there || !possible[there].contains(one) || !possible[here].contains(other) {
            return None;
        }
        for (place, lost, gained) in [(here, one, other), (there, other, one)] {
            world.places[place].remove(lost);
            world.places[place].insert(gained);
        }
        self.weigh(world, deciders[here] | deciders[there])
    }

    /// Brings a world up to date, where only the moves of the seats in `changed` are in doubt.
    fn weigh(&mut self, mut world: World<M::State>, changed: u8) -> Option<World<M::State>> {
        let weighed = |seat: Seat| changed >> seat.0 & 1 == 1 && seat != self.seat;
        let likelihoods = &mut world.likelihoods;
        Seat::all(8).filter(|&seat| weighed(seat)).for_each(|s| likelihoods[s.index()] = COMMON);
        let (model, mind, policies) = (self.mind.model, &mut self.mind, self.policies);
        (world.state, world.prior) =
            model.replay(&self.evidence, &world.places, world.luck, |state, seat, made| {
                if weighed(seat) {
                    let factors = mind.likelihoods(policies, state, seat, made);
                    for (chance, factor) in likelihoods[seat.index()].iter_mut().zip(factors) {
                        *chance *= f64::from(factor);
                    }
                }
            })?;
        Some(world)
    }
}
