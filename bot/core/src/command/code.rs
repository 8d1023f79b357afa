//! A table's code before or after a typed line, by which someone says which of their tables they mean.

use bettler_engine::Typed;

use super::words::{first_word, is_blank};
use crate::ids::CODE_LETTERS;
use crate::settings::MAX_SPOKEN_CHARS;

pub const CODE_LENGTH: usize = 5;

/// The first and the last word of `line`, as far as they could be codes. Each comes in capitals, with
/// the rest of the line and whether it stood first.
pub fn split_off_code(line: &str) -> Vec<(String, &str, bool)> {
    if line.len() > 8 * usize::from(MAX_SPOKEN_CHARS) {
        return Vec::new();
    }
    let line = line.trim_matches(is_blank);
    let (first, rest) = first_word(line);
    let last = line.rsplit_once(is_blank).map(|(rest, last)| (Typed::fold(last), rest, false));
    let code = |(word, rest, is_first): (String, _, _)| {
        let code = word.trim_matches(|it: char| !it.is_alphanumeric()).to_ascii_uppercase();
        let is_code =
            code.len() == CODE_LENGTH && code.bytes().all(|it| CODE_LETTERS.contains(&it));
        is_code.then_some((code, rest, is_first))
    };
    [(first, rest, true)].into_iter().chain(last).filter_map(code).collect()
}
