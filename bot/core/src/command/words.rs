//! The words of a typed line. They are compared as [`Typed::fold`] gives them, while names and
//! speech are cut from the line as it was written.

use bettler_engine::Typed;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// What may follow a word and change nothing. A question mark is not among them.
pub(super) const CLOSING: &str = ".,!:;";
pub(super) const QUOTES: &str = "\"'`";
pub(super) const PLEASE: [&str; 3] = ["please", "pls", "plz"];

/// A space, or a mark of no width.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter.general_category() == GeneralCategory::Format
}

/// Whether `letter` is some keyboard's form of one of the ASCII `signs`.
pub(super) fn is_sign(letter: char, signs: &str) -> bool {
    if letter.is_ascii() {
        return signs.contains(letter);
    }
    let plain = Typed::plain(letter.encode_utf8(&mut [0; 4]));
    !plain.is_empty() && plain.chars().all(|sign| signs.contains(sign))
}

/// The first word, folded and without the punctuation around it, and the rest as it was written.
pub(crate) fn first_word(text: &str) -> (String, &str) {
    let (mut word, mut rest) = (String::new(), text.trim_start_matches(is_blank));
    // A keyboard may have put a space after a hyphen.
    while !rest.is_empty() && (word.is_empty() || (word.len() > 1 && word.ends_with('-'))) {
        // Punctuation such as `、` comes without a space.
        let ends = |it: char| it.is_whitespace() || (!it.is_ascii() && is_sign(it, CLOSING));
        let (piece, after) = rest.split_once(ends).unwrap_or((rest, ""));
        let surrounds = |it: char| CLOSING.contains(it) || QUOTES.contains(it);
        word.push_str(Typed::fold(piece).trim_matches(surrounds));
        rest = after.trim_start_matches(is_blank);
    }
    (word, rest)
}

/// Each word as [`first_word`] gives it, but for `please`.
pub(super) fn words(mut text: &str) -> Vec<String> {
    let each = std::iter::from_fn(|| {
        let word;
        (word, text) = first_word(text);
        (!word.is_empty()).then_some(word)
    });
    each.filter(|word| !PLEASE.contains(&word.as_str())).collect()
}

/// If `text` begins with a quotation: what is quoted, and what follows it.
pub(crate) fn quotation(text: &str) -> Option<(&str, &str)> {
    let opening = text.chars().next()?;
    let quote = ["\"", "'"].into_iter().find(|quote| is_sign(opening, quote))?;
    let inner = &text[opening.len_utf8()..];
    // Each quotation mark, as the text before it and the text after it.
    let marks = inner.match_indices(|it| is_sign(it, quote));
    let mut marks: Vec<_> = marks.map(|(at, it)| (&inner[..at], &inner[at + it.len()..])).collect();
    let begins_word = |rest: &str| rest.starts_with(char::is_alphanumeric);
    if quote == "'" {
        marks.retain(|(quoted, rest)| {
            !(quoted.ends_with(char::is_alphanumeric) && begins_word(rest))
        });
    }
    // The closing mark leaves the later ones in pairs, so `‘The boys’ night’` is read whole.
    let mut closing = marks.into_iter().rev().step_by(2).rev();
    let (quoted, rest) =
        closing.find(|(quoted, rest)| !(begins_word(rest) && quoted.ends_with(is_blank)))?;
    Some((quoted.trim_matches(is_blank), rest))
}

/// A name as its writer means it: without quotes around it, and without the comma or the one full
/// stop after it. `J.R.` and `Go!` stay whole.
pub fn chosen_name(typed: &str) -> &str {
    let typed = typed.trim_matches(is_blank);
    if let Some((quoted, _)) = quotation(typed).filter(|(_, rest)| first_word(rest).0.is_empty()) {
        return quoted;
    }
    let is_stop = |it: char| is_sign(it, ".") && Typed::plain(&it.to_string()) == ".";
    let name = typed.strip_suffix(|it| is_sign(it, ",;"));
    let name = name.or_else(|| typed.strip_suffix(is_stop).filter(|name| !name.contains(is_stop)));
    name.map_or(typed, |name| name.trim_end_matches(is_blank))
}
