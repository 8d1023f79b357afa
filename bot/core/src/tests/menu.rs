//! The tree of commands against the limits that Discord sets for it.

use crate::command::menu;
use crate::port::{ArgumentKind, Language, Localized, MenuEntry};
use crate::settings::HostSettings;

/// Of a text's translations, only the longest counts.
fn longest(text: &Localized) -> usize {
    Language::ALL.map(|it| text.get(it).chars().count()).into_iter().max().unwrap()
}

fn size(entry: &MenuEntry) -> usize {
    assert!(entry.entries.len() + entry.arguments.len() <= 25, "{}", entry.name);
    let arguments = entry.arguments.iter().map(|argument| {
        let choices = match &argument.kind {
            ArgumentKind::Choice(all) => {
                all.iter().map(|(label, it)| longest(label) + it.len()).sum()
            }
            _ => 0,
        };
        argument.name.len() + longest(&argument.description) + choices
    });
    let inner: usize = arguments.chain(entry.entries.iter().map(size)).sum();
    entry.name.len() + longest(&entry.description) + inner
}

#[test]
fn no_command_has_over_8000_characters_or_25_entries() {
    for command in menu(&HostSettings::default()) {
        assert!(size(&command) <= 8000, "/{} has {}", command.name, size(&command));
    }
}
