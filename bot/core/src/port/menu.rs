//! The commands as a tree, for platforms that register them.

use super::{Localized, Text};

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
    /// `Host::suggest` has completions for it. Anything else can still be typed.
    pub completes: bool,
}

/// A command that is offered on a person, for platforms that have a menu there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PersonCommand {
    pub label: Localized,
    /// The entry of the tree that it stands for.
    pub path: Vec<String>,
    /// The argument of that entry which takes a mention of the person.
    pub argument: String,
}

/// A value to offer for an argument that is being typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// One line.
    pub label: Text,
    pub value: String,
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
