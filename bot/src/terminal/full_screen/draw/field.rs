//! Two sides of cards to race for, with the narrator between them.

use bettler_engine::Card;
use bettler_host::Emphasis;
use bettler_render::{Field, FieldSide, Narrator};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::super::choices::Hit;
use super::canvas::{Canvas, centred, take_top};
use super::cards::{self, Look};
use super::{lines, palette, seats};

const PER_ROW: u16 = FieldSide::PER_ROW as u16;
const NARRATOR_WIDTH: u16 = 9;
/// For a row's number, inside the rail.
const MARGIN: u16 = 4;

/// The distance from one slot to the next.
#[derive(Clone, Copy)]
struct Pitch {
    across: u16,
    down: u16,
}

pub(super) fn draw(canvas: &mut Canvas, area: Rect, field: &Field) {
    canvas.felt(area);
    let mut below = Rect { height: area.height.saturating_sub(1), ..area };
    let plates = take_top(&mut below, 2);
    let slots = field.sides.iter().map(|side| side.slots.len()).max().unwrap_or_default();
    let rows = (slots as u16).div_ceil(PER_ROW).max(1);
    let across =
        (area.width.saturating_sub(NARRATOR_WIDTH + 2 * MARGIN) / (2 * PER_ROW)).clamp(4, 8);
    let tallest = match across {
        4 => 2,
        8 => 6,
        _ => 5,
    };
    let pitch = Pitch { across, down: (below.height.saturating_sub(1) / rows).clamp(1, tallest) };
    let grid = centred(below, below.width, rows * pitch.down + u16::from(pitch.down <= 3));
    let width = PER_ROW * across;
    let lefts = [area.x + MARGIN, area.right() - MARGIN - width + 1];
    let numbers = [area.x + 1, area.right() - MARGIN + 1];
    for (index, side) in field.sides.iter().enumerate() {
        let plate_width = (area.width / 2 - 3).min(42);
        let x = [area.x + 2, area.right() - 2 - plate_width][index];
        plate(canvas, Rect { x, width: plate_width, ..plates }, side);
        slots_of(canvas, Rect { x: lefts[index], width, ..grid }, side, pitch);
        for row in 0..(side.slots.len() as u16).div_ceil(PER_ROW) {
            let y = grid.y + 1 + row * pitch.down + u16::from(pitch.down > 2);
            let number = Line::styled(format!("{:>2}", row + 1), palette::FELT_QUIET);
            canvas.put(Rect::new(numbers[index], y, 2, 1).intersection(grid), &number);
        }
    }
    narrator(canvas, centred(below, NARRATOR_WIDTH, 8), field);
}

fn plate(canvas: &mut Canvas, area: Rect, side: &FieldSide) {
    canvas.plate(area, false);
    let counts =
        side.counts.iter().map(|count| Line::from(format!("{} {}", count.value, count.label)));
    let rows =
        [seats::name(&side.player.name, side.player.computer, false), lines::join(counts, " · ")];
    area.inner(Margin::new(1, 0))
        .rows()
        .zip(&rows)
        .for_each(|(row, line)| canvas.centre(row, line));
}

fn slots_of(canvas: &mut Canvas, mut area: Rect, side: &FieldSide, pitch: Pitch) {
    let letters = take_top(&mut area, 1);
    // Rows are set apart if there is room.
    let height = pitch.down - u16::from(pitch.down > 3);
    let width = if height > 2 { cards::width_of(height) } else { pitch.across - 1 };
    for (column, letter) in (0..).zip(side.columns) {
        let place = Rect { x: area.x + column * pitch.across, width, ..letters };
        canvas.centre(place, &Line::styled(letter.to_string(), palette::FELT_QUIET));
    }
    for (index, &card) in (0..).zip(&side.slots) {
        let (x, y) =
            (area.x + index % PER_ROW * pitch.across, area.y + index / PER_ROW * pitch.down);
        let place = Rect::new(x, y, width, height).intersection(area);
        match card {
            Some(card) => slot(canvas, place, card),
            None => {
                let taken = side.highlight == Some(index.into());
                let (mark, style) =
                    if taken { ("✓", palette::FELT_LOUD) } else { ("·", palette::FELT_QUIET) };
                canvas.centre(centred(place, width, 1), &Line::styled(mark, style));
            }
        }
    }
}

fn slot(canvas: &mut Canvas, place: Rect, card: Card) {
    let choices = canvas.choices;
    let choice = choices.first(|choice| choice.cards.contains(card));
    let look = match choice {
        Some(_) if choice == choices.cursor => Look::Selected,
        Some(index) if choices.list[index].emphasis == Emphasis::Go => Look::Offered,
        _ => Look::Plain,
    };
    canvas.card(place, Some(card), look);
    if look == Look::Selected && place.height < 3 {
        let pointer = Rect::new(place.x - 1, place.y, 1, place.height);
        canvas.put(pointer, &Line::styled("►", palette::FELT_LOUD));
    }
    // Half a row more makes a chip look like a card, and leaves a gap.
    if place.height == 2 && canvas.has_colour {
        let edge = Line::styled("▀".repeat(place.width.into()), Style::new().fg(look.paper()));
        canvas.put(Rect { y: place.y + 1, ..place }, &edge);
    }
    canvas.targets.extend(choice.map(|index| (place, Hit::Choice(index))));
}

fn narrator(canvas: &mut Canvas, mut area: Rect, field: &Field) {
    let place = centred(take_top(&mut area, 5), cards::width_of(5), 5);
    match &field.narrator {
        Narrator::FaceDown => canvas.card(place, None, Look::Plain),
        Narrator::Card(card) => canvas.card(place, Some(*card), Look::Best),
        Narrator::Text(words) => {
            canvas.centre(
                centred(place, place.width, 1),
                &Line::styled(words.clone(), palette::FELT_LOUD),
            );
        }
    }
    let note = lines::wrap(
        &Line::styled(field.narrator_note.clone(), palette::FELT_QUIET),
        area.width - 2,
    );
    area.rows().zip(&note).for_each(|(row, line)| canvas.centre(row, line));
}
