//! The few lines that the terminal reads itself. The host parses all others.

use bettler_engine::Typed;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    Quit,
    Help,
    Rules,
    Table,
    Ready,
    Leave,
    Back,
}

impl Keyword {
    pub(super) fn of(line: &str) -> Option<Keyword> {
        let line = Typed::fold(line);
        let bare = line.trim_start_matches(['/', '!', ' ']).trim_end_matches(['.', '!', ' ']);
        Some(match bare {
            "quit" | "exit" => Keyword::Quit,
            "help" | "?" => Keyword::Help,
            "rules" => Keyword::Rules,
            "table" => Keyword::Table,
            "ready" | "start" => Keyword::Ready,
            "leave" => Keyword::Leave,
            "back" => Keyword::Back,
            _ => return None,
        })
    }
}

/// Whether `line` names the person whom it counts for.
pub(super) fn has_person_prefix(line: &str) -> bool {
    Typed::plain(line).trim_start().starts_with('@')
}

/// Splits `@2 back` into the person, counting from 0, and their line.
pub(super) fn split_person_prefix(line: &str) -> Option<(usize, &str)> {
    // The space may also stand between the `@` and the number.
    line.match_indices(char::is_whitespace).take(2).find_map(|(at, _)| {
        let prefix = Typed::plain(&line[..at]);
        let number = prefix.strip_prefix('@')?.trim_matches([' ', ':', ',', '.']);
        Some((number.parse::<usize>().ok()?.checked_sub(1)?, line[at..].trim()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terminals_own_words_are_read_from_any_keyboard() {
        for line in ["QUİT", "！ｑｕｉｔ。", "\u{200e}quit\u{a0}!"] {
            assert!(Keyword::of(line) == Some(Keyword::Quit), "{line}");
        }
        for line in ["@2 back", "＠２\u{3000}back", "@ ٢ back", "@2: back"] {
            assert!(has_person_prefix(line), "{line}");
            assert_eq!(split_person_prefix(line), Some((1, "back")));
        }
    }
}
