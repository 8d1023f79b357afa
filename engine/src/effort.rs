//! What a search may use.

use crate::level::Level;
use crate::network::Weights;
use crate::seat::Seat;

/// What one search may use.
#[derive(Clone, Copy, Debug)]
pub struct Effort<'a> {
    /// The most times that the deal is played to its end. Long playouts count for more, so that
    /// the time taken is proportional to it. Any number gives a legal move: at 0, the network's
    /// first choice.
    pub playouts: u32,
    /// The shipped weights are used if this is `None` or belongs to another game.
    pub weights: Option<&'a Weights>,
    /// What [`learning`](crate::learning) has made of people's games. `local` plays by it, and
    /// search expects it of `people`.
    pub learned: Option<&'a Weights>,
    /// The seats in which people play.
    pub people: &'a [Seat],
}

impl Effort<'_> {
    /// The full budget of a level, with the shipped weights and nothing learned.
    pub const fn of(level: Level) -> Effort<'static> {
        Effort::with_playouts(match level {
            Level::Easy | Level::Normal => 0,
            Level::Local => 2000,
            Level::Hard => 40,
            Level::Expert => 8000,
        })
    }

    pub const fn with_playouts(playouts: u32) -> Effort<'static> {
        Effort { playouts, weights: None, learned: None, people: &[] }
    }
}
