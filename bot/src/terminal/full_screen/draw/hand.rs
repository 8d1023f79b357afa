//! A player's own cards, and the row that goes with them.

use bettler_engine::{Card, CardSet};
use bettler_host::Label;
use bettler_render::{Hand, HandCard, TrickCard, Tricks};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::super::choices::Hit;
use super::canvas::{Canvas, centred};
use super::cards::{self, JOKER, LEAST_STEP, Look, NARROW};
use super::{lines, palette};

const TRUMP: &str = "★";
const RECEIVED: &str = "+";
const HINTED: &str = "▼";
const CHOSEN: &str = "✓";

/// The top row of `area` is for the cards that are raised.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, hand: &Hand) {
    let choices = canvas.choices;
    let selected = choices.selected().map_or(CardSet::EMPTY, |choice| choice.cards);
    for (held, column) in hand.cards.iter().zip(columns(area, hand.cards.len())) {
        let look = match held {
            _ if selected.contains(held.card) => Look::Selected,
            HandCard { chosen: true, .. } => Look::Offered,
            HandCard { hinted: true, .. } => Look::Hinted,
            HandCard { playable: Some(false), .. } => Look::Unplayable,
            _ => Look::Plain,
        };
        let raised = held.chosen || look == Look::Selected;
        let place = Rect { y: column.y + u16::from(!raised), height: column.height - 1, ..column };
        canvas.card(place, Some(held.card), look);

        let top = [(held.chosen, CHOSEN), (held.hinted, HINTED), (held.marked, RECEIVED)];
        for (y, marks) in [(place.y, &top[..]), (place.bottom() - 1, &[(held.trump, TRUMP)])] {
            let marks: String = marks.iter().filter(|(has, _)| *has).map(|(_, it)| *it).collect();
            let marks = Line::styled(marks, palette::STRONG.fg(palette::MARK));
            canvas.centre(Rect { y, ..place }, &marks);
        }
        let own = choices.first(|it| it.cards == held.card.into()).filter(|_| choices.are_cards());
        canvas.targets.push((column, own.map_or(Hit::Card(*held), Hit::Choice)));
    }
}

pub(super) fn draw_face_down(canvas: &mut Canvas, area: Rect, count: usize) {
    for column in columns(area, count) {
        canvas.card(
            Rect { y: column.y + 1, height: column.height - 1, ..column },
            None,
            Look::Plain,
        );
    }
}

/// Where `count` cards go: apart if there is room, else overlapping, and else narrower.
fn columns(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let (count, width) = (count as u16, cards::width_of(area.height.saturating_sub(1)));
    let gaps = count.saturating_sub(1);
    let fits = |&(width, step): &(u16, u16)| gaps * step + width <= area.width;
    // The widest face has a second index, which the next card must not cut through.
    let sizes = [(width, LEAST_STEP + 1), (width.min(cards::width_of(3)), LEAST_STEP)];
    let (width, least) = sizes.into_iter().find(fits).unwrap_or((NARROW, NARROW - 1));
    let step = (area.width.saturating_sub(width) / gaps.max(1)).clamp(least, width + 1);
    let left = centred(area, gaps * step + width, 1).x;
    (0..count)
        .map(move |index| Rect { x: left + index * step, width, ..area })
        .filter(|it| it.height > 1)
}

/// The last trick, and at the right what the marks in the hand mean.
pub(super) fn draw_strip(
    canvas: &mut Canvas,
    row: Rect,
    tricks: Option<&Tricks>,
    hand: Option<&Hand>,
) {
    let mut left = Line::default();
    if let Some(last) = tricks.and_then(|tricks| tricks.last_trick.as_ref()) {
        let card = |played: &TrickCard| {
            let style = if played.best { palette::STRONG.underlined() } else { Style::new() };
            canvas.with_pips(&played.card.map_or("░░".to_owned(), cards::name), style)
        };
        let label = lines::fit(&Line::styled(last.label.clone(), palette::QUIET), 18);
        left = lines::join([label].into_iter().chain(last.cards.iter().map(card)), " ");
    }
    let any = |has: fn(&HandCard) -> bool| hand.is_some_and(|hand| hand.cards.iter().any(has));
    let marks = [
        (any(|it| it.hinted), HINTED, Label::Hint),
        (any(|it| it.marked), RECEIVED, Label::Received),
        (any(|it| it.trump), TRUMP, Label::Trump),
    ];
    let legend = marks.into_iter().filter(|(has, ..)| *has).map(|(_, mark, label)| {
        Line::from(Span::styled(format!("{mark} {}", canvas.label(label)), palette::QUIET))
    });
    let caption = tricks.filter(|_| hand.is_some()).map(|it| Line::from(it.hand_caption.clone()));
    let joker = any(|it| it.card.is_joker()).then(|| {
        Line::styled(format!("{JOKER}{JOKER} {}", Card::BLACK_JOKER.label()), palette::QUIET)
    });
    let mut right: Vec<_> = legend.chain(joker).chain(caption).collect();
    let room = row.width.saturating_sub(lines::width(&left) + 2);
    while lines::width(&lines::join(right.clone(), "   ")) > room {
        right.remove(0);
    }
    canvas.put(row, &lines::spread(&left, &lines::join(right, "   "), row.width));
}
