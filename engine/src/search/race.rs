//! Plays candidate moves out on the same deals, and drops those that fall clearly behind.

use rand::{RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::belief::{Belief, Guess};
use super::model::{Model, MoveOf, ViewOf};
use super::policy::{MoveScorer, Policies};
use crate::network::highest;
use crate::seat::Seat;

/// The most moves that are searched, in the network's order.
const MAX_CANDIDATES: usize = 10;
/// The weight of the network's score in a move's total, in units of [`Model::payoff_scale`]. It
/// steadies a short search. Beyond [`FULL_PRIOR_PLAYOUTS`] playouts it falls with their square
/// root, or moves that the network underrates would be dropped before the playouts could show it.
const PRIOR_WEIGHT: f32 = 3.0;
const FULL_PRIOR_PLAYOUTS: f32 = 600.0;
/// Candidates are pruned after every this many deals.
pub(super) const PRUNE_EVERY: usize = 48;
/// A move is dropped once it is unlikely, by this many standard errors, to beat the leader by more
/// than [`NEGLIGIBLE_GAIN`], which is in units of [`Model::payoff_scale`].
const PRUNE_STD_ERRORS: f32 = 2.5;
const NEGLIGIBLE_GAIN: f32 = 0.02;
/// With fewer chains than this, their spread says little. The deals of one chain are then taken to
/// be worth one in [`DEALS_ALIKE`].
const FEW_CHAINS: usize = 6;
const DEALS_ALIKE: f32 = 3.0;

pub(super) struct Candidate<T> {
    pub(super) choice: T,
    /// The network's score.
    pub(super) score: f32,
    /// One for each deal, until it was dropped.
    pub(super) payoffs: Vec<f32>,
    dropped: bool,
}

/// How much less one move scores than another, on the deals that both were played on.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) mean: f32,
    pub(super) error: f32,
    pub(super) deals: usize,
}

pub(super) struct Race<'a, M: Model> {
    /// In the network's order, and then those that were asked for.
    pub(super) candidates: Vec<Candidate<MoveOf<M>>>,
    pub(super) guesses: Vec<Guess<'a, M::State>>,
    pub(super) scorer: MoveScorer<'a, M>,
    /// The position, with one way in which the hidden cards may lie.
    pub(super) state: M::State,
    pub(super) scale: f32,
    pub(super) seat: Seat,
    /// It is made when the first deal is needed.
    belief: Option<Belief<'a, M>>,
    position: (&'a ViewOf<M>, &'a M::Game),
    policies: Policies<'a>,
    playouts: u32,
    /// Drawing deals takes so many random numbers that their speed matters.
    rng: Pcg64Mcg,
}

impl<'a, M: Model> Race<'a, M> {
    /// `view` is that of `seat`, which must have choices, and `sample` is a game that gives it.
    pub(super) fn new(
        model: &'a M,
        policies: Policies<'a>,
        (view, seat): (&'a ViewOf<M>, Seat),
        sample: &'a M::Game,
        playouts: u32,
        rng: &mut dyn RngCore,
    ) -> Option<Race<'a, M>> {
        let (state, mut scorer) = (model.state(sample)?, MoveScorer::new(model));
        scorer.score_moves(policies.own, &state, seat);
        let scored = scorer.moves.iter().zip(&scorer.scores);
        let mut candidates: Vec<_> =
            scored.map(|(&it, &score)| Candidate::new(it, score)).collect();
        candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
        candidates.truncate(MAX_CANDIDATES.min(playouts as usize).max(1));
        let (scale, guesses, position) = (model.payoff_scale(&state), Vec::new(), (view, sample));
        let belief = None;
        Some(Race {
            candidates,
            guesses,
            scorer,
            state,
            scale,
            seat,
            belief,
            position,
            policies,
            playouts,
            rng: Pcg64Mcg::seed_from_u64(rng.next_u64()),
        })
    }

    /// The index of a legal move among the candidates, to which it is added if need be.
    pub(super) fn enter(&mut self, choice: MoveOf<M>) -> usize {
        self.candidates.iter().position(|it| M::alike(it.choice, choice)).unwrap_or_else(|| {
            let lowest = self.candidates.iter().map(|it| it.score).fold(f32::MAX, f32::min);
            self.candidates.push(Candidate::new(choice, lowest));
            self.candidates.len() - 1
        })
    }

