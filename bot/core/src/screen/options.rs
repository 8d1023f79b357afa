//! A table's options in words.

use super::Screen;
use crate::command::option_value;
use crate::port::Text;
use crate::prose::say;
use crate::table::TableOption;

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

    /// Such as "Seats: 4".
    pub(super) fn option(&self, option: TableOption, value: &str) -> Text {
        let name = self.locale.of_game(&format!("option-{}", option.key()));
        say!(self.locale, "option", name, value = option_value(option, value, self.locale))
    }

    /// The options, less the extras that are switched off, and the house rules.
    pub(super) fn rules_in_force(&self) -> Text {
        let values = self.values();
        let options = values.iter().filter(|(option, value)| !option.is_idle_at(value));
        let options = Text::join(options.map(|(option, value)| self.option(*option, value)), " · ");
        let mut rules = self.table.game.tell_house_rules(self.table.options.chosen(), self.locale);
        if rules.len() > HOUSE_RULES_SHOWN {
            let more = rules.split_off(HOUSE_RULES_SHOWN - 1).len();
            rules.push(say!(self.locale, "lobby-more-rules", count = more));
        }
        options.with_lines(rules)
    }
}
