//! What the host's menu tells about its commands: enough to know where one takes a player.

use std::collections::{HashMap, HashSet};

use bettler_host::MenuEntry;

/// The names of arguments in the menu.
const PLAYER: [&str; 2] = ["person", "player"];
const PEOPLE: &str = "people";
const SPEECH: &str = "text";

/// What a command's first argument is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Takes {
    Player,
    /// Any number of them.
    People,
    Speech,
    Other,
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    commands: HashMap<String, Takes>,
    groups: HashSet<String>,
}

impl Vocabulary {
    pub(crate) fn of(menu: &[MenuEntry]) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        let mut entries: Vec<&MenuEntry> = menu.iter().collect();
        while let Some(entry) = entries.pop() {
            if entry.entries.is_empty() {
                let argument = entry.arguments.first().map_or("", |it| &it.name);
                vocabulary.add_command(&entry.name, argument);
            } else {
                vocabulary.add_group(&entry.name);
                entries.extend(&entry.entries);
            }
        }
        vocabulary
    }

    pub(super) fn add_command(&mut self, name: &str, first_argument: &str) {
        let takes = match first_argument {
            name if PLAYER.contains(&name) => Takes::Player,
            PEOPLE => Takes::People,
            SPEECH => Takes::Speech,
            _ => Takes::Other,
        };
        self.commands.insert(name.to_owned(), takes);
    }

    pub(super) fn add_group(&mut self, name: &str) {
        self.groups.insert(name.to_owned());
    }

    pub(super) fn begins(&self, text: &str) -> bool {
        let known = |word: String| self.commands.contains_key(&word) || self.groups.contains(&word);
        words(text).next().is_some_and(known)
    }

    /// What the first command in `text` takes.
    pub(super) fn takes(&self, text: &str) -> Option<Takes> {
        self.own_words(text).find_map(|word| self.commands.get(&word).copied())
    }

    /// Whether a mention that follows `text` is a command's argument, and not part of what is said.
    pub(super) fn awaits_player(&self, text: &str) -> bool {
        let words: Vec<String> = self.own_words(text).collect();
        match words.iter().position(|word| self.commands.contains_key(word)) {
            Some(at) => at + 1 == words.len() && self.commands[&words[at]] != Takes::Speech,
            // The menu does not list short forms such as `w`.
            None => words.len() == 1,
        }
    }

    /// The words of `text`, without command groups and without a label such as `person:`.
    fn own_words(&self, text: &str) -> impl Iterator<Item = String> {
        words(text).filter(|word| !self.groups.contains(word) && !PLAYER.contains(&word.as_str()))
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}
