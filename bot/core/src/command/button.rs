//! Button ids: `verb:table:word`. They hold all that is needed, so they work after a restart, and
//! nothing in them is trusted.

use bettler_engine::{CardSet, Seat};

use super::argument::with_arguments;
use super::{Arguments, COMMANDS, Command, ParsedRequest, Target, Verb, catalog};
use crate::ids::{GameKind, Occupant, PlayerId, PromptId, TableId};
use crate::port::{Action, Emphasis, Text};
use crate::table::Attempt;

fn verbs() -> impl Iterator<Item = (Verb, &'static str)> {
    COMMANDS.iter().map(|spec| (spec.verb, spec.name)).chain([(Verb::Move, "move")])
}

pub struct Button {
    verb: Verb,
    table: Option<TableId>,
    word: String,
}

impl Button {
    pub fn new(verb: Verb, table: TableId) -> Button {
        Button { verb, table: Some(table), word: String::new() }
    }

    pub fn of_game(verb: Verb, game: GameKind) -> Button {
        Button { verb, table: None, word: game.name().to_owned() }
    }

    /// Stands for the command with `word` typed after it.
    pub fn of_room(verb: Verb, word: impl ToString) -> Button {
        Button { verb, table: None, word: word.to_string() }
    }

    pub fn with(self, word: impl ToString) -> Button {
        Button { word: word.to_string(), ..self }
    }

    pub fn for_move(table: TableId, prompt: PromptId, notation: &str) -> Button {
        let PromptId { match_number, seat, number } = prompt;
        let word = format!("{match_number}.{}.{number}:{notation}", seat.0);
        Button::new(Verb::Move, table).with(word)
    }

    /// Names the occupant, not the seat, since seats move up when someone leaves a lobby.
    pub(crate) fn for_occupant(verb: Verb, table: TableId, who: Occupant) -> Button {
        Button::new(verb, table).with(match who {
            Occupant::Person(player) => format!("p{:x}", player.0),
            Occupant::Computer(number) => format!("c{number:x}"),
        })
    }

    pub fn id(&self) -> String {
        let name = verbs().find(|(verb, _)| *verb == self.verb).map_or("", |(_, name)| name);
        format!("{name}:{}:{}", write_table(self.table), self.word)
    }

    pub fn labelled(&self, label: Text, emphasis: Emphasis) -> Action {
        let cards = CardSet::EMPTY;
        Action { id: self.id(), label: label.to_string(), emphasis, enabled: true, cards }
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

/// The inverse of [`Button::for_occupant`].
fn read_occupant(word: &str) -> Option<Target> {
    Some(Target::Pressed(match word.split_at_checked(1)? {
        ("p", id) => Occupant::Person(PlayerId(read_id(id)?)),
        ("c", number) => Occupant::Computer(u8::from_str_radix(number, 16).ok()?),
        _ => return None,
    }))
}

/// The inverse of [`Button::for_move`].
fn read_move(word: &str) -> Option<Attempt> {
    let (prompt, notation) = word.split_once(':')?;
    let [match_number, seat, number] = prompt.split('.').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (match_number, number) = (match_number.parse().ok()?, number.parse().ok()?);
    let prompt = PromptId { match_number, seat: Seat(seat.parse().ok()?), number };
    Some(Attempt::Pressed { prompt, notation: notation.to_owned() })
}

pub(super) fn read(id: &str) -> Option<ParsedRequest> {
    let (name, rest) = super::bounded(id).ok()?.split_once(':')?;
    let (table, word) = rest.split_once(':')?;
    let (verb, _) = verbs().find(|(_, known)| *known == name)?;
    let with =
        |word: &str| Command::new(verb, Arguments { word: word.into(), ..Default::default() });
    if table.is_empty() {
        return match GameKind::named(word) {
            game @ Some(_) => Some(ParsedRequest { game, ..with("").into() }),
            None if matches!(verb, Verb::Reply | Verb::Tutorial | Verb::Retry) => {
                Some(with(word).into())
            }
            None => with_arguments(catalog::find(name)?, word).ok(),
        };
    }
    let command = match verb {
        Verb::Move => Command::Move(read_move(word)?),
        Verb::Hints => Command::Hints(read_occupant(word)?),
        Verb::Kick => Command::Kick(read_occupant(word)?),
        Verb::Admit => Command::Admit(read_occupant(word)?),
        Verb::Options if let Some((key, value)) = word.split_once('=') => {
            Command::Options { changes: vec![(key.to_owned(), value.to_owned())] }
        }
        _ => with(word),
    };
    Some(ParsedRequest { table: Some(read_table(table)?), ..command.into() })
}

/// Names a match in a button. Its number in someone's history would not do, since that changes.
pub fn match_id(table: TableId, number: u32) -> String {
    format!("{:x}/{number}", table.0)
}
