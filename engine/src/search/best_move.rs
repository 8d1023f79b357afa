//! The search: every move is played out on the same deals, until one is clearly best.

use rand::RngCore;

use super::belief::Belief;
use super::model::{Model, MoveOf};
use super::policy::{Mind, Policies};
use crate::effort::{Appraisal, Effort};
use crate::game::Game;
use crate::network::highest;
use crate::seat::Seat;

type ViewOf<M> = <<M as Model>::Game as Game>::View;

/// The most moves that are searched, in the network's order.
const WIDEST: usize = 10;
/// How many stakes a point of the network's score adds to a move's total, which steadies a short
/// search. Beyond [`SHORT`] playouts it falls with their root: the head start would otherwise end the
/// race before the playouts could show the network's blind spots.
const TRUST: f32 = 3.0;
const SHORT: f32 = 600.0;
/// Moves are compared each time that so many more deals have been played.
const LAP: usize = 48;
/// A move drops out once it is unlikely, by so many standard errors, to be better than the leader
/// by more than a trifle, which is given in stakes.
const DOUBT: f32 = 3.0;
const TRIFLE: f32 = 0.02;

struct Runner<T> {
    choice: T,
    head_start: f32,
    /// One for each deal.
    payoffs: Vec<f32>,
}

impl<T> Runner<T> {
    fn total(&self) -> f32 {
        self.head_start + self.payoffs.iter().sum::<f32>()
    }

    /// The standard error of the mean gap to `other`. One stake is added for the gaps not yet seen.
    fn error(&self, other: &Runner<T>, stake: f32) -> f32 {
        let deals = self.payoffs.len() as f32;
        let gaps = self.payoffs.iter().zip(&other.payoffs).map(|(one, other)| one - other);
        let mean = gaps.clone().sum::<f32>() / deals;
        (gaps.map(|gap| (gap - mean).powi(2)).sum::<f32>() + stake * stake).sqrt() / deals
    }
}

fn leader<T>(runners: &[Runner<T>]) -> usize {
    highest(&runners.iter().map(Runner::total).collect::<Vec<_>>())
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
    let stake = model.stake(&state);
    let mut mind = Mind::new(&model);
    mind.weigh(policies.own, &state, seat);
    let trust = TRUST * (SHORT / SHORT.max(playouts as f32)).sqrt();
    let enter = |(&choice, score): (&MoveOf<M>, &f32)| Runner {
        choice,
        head_start: trust * stake * score,
        payoffs: Vec::new(),
    };
    let mut runners: Vec<_> = mind.moves.iter().zip(&mind.scores).map(enter).collect();
    runners.sort_by(|one, other| other.head_start.total_cmp(&one.head_start));
    runners.truncate(WIDEST.min(playouts as usize).max(1));
    if let [only] = &runners[..] {
        return Some(only.choice);
    }

    let mut belief = Belief::new(&model, policies, (view, seat), &sample, playouts)?;
    let mut left = playouts as usize;
    while (2..=left).contains(&runners.len()) {
        left -= runners.len();
        let (world, adept) = belief.draw(rng);
        for runner in &mut runners {
            runner.payoffs.push(mind.play_out(policies.seated(adept), world, seat, runner.choice));
        }
        let deals = runners[0].payoffs.len();
        if deals.is_multiple_of(LAP) {
            let best = runners.remove(leader(&runners));
            runners.retain(|runner| {
                let gap = (best.total() - runner.total()) / deals as f32;
                DOUBT * runner.error(&best, stake) - gap > TRIFLE * stake
            });
            runners.insert(0, best);
        }
    }
    Some(runners[leader(&runners)].choice)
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
    let mut runners: Vec<Runner<MoveOf<M>>> = Vec::new();
    for &choice in &choices {
        if !runners.iter().any(|runner| M::alike(runner.choice, choice)) {
            runners.push(Runner { choice, head_start: 0.0, payoffs: Vec::new() });
        }
    }
    let deals = (effort.playouts as usize).checked_div(runners.len())?.max(1);
    let (model, policies) = (M::of(&sample), Policies::of::<M>(effort));
    let stake = model.stake(&model.state(&sample)?);
    let mut belief = Belief::new(&model, policies, (view, seat), &sample, effort.playouts)?;
    let mut mind = Mind::new(&model);
    for _ in 0..deals {
        let (world, adept) = belief.draw(rng);
        for runner in &mut runners {
            runner.payoffs.push(mind.play_out(policies.seated(adept), world, seat, runner.choice));
        }
    }
    let best = &runners[leader(&runners)];
    let judge = |&choice: &MoveOf<M>| {
        let runner = runners.iter().find(|runner| M::alike(runner.choice, choice))?;
        let margin = 1.96 * runner.error(best, stake);
        Some(Appraisal { choice, value: runner.total() / deals as f32, margin })
    };
    let mut appraisals: Vec<_> = choices.iter().filter_map(judge).collect();
    appraisals.sort_by(|one, other| other.value.total_cmp(&one.value));
    Some(appraisals)
}
