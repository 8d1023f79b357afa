//! A table's options in words.

use super::Screen;
use crate::command::option_value;
use crate::ids::GameKind;
use crate::port::Text;
use crate::prose::{Locale, say};
use crate::table::{Options, TableOption};

/// More would not fit one message beside eight seats.
const HOUSE_RULES_SHOWN: usize = 5;

impl Screen<'_> {
    /// The values that the options would have if play began now.
    pub(super) fn values(&self) -> Vec<(TableOption, String)> {
        let (table, solo) = (self.table, self.table.people().count() == 1);
        // Where everyone shares one screen, nobody else can come.
        match table.is_open() && self.locale.can(|it| it.other_places) {
            true => table.options.values(table.game, solo),
            false => table.options_as_seated().values(table.game, solo),
        }
    }

    pub(super) fn option(&self, option: TableOption, value: &str) -> Text {
        described(option, value, self.locale)
    }

    pub(super) fn rules_in_force(&self) -> Text {
        rules_in_force(self.table.game, &self.table.options, &self.values(), self.locale)
    }
}

/// Such as "Seats: 4".
fn described(option: TableOption, value: &str, locale: Locale) -> Text {
    let name = locale.of_game(&format!("option-{}", option.key()));
    say!(locale, "option", name, value = option_value(option, value, locale))
}

/// The `values` of `options`, less the extras that are switched off, and the house rules.
pub(crate) fn rules_in_force(
    game: GameKind,
    options: &Options,
    values: &[(TableOption, String)],
    locale: Locale,
) -> Text {
    let shown = values.iter().filter(|(option, value)| !option.is_idle_at(value));
    let shown = Text::join(shown.map(|(option, value)| described(*option, value, locale)), " · ");
    let all = game.tell_house_rules(options.chosen(), locale);
    let (on, off): (Vec<_>, Vec<_>) = all.into_iter().partition(|rule| rule.on);
    let names = Text::join(off.into_iter().map(|rule| Text::plain(rule.name)), ", ");
    let off = (!names.is_empty()).then(|| say!(locale, "house-off", names));
    let mut rules: Vec<_> = on.into_iter().map(|rule| rule.text).collect();
    if rules.len() > HOUSE_RULES_SHOWN {
        let more = rules.split_off(HOUSE_RULES_SHOWN - 1).len();
        rules.push(say!(locale, "lobby-more-rules", count = more));
    }
    shown.with_lines(rules).with_lines(off)
}
