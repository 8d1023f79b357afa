//! The few lines that the terminal reads itself. The host parses all others.

use bettler_engine::Typed;
use bettler_host::Request;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    Quit,
    Help,
    Rules,
    Table,
    Ready,
    Rematch,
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
            "rematch" | "again" => Keyword::Rematch,
            "leave" => Keyword::Leave,
            "back" => Keyword::Back,
            _ => return None,
        })
    }

    /// Of a typed line, or of the command that a button stands for.
    pub(super) fn of_request(request: &Request) -> Option<Keyword> {
        match request {
            Request::Text(line) => Keyword::of(line),
            Request::Press(id) => Keyword::of(command_of(id)),
            _ => None,
        }
    }
}

/// A button's id begins with its command.
pub(super) fn command_of(id: &str) -> &str {
    id.split(':').next().unwrap_or_default()
}

/// Whether `line` names the person whom it counts for.
pub(super) fn has_person_prefix(line: &str) -> bool {
    Typed::plain(line).trim_start().starts_with('@')
}

/// Reads `@2 leave` and `@2 back`. Outside a race, any other answer could show a card.
pub(super) fn out_of_turn(line: &str, people: usize, racing: bool) -> Option<(usize, &str)> {
    split_person_prefix(line).filter(|&(person, line)| {
        let harmless = matches!(Keyword::of(line), Some(Keyword::Leave | Keyword::Back));
        person < people && (harmless || racing)
    })
}

/// Splits `@2 back` into the person, counting from 0, and their line.
fn split_person_prefix(line: &str) -> Option<(usize, &str)> {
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
