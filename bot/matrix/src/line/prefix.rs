//! The command prefix, as keyboards type it.

use bettler_host::steers_direction;

/// The exclamation mark of each script and width, its emoji, and a letter that looks the same.
const MARKS: [char; 9] = ['!', '！', '﹗', '︕', '՜', '߹', '❗', '❕', 'ǃ'];
/// Spanish keyboards offer it first, and Spanish exclamations begin with it.
const INVERTED: char = '¡';

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Prefix {
    Certain,
    /// Talk can begin like this too.
    Ambiguous,
}

/// The prefix that `text` begins with, and the rest, if that begins with a word.
pub(super) fn split(text: &str) -> Option<(Prefix, &str)> {
    let mut letters = text.trim_start_matches(is_blank).chars();
    let mark = letters.next().filter(|mark| MARKS.contains(mark) || *mark == INVERTED)?;
    let after = letters.as_str().trim_start_matches(is_invisible);
    let rest = after.trim_start_matches(is_blank);
    let certain = mark != INVERTED && rest.len() == after.len();
    let prefix = if certain { Prefix::Certain } else { Prefix::Ambiguous };
    rest.starts_with(char::is_alphanumeric).then_some((prefix, rest))
}

pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || is_invisible(letter)
}

pub(super) fn is_invisible(letter: char) -> bool {
    let has_no_width = matches!(
        letter,
        '\u{ad}' | '\u{180e}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    );
    has_no_width || steers_direction(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_keyboards_prefix_leaves_the_clean_line() {
        for certain in
            ["!", "！", "❗\u{fe0f}", "\u{200f}!\u{200e}", "\u{feff}\u{a0}!\u{200b}", "՜"]
        {
            assert_eq!(split(&format!("{certain}list 2")), Some((Prefix::Certain, "list 2")));
        }
        for ambiguous in
            ["! ", "¡", "¡ ", "!\u{a0}", "\u{202f}!\u{202f}", "！\u{3000}", "!\u{2067} "]
        {
            assert_eq!(split(&format!("{ambiguous}list 2")), Some((Prefix::Ambiguous, "list 2")));
        }
    }

    #[test]
    fn a_mark_without_a_word_is_no_prefix() {
        for chat in
            ["", "!", "! ", "!!!", "!! list", "¡¡hola!!", "!?", "! 🎉", "go !join", "> !join"]
        {
            assert_eq!(split(chat), None, "{chat}");
        }
    }
}
