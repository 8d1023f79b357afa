//! The arguments of a club's commands, from a typed line or from the menu's fields.

mod lists;
mod night;
mod people;

use bettler_engine::Typed;

use crate::command::{first_word, quotation};

pub use lists::Showing;
pub use night::night_fields;
pub use people::{Correcting, substitution};

struct Word<'a> {
    /// Without the punctuation around it.
    folded: String,
    typed: &'a str,
    /// `=` or `:` follows it.
    is_key: bool,
}

/// The words of `line`. A quotation is one, and so are the key and the value of `rounds=3` each.
fn split(mut line: &str) -> Vec<Word<'_>> {
    let mut words = Vec::<Word>::new();
    while let Some(start) = line.find(|it: char| !it.is_whitespace()) {
        line = &line[start..];
        if let Some((typed, rest)) = quotation(line) {
            words.push(Word { folded: String::new(), typed, is_key: false });
            line = rest;
            continue;
        }
        let piece = line.split(char::is_whitespace).next().unwrap_or(line);
        let sign = piece
            .char_indices()
            .find(|(_, it)| ["=", ":"].contains(&&*Typed::plain(&it.to_string())));
        let sign =
            sign.filter(|(at, _)| piece[..*at].chars().all(|it| it.is_alphabetic() || it == '-'));
        let (typed, end) =
            sign.map_or((piece, piece.len()), |(at, it)| (&piece[..at], at + it.len_utf8()));
        let folded = first_word(typed).0;
        match words.last_mut() {
            Some(last) if folded.is_empty() => last.is_key |= sign.is_some(),
            _ if folded.is_empty() || ["please", "pls"].contains(&&*folded) => {}
            _ => words.push(Word { folded, typed, is_key: sign.is_some() }),
        }
        line = &line[end..];
    }
    words
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.typed).collect::<Vec<_>>().join(" ")
}
