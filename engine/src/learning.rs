//! Learning from people's games. Every function is pure, and its work is bounded.
//!
//! [`study`] trains a copy of some weights, and [`trial`] says whether the copy may replace them.

use std::time::Duration;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::arena::{Contest, Estimate, Player, Style};
use crate::catalog::for_game;
use crate::effort::Effort;
use crate::network::{Weights, highest};
use crate::optimiser::{Decision, Optimiser};
use crate::options::Settings;
use crate::record::{self, Record};
use crate::search::Model;
use crate::seat::Seat;

/// Only this many decisions are used, so the newest games should come first.
pub const MAX_DECISIONS: usize = 20_000;
/// A number of seeds for [`trial`] that shows a gain of a few hundredths of a point.
pub const TRIAL_SEEDS: u32 = 10_000;
/// After every this many seeds, a trial stops early if the new weights are very unlikely to pass.
const TRIAL_CHECK_EVERY: usize = 100;

const EPOCHS: usize = 3;
const BATCH: usize = 64;
const LEARNING_RATE: f32 = 0.001;
/// The weight of the person's move in the training target. The rest is what the old weights would
/// do.
const HUMAN_MOVE_WEIGHT: f32 = 0.5;

/// A match, and the seats whose moves are worth copying.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub record: Record,
    pub seats: Vec<Seat>,
}

/// How well some weights predict the moves that people made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accuracy {
    /// The moves that had an alternative.
    pub decisions: usize,
    /// The share of them that were the network's first choice.
    pub hit_rate: f64,
    /// The mean negative log of the chance that it gave them. Lower is better.
    pub log_loss: f64,
}

/// A paired match of new weights against old ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial {
    /// What a seat gains in a match by using the new weights where all others use the old.
    pub gain: Estimate,
    /// Whether the gain's whole 95% interval is above 0. Weights that are no better pass once in 40
    /// trials.
    pub passed: bool,
}

/// A copy of `weights` trained towards the moves in `lessons`, or `None` if they hold no decision.
/// Records of other games, and those that do not replay, are skipped.
pub fn study(weights: &Weights, lessons: &[Lesson], seed: u64) -> Option<Weights> {
    let with_old =
        |(decision, made): (Decision, usize)| (decision.chances(&weights.own, 1.0), decision, made);
    let mut examples: Vec<_> = examples(weights, lessons).into_iter().map(with_old).collect();
    if examples.is_empty() {
        return None;
    }
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut optimiser = Optimiser::new(&weights.own, 1.0);
    for _ in 0..EPOCHS {
        examples.shuffle(&mut rng);
        for (old, decision, made) in &examples {
            let chances = decision.chances(&optimiser.net, 1.0);
            let target = |at: usize| {
                HUMAN_MOVE_WEIGHT * f32::from(at == *made) + (1.0 - HUMAN_MOVE_WEIGHT) * old[at]
            };
            optimiser.push(decision, (0..chances.len()).map(|at| target(at) - chances[at]));
            optimiser.step(BATCH.min(examples.len()), LEARNING_RATE);
        }
    }
    Some(Weights::new(weights.game(), optimiser.net, weights.others.clone()))
}

/// With no decisions in `lessons`, all figures are 0.
pub fn accuracy(weights: &Weights, lessons: &[Lesson]) -> Accuracy {
    let examples = examples(weights, lessons);
    let (mut hit_rate, mut log_loss) = (0.0, 0.0);
    for (decision, made) in &examples {
        let chances = decision.chances(&weights.own, 1.0);
        hit_rate += f64::from(highest(&chances) == *made);
        log_loss -= f64::from(chances[*made].ln());
    }
    let count = examples.len().max(1) as f64;
    Accuracy { decisions: examples.len(), hit_rate: hit_rate / count, log_loss: log_loss / count }
}

/// Plays the cards of up to `seeds` matches, spread over the tables that training uses, with `new`
/// in each seat in turn and `old` in the others. The networks play without search, which makes so
/// many matches affordable. Use a fresh `seed` for each trial. Weights of two games never pass.
pub fn trial(new: &Weights, old: &Weights, seeds: u32, seed: u64) -> Trial {
    fn tables<M: Model>() -> Vec<Settings> {
        M::tables()
    }
    let player = |weights| Player {
        style: Style::Network,
        effort: Effort { playouts: 0, weights: Some(weights) },
    };
    let tables = for_game!(old.game(), tables()).unwrap_or_default();
    let gain = |(number, settings): (u32, &Settings)| {
        let first = (seed << 32 | u64::from(number)).min(u64::MAX - 1);
        let contest = Contest {
            game: old.game(),
            settings: settings.clone(),
            candidate: player(new),
            field: player(old),
            seeds: first..first + 1,
        };
        let report = contest.run(&|| Duration::ZERO, &mut || {}).ok()?;
        Some(report.score().mean - report.par)
    };
    // The top of the interval is below the margin that the gain would have to clear in the end.
    let hopeless = |gains: &[f64]| {
        let Estimate { mean, margin } = Estimate::of(gains);
        mean + margin <= margin * (gains.len() as f64 / f64::from(seeds)).sqrt()
    };
    let mut gains = Vec::new();
    for gain in (0..seeds).zip(tables.iter().cycle()).filter_map(gain) {
        gains.push(gain);
        if gains.len().is_multiple_of(TRIAL_CHECK_EVERY) && hopeless(&gains) {
            break;
        }
    }
    let gain = Estimate::of(&gains);
    Trial { gain, passed: new.game() == old.game() && gain.mean > gain.margin }
}

/// Each decision in `lessons`, and the index of the move made.
fn examples(weights: &Weights, lessons: &[Lesson]) -> Vec<(Decision, usize)> {
    for_game!(weights.game(), examples_of(lessons)).unwrap_or_default()
}

fn examples_of<M: Model>(lessons: &[Lesson]) -> Vec<(Decision, usize)> {
    let mut examples = Vec::new();
    for lesson in lessons {
        let before = examples.len();
        let replayed = record::follow::<M::Game>(&lesson.record, &mut |game, seat, &made| {
            if !lesson.seats.contains(&seat) {
                return;
            }
            let model = M::of(game);
            let Some(state) = model.state(game) else { return };
            let mut moves = Vec::new();
            model.moves(&state, seat, &mut moves);
            if let (2.., Some(at)) = (moves.len(), moves.iter().position(|&m| M::alike(m, made))) {
                examples.push((Decision::new(&model, &state, seat, &moves), at));
            }
        });
        examples.truncate(if replayed.is_ok() { MAX_DECISIONS } else { before });
        if examples.len() == MAX_DECISIONS {
            break;
        }
    }
    examples
}
