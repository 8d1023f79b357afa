//! The budget of a search, and its verdict on a move.

use crate::level::Level;
use crate::network::Weights;

/// What one search may use.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    /// The most times that the deal is played to its end. The time taken is proportional to it. Any
    /// number gives a legal move: at 0, the network's first choice.
    pub playouts: u32,
    /// The shipped weights are used if this is `None` or belongs to another game.
    pub weights: Option<&'a Weights>,
}

impl Effort<'_> {
    /// The full budget of a level, with the shipped weights.
    pub const fn of(level: Level) -> Effort<'static> {
        let playouts = match level {
            Level::Easy | Level::Normal => 0,
            Level::Hard => 40,
            Level::Expert => 8000,
        };
        Effort { playouts, weights: None }
    }
}

/// What a move is worth to the seat that makes it, judged on what that seat knows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal<M> {
    pub choice: M,
    /// The points that the seat can expect from the current deal.
    pub value: f32,
    /// Half the width of a rough 95% interval for the gap between this value and the best one.
    /// A smaller gap may be chance.
    pub margin: f32,
}
