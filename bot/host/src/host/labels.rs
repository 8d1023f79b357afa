//! The words of the full-screen terminal.

use bettler_core::port::{Label, Text};
use bettler_core::prose::{Locale, say};

pub(super) fn words(label: Label, locale: Locale) -> Text {
    match label {
        Label::Continue => say!(locale, "terminal-continue"),
        Label::Close => say!(locale, "terminal-close"),
        Label::Quit => say!(locale, "terminal-quit"),
        Label::ShowCards => say!(locale, "terminal-show-cards"),
        Label::NextCard => say!(locale, "terminal-next-card"),
        Label::Choose => say!(locale, "terminal-choose"),
        Label::Scroll => say!(locale, "terminal-scroll"),
        Label::Hint => say!(locale, "terminal-hint"),
        Label::Help => say!(locale, "terminal-help"),
        Label::TypeHere => say!(locale, "terminal-type-here"),
        Label::Working => say!(locale, "terminal-working"),
        Label::More => say!(locale, "terminal-more"),
        Label::Log => say!(locale, "terminal-log"),
        Label::Trump => say!(locale, "terminal-trump"),
        Label::Received => say!(locale, "terminal-received"),
        Label::Cards(count) => say!(locale, "terminal-cards", count),
        Label::Tricks(count) => say!(locale, "terminal-tricks", count),
        Label::Score(score) => say!(locale, "terminal-score", score = Text::plain(score)),
        Label::InSeconds(seconds) => say!(locale, "terminal-in-seconds", seconds),
        Label::TooSmall { columns, rows } => say!(locale, "terminal-too-small", columns, rows),
        Label::Keys => say!(locale, "terminal-keys"),
        Label::Sharing => say!(locale, "terminal-sharing"),
        Label::InLesson => say!(locale, "terminal-in-lesson"),
        Label::Saved(file) => say!(locale, "terminal-saved", file = Text::quoted(file)),
    }
}
