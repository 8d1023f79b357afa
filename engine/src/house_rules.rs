//! Named rule sets: options, and whatever else a game lets a table change, as TOML.

use crate::options::Settings;

/// How a game reads and writes its rule sets.
#[derive(Clone, Copy, Debug)]
pub struct HouseRules {
    /// The sets that come with the game, as TOML.
    pub built_in: &'static [&'static str],
    /// Reads a set. What it returns can be played.
    pub read: fn(&str) -> Result<RuleSet, RuleSetError>,
    /// Writes a set so that `read` gives it back.
    pub write: fn(&RuleSet) -> String,
    /// A set's text with the rule of this name switched on or off, and otherwise as it was. It
    /// fails if there is no such rule, or if the set could then not be played.
    pub switch: fn(text: &str, rule: &str, on: bool) -> Result<String, RuleSetError>,
    /// Undoes what keyboards and chat programs do to pasted text. `read` applies it first.
    pub tidy: fn(&str) -> String,
}

/// A named way to play a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSet {
    /// Lower-case ASCII letters, digits and hyphens, so that it can be typed as an option's value.
    pub name: String,
    /// One line for lists. A person wrote it.
    pub about: String,
    /// The options that the set chooses, and its other rules under [`RuleSet::KEY`]. A match copies
    /// them, so later changes to the set do not affect it.
    pub settings: Settings,
}

impl RuleSet {
    /// The key in [`Settings`] for the rules that are not options, such as the trump order.
    pub const KEY: &'static str = "rules";
    /// The most that a set's text may hold.
    pub const MAX_BYTES: usize = 4000;
}

/// Why a text is no rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RuleSetError {
    /// Counts from 1.
    pub line: usize,
    /// May quote the rule set's text.
    pub cause: String,
}
