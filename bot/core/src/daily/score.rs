//! What an attempt has made of each deal.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::table::Ending;

/// The points in each deal. `None` is a deal that was not played to its end, which is worse than any
/// points, so that giving up never does better than playing on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Score(pub Vec<Option<i32>>);

impl Score {
    /// That of the one person in a match that was to have `length` deals.
    pub fn of(ending: &Ending, length: usize) -> Score {
        let mut lines = ending.results.iter().flat_map(|it| &it.standings).map(|it| &it.line);
        let own = lines.find(|line| line.who.player().is_some());
        let mut points = own.map(|line| line.points.clone()).unwrap_or_default();
        if own.is_some_and(|line| line.stood_in) {
            points.pop();
        }
        points.resize(length, None);
        Score(points)
    }

    /// `None` unless every deal was played.
    pub fn total(&self) -> Option<i32> {
        self.0.iter().copied().sum()
    }

    /// How many more deals it wins against `other` than it loses.
    pub fn lead_over(&self, other: &Score) -> i32 {
        self.against(other).map(|it| it as i32).sum()
    }

    pub(super) fn against(&self, other: &Score) -> impl Iterator<Item = Ordering> {
        self.0.iter().zip(&other.0).map(|(own, other)| own.cmp(other))
    }
}
