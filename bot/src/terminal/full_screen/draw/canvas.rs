//! What a frame is drawn on, and with.

use bettler_engine::Suit;
use bettler_host::{Label, Span as Words, Text, Time};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Widget};

use super::super::choices::{Choices, Hit};
use super::super::state::Say;
use super::{lines, palette};

/// A moment that is further off is not counted down.
const MAX_COUNTDOWN_SECONDS: u64 = 99;

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) choices: &'a Choices,
    pub(super) targets: Vec<(Rect, Hit)>,
    pub(super) say: Say<'a>,
    pub(super) deck: bettler_render::Style,
    pub(super) has_colour: bool,
    pub(super) now: Time,
    /// The milliseconds until a countdown that was drawn changes.
    pub(super) ticks_in: Option<u64>,
}

impl Canvas<'_> {
    /// In the first row of `area`, and cut to its width.
    pub(super) fn put(&mut self, area: Rect, line: &Line) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            self.buffer.set_line(area.x, area.y, &lines::fit(line, area.width), area.width);
        }
    }

    pub(super) fn centre(&mut self, area: Rect, line: &Line) {
        self.put(Rect { y: area.y, ..centred(area, lines::width(line), 1) }, line);
    }

    pub(super) fn fill(&mut self, area: Rect, style: Style) {
        for position in area.intersection(self.buffer.area).positions() {
            self.buffer[position].reset();
            self.buffer[position].set_style(style);
        }
    }

    /// A table top with its rail.
    pub(super) fn felt(&mut self, area: Rect) {
        self.fill(area, palette::FELT);
        let rail = Block::bordered().border_type(BorderType::Rounded).border_style(palette::RAIL);
        rail.render(area, self.buffer);
    }

    /// A name plate, with a column to spare at each end.
    pub(super) fn plate(&mut self, area: Rect, lit: bool) {
        self.fill(area, if lit { palette::LIT } else { palette::PLATE });
        if !self.has_colour && !lit {
            Block::new().borders(Borders::LEFT | Borders::RIGHT).render(area, self.buffer);
        }
    }

    pub(super) fn label(&self, label: Label) -> String {
        (self.say)(label).to_string()
    }

    /// A line for each of the text's.
    pub(super) fn styled(&mut self, text: &Text) -> Vec<Line<'static>> {
        let mut lines = Vec::from_iter((!text.is_empty()).then(Line::default));
        for span in &text.0 {
            let words = match span {
                Words::Countdown { until, .. } => self.countdown(*until),
                _ => None,
            };
            let words = words.unwrap_or_else(|| Text::from(span.clone()).to_string());
            let style = match span {
                Words::Strong(_) => palette::STRONG,
                Words::Code(_) => palette::CODE,
                Words::Small(_) => palette::QUIET,
                _ => Style::new(),
            };
            for (index, run) in words.split('\n').enumerate() {
                if index > 0 {
                    lines.push(Line::default());
                }
                if let Some(line) = lines.last_mut() {
                    line.extend(self.with_pips(run, style));
                }
            }
        }
        lines
    }

    pub(super) fn wrapped(&mut self, text: &Text, width: u16) -> Vec<Line<'static>> {
        self.styled(text).iter().flat_map(|line| lines::wrap(line, width)).collect()
    }

    /// Colours the suits in `words`.
    pub(super) fn with_pips(&self, words: &str, style: Style) -> Line<'static> {
        let suit = |letter| Suit::ALL.into_iter().find(|suit| suit.symbol() == letter);
        let mut line = Line::default();
        for run in words.split_inclusive(|letter| suit(letter).is_some()) {
            let mut before = run.chars();
            let pip = before.next_back().and_then(suit);
            match pip.zip(pip.and_then(|suit| palette::pip(suit, self.deck.four_colour))) {
                Some((suit, colour)) => line.extend([
                    Span::styled(before.as_str().to_owned(), style),
                    Span::styled(suit.symbol().to_string(), style.fg(colour)),
                ]),
                None => line.push_span(Span::styled(run.to_owned(), style)),
            }
        }
        line
    }

    fn countdown(&mut self, until: Time) -> Option<String> {
        let left = until.since(self.now).as_millis() as u64;
        let seconds = Some(left.div_ceil(1000)).filter(|it| *it <= MAX_COUNTDOWN_SECONDS)?;
        self.ticks_in = left.checked_sub(1).map(|left| left % 1000 + 1).or(self.ticks_in);
        Some(self.label(Label::InSeconds(seconds)))
    }
}

/// At most as large as `area`.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Cuts `height` rows off the top of `area`.
pub(super) fn take_top(area: &mut Rect, height: u16) -> Rect {
    let top = Rect { height: height.min(area.height), ..*area };
    (area.y, area.height) = (top.bottom(), area.height - top.height);
    top
}

pub(super) fn take_bottom(area: &mut Rect, height: u16) -> Rect {
    let height = height.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}
