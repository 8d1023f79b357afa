//! Splitting a line into words.

use super::Typed;

/// After one of these, a word starts a new part of the sentence.
const PAUSES: [char; 5] = [',', '.', ';', ':', '!'];
const OTHER_SEPARATORS: [char; 3] = ['/', '-', '"'];
/// Quotes and Markdown around a word.
const WRAPPERS: [char; 3] = ['\'', '*', '_'];
/// What follows the apostrophe in `I'll` or `8's`.
const ENDINGS: [&str; 5] = ["ll", "m", "d", "t", "s"];
/// Signs and phrases that stand for one word.
const REWORDED: [(&str, &str); 8] = [
    ("&", " and "),
    ("+", " and "),
    ("two of a kind", "pair"),
    ("2 of a kind", "pair"),
    ("three of a kind", "triple"),
    ("3 of a kind", "triple"),
    ("four of a kind", "quad"),
    ("4 of a kind", "quad"),
];

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// As [`Typed::fold`] gives them.
    pub(super) words: Vec<String>,
    /// The indexes of the words that follow a comma, a full stop or the like.
    pub(super) pauses: Vec<usize>,
    /// The end of the text is missing.
    pub(super) cut: bool,
}

impl Line {
    /// Keeps up to `max_letters` in all. A line with a question mark gives no words, so that it
    /// never makes a move.
    pub(super) fn split(text: &str, max_letters: usize) -> Line {
        let (text, mut line, mut room) = (reworded(text), Line::default(), max_letters);
        if text.contains('?') {
            return line;
        }
        for (piece, pause_follows) in text.split_whitespace().flat_map(pieces) {
            let mut letters = piece.trim_matches(WRAPPERS).chars();
            let word: String = letters.by_ref().take(room).collect();
            room -= word.chars().count();
            line.words.extend((!word.is_empty()).then_some(word));
            line.pauses.extend(pause_follows.then_some(line.words.len()));
            if letters.next().is_some() {
                return Line { cut: true, ..line };
            }
        }
        line
    }
}

/// Folded, with single spaces, and with none where a keyboard has put one after an apostrophe.
fn reworded(text: &str) -> String {
    let folded = Typed::fold(text).replace('`', "'");
    let (mut spaced, mut before) = (String::new(), "");
    let mut words = folded.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let open = before.ends_with('\'') && !before.starts_with('\'');
        if !(before.is_empty() || (open && ENDINGS.contains(&word.trim_end_matches(PAUSES)))) {
            spaced.push(' ');
        }
        // The star in `9 * 2` is a times sign. One at either end of the line is Markdown.
        let word_follows = words.peek().is_some_and(|next| next.starts_with(char::is_alphanumeric));
        spaced.push_str(if word == "*" && !before.is_empty() && word_follows { "x" } else { word });
        before = word;
    }
    for (phrase, word) in REWORDED {
        if spaced.contains(phrase) {
            spaced = spaced.replace(phrase, word);
        }
    }
    spaced
}

/// The words in a stretch without spaces, each with whether a pause follows it.
fn pieces(stretch: &str) -> Vec<(&str, bool)> {
    // An emoticon stays one word, so that the letter in `;D` is not read as a suit.
    if let [b':' | b';', mouth] | [b':' | b';', b'-', mouth] | [mouth @ b'a'..=b'z', b':'] =
        stretch.trim_end_matches(['.', '!']).as_bytes()
        && mouth.is_ascii_alphanumeric()
    {
        return vec![(stretch, false)];
    }
    let separates = |letter: char| PAUSES.contains(&letter) || OTHER_SEPARATORS.contains(&letter);
    let pieces = stretch.split_inclusive(separates);
    pieces.map(|piece| (piece.trim_end_matches(separates), piece.ends_with(PAUSES))).collect()
}
