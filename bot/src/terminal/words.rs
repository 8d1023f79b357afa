//! The few lines that the terminal reads itself. All others are the host's to read.

use bettler_engine::Typed;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Word {
    Quit,
    Help,
    Rules,
    Table,
    Ready,
    Leave,
    Back,
}

impl Word {
    pub(super) fn of(line: &str) -> Option<Word> {
        let line = Typed::fold(line);
        let bare = line.trim_start_matches(['/', '!', ' ']).trim_end_matches(['.', '!', ' ']);
        Some(match bare {
            "quit" | "exit" => Word::Quit,
            "help" | "?" => Word::Help,
            "rules" => Word::Rules,
            "table" => Word::Table,
            "ready" | "start" => Word::Ready,
            "leave" => Word::Leave,
            "back" => Word::Back,
            _ => return None,
        })
    }
}

/// Whether `line` names the person whom it counts for.
pub(super) fn is_signed(line: &str) -> bool {
    Typed::plain(line).trim_start().starts_with('@')
}

/// Splits `@2 back` into the person, counting from 0, and their line.
pub(super) fn signed(line: &str) -> Option<(usize, &str)> {
    // The space may also stand between the `@` and the number.
    line.match_indices(char::is_whitespace).take(2).find_map(|(at, _)| {
        let sign = Typed::plain(&line[..at]);
        let number = sign.strip_prefix('@')?.trim_matches([' ', ':', ',', '.']);
        Some((number.parse::<usize>().ok()?.checked_sub(1)?, line[at..].trim()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_terminals_own_words_are_read_from_any_keyboard() {
        for line in ["QUİT", "！ｑｕｉｔ。", "\u{200e}quit\u{a0}!"] {
            assert!(Word::of(line) == Some(Word::Quit), "{line}");
        }
        for line in ["@2 back", "＠２\u{3000}back", "@ ٢ back", "@2: back"] {
            assert!(is_signed(line), "{line}");
            assert_eq!(signed(line), Some((1, "back")));
        }
    }
}
