//! Gradient ascent on the network, by Adam.

use rand::Rng;

use crate::network::{Inputs, Net, Part, ROWS, UNIT, Units, WIDTH, softmax};
use crate::search::{Model, MoveOf};
use crate::seat::Seat;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;

type Row = [f32; WIDTH];

/// The network's inputs for one decision: those of the situation, and those of each move.
pub(crate) struct Decision {
    situation: Inputs,
    moves: Vec<Inputs>,
}

impl Decision {
    pub(crate) fn new<M: Model>(
        model: &M,
        state: &M::State,
        seat: Seat,
        moves: &[MoveOf<M>],
    ) -> Decision {
        let (observation, situation) = model.situation(state, seat);
        let describe = |&chosen| {
            let mut inputs = situation.following();
            model.describe(state, &observation, chosen, &mut inputs);
            inputs
        };
        Decision { situation, moves: moves.iter().map(describe).collect() }
    }

    /// How likely `net` is to make each move.
    pub(crate) fn chances(&self, net: &Net, temperature: f32) -> Vec<f32> {
        let mut scores = vec![0.0; self.moves.len()];
        net.score(&self.situation, &self.moves, &mut scores);
        softmax(&mut scores, temperature);
        scores
    }
}

/// What Adam keeps for one row of weights.
#[derive(Clone, Copy)]
struct Trained {
    exact: Row,
    gradient: Row,
    mean: Row,
    square: Row,
}

pub(crate) struct Optimiser {
    /// The exact weights, rounded.
    pub(crate) net: Net,
    parts: Vec<Vec<Trained>>,
    /// The rows that any decision has had as an input. Most of a bank is never used.
    used: Vec<bool>,
    steps: i32,
    /// The decisions since the last step.
    pending: usize,
}

impl Optimiser {
    /// Starts from `parts`.
    pub(crate) fn new(parts: Vec<Part>) -> Optimiser {
        let zeros = [0.0; WIDTH];
        let row = |units: &Units| Trained {
            exact: units.reals(),
            gradient: zeros,
            mean: zeros,
            square: zeros,
        };
        Optimiser {
            parts: parts.iter().map(|part| part.rows.iter().map(row).collect()).collect(),
            used: vec![false; parts[0].rows.len()],
            net: Net { parts },
            steps: 0,
            pending: 0,
        }
    }

    /// Adds a decision's gradient. `rises` says by how much the score of each move should rise.
    pub(crate) fn push(&mut self, decision: &Decision, rises: impl Iterator<Item = f32> + Clone) {
        let output = decision.situation.output();
        for (part, rows) in self.net.parts.iter().zip(&mut self.parts) {
            let situation = part.add(Units::default(), &decision.situation);
            let (mut shared, weights) = ([0.0; WIDTH], rows[output].exact);
            let mut raise = |at: usize, by: &Row| {
                self.used[at] = true;
                add(&mut rows[at].gradient, by);
            };
            for (inputs, rise) in decision.moves.iter().zip(rises.clone()).filter(|it| it.1 != 0.0)
            {
                let hidden = part.add(situation, inputs).reals();
                let back: Row =
                    std::array::from_fn(
                        |at| if hidden[at] > 0.0 { rise * weights[at] } else { 0.0 },
                    );
                raise(output, &hidden.map(|unit| rise * unit.max(0.0)));
                add(&mut shared, &back);
                inputs.rows().iter().for_each(|&at| raise(at.into(), &back));
            }
            decision.situation.rows().iter().for_each(|&at| raise(at.into(), &shared));
        }
        self.pending += 1;
    }

    /// Changes the network, once `batch` decisions have been pushed.
    pub(crate) fn step(&mut self, batch: usize, rate: f32) {
        if self.pending < batch {
            return;
        }
        self.pending = 0;
        self.steps += 1;
        let rate = rate * (1.0 - BETA_2.powi(self.steps)).sqrt() / (1.0 - BETA_1.powi(self.steps));
        for (part, rows) in self.net.parts.iter_mut().zip(&mut self.parts) {
            let rows = part.rows.iter_mut().zip(rows).zip(&self.used).filter(|(_, used)| **used);
            for ((units, Trained { exact, gradient, mean, square }), _) in rows {
                for at in 0..WIDTH {
                    // The small terms keep rare rows clear of subnormal numbers, which are slow.
                    mean[at] = BETA_1 * mean[at] + (1.0 - BETA_1) * gradient[at] + 1e-20;
                    square[at] =
                        BETA_2 * square[at] + (1.0 - BETA_2) * gradient[at].powi(2) + 1e-20;
                    exact[at] += rate * mean[at] / (square[at].sqrt() + 0.02);
                }
                (*gradient, *units) = ([0.0; WIDTH], round(exact));
            }
        }
    }
}

/// A part whose output weights are at most `loudest`.
pub(crate) fn random_part(banks: usize, loudest: f32, rng: &mut impl Rng) -> Part {
    let row = |at: usize| {
        let most = if at % ROWS == ROWS - 1 { loudest } else { 0.08 };
        round(&std::array::from_fn(|_| rng.random_range(-most..most)))
    };
    Part { rows: (0..banks * ROWS).map(row).collect() }
}

/// `part` with its scores multiplied by `factor`.
pub(crate) fn scaled(part: &Part, factor: f32) -> Part {
    let row = |units: &Units| round(&units.reals().map(|real| factor.sqrt() * real));
    Part { rows: part.rows.iter().map(row).collect() }
}

fn add(sum: &mut Row, row: &Row) {
    sum.iter_mut().zip(row).for_each(|(sum, part)| *sum += part);
}

fn round(row: &Row) -> Units {
    // Adding this leaves the nearest whole number in the low bits, far faster than a cast does.
    const SHIFT: f32 = (3 << 22) as f32;
    Units::new(row.map(|real| ((real / UNIT).clamp(-32e3, 32e3) + SHIFT).to_bits() as i16))
}
