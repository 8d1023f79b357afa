//! Karuta's moves as people type them.
//!
//! Players type without a prefix, in a room where they also chat, so a line is a move only if all
//! of it is.

use super::{DECK, Move, Position};
use crate::game::Misread;
use crate::typed::Typed;

const RESIGN: &[&str] = &["resign", "resigning", "give up", "concede", "forfeit"];
const SEND: &[&str] = &["send", "sending", "send over", "send you"];
const CLAIM: &[&str] = &["claim", "claiming"];
/// Chat is full of these, as in `I'll take a 5`, so they count only before a position in one word.
const GIVE: &[&str] = &["give", "give you"];
const TAKE: &[&str] = &["take", "taking", "grab"];

pub(super) fn interpret(text: &str) -> Result<Move, Misread> {
    let mut typed = Typed::new(text);
    if typed.take_verb(RESIGN) {
        return typed.end().map(|()| Move::Resign).map_err(|_| Misread::NoMove);
    }
    let giving = typed.take_verb(GIVE);
    if giving || typed.take_verb(TAKE) {
        let make = if giving { Move::Send } else { Move::Claim };
        return match typed.rest() {
            [word] if !typed.is_too_long() => word.parse().map(make).or(Err(Misread::NoMove)),
            _ => Err(Misread::NoMove),
        };
    }
    let sending = typed.take_verb(SEND);
    let has_verb = sending || typed.take_verb(CLAIM);
    if has_verb {
        typed.take(&["position"]);
    }
    let make = if sending { Move::Send } else { Move::Claim };

    match positions(typed.rest()).as_deref() {
        Some(&[position]) if !typed.is_too_long() => Ok(make(position)),
        _ if !has_verb => Err(Misread::NoMove),
        Some(_) if typed.is_too_long() => Err(Misread::TooLong),
        Some([]) => Err(Misread::NoCards),
        Some(several) => Err(Misread::Ambiguous(
            several.iter().take(2).map(|&at| make(at).to_string()).collect(),
        )),
        None if is_an_attempt(&typed) => typed.end().and(Err(Misread::NoMove)),
        None => Err(Misread::NoMove),
    }
}

/// Reads all the words as positions, each as `b3` or `b 3`. One that is repeated at once counts
/// once.
fn positions(mut words: &[String]) -> Option<Vec<Position>> {
    let mut found = Vec::new();
    while let [word, rest @ ..] = words {
        let (name, rest) = match rest {
            [row, rest @ ..] if word.len() == 1 => (format!("{word}{row}"), rest),
            _ => (word.clone(), rest),
        };
        found.push(name.parse().ok()?);
        words = rest;
    }
    found.dedup();
    Some(found)
}

/// Whether the words after the verb look like a mistyped move, as in `send f3` or
/// `claim queen of hearts`, rather than like chat, as in `send me the link`.
fn is_an_attempt(typed: &Typed) -> bool {
    let near_miss = |word: &String| word.len() <= 3 && word.contains(|c: char| c.is_ascii_digit());
    matches!(typed.rest(), [word] if near_miss(word)) || typed.cards(DECK).is_ok()
}
