//! Why a request is no command.

use super::Suggestion;
use crate::settings::MAX_TYPED_CHARS;

pub enum CommandRefusal {
    /// With the most characters that are allowed.
    TooLong(u16),
    UnknownCommand(Option<Suggestion>),
    UnknownButton,
    PasswordInTheOpen,
}

pub(super) fn bounded(text: &str) -> Result<&str, CommandRefusal> {
    at_most(text, MAX_TYPED_CHARS)
}

pub fn at_most(text: &str, chars: u16) -> Result<&str, CommandRefusal> {
    match text.chars().nth(chars.into()) {
        None => Ok(text),
        Some(_) => Err(CommandRefusal::TooLong(chars)),
    }
}
