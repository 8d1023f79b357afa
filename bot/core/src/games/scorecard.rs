//! A match's points, and what a game's highscores make of them.

/// What a game's highscores go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    BestMatch,
    PointsAHand,
    /// Of the [possible](Scorecard::possible) points, over all of a player's deals.
    Share,
    Wins,
}

/// A match's points so far, by seat.
#[derive(Clone, Debug)]
pub struct Scorecard {
    /// For each scored deal, the points of each seat that it had; `None` for one that sat out.
    pub deals: Vec<Vec<Option<i32>>>,
    pub seats: usize,
    /// A further deal is being played.
    pub dealt: bool,
    /// How many deals the match is to have.
    pub planned: usize,
    /// How many deals it takes for a match to have its full weight in ratings.
    pub(crate) full: usize,
    /// Each deal counts by itself, however the match ends.
    pub(crate) by_hand: bool,
    /// Its options let it count for the highscores.
    pub counts: bool,
    /// The most points that a deal can bring, if the highscores go by the share of those.
    pub possible: Option<i32>,
}
