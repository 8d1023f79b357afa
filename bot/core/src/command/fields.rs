//! Arguments that the menu has a field for each, and that a typed line runs together. The handler
//! reads either.

use super::words::words;
use crate::settings::{MAX_HANDS_A_ROUND, MAX_ROUNDS};
use FieldKind::{Choice, Flag, Game, Number, Text};

/// One of the two is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    pub line: String,
    /// From the menu, by name.
    pub pairs: Vec<(String, String)>,
}

impl Fields {
    /// Empty if the field was left out.
    pub fn get(&self, name: &str) -> &str {
        self.pairs.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    /// Those of the line, folded.
    pub fn words(&self) -> Vec<String> {
        words(&self.line)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Field {
    pub(super) name: &'static str,
    /// The message `argument-ABOUT` describes it.
    pub(super) about: &'static str,
    pub(super) kind: FieldKind,
    pub(super) required: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FieldKind {
    Text,
    Flag,
    /// From 1 to this.
    Number(u32),
    Choice(&'static [&'static str]),
    /// One of the games that have several deals.
    Game,
}

const fn may(name: &'static str, about: &'static str, kind: FieldKind) -> Field {
    Field { name, about, kind, required: false }
}

const fn must(name: &'static str, about: &'static str, kind: FieldKind) -> Field {
    Field { name, about, kind, required: true }
}

const fn event(length: &'static str) -> [Field; 10] {
    [
        must("game", "game", Game),
        may("start", "club-start", Text),
        may("rounds", "club-rounds", Number(MAX_ROUNDS)),
        may("length", length, Text),
        may("hands", "club-hands", Number(MAX_HANDS_A_ROUND)),
        may("rules", "club-rules", Text),
        may("seating", "club-seating", Choice(&["mixed", "standing"])),
        may("duplicate", "club-duplicate", Flag),
        may("name", "club-name", Text),
        may("changes", "changes", Text),
    ]
}

const PAGE: Field = may("page", "page", Number(99));
const EXPORT: Field = may("export", "club-export", Flag);

pub(super) const NIGHT: &[Field] = &event("club-length");
pub(super) const LEAGUE: &[Field] = &event("league-length");
pub(super) const SUBSTITUTE: &[Field] =
    &[must("person", "club-out", Text), may("substitute", "club-substitute", Text)];
pub(super) const CORRECT: &[Field] = &[
    must("person", "person", Text),
    must("points", "club-points", Text),
    may("reason", "club-reason", Text),
    may("night", "club-past-night", Text),
];
pub(super) const STANDINGS: &[Field] = &[PAGE, EXPORT, may("night", "night", Text)];
pub(super) const SEASON: &[Field] = &[
    may("season", "club-season", Text),
    PAGE,
    EXPORT,
    may("from", "club-from", Text),
    may("to", "club-to", Text),
    may("best", "club-best", Number(999)),
    may("game", "club-season-game", Game),
    may("scoring", "club-scoring", Choice(&["places", "points"])),
    may("remove", "club-remove-season", Flag),
];
pub(super) const ORGANISER: &[Field] =
    &[may("person", "person", Text), may("remove", "club-remove-organiser", Flag)];
