//! The levels of the computer players.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::quote::quoted;

/// The strength of a computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    Easy,
    Normal,
    /// Plays like the people who win on this bot, as far as that costs little.
    Local,
    Hard,
    Expert,
}

impl Level {
    /// Every level: the fixed ones from the weakest up, and then the one that learns.
    pub const ALL: &'static [Level] =
        &[Level::Easy, Level::Normal, Level::Hard, Level::Expert, Level::Local];

    /// The name in commands and settings.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Normal => "normal",
            Level::Local => "local",
            Level::Hard => "hard",
            Level::Expert => "expert",
        }
    }
}

impl Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Level, UnknownLevel> {
        let named = |level: &Level| level.name().eq_ignore_ascii_case(text.trim());
        Level::ALL.iter().copied().find(named).ok_or_else(|| UnknownLevel(quoted(text)))
    }
}

/// Text that names no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is no level; the levels are {levels}", levels = level_names())]
pub struct UnknownLevel(String);

fn level_names() -> String {
    Level::ALL.iter().map(|level| level.name()).collect::<Vec<_>>().join(", ")
}
