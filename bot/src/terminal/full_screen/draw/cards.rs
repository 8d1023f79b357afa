//! Cards, from a chip of one row to a face of five.

use bettler_engine::Card;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::canvas::{Canvas, centred};
use super::palette;

/// How much of a card has to show for its rank and suit to be read.
pub(super) const LEAST_STEP: u16 = 4;

/// A card that is only this wide has its suit under its rank, and then a column less has to show.
pub(super) const NARROW: u16 = 4;
/// A joker's index, since its name is too long for one and a J is a jack.
pub(super) const JOKER: &str = "★";

/// Each has an edge of its own, or a mark on a chip, for a screen without colours.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Plain,
    Unplayable,
    /// The cursor is on it.
    Selected,
    /// It wins, or has just been read out.
    Best,
    Hinted,
    /// A click does something else with it than usual.
    Offered,
}

impl Look {
    pub(super) fn best_if(best: bool) -> Look {
        if best { Look::Best } else { Look::Plain }
    }

    pub(super) fn paper(self) -> Color {
        match self {
            Look::Plain => palette::PAPER,
            Look::Unplayable => palette::GREY_PAPER,
            Look::Selected | Look::Best => palette::LIT_PAPER,
            Look::Hinted => palette::BLUE_PAPER,
            Look::Offered => palette::GREEN_PAPER,
        }
    }

    fn edge(self) -> BorderType {
        match self {
            Look::Plain | Look::Hinted => BorderType::Rounded,
            Look::Unplayable => BorderType::LightDoubleDashed,
            Look::Selected => BorderType::Double,
            Look::Best | Look::Offered => BorderType::Thick,
        }
    }
}

pub(super) fn width_of(height: u16) -> u16 {
    match height {
        ..=2 => LEAST_STEP,
        3 | 4 => 5,
        _ => 7,
    }
}

pub(super) fn name(card: Card) -> String {
    if card.is_joker() { JOKER.repeat(2) } else { card.label() }
}

fn rank_and_pip(card: Card) -> (&'static str, String) {
    match card.is_joker() {
        true => (JOKER, JOKER.to_owned()),
        false => (card.rank().symbol(), card.suit().symbol().to_string()),
    }
}

fn ink(card: Card, deck: bettler_render::Style) -> Style {
    palette::STRONG.fg(palette::ink(card.suit(), deck.four_colour && !card.is_joker()))
}

/// Cards of one rank in one row, with the rank only once: `9♣♥♠`.
pub(super) fn set(cards: &[Card], look: Look, deck: bettler_render::Style) -> Line<'static> {
    let (mut line, mut before) = (Line::default(), None);
    for &card in cards {
        let is_alike = before.replace(card.rank()) == Some(card.rank());
        let words = if is_alike { rank_and_pip(card).1 } else { card.label() };
        line.push_span(Span::styled(words, ink(card, deck).bg(look.paper())));
    }
    line
}

/// A card in one row, at least three columns wide. `None` lies face down.
pub(super) fn chip(
    card: Option<Card>,
    look: Look,
    width: u16,
    deck: bettler_render::Style,
) -> Span<'static> {
    let width = usize::from(width);
    let Some(card) = card else {
        return Span::styled("░".repeat(width), palette::back(deck.back));
    };
    let style = ink(card, deck).bg(look.paper());
    let style = if look == Look::Plain { style } else { style.underlined() };
    let name = format!("{:>3}", name(card));
    Span::styled(format!("{name:^width$}"), style)
}

impl Canvas<'_> {
    pub(super) fn card(&mut self, area: Rect, card: Option<Card>, look: Look) {
        if area.height < 3 {
            return self.put(area, &chip(card, look, area.width, self.deck).into());
        }
        let inside = area.inner(Margin::new(1, 1));
        let Some(card) = card else {
            self.fill(area, palette::back(self.deck.back));
            Block::bordered().border_type(BorderType::Rounded).render(area, self.buffer);
            let pattern = Line::from("░".repeat(inside.width.into()));
            return inside.rows().for_each(|row| self.put(row, &pattern));
        };
        self.fill(area, Style::new().fg(palette::CARD_EDGE).bg(look.paper()));
        Block::bordered().border_type(look.edge()).render(area, self.buffer);
        let (name, (rank, pip), width) =
            (name(card), rank_and_pip(card), usize::from(inside.width));
        let rows = match inside.height {
            _ if area.width <= NARROW => vec![rank.to_owned(), pip],
            1 => vec![format!("{name:^width$}")],
            2 => vec![name, format!("{pip:>width$}")],
            _ if card.is_joker() && width >= card.label().len() => {
                vec![name.clone(), card.label(), format!("{name:>width$}")]
            }
            _ => vec![name.clone(), format!("{pip:^width$}"), format!("{name:>width$}")],
        };
        // The suit of a card that is both narrow and low lies on its lower edge.
        for (row, words) in (Rect { height: inside.height + 1, ..inside }).rows().zip(rows) {
            self.put(row, &Line::styled(words, ink(card, self.deck)));
        }
    }

    /// Overlapping cards in the middle of `area`, as chips if faces of its height do not fit.
    pub(super) fn pile(&mut self, area: Rect, cards: &[Option<Card>], look: Look) {
        let count = cards.len() as u16;
        let height = if pile_width(count, area.height) <= area.width { area.height } else { 1 };
        let pile = centred(area, pile_width(count, height), height);
        for (index, &card) in (0..).zip(cards) {
            let x = pile.x + index * LEAST_STEP;
            self.card(Rect { x, width: width_of(height), ..pile }, card, look);
        }
    }
}

pub(super) fn pile_width(count: u16, height: u16) -> u16 {
    count.saturating_sub(1) * LEAST_STEP + width_of(height)
}
