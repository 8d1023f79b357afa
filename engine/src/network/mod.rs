//! The neural network that scores moves: sparse inputs, one hidden layer, and one output.

mod weights;

use rand::Rng;
use wide::i16x16;

pub use weights::{BadWeights, Weights};

/// The hidden units in one [`Part`] of a network.
pub(crate) const WIDTH: usize = 64;
/// A bank holds the weights for one kind of decision, such as leading. It has this many rows: one
/// for each input, and the output layer last.
pub(crate) const ROWS: usize = 576;
/// The most inputs that are on at once.
const ACTIVE: usize = 48;
/// Weights are whole multiples of this, which makes playouts fast and the same on every machine.
pub(crate) const UNIT: f32 = 1.0 / 512.0;

/// The inputs that are on. Each call claims the next few rows of the bank, so the calls for one
/// bank must always come in the same order and with the same sizes.
#[derive(Clone, Copy)]
pub(crate) struct Inputs {
    on: [u16; ACTIVE],
    len: usize,
    next: usize,
    output: usize,
}

impl Inputs {
    pub(crate) fn new(bank: usize) -> Inputs {
        Inputs { on: [0; ACTIVE], len: 0, next: bank * ROWS, output: (bank + 1) * ROWS - 1 }
    }

    /// Empty inputs whose rows come after these.
    pub(crate) fn following(&self) -> Inputs {
        Inputs { on: [0; ACTIVE], len: 0, ..*self }
    }

    /// Adds a group of `size` inputs and turns on the one at `value`, or the last if `value` is too
    /// large.
    #[inline(always)]
    pub(crate) fn one_hot(&mut self, value: usize, size: usize) {
        self.turn_on(value, size);
        self.end_group(size);
    }

    /// Turns on one more input in a group of `size`, which [`end_group`](Inputs::end_group) then
    /// ends.
    #[inline(always)]
    pub(crate) fn turn_on(&mut self, value: usize, size: usize) {
        self.on[self.len] = (self.next + if value < size { value } else { size - 1 }) as u16;
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn end_group(&mut self, size: usize) {
        self.next += size;
        debug_assert!(self.next <= self.output, "the inputs overflow their bank");
    }

    /// Like [`one_hot`](Inputs::one_hot), with a separate set of values for each of `cases`.
    #[inline(always)]
    pub(crate) fn one_hot_by(&mut self, case: usize, cases: usize, value: usize, size: usize) {
        self.one_hot(case * size + if value < size { value } else { size - 1 }, cases * size);
    }

    pub(crate) fn rows(&self) -> &[u16] {
        &self.on[..self.len]
    }

    pub(crate) fn output(&self) -> usize {
        self.output
    }
}

/// The weights of one input, or the hidden layer, in multiples of [`UNIT`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Units([i16x16; WIDTH / 16]);

impl Units {
    pub(crate) fn new(values: [i16; WIDTH]) -> Units {
        Units(std::array::from_fn(|at| i16x16::new(values.as_chunks().0[at])))
    }

    pub(crate) fn values(self) -> [i16; WIDTH] {
        let mut values = [0; WIDTH];
        for (chunk, part) in values.as_chunks_mut().0.iter_mut().zip(self.0) {
            *chunk = part.to_array();
        }
        values
    }

    pub(crate) fn reals(self) -> [f32; WIDTH] {
        self.values().map(|value| f32::from(value) * UNIT)
    }
}

#[derive(Clone, PartialEq)]
pub(crate) struct Net {
    /// A move's score is the sum of theirs, so a network is widened by adding one.
    pub(crate) parts: Vec<Part>,
}

impl Net {
    /// Adds the score of each of `moves` to its place in `scores`.
    #[inline(always)]
    pub(crate) fn score(&self, situation: &Inputs, moves: &[Inputs], scores: &mut [f32]) {
        for part in &self.parts {
            let sum = part.add(Units::default(), situation);
            for (score, inputs) in scores.iter_mut().zip(moves) {
                *score += part.score(sum, inputs);
            }
        }
    }
}

/// [`WIDTH`] hidden units, for every bank.
#[derive(Clone, PartialEq)]
pub(crate) struct Part {
    pub(crate) rows: Vec<Units>,
}

// The four SIMD vectors of a row are written out, since a loop over them is several times slower in
// a debug build, which people play against too.
impl Part {
    /// The hidden layer before its activation: `sum` plus the rows of `inputs`.
    #[inline(always)]
    pub(crate) fn add(&self, sum: Units, inputs: &Inputs) -> Units {
        let [mut a, mut b, mut c, mut d] = sum.0;
        for &at in inputs.rows() {
            let row = &self.rows[usize::from(at)].0;
            (a, b) = (a.saturating_add(row[0]), b.saturating_add(row[1]));
            (c, d) = (c.saturating_add(row[2]), d.saturating_add(row[3]));
        }
        Units([a, b, c, d])
    }

    /// The score of a move, given the sum for its situation.
    #[inline(always)]
    fn score(&self, situation: Units, inputs: &Inputs) -> f32 {
        let (hidden, output) = (self.add(situation, inputs).0, &self.rows[inputs.output].0);
        let part = |at: usize| hidden[at].max(i16x16::ZERO).dot(output[at]);
        let sums = (part(0) + part(1) + part(2) + part(3)).to_array();
        sums.into_iter().fold(0, i32::wrapping_add) as f32 * (UNIT * UNIT)
    }
}

/// Turns scores into probabilities. A higher `temperature` makes them more even.
pub(crate) fn softmax(scores: &mut [f32], temperature: f32) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = ((*score - top) / temperature).max(-30.0).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
}

/// The index of the first of the highest scores.
pub(crate) fn highest(scores: &[f32]) -> usize {
    (1..scores.len()).fold(0, |best, at| if scores[at] > scores[best] { at } else { best })
}

/// An index drawn with these chances, which sum to 1.
pub(crate) fn draw(chances: &[f32], rng: &mut (impl Rng + ?Sized)) -> usize {
    let mut left = rng.random::<f32>();
    let reached = |chance: &f32| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(reached).unwrap_or(0)
}
