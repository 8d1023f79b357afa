//! Plays every candidate move out on the same deals, and drops candidates until one is clearly
//! best.

use rand::RngCore;

use super::belief::Belief;
use super::model::{Model, MoveOf};
use super::policy::{MoveScorer, Policies};
use crate::effort::{Appraisal, Effort};
use crate::game::Game;
use crate::network::highest;
use crate::seat::Seat;

type ViewOf<M> = <<M as Model>::Game as Game>::View;

/// The most moves that are searched, in the network's order.
const MAX_CANDIDATES: usize = 10;
/// The weight of the network's score in a move's total, in units of [`Model::payoff_scale`]. It
/// steadies a short search. Beyond [`FULL_PRIOR_PLAYOUTS`] playouts it falls with their square
/// root, or moves that the network underrates would be dropped before the playouts could show it.
const PRIOR_WEIGHT: f32 = 3.0;
const FULL_PRIOR_PLAYOUTS: f32 = 600.0;
/// Candidates are pruned after every this many deals.
const PRUNE_EVERY: usize = 48;
/// A move is dropped once it is unlikely, by this many standard errors, to beat the leader by more
/// than [`NEGLIGIBLE_GAIN`], which is in units of [`Model::payoff_scale`].
const PRUNE_STD_ERRORS: f32 = 3.0;
const NEGLIGIBLE_GAIN: f32 = 0.02;

struct Candidate<T> {
    choice: T,
    prior: f32,
    /// One for each deal.
    payoffs: Vec<f32>,
}

impl<T> Candidate<T> {
    fn total(&self) -> f32 {
        self.prior + self.payoffs.iter().sum::<f32>()
    }

    /// The standard error of the mean gap to `other`. One gap of `payoff_scale` is added, so that a
    /// few equal payoffs do not look like certainty.
    fn error(&self, other: &Candidate<T>, payoff_scale: f32) -> f32 {
        let deals = self.payoffs.len() as f32;
        let gaps = self.payoffs.iter().zip(&other.payoffs).map(|(one, other)| one - other);
        let mean = gaps.clone().sum::<f32>() / deals;
        (gaps.map(|gap| (gap - mean).powi(2)).sum::<f32>() + payoff_scale * payoff_scale).sqrt()
            / deals
    }
}

fn leader<T>(candidates: &[Candidate<T>]) -> usize {
    highest(&candidates.iter().map(Candidate::total).collect::<Vec<_>>())
}

/// The best move for `seat`, which has this view and must have choices.
pub(crate) fn choose<M: Model>(
    view: &ViewOf<M>,
    seat: Seat,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<MoveOf<M>> {
    choose_by::<M>(view, seat, Policies::of::<M>(effort), effort.playouts, rng)
}

pub(crate) fn choose_by<M: Model>(
    view: &ViewOf<M>,
    seat: Seat,
    policies: Policies,
    playouts: u32,
    rng: &mut dyn RngCore,
) -> Option<MoveOf<M>> {
    let sample = M::Game::sample(view, rng);
    let model = M::of(&sample);
    let state = model.state(&sample)?;
    let payoff_scale = model.payoff_scale(&state);
    let mut scorer = MoveScorer::new(&model);
    scorer.score_moves(policies.own, &state, seat);
    let prior_weight =
        PRIOR_WEIGHT * (FULL_PRIOR_PLAYOUTS / FULL_PRIOR_PLAYOUTS.max(playouts as f32)).sqrt();
    let to_candidate = |(&choice, score): (&MoveOf<M>, &f32)| Candidate {
        choice,
        prior: prior_weight * payoff_scale * score,
        payoffs: Vec::new(),
    };
    let mut candidates: Vec<_> =
        scorer.moves.iter().zip(&scorer.scores).map(to_candidate).collect();
    candidates.sort_by(|one, other| other.prior.total_cmp(&one.prior));
    candidates.truncate(MAX_CANDIDATES.min(playouts as usize).max(1));
    if let [only] = &candidates[..] {
        return Some(only.choice);
    }

    let mut belief = Belief::new(&model, policies, (view, seat), &sample, playouts)?;
    let mut left = playouts as usize;
    while (2..=left).contains(&candidates.len()) {
        left -= candidates.len();
        let (world, own_policy) = belief.draw(rng);
        for candidate in &mut candidates {
            candidate.payoffs.push(scorer.play_out(
                policies.by_seat(own_policy),
                world,
                seat,
                candidate.choice,
            ));
        }
        let deals = candidates[0].payoffs.len();
        if deals.is_multiple_of(PRUNE_EVERY) {
            let best = candidates.remove(leader(&candidates));
            candidates.retain(|candidate| {
                let gap = (best.total() - candidate.total()) / deals as f32;
                PRUNE_STD_ERRORS * candidate.error(&best, payoff_scale) - gap
                    > NEGLIGIBLE_GAIN * payoff_scale
            });
            candidates.insert(0, best);
        }
    }
    Some(candidates[leader(&candidates)].choice)
}

/// Every legal move of `seat`, which has this view, the best first.
pub(crate) fn appraise<M: Model>(
    view: &ViewOf<M>,
    seat: Seat,
    effort: &Effort,
    rng: &mut dyn RngCore,
) -> Option<Vec<Appraisal<MoveOf<M>>>> {
    let sample = M::Game::sample(view, rng);
    let choices = sample.choices(seat);
    let mut candidates: Vec<Candidate<MoveOf<M>>> = Vec::new();
    for &choice in &choices {
        if !candidates.iter().any(|candidate| M::alike(candidate.choice, choice)) {
            candidates.push(Candidate { choice, prior: 0.0, payoffs: Vec::new() });
        }
    }
    let deals = (effort.playouts as usize).checked_div(candidates.len())?.max(1);
    let (model, policies) = (M::of(&sample), Policies::of::<M>(effort));
    let payoff_scale = model.payoff_scale(&model.state(&sample)?);
    let mut belief = Belief::new(&model, policies, (view, seat), &sample, effort.playouts)?;
    let mut scorer = MoveScorer::new(&model);
    for _ in 0..deals {
        let (world, own_policy) = belief.draw(rng);
        for candidate in &mut candidates {
            candidate.payoffs.push(scorer.play_out(
                policies.by_seat(own_policy),
                world,
                seat,
                candidate.choice,
            ));
        }
    }
    let best = &candidates[leader(&candidates)];
    let to_appraisal = |&choice: &MoveOf<M>| {
        let candidate = candidates.iter().find(|candidate| M::alike(candidate.choice, choice))?;
        let margin = 1.96 * candidate.error(best, payoff_scale);
        Some(Appraisal { choice, value: candidate.total() / deals as f32, margin })
    };
    let mut appraisals: Vec<_> = choices.iter().filter_map(to_appraisal).collect();
    appraisals.sort_by(|one, other| other.value.total_cmp(&one.value));
    Some(appraisals)
}
