//! Moves and their notation.

use std::fmt;
use std::str::FromStr;

use super::Position;
use crate::card::BadNotation;
use crate::quote::quoted;

/// A move, written `claim b3`, `send b3` or `resign`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Says that the card being read lies here.
    Claim(Position),
    /// Sends the card that lies here to the other side.
    Send(Position),
    Resign,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Claim(position) => write!(f, "claim {position}"),
            Move::Send(position) => write!(f, "send {position}"),
            Move::Resign => f.write_str("resign"),
        }
    }
}

impl FromStr for Move {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Move, BadNotation> {
        let text = text.trim();
        let (verb, position) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match (verb.to_ascii_lowercase().as_str(), position.trim_start()) {
            ("resign", "") => Ok(Move::Resign),
            ("claim", position) if !position.is_empty() => position.parse().map(Move::Claim),
            ("send", position) if !position.is_empty() => position.parse().map(Move::Send),
            _ => Err(BadNotation(format!(
                "{} is no move; moves look like \"claim b3\", \"send b3\" or \"resign\"",
                quoted(text)
            ))),
        }
    }
}
