//! The arguments of the menu that are completed while they are typed.

use bettler_engine::RuleSet;

use super::catalog::{ACTION, PERIOD};
use super::{Arguments, Command, ParsedRequest, Verb, bounded, catalog};
use crate::ids::GameKind;
use crate::port::Request;

/// Stands between a completion's value and what its label adds.
pub const LABEL_GAP: &str = " · ";

/// What an argument names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Completable {
    /// The rest of a move that begins with this word.
    Move(&'static str),
    /// Someone at a table.
    Occupant,
    Person,
    Code,
    RuleSet,
    HelpWord,
    Period,
    Clock,
    Zone,
}

/// A command with an argument that is still being typed.
pub struct Unfinished {
    /// Without that argument.
    pub parsed: ParsedRequest,
    pub wanted: Completable,
    pub typed: String,
}

impl Completable {
    pub(super) fn of_argument(name: &str) -> Option<Completable> {
        Some(match name {
            "player" => Completable::Occupant,
            "person" | "people" | "substitute" => Completable::Person,
            "code" => Completable::Code,
            "set" | RuleSet::KEY => Completable::RuleSet,
            "word" => Completable::HelpWord,
            PERIOD => Completable::Period,
            "clock" => Completable::Clock,
            "zone" => Completable::Zone,
            _ => return None,
        })
    }

    /// In a race, a list that finds the card would be the quickest way to claim it.
    pub(super) fn of_move(game: GameKind, name: &str) -> Option<Completable> {
        let known = game.moves().iter().find(|known| known.name == name);
        known.filter(|_| !game.mode().is_real_time).map(|known| Completable::Move(known.name))
    }
}

/// An app sends a completion's label in place of its value once the command has been edited. The
/// labels of moves and people can be typed whole.
pub(super) fn without_label<'a>(argument: &str, value: &'a str) -> &'a str {
    match Completable::of_argument(argument) {
        None | Some(Completable::Occupant | Completable::Person) => value,
        Some(_) => value.split_once(LABEL_GAP).map_or(value, |(value, _)| value),
    }
}

/// Reads an entry of the menu whose argument `focused` is being typed.
pub fn unfinished(request: &Request, focused: &str) -> Option<Unfinished> {
    let Request::Command { path, arguments } = request else { return None };
    let given = |wanted: &str| {
        let value = arguments.iter().find(|(key, _)| key == wanted).map_or("", |(_, it)| it.trim());
        bounded(value).ok().map(str::to_owned)
    };
    let (game, name) = (GameKind::named(path.first()?), path.last()?);
    let (verb, wanted) = match catalog::at_path(path) {
        Some(spec) => (spec.verb, Completable::of_argument(focused)?),
        None => (Verb::Move, Completable::of_move(game?, name)?),
    };
    let command = Command::new(verb, Arguments { word: given(ACTION)?, ..Arguments::default() });
    let parsed = ParsedRequest { game, ..command.into() };
    Some(Unfinished { parsed, wanted, typed: given(focused)? })
}
