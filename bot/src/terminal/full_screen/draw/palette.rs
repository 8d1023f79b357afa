//! Colours. Whatever has a background of its own has its text colour too, and all else keeps the
//! terminal's, so light and dark themes both work. No colour carries a meaning alone.

use bettler_engine::Suit;
use bettler_render::Back;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Line;

const WHITE: Color = Color::Indexed(231);
const BLACK: Color = Color::Indexed(16);
const GREEN: Color = Color::Indexed(22);
const GOLD: Color = Color::Indexed(220);
pub(super) const PAPER: Color = WHITE;
/// The paper of the card under the cursor, and of the one that wins.
pub(super) const LIT_PAPER: Color = Color::Indexed(228);
pub(super) const GREY_PAPER: Color = Color::Indexed(248);
pub(super) const GREEN_PAPER: Color = Color::Indexed(157);
pub(super) const BLUE_PAPER: Color = Color::Indexed(159);
pub(super) const CARD_EDGE: Color = Color::Indexed(242);
pub(super) const MARK: Color = Color::Indexed(130);

pub(super) const FELT: Style = Style::new().fg(WHITE).bg(GREEN);
pub(super) const FELT_QUIET: Style = Style::new().fg(Color::Indexed(151));
pub(super) const FELT_LOUD: Style = Style::new().fg(GOLD).bold();
pub(super) const RAIL: Style = Style::new().fg(Color::Indexed(179)).bg(GREEN);
pub(super) const PLATE: Style = Style::new().fg(WHITE).bg(Color::Indexed(237));
pub(super) const LIT: Style = Style::new().fg(BLACK).bg(GOLD);
pub(super) const MAIN_BUTTON: Style = Style::new().fg(WHITE).bg(Color::Indexed(25));
pub(super) const GO_BUTTON: Style = Style::new().fg(WHITE).bg(Color::Indexed(28));
pub(super) const DANGER_BUTTON: Style = Style::new().fg(WHITE).bg(Color::Indexed(124));
pub(super) const CODE: Style = Style::new().fg(Color::Indexed(32)).bold();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const QUIET: Style = Style::new().dim();

/// On paper.
pub(super) fn ink(suit: Suit, four_colour: bool) -> Color {
    match (suit, four_colour) {
        (Suit::Clubs, true) => Color::Indexed(28),
        (Suit::Diamonds, true) => Color::Indexed(26),
        (Suit::Hearts | Suit::Diamonds, _) => Color::Indexed(160),
        (Suit::Clubs | Suit::Spades, _) => BLACK,
    }
}

/// In running text, where black suits take the colour of the words.
pub(super) fn pip(suit: Suit, four_colour: bool) -> Option<Color> {
    match (suit, four_colour) {
        (Suit::Clubs, true) => Some(Color::Indexed(34)),
        (Suit::Diamonds, true) => Some(Color::Indexed(33)),
        (Suit::Hearts | Suit::Diamonds, _) => Some(Color::Indexed(196)),
        (Suit::Clubs | Suit::Spades, _) => None,
    }
}

pub(super) fn back(back: Back) -> Style {
    let colour = match back {
        Back::Classic => 88,
        Back::Ocean => 24,
        Back::Forest => 29,
        Back::Night => 234,
    };
    Style::new().fg(Color::Indexed(223)).bg(Color::Indexed(colour))
}

/// What was lit is shown in reverse.
pub(super) fn remove_colours(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        cell.modifier.set(Modifier::REVERSED, cell.bg == GOLD);
        cell.set_fg(Color::Reset).set_bg(Color::Reset);
    }
}

/// Replaces the colours of running text, which are too dark for the felt.
pub(super) fn on_felt(mut line: Line) -> Line {
    for span in line.spans.iter_mut().filter(|span| span.style.bg.is_none()) {
        span.style = match span.style {
            QUIET => FELT_QUIET,
            CODE => FELT_LOUD,
            style => style,
        };
    }
    line
}
