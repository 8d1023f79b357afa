//! The scene that ends a deal or a match.

use bettler_engine::Card;
use serde::{Deserialize, Serialize};

use super::{Player, Role, Scene};

/// Who won, and the scorecard.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Verdict {
    /// Such as "Hand 2 of 5" or "Final result".
    pub heading: String,
    /// Such as the game's name.
    pub caption: String,
    /// Such as "Ann & Ben win".
    pub headline: String,
    /// About 45 letters, such as "74 to 46 · no schneider" or "You are 2nd · 1512 (+12)".
    pub detail: String,
    /// At most six and short, such as "1" to "5" and "Total". The last one matters most.
    pub columns: Vec<String>,
    /// One to ten, from the top down.
    pub rows: Vec<VerdictRow>,
    /// At most two lines of about 55 letters under the rows, such as a penalty and its reason.
    #[serde(default)]
    pub footnotes: Vec<String>,
    /// At most three, with at most 17 cards in all.
    pub piles: Vec<Pile>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VerdictRow {
    pub player: Player,
    pub role: Option<Role>,
    /// In a match's result, counting from 1.
    pub place: Option<usize>,
    pub won: bool,
    /// It is the reader's.
    pub own: bool,
    /// One for each column, and short, such as "+4" or "1.42 s".
    pub cells: Vec<String>,
    /// A few letters under or beside the name, such as "1512 (+12)" or "left".
    pub note: String,
}

/// Cards that are shown at the end, such as the blind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pile {
    pub label: String,
    pub cards: Vec<Card>,
}

impl From<Verdict> for Scene {
    fn from(verdict: Verdict) -> Scene {
        Scene::Verdict(verdict)
    }
}
