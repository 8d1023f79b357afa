//! Draws deals that fit a seat's view, each in proportion to how well it explains the other
//! players' moves.
//!
//! A few Metropolis chains walk over the deals. A step swaps two unseen cards, replays the deal to
//! check it against every rule, and recomputes the likelihood of the moves of the seats that the
//! swap affected.
//!
//! How the others play is unknown too. Each is assumed to be of one of the [`PLAYER_KINDS`], and
//! their moves update the probability of each kind.

use rand::{Rng, RngCore};

use super::model::{Hidden, Model, PLACES, Places};
use super::policy::{MoveScorer, PLAYER_KINDS, Policies};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::game::Game;
use crate::seat::Seat;

const MAX_CHAINS: u32 = 8;
const PLAYOUTS_PER_CHAIN: u32 = 200;
/// The steps of a chain before its first deal, and between two deals.
const BURN_IN_STEPS: u32 = 100;
const STEPS_PER_DRAW: u32 = 4;
/// One step in this many redraws `latent` instead of swapping cards.
const LATENT_EVERY: u32 = 8;
/// For each kind of player, its prior probability, and in what share of the playouts it uses the
/// computer's own policy.
const KIND_PRIORS: [f64; PLAYER_KINDS] = [0.4, 0.4, 0.2];
const OWN_POLICY_SHARES: [f64; PLAYER_KINDS] = [0.0, 0.5, 1.0];

#[derive(Clone, Copy)]
struct World<S> {
    places: Places,
    latent: u32,
    state: S,
    prior: f32,
    /// By seat and kind, the probability that the seat is of that kind and makes the moves seen.
    likelihoods: [[f64; PLAYER_KINDS]; 8],
}

impl<S> World<S> {
    fn weight(&self) -> f64 {
        let seats = self.likelihoods.iter().map(|kinds| kinds.iter().sum::<f64>());
        f64::from(self.prior) * seats.product::<f64>()
    }
}

pub(super) struct Belief<'a, M: Model> {
    scorer: MoveScorer<'a, M>,
    policies: Policies<'a>,
    seat: Seat,
    hidden: Hidden,
    evidence: M::Evidence,
    unseen: Vec<Card>,
    chains: Vec<World<M::State>>,
    drawn: usize,
    burn_in: u32,
}

impl<'a, M: Model> Belief<'a, M> {
    /// `view` is that of `seat`, and `sample` is a game that gives it. The set-up work grows with
    /// `playouts`.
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
            latent: 0,
            state: model.state(sample)?,
            prior: 0.0,
            likelihoods: [KIND_PRIORS; 8],
        };
        let mut belief = Belief {
            scorer: MoveScorer::new(model),
            policies,
            seat,
            hidden,
            evidence,
            unseen: unseen.iter().collect(),
            chains: Vec::new(),
            drawn: 0,
            burn_in: BURN_IN_STEPS.min(playouts),
        };
        let weighed = belief.weigh(start, u8::MAX);
        debug_assert!(weighed.is_some(), "a sample does not replay");
        let chains = (playouts / PLAYOUTS_PER_CHAIN).clamp(1, MAX_CHAINS);
        belief.chains = vec![weighed.unwrap_or(start); chains as usize];
        Some(belief)
    }

    /// A deal, and a bit for each seat that is to use the computer's own policy in its playouts.
    pub(super) fn draw(&mut self, rng: &mut dyn RngCore) -> (M::State, u8) {
        let chain = self.drawn % self.chains.len();
        let steps = if self.drawn < self.chains.len() { self.burn_in } else { STEPS_PER_DRAW };
        self.drawn += 1;
        for _ in 0..steps {
            if let Some(next) = self.propose(self.chains[chain], rng)
                && next.weight() >= self.chains[chain].weight() * rng.random::<f64>()
            {
                self.chains[chain] = next;
            }
        }
        let World { state, likelihoods, .. } = &self.chains[chain];
        let mut own_policy = 1 << self.seat.0;
        for (seat, kinds) in likelihoods.iter().enumerate() {
            let share: f64 = kinds
                .iter()
                .zip(OWN_POLICY_SHARES)
                .map(|(chance, own_policy)| chance * own_policy)
                .sum();
            own_policy |= u8::from(rng.random::<f64>() * kinds.iter().sum::<f64>() < share) << seat;
        }
        (*state, own_policy)
    }

    fn propose(
        &mut self,
        mut world: World<M::State>,
        rng: &mut dyn RngCore,
    ) -> Option<World<M::State>> {
        if self.hidden.latent_deciders != 0 && rng.random_ratio(1, LATENT_EVERY) {
            world.latent = rng.random();
            return self.weigh(world, self.hidden.latent_deciders);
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

    /// Replays `world` and recomputes the likelihoods of the seats with a bit in `changed`. `None`
    /// if the rules rule the deal out.
    fn weigh(&mut self, mut world: World<M::State>, changed: u8) -> Option<World<M::State>> {
        let weighed = |seat: Seat| changed >> seat.0 & 1 == 1 && seat != self.seat;
        let likelihoods = &mut world.likelihoods;
        Seat::all(8)
            .filter(|&seat| weighed(seat))
            .for_each(|s| likelihoods[s.index()] = KIND_PRIORS);
        let (model, scorer, policies) = (self.scorer.model, &mut self.scorer, self.policies);
        (world.state, world.prior) =
            model.replay(&self.evidence, &world.places, world.latent, |state, seat, made| {
                if weighed(seat) {
                    let factors = scorer.likelihoods(policies, state, seat, made);
                    for (chance, factor) in likelihoods[seat.index()].iter_mut().zip(factors) {
                        *chance *= f64::from(factor);
                    }
                }
            })?;
        Some(world)
    }
}
