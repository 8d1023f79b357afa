//! Commands and the values of options, as they are shown to a reader.

use std::time::Duration;

use bettler_engine::OptionKind;

use super::Group;
use crate::port::Text;
use crate::prose::{Locale, say};
use crate::table::{AUTO_SEATS, NO_RULE_SET, TableOption, read_span};

/// A command as it is written on the reader's platform.
pub fn command_line(name: &str, group: Group, locale: Locale) -> Text {
    let name = Text::plain(group.word_of(name));
    let group = match group {
        Group::Game => "game",
        Group::Room | Group::Typed => "room",
        Group::Match => "match",
        Group::Table => "table",
        Group::Mod => "mod",
        Group::Daily => "daily",
        Group::Club => "club",
    };
    say!(locale, "command-line", group, name)
}

/// `value` is as it is typed.
pub fn option_value(option: TableOption, value: &str, locale: Locale) -> Text {
    match option {
        TableOption::Clock => span(Duration::from_secs(read_span(value).unwrap_or(0)), locale),
        TableOption::Rules if value != NO_RULE_SET => Text::plain(value),
        TableOption::Game(spec)
            if let OptionKind::Number { default, max, .. } = spec.kind
                && value == AUTO_SEATS =>
        {
            say!(locale, "seats-auto", least = default, most = max)
        }
        _ if value.parse::<u32>().is_ok() => Text::plain(value),
        _ => locale.of_game(&format!("value-{value}")),
    }
}

/// In one unit if that takes at most two digits, as in "90 min", and else in several.
pub fn span(span: Duration, locale: Locale) -> Text {
    let mut seconds = span.as_secs();
    let units = [(24 * 60 * 60, "days"), (60 * 60, "hours"), (60, "minutes"), (1, "seconds")];
    let whole = units.into_iter().find(|(length, _)| seconds.is_multiple_of(*length));
    if let Some((length, unit)) = whole.filter(|(length, _)| seconds / length < 100) {
        return say!(locale, "span", count = seconds / length, unit);
    }
    let parts = units.into_iter().filter_map(|(length, unit)| {
        let count = seconds / length;
        seconds %= length;
        (count > 0).then(|| say!(locale, "span", count, unit))
    });
    Text::join(parts, " ")
}
