//! Gradient ascent on the network, by Adam.

use rand::Rng;

use crate::network::{Inputs, Net, ROWS, UNIT, Units, WIDTH, softmax};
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
        let situation = net.add(Units::default(), &self.situation);
        let mut scores: Vec<f32> = self.moves.iter().map(|m| net.score(situation, m)).collect();
        softmax(&mut scores, temperature);
        scores
    }
}

pub(crate) struct Optimiser {
    /// `exact`, rounded.
    pub(crate) net: Net,
    exact: Vec<Row>,
    gradient: Vec<Row>,
    mean: Vec<Row>,
    square: Vec<Row>,
    steps: i32,
    /// The decisions since the last step.
    pending: usize,
}

impl Optimiser {
    pub(crate) fn random(banks: usize, rng: &mut impl Rng) -> Optimiser {
        let row = |at: usize| {
            let max_weight = if at % ROWS == ROWS - 1 { 0.3 } else { 0.08 };
            std::array::from_fn(|_| rng.random_range(-max_weight..max_weight))
        };
        Optimiser::of((0..banks * ROWS).map(row).collect())
    }

    /// Starts from `net`, with every weight multiplied by `scale`.
    pub(crate) fn new(net: &Net, scale: f32) -> Optimiser {
        Optimiser::of(net.rows.iter().map(|row| row.reals().map(|real| scale * real)).collect())
    }

    fn of(exact: Vec<Row>) -> Optimiser {
        let net = Net { rows: exact.iter().map(round).collect() };
        let zeros = vec![[0.0; WIDTH]; exact.len()];
        let (gradient, mean, square) = (zeros.clone(), zeros.clone(), zeros);
        Optimiser { net, exact, gradient, mean, square, steps: 0, pending: 0 }
    }

    /// Adds a decision's gradient. `rises` says by how much the score of each move should rise.
    pub(crate) fn push(&mut self, decision: &Decision, rises: impl Iterator<Item = f32>) {
        let situation = self.net.add(Units::default(), &decision.situation);
        let output = decision.situation.output();
        let (mut shared, weights) = ([0.0; WIDTH], self.exact[output]);
        for (inputs, rise) in decision.moves.iter().zip(rises).filter(|&(_, rise)| rise != 0.0) {
            let hidden = self.net.add(situation, inputs).reals();
            let back: Row =
                std::array::from_fn(|at| if hidden[at] > 0.0 { rise * weights[at] } else { 0.0 });
            add(&mut self.gradient[output], &hidden.map(|unit| rise * unit.max(0.0)));
            add(&mut shared, &back);
            inputs.rows().iter().for_each(|&at| add(&mut self.gradient[usize::from(at)], &back));
        }
        for &at in decision.situation.rows() {
            add(&mut self.gradient[usize::from(at)], &shared);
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
        let moments = self.mean.iter_mut().zip(&mut self.square);
        for ((row, gradient), (mean, square)) in
            self.exact.iter_mut().zip(&mut self.gradient).zip(moments)
        {
            for at in 0..WIDTH {
                // The small terms keep unused rows clear of subnormal numbers, which are slow.
                mean[at] = BETA_1 * mean[at] + (1.0 - BETA_1) * gradient[at] + 1e-20;
                square[at] = BETA_2 * square[at] + (1.0 - BETA_2) * gradient[at].powi(2) + 1e-20;
                row[at] += rate * mean[at] / (square[at].sqrt() + 0.02);
            }
            *gradient = [0.0; WIDTH];
        }
        self.net.rows.iter_mut().zip(&self.exact).for_each(|(units, row)| *units = round(row));
    }
}

fn add(sum: &mut Row, row: &Row) {
    sum.iter_mut().zip(row).for_each(|(sum, part)| *sum += part);
}

fn round(row: &Row) -> Units {
    // Adding this leaves the nearest whole number in the low bits, far faster than a cast does.
    const SHIFT: f32 = (3 << 22) as f32;
    Units::new(row.map(|real| ((real / UNIT).clamp(-32e3, 32e3) + SHIFT).to_bits() as i16))
}
