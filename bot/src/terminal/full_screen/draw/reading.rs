//! Screens that are read and may scroll: pages, the lobby and verdicts.

use bettler_engine::{Card, Rank, Suit};
use bettler_host::{Label, Text};
use bettler_render::Verdict;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::super::messages::{Entry, Messages};
use super::super::state::Page;
use super::canvas::{Canvas, centred, take_top};
use super::cards::{self, Look};
use super::{lines, palette, verdict};

const MARGIN: Margin = Margin::new(3, 1);
const ACES: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts];

/// Each of these returns `scroll`, brought within the text.
pub(super) fn draw_page(
    canvas: &mut Canvas,
    area: Rect,
    page: &Page,
    messages: &Messages,
    scroll: usize,
) -> usize {
    let mut frame = Block::bordered().border_type(BorderType::Rounded).border_style(palette::QUIET);
    let inside = area.inner(Margin::new(2, 1));
    let text = match page {
        Page::Answer(content) => canvas.wrapped(&content.text(), inside.width),
        Page::Log => {
            frame = frame.title(format!(" {} ", canvas.label(Label::Log)));
            messages.log.iter().flat_map(|entry| logged(canvas, entry, inside.width)).collect()
        }
    };
    frame.render(area, canvas.buffer);
    let first = mark_scrolling(canvas, area, text.len(), scroll);
    inside.rows().zip(&text[first..]).for_each(|(row, line)| canvas.put(row, line));
    first
}

fn logged(canvas: &mut Canvas, entry: &Entry, room: u16) -> Vec<Line<'static>> {
    match entry {
        Entry::Move(text) => canvas.wrapped(text, room),
        Entry::Verdict(verdict) => {
            let lines = verdict::plain(verdict, room).into_iter().map(Line::from);
            [Line::default()].into_iter().chain(lines).chain([Line::default()]).collect()
        }
    }
}

/// `more` goes below the verdict.
pub(super) fn draw_verdict(
    canvas: &mut Canvas,
    area: Rect,
    verdict: &Verdict,
    more: &Text,
    scroll: usize,
) -> usize {
    let room = area.inner(MARGIN).width;
    let mut text = verdict::lines_of(verdict, room, canvas.deck);
    text.extend((!more.is_empty()).then(Line::default));
    text.extend(canvas.wrapped(more, room));
    on_felt(canvas, area, &text, false, scroll)
}

pub(super) fn draw_lobby(canvas: &mut Canvas, area: Rect, text: &Text, scroll: usize) -> usize {
    let text = canvas.wrapped(text, area.inner(MARGIN).width);
    on_felt(canvas, area, &text, true, scroll)
}

/// Centred lines, below four aces if those are wanted and fit.
fn on_felt(canvas: &mut Canvas, area: Rect, text: &[Line], aces: bool, scroll: usize) -> usize {
    canvas.felt(area);
    let (inside, height) = (area.inner(MARGIN), text.len() as u16);
    let card_height = [5, 4, 3].into_iter().find(|it| aces && height + it + 2 <= inside.height);
    let banner = card_height.map_or(0, |height| height + 2);
    let mut block = centred(inside, inside.width, banner + height);
    let banner = take_top(&mut block, banner);
    if let Some(height) = card_height {
        let width = cards::width_of(height);
        let left = centred(banner, 4 * width + 3, 1).x;
        for (index, suit) in (0..).zip(ACES) {
            let y = banner.y + u16::from(index % 3 == 0);
            let place = Rect::new(left + index * (width + 1), y, width, height);
            canvas.card(place, Some(Card::new(Rank::Ace, suit)), Look::Plain);
        }
    }
    let first = mark_scrolling(canvas, area, text.len(), scroll);
    for (row, line) in block.rows().zip(&text[first..]) {
        canvas.centre(row, &palette::on_felt(lines::fit(line, row.width)));
    }
    first
}

/// Says on the frame whether lines are hidden above and below, and returns the first in view.
fn mark_scrolling(canvas: &mut Canvas, frame: Rect, lines: usize, scroll: usize) -> usize {
    let last = lines.saturating_sub(frame.height.saturating_sub(2).into());
    let first = scroll.min(last);
    for (is_more, arrow, y) in [(first > 0, '↑', frame.y), (first < last, '↓', frame.bottom() - 1)]
    {
        let mark = format!(" {arrow} {} ", canvas.label(Label::More));
        let mark = Line::styled(mark, palette::LIT.not_dim());
        let width = lines::width(&mark) * u16::from(is_more);
        canvas.put(Rect::new(frame.right() - 3 - width, y, width, 1), &mark);
    }
    first
}
