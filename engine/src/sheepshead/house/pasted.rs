//! Restores valid TOML from a rule set that a phone, a chat program or an editor has altered.

use super::OFF;
use crate::house_rules::RuleSet;
use crate::typed::Typed;

/// Text of this length is over the limit even after [`tidy`], which therefore skips it.
const MAX_UNTIDY_BYTES: usize = 3 * RuleSet::MAX_BYTES;

/// Keeps line numbers, and leaves the words of `about` and of comment lines as written.
pub(super) fn tidy(text: &str) -> String {
    if text.len() > MAX_UNTIDY_BYTES {
        return text.to_owned();
    }
    let text = text.replace('\u{a0}', " ").replace("\r\n", "\n");
    let text = text.split('\n').map(tidy_line).collect::<Vec<_>>().join("\n");
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let Some(inner) = fenced else { return text };
    let indent = &text[..text.len() - text.trim_start().len()];
    format!("{indent}{}", inner.strip_prefix("toml").unwrap_or(inner))
}

fn plain(letter: char) -> String {
    Typed::plain(letter.encode_utf8(&mut [0; 4]))
}

fn tidy_line(line: &str) -> String {
    let first = line.char_indices().find(|&(_, letter)| !plain(letter).trim().is_empty());
    if let Some((at, sign)) = first.filter(|&(_, letter)| plain(letter) == "#") {
        return format!("{}#{}", Typed::plain(&line[..at]), &line[at + sign.len_utf8()..]);
    }
    let tidied = match line.split_once(|letter| plain(letter) == "=") {
        Some((key, value)) => {
            let is_about = Typed::fold(key).trim_matches([' ', '\t', '"', '\'']) == "about";
            let quoted = is_about.then(|| requoted(value)).flatten();
            let key = Typed::plain(key).replace("- ", "-");
            // A short key may be a card, which keeps its capitals. A longer one was capitalised by
            // the keyboard.
            let is_word = key.trim().len() > 3 || key.trim().eq_ignore_ascii_case(OFF);
            let key = if is_word { Typed::fold(&key) } else { key };
            format!("{key}={}", quoted.unwrap_or_else(|| tidy_value(value)))
        }
        None => tidy_value(line),
    };
    // Phones turn a double space into a full stop, and no line of TOML ends in one.
    tidied.trim_end().strip_suffix('.').map(str::to_owned).unwrap_or(tidied)
}

/// A lone word, such as a heading or `true`, is put in lower case.
fn tidy_value(value: &str) -> String {
    let value = Typed::plain(value);
    let is_lone_word = !value.trim().contains([' ', '"', '\'', '#']);
    if is_lone_word { Typed::fold(&value) } else { value }
}

/// Straightens the quotes at the ends of `value` and those after backslashes, and changes nothing
/// else between the ends.
fn requoted(value: &str) -> Option<String> {
    let (before, opening, rest) = value.char_indices().find_map(|(at, letter)| {
        let quote = Some(plain(letter)).filter(|it| it == "\"" || it == "'")?;
        Some((&value[..at], quote, &value[at + letter.len_utf8()..]))
    })?;
    let (inner, after) = rest.rsplit_once(|letter| plain(letter) == opening)?;
    let mut escaped = false;
    let straightened = inner.chars().map(|letter| {
        let is_quote = escaped && opening == "\"" && plain(letter) == opening;
        escaped = !escaped && letter == '\\';
        if is_quote { '"' } else { letter }
    });
    let inner: String = straightened.collect();
    Some(format!("{}{opening}{inner}{opening}{}", Typed::plain(before), Typed::plain(after)))
}
