//! Commands: declared once in `catalog`, and read from text, menu entries and buttons.

mod argument;
mod button;
mod catalog;
#[cfg(any(test, feature = "fuzzing"))]
pub mod checks;
mod menu;
mod options;
#[cfg(test)]
mod reference;
mod suggestion;
mod typed;
mod words;

pub(crate) use button::{Button, match_id};
pub(crate) use catalog::{COMMANDS, DEEDS, Group, NAME, PASSWORD, PUBLIC, Verb};
pub(crate) use menu::menu;
pub(crate) use options::pairs;
pub(crate) use suggestion::{Suggestion, nearest};
pub(crate) use words::chosen_name;

use crate::games::GameKind;
use crate::port::Request;
use crate::settings::MAX_TYPED_CHARS;
use crate::table::{PromptId, Refusal, TableId};

/// A request, understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Command {
    pub(crate) verb: Verb,
    pub(crate) game: Option<GameKind>,
    /// The table that a button belongs to. Other commands find theirs by who asks, and where.
    pub(crate) table: Option<TableId>,
    /// The one argument: a code, a name, a move.
    pub(crate) word: String,
    /// Options, as pairs of key and value.
    pub(crate) pairs: Vec<(String, String)>,
    /// What is to be said, or the lines after the first for a command that takes a whole text.
    pub(crate) text: String,
    /// The prompt that a move's button was made for.
    pub(crate) prompt: Option<PromptId>,
}

impl Command {
    pub(crate) fn new(verb: Verb, word: impl Into<String>) -> Command {
        Command {
            verb,
            game: None,
            table: None,
            word: word.into(),
            pairs: Vec::new(),
            text: String::new(),
            prompt: None,
        }
    }

    pub(crate) fn read(request: &Request) -> Result<Command, Refusal> {
        match request {
            Request::Text(text) => typed::read(text),
            // Chat is read only once it is known to be a move.
            Request::Chat(text) => typed::as_move(text),
            Request::Mention => Ok(Command::new(Verb::Greet, "")),
            Request::Command { path, arguments } => menu::read(path, arguments),
            Request::Press(id) | Request::Form { id, .. } => {
                button::read(id).ok_or(Refusal::UnknownButton)
            }
        }
    }
}

fn bounded(text: &str) -> Result<&str, Refusal> {
    at_most(text, MAX_TYPED_CHARS)
}

pub(crate) fn at_most(text: &str, chars: u16) -> Result<&str, Refusal> {
    match text.chars().nth(chars.into()) {
        None => Ok(text),
        Some(_) => Err(Refusal::TooLong(chars)),
    }
}
