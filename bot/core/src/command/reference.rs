//! Writes `docs/commands.md` from the menu, and holds the file to it.
use std::path::Path;

use super::{COMMANDS, Group, catalog, menu};
use crate::port::Language::English;
use crate::port::{Argument, ArgumentKind, MenuEntry};
use crate::prose::Locale;
use crate::settings::HostSettings;

const INTRODUCTION: &str = "# Commands

<!-- Generated from the command table: UPDATE_DOCS=1 cargo test -p bettler-core reference -->

The headings are Discord's. In a Matrix room a command is its last word after `!`, with the game before it where that is not clear: `!list`, `!sheepshead create seats=4`. Those of `/daily` and `/club` keep their group: `!club pause`. In a DM with the bot, on either platform, and in the terminal, the `!` is left out. Typed arguments follow in the order shown, and options and settings are typed as `key=value`. An argument in brackets may be left out.
";

fn describe(argument: &Argument) -> String {
    let values = match &argument.kind {
        ArgumentKind::Text { .. } => String::new(),
        ArgumentKind::Flag => " (on or off)".to_owned(),
        ArgumentKind::Number { min, max } => format!(" ({min} to {max})"),
        ArgumentKind::Choice(choices) => {
            let values: Vec<_> = choices.iter().map(|(_, value)| format!("`{value}`")).collect();
            format!(" ({})", values.join(", "))
        }
    };
    let (open, close) = if argument.required { ("", "") } else { ("[", "]") };
    format!("{open}`{}`{close} {}{values}", argument.name, argument.description.get(English))
}

fn write_group(page: &mut String, path: &str, group: &MenuEntry) {
    *page += &format!("\n## `{path}`\n\n{}.\n\n", group.description.get(English));
    *page += "| Command | Also typed | Does | Arguments |\n|---|---|---|---|\n";
    let (commands, groups): (Vec<_>, Vec<_>) =
        group.entries.iter().partition(|it| it.entries.is_empty());
    for MenuEntry { name, description, arguments, .. } in commands {
        let description = description.get(English);
        let spec = catalog::at_path(&[group.name.clone(), name.clone()]);
        let aliases =
            spec.iter().flat_map(|it| it.aliases.iter().map(|alias| it.group.word_of(alias)));
        let aliases: Vec<_> = aliases.map(|alias| format!("`{alias}`")).collect();
        let arguments: Vec<_> = arguments.iter().map(describe).collect();
        let (aliases, arguments) = (aliases.join(", "), arguments.join("<br>"));
        *page += &format!("| `{name}` | {aliases} | {description} | {arguments} |\n");
    }
    for inner in groups {
        write_group(page, &format!("{path} {}", inner.name), inner);
    }
}

#[test]
fn the_command_reference_is_current() {
    let mut page = INTRODUCTION.to_owned();
    for group in menu(&HostSettings::default()) {
        write_group(&mut page, &format!("/{}", group.name), &group);
    }
    page += "\n## Typed only\n\n| Command | Does |\n|---|---|\n";
    for spec in COMMANDS.iter().filter(|spec| spec.group == Group::Typed) {
        let description = Locale::neutral().of_game(&format!("command-{}", spec.name));
        page += &format!("| `{}` | {description} |\n", spec.name);
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&file, &page).unwrap();
    }
    let written = std::fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(written == page, "docs/commands.md is outdated; run this test with UPDATE_DOCS=1");
}
