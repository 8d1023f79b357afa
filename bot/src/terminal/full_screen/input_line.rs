//! The line that is being typed.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// Well over the host's limit, so that the host is the one to refuse a long line.
const MAX_BYTES: usize = 8192;

#[derive(Default)]
pub(super) struct InputLine {
    text: String,
    /// An index into `text`.
    cursor: usize,
}

impl InputLine {
    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// What stands before the cursor, and after it.
    pub(super) fn halves(&self) -> (&str, &str) {
        self.text.split_at(self.cursor)
    }

    pub(super) fn take(&mut self) -> String {
        std::mem::take(self).text.trim().to_owned()
    }

    /// Pasted line breaks are kept, for a rule set. They enter nothing.
    pub(super) fn insert(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        for letter in text.chars().filter(|it| *it == '\n' || !it.is_control()) {
            if self.text.len() < MAX_BYTES {
                self.text.insert(self.cursor, letter);
                self.cursor += letter.len_utf8();
            }
        }
    }

    pub(super) fn edit(&mut self, key: KeyEvent) {
        let (before, after) = self.halves();
        let previous = before.char_indices().next_back().map_or(0, |(at, _)| at);
        let next = self.cursor + after.chars().next().map_or(0, char::len_utf8);
        let word = before.trim_end().trim_end_matches(|it: char| !it.is_whitespace()).len();
        // Windows reports AltGr as Ctrl and Alt.
        let control = key.modifiers == KeyModifiers::CONTROL;
        match (key.code, control) {
            (KeyCode::Left, _) => self.cursor = previous,
            (KeyCode::Right, _) => self.cursor = next,
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => self.cursor = 0,
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => self.cursor = self.text.len(),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => self.cut(previous, self.cursor),
            (KeyCode::Delete, _) | (KeyCode::Char('d'), true) => self.cut(self.cursor, next),
            (KeyCode::Char('w'), true) => self.cut(word, self.cursor),
            (KeyCode::Char('u'), true) => self.cut(0, self.cursor),
            (KeyCode::Char(letter), false) => self.insert(&letter.to_string()),
            _ => {}
        }
    }

    fn cut(&mut self, from: usize, to: usize) {
        self.text.replace_range(from..to, "");
        self.cursor = from;
    }
}
