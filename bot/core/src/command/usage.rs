//! Commands and the values of options, as they are shown to a reader.

use std::time::Duration;

use bettler_engine::OptionKind;

use super::Group;
use crate::port::Text;
use crate::prose::{Locale, say};
use crate::table::{AUTO_SEATS, NO_RULE_SET, TableOption, read_span};

/// A command as it is written on the reader's platform.
pub fn command_line(name: &str, group: Group, locale: Locale) -> Text {
    let group = match group {
        Group::Game => "game",
        Group::Room | Group::Typed => "room",
        Group::Match => "match",
        Group::Table => "table",
        Group::Mod => "mod",
    };
    say!(locale, "command-line", group, name = Text::plain(name))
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

pub fn span(span: Duration, locale: Locale) -> Text {
    let seconds = span.as_secs();
    let units = [(24 * 60 * 60, "days"), (60 * 60, "hours"), (60, "minutes")];
    let whole = units.into_iter().find(|(length, _)| seconds.is_multiple_of(*length));
    let (length, unit) = whole.unwrap_or((1, "seconds"));
    say!(locale, "span", count = seconds / length, unit)
}
