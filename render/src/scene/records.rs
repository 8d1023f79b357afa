//! Scenes of past games: highscores, ratings and replays.

use bettler_engine::Card;
use serde::{Deserialize, Serialize};

use super::{HandCard, Player, Scene};

/// A highscore list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ranks {
    pub heading: String,
    pub caption: String,
    /// At most four, such as "Best", "Points", "Wins" and "Rating".
    pub columns: Vec<String>,
    /// One to thirty, from the top down. More than eleven make the picture higher.
    pub rows: Vec<RankRow>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RankRow {
    /// The first three are drawn on medals.
    pub rank: usize,
    pub player: Player,
    /// At most one for each column, and short, such as "6", "+0.35" or "1.42 s".
    pub cells: Vec<String>,
    /// It is the reader's.
    pub own: bool,
}

/// Numbers over time, such as ratings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Plot {
    pub heading: String,
    pub caption: String,
    /// One to three.
    pub series: Vec<Series>,
    /// Stands under the earliest point, such as "2026-12-01".
    pub first: String,
    /// Stands under the latest point.
    pub last: String,
    /// The values are tenths, and the axis shows whole numbers.
    #[serde(default)]
    pub in_tenths: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Series {
    pub label: String,
    /// One to 200 times in milliseconds with their values, oldest first. If the whole plot has
    /// only one time, the points are spaced evenly.
    pub points: Vec<(i64, i32)>,
}

/// A step of a replay, with every hand face up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OpenHands {
    pub heading: String,
    pub caption: String,
    /// Two to eight, from the top down.
    pub seats: Vec<OpenSeat>,
    /// As on a [`Table`](super::Table). The words stand in one line, which makes the picture higher.
    pub reversed: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct OpenSeat {
    pub player: Player,
    /// About 17 letters, such as "Picker · +4".
    pub note: String,
    /// At most 19. Those that cannot be played are dimmed, and none is raised.
    pub cards: Vec<HandCard>,
    /// The seat's cards on the table, at most four. `None` lies face down.
    pub played: Vec<Option<Card>>,
    /// This seat's play is winning the trick, or has won it.
    pub best: bool,
    pub on_turn: bool,
}

impl From<Ranks> for Scene {
    fn from(ranks: Ranks) -> Scene {
        Scene::Ranks(ranks)
    }
}

impl From<Plot> for Scene {
    fn from(plot: Plot) -> Scene {
        Scene::Plot(plot)
    }
}

impl From<OpenHands> for Scene {
    fn from(open: OpenHands) -> Scene {
        Scene::Open(open)
    }
}
