//! The commands as a tree, for platforms that register them.

use super::Localized;

/// A command, or a group of commands if it has `entries`. The tree is at most three deep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuEntry {
    pub name: String,
    pub description: Localized,
    pub entries: Vec<MenuEntry>,
    /// Required ones come first.
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    pub name: String,
    pub description: Localized,
    pub kind: ArgumentKind,
    pub required: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    Text {
        max_chars: u16,
    },
    Flag,
    Number {
        min: u32,
        max: u32,
    },
    /// Pairs of label and value.
    Choice(Vec<(Localized, String)>),
}
