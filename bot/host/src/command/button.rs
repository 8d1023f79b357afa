//! Button ids: `verb:table:word`. They hold all that is needed, so they work after a restart, and
//! nothing in them is trusted.

use bettler_engine::Seat;

use super::{COMMANDS, Command, Verb, catalog, typed};
use crate::games::GameKind;
use crate::port::{Action, Emphasis, Text};
use crate::store::PlayerId;
use crate::table::{PromptId, TableId, Who};

fn verbs() -> impl Iterator<Item = (Verb, &'static str)> {
    COMMANDS.iter().map(|spec| (spec.verb, spec.name)).chain([(Verb::Move, "move")])
}

pub(crate) struct Button {
    verb: Verb,
    table: Option<TableId>,
    word: String,
}

impl Button {
    pub(crate) fn new(verb: Verb, table: TableId) -> Button {
        Button { verb, table: Some(table), word: String::new() }
    }

    pub(crate) fn of_game(verb: Verb, game: GameKind) -> Button {
        Button { verb, table: None, word: game.name().to_owned() }
    }

    /// Stands for the command with `word` typed after it.
    pub(crate) fn of_room(verb: Verb, word: impl ToString) -> Button {
        Button { verb, table: None, word: word.to_string() }
    }

    pub(crate) fn with(self, word: impl ToString) -> Button {
        Button { word: word.to_string(), ..self }
    }

    pub(crate) fn for_move(table: TableId, prompt: PromptId, notation: &str) -> Button {
        let PromptId { match_number, seat, number } = prompt;
        Button::new(Verb::Move, table)
            .with(format_args!("{match_number}.{}.{number}:{notation}", seat.0))
    }

    pub(crate) fn for_kick(table: TableId, who: Who) -> Button {
        Button::for_sitter(Verb::Kick, table, who)
    }

    /// Names the sitter, not the seat, since seats move up when someone leaves a lobby.
    pub(crate) fn for_sitter(verb: Verb, table: TableId, who: Who) -> Button {
        Button::new(verb, table).with(match who {
            Who::Person(player) => format!("p{:x}", player.0),
            Who::Computer(number) => format!("c{number:x}"),
        })
    }

    pub(crate) fn for_aside(solo: TableId, then: Option<TableId>) -> Button {
        Button::new(Verb::Aside, solo).with(write_table(then))
    }

    pub(crate) fn id(&self) -> String {
        let name = verbs().find(|(verb, _)| *verb == self.verb).map_or("", |(_, name)| name);
        format!("{name}:{}:{}", write_table(self.table), self.word)
    }

    pub(crate) fn labelled(&self, label: Text, emphasis: Emphasis) -> Action {
        Action { id: self.id(), label: label.to_string(), emphasis, enabled: true }
    }
}

fn write_table(table: Option<TableId>) -> String {
    table.map(|table| format!("{:x}", table.0)).unwrap_or_default()
}

fn read_table(word: &str) -> Option<TableId> {
    read_id(word).map(TableId)
}

/// Hex digits alone. With a sign, an id could name a number that is never written that way.
fn read_id(word: &str) -> Option<i64> {
    i64::from_str_radix(word, 16).ok().filter(|_| !word.starts_with(['+', '-']))
}

impl Command {
    /// Whom a button from [`Button::for_sitter`] names.
    pub(crate) fn sitter(&self) -> Option<Who> {
        match self.word.split_at_checked(1)? {
            ("p", id) => read_id(id).map(|id| Who::Person(PlayerId(id))),
            ("c", number) => u8::from_str_radix(number, 16).ok().map(Who::Computer),
            _ => None,
        }
    }

    /// The table that an aside button leads on to.
    pub(crate) fn next_table(&self) -> Option<TableId> {
        read_table(&self.word)
    }
}

pub(super) fn read(id: &str) -> Option<Command> {
    let (name, rest) = super::bounded(id).ok()?.split_once(':')?;
    let (table, word) = rest.split_once(':')?;
    let (verb, _) = verbs().find(|(_, known)| *known == name)?;
    let mut command = Command::new(verb, word);
    if table.is_empty() {
        return match GameKind::named(word) {
            Some(game) => Some(Command { game: Some(game), word: String::new(), ..command }),
            None if matches!(verb, Verb::Reply | Verb::Tutorial) => Some(command),
            None => typed::with_arguments(catalog::find(name)?, word).ok(),
        };
    }
    command.table = Some(read_table(table)?);
    match verb {
        Verb::Move => {
            let (prompt, notation) = word.split_once(':')?;
            let [match_number, seat, number] = prompt.split('.').collect::<Vec<_>>()[..] else {
                return None;
            };
            let (match_number, number) = (match_number.parse().ok()?, number.parse().ok()?);
            command.prompt =
                Some(PromptId { match_number, seat: Seat(seat.parse().ok()?), number });
            command.word = notation.to_owned();
        }
        Verb::Options => {
            command.pairs.extend(
                word.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned())),
            );
        }
        _ => {}
    }
    Some(command)
}

/// For a button: unlike a number in someone's history, it never comes to mean another match.
pub(crate) fn match_id(table: TableId, number: u32) -> String {
    format!("{:x}/{number}", table.0)
}