    /// Spends the budget, or less if one move is left. Returns the index of the best.
    pub(super) fn run(&mut self) -> usize {
        let mut left = self.playouts as usize;
        let mut running: Vec<usize> = (0..self.candidates.len()).collect();
        while (2..=left).contains(&running.len()) {
            left -= running.len();
            let deals = self.guesses.len() + 1;
            running.iter().for_each(|&at| self.extend(at, deals));
            if deals.is_multiple_of(PRUNE_EVERY) {
                let work = self.scorer.work + self.belief.as_ref().map_or(0, |it| it.scorer.work);
                if work > M::WORK_PER_PLAYOUT * u64::from(self.playouts) {
                    break;
                }
                self.prune();
                running.retain(|&at| !self.candidates[at].dropped);
            }
        }
        self.leader()
    }

    /// Draws more deals, until there are `deals`.
    pub(super) fn draw(&mut self, deals: usize) {
        if self.belief.is_none() {
            let (model, (view, sample)) = (self.scorer.model, self.position);
            self.belief =
                Belief::new(model, self.policies, (view, self.seat), sample, self.playouts);
        }
        let Some(belief) = &mut self.belief else { return };
        self.guesses.extend((self.guesses.len()..deals).map(|_| belief.draw(&mut self.rng)));
    }

    /// Plays a candidate out on more deals, until it has had `deals`.
    pub(super) fn extend(&mut self, at: usize, deals: usize) {
        self.draw(deals);
        let Candidate { choice, payoffs, .. } = &mut self.candidates[at];
        for Guess { state, policies } in self.guesses.iter().take(deals).skip(payoffs.len()) {
            let policy = |seat: Seat| policies[seat.index()];
            payoffs.push(self.scorer.play_out(policy, *state, self.seat, *choice));
        }
    }

    /// What the network's score of a candidate adds to the sum of its payoffs.
    fn head_start(&self, at: usize) -> f32 {
        let fading = (FULL_PRIOR_PLAYOUTS / FULL_PRIOR_PLAYOUTS.max(self.playouts as f32)).sqrt();
        PRIOR_WEIGHT * fading * self.scale * self.candidates[at].score
    }

    fn leader(&self) -> usize {
        let total = |(at, candidate): (usize, &Candidate<_>)| match candidate.dropped {
            true => f32::MIN,
            false => self.head_start(at) + candidate.payoffs.iter().sum::<f32>(),
        };
        highest(&self.candidates.iter().enumerate().map(total).collect::<Vec<_>>())
    }

    fn prune(&mut self) {
        let leader = self.leader();
        for at in (0..self.candidates.len()).filter(|&at| at != leader) {
            let Gap { mean, error, deals } = self.gap(at, leader);
            let behind = mean + (self.head_start(leader) - self.head_start(at)) / deals as f32;
            self.candidates[at].dropped |=
                PRUNE_STD_ERRORS * error - behind <= NEGLIGIBLE_GAIN * self.scale;
        }
    }

    /// How far the candidate `at` is behind `other`. The deals of one chain are alike, so the error
    /// comes from how the chains differ. One gap of `scale` is added, so that a few equal payoffs do
    /// not look like certainty.
    pub(super) fn gap(&self, at: usize, other: usize) -> Gap {
        let (own, others) = (&self.candidates[at].payoffs, &self.candidates[other].payoffs);
        let gaps = others.iter().zip(own).map(|(other, own)| other - own);
        let (deals, chains) = (gaps.len(), self.belief.as_ref().map_or(1, Belief::chains));
        let mean = gaps.clone().sum::<f32>() / deals.max(1) as f32;
        let (mut squares, mut by_chain) = (0.0, vec![0.0; chains]);
        for (deal, gap) in gaps.enumerate() {
            squares += (gap - mean).powi(2);
            by_chain[deal % chains] += gap - mean;
        }
        let between: f32 = by_chain.iter().map(|sum| sum * sum).sum();
        let variance = match chains {
            ..FEW_CHAINS => DEALS_ALIKE * squares,
            _ => f32::max(squares, between * chains as f32 / (chains - 1) as f32),
        };
        Gap { mean, error: (variance + self.scale.powi(2)).sqrt() / deals.max(1) as f32, deals }
    }
}

impl<T> Candidate<T> {
    fn new(choice: T, score: f32) -> Candidate<T> {
        Candidate { choice, score, payoffs: Vec::new(), dropped: false }
    }
}
