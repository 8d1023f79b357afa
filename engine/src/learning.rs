//! Learning how people play. Every function is pure, and its work is bounded.
//!
//! [`study`] trains a network on most of the games that it is given, and tests it on the rest. The
//! result is an [`Effort::learned`](crate::search::Effort::learned).

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use sha2::{Digest, Sha256};

use crate::arena::Estimate;
use crate::catalog::for_game;
use crate::game::Game;
use crate::network::{Net, Weights};
use crate::optimiser::{Decision, Optimiser, scaled};
use crate::record::{self, Record};
use crate::search::Model;

/// Only this many decisions are used, so the newest games should come first.
const MAX_DECISIONS: usize = 30_000;
/// One match in this many is held out. Which ones depends on their cards alone, so no weights have
/// ever been trained on a match that tests them.
const HELD_OUT_EVERY: u8 = 5;
const LEAST_HELD_OUT: usize = 4;
/// How much the moves of a player who did not win count.
const LOSER_WEIGHT: f32 = 0.35;
/// Training starts from the shipped network's scores and those of the copy of `normal`, times these.
const START_FROM: [f32; 2] = [0.2, 0.25];
const EPOCHS: usize = 4;
const BATCH: usize = 64;
const LEARNING_RATE: f32 = 0.003;

/// One person's part in a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub record: Record,
    /// The indexes of the moves that they chose.
    pub moves: Vec<usize>,
    pub won: bool,
}

/// New weights, and how they did on the matches that were held out.
#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    pub weights: Weights,
    /// The mean negative log of the chance given to people's moves, by the weights in use and by the
    /// new ones. Lower is better.
    pub loss_before: f64,
    pub loss_after: f64,
    /// They predict better than those in use, and by more than chance better than untrained ones.
    pub is_better: bool,
}

/// A decision, the index of the move made, and how much it counts.
struct Example {
    decision: Decision,
    made: usize,
    weight: f32,
}

/// Learns from `lessons` to predict people's moves, those of winners above all. It starts from the
/// shipped weights, so the result depends on these lessons alone. `None` if they are too few to
/// test on. Records of other games, and those that do not replay, are skipped.
///
/// `pause` is called every few milliseconds, and may wait for the processor to be free.
pub fn study(
    game: &str,
    lessons: &[Lesson],
    in_use: Option<&Weights>,
    pause: &mut dyn FnMut(),
) -> Option<Study> {
    for_game!(game, study_of(lessons, in_use, pause)).ok()?
}

fn study_of<M: Model>(
    lessons: &[Lesson],
    in_use: Option<&Weights>,
    pause: &mut dyn FnMut(),
) -> Option<Study> {
    let (mut taught, mut held_out, mut decisions) = (Vec::new(), Vec::new(), 0);
    for lesson in lessons {
        let mut examples = examples::<M>(lesson);
        examples.truncate(MAX_DECISIONS - decisions);
        decisions += examples.len();
        match is_held_out(&lesson.record) {
            true => held_out.extend(Some(examples).filter(|it| !it.is_empty())),
            false => taught.extend(examples),
        }
        if decisions == MAX_DECISIONS {
            break;
        }
        pause();
    }
    if held_out.len() < LEAST_HELD_OUT || taught.is_empty() {
        return None;
    }

    let shipped = M::shipped_weights();
    let sources = [&shipped.own, &shipped.copies[0]].into_iter().zip(START_FROM);
    let parts =
        sources.flat_map(|(net, factor)| net.parts.iter().map(move |it| scaled(it, factor)));
    let untrained = Net { parts: parts.collect() };
    let weights = Weights::new(M::Game::NAME, train(&untrained, taught, pause), Vec::new());

    let in_use = in_use.filter(|it| it.game() == M::Game::NAME).map_or(&untrained, |it| &it.own);
    let total = |net: &Net| held_out.iter().map(|examples| loss(net, examples)).sum::<f64>();
    let counted: f64 = held_out.iter().flatten().map(|it| f64::from(it.weight)).sum();
    let (loss_before, loss_after) = (total(in_use) / counted, total(&weights.own) / counted);
    let gains = held_out.iter().map(|it| loss(&untrained, it) - loss(&weights.own, it));
    let gain = Estimate::of(&gains.collect::<Vec<_>>());
    let is_better = loss_after < loss_before && gain.mean > gain.margin / 2.0;
    Some(Study { weights, loss_before, loss_after, is_better })
}

fn train(start: &Net, mut examples: Vec<Example>, pause: &mut dyn FnMut()) -> Net {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut optimiser = Optimiser::new(start.parts.clone());
    for epoch in 0..EPOCHS {
        examples.shuffle(&mut rng);
        for batch in examples.chunks(BATCH) {
            for Example { decision, made, weight } in batch {
                let chances = decision.chances(&optimiser.net, 1.0);
                let rise = |at: usize| weight * (f32::from(at == *made) - chances[at]);
                optimiser.push(decision, (0..chances.len()).map(rise));
            }
            optimiser.step(BATCH, LEARNING_RATE * (1.0 - epoch as f32 / EPOCHS as f32));
            pause();
        }
    }
    optimiser.net
}

fn loss(net: &Net, examples: &[Example]) -> f64 {
    let loss = |it: &Example| -it.weight * it.decision.chances(net, 1.0)[it.made].ln();
    examples.iter().map(loss).map(f64::from).sum()
}

fn is_held_out(record: &Record) -> bool {
    let cards = record.deals.first().map(ToString::to_string).unwrap_or_default();
    Sha256::digest(cards)[0].is_multiple_of(HELD_OUT_EVERY)
}

/// The decisions that had an alternative.
fn examples<M: Model>(lesson: &Lesson) -> Vec<Example> {
    let (mut examples, mut indexes) = (Vec::new(), 0..);
    let weight = if lesson.won { 1.0 } else { LOSER_WEIGHT };
    let replayed = record::follow::<M::Game>(&lesson.record, &mut |game, seat, &made| {
        if !indexes.next().is_some_and(|index| lesson.moves.contains(&index)) {
            return;
        }
        let model = M::of(game);
        let Some(state) = model.state(game) else { return };
        let mut moves = Vec::new();
        model.moves(&state, seat, &mut moves);
        if let (2.., Some(made)) = (moves.len(), moves.iter().position(|&it| M::alike(it, made))) {
            let decision = Decision::new(&model, &state, seat, &moves);
            examples.push(Example { decision, made, weight });
        }
    });
    if replayed.is_ok() { examples } else { Vec::new() }
}
