//! The picture of a [`Field`].

use crate::art::{Backdrop, Panel};
use crate::avatar::AvatarSize;
use crate::context::DrawContext;
use crate::error::{PaintError, at_most};
use crate::layout::{HEIGHT, Rect, WIDTH, card_height};
use crate::palette::{GOLD, PAPER};
use crate::plate;
use crate::scene::{Field, FieldSide, Narrator};
use crate::text::{Line, MIN_FONT_SIZE};

const PER_ROW: i32 = FieldSide::PER_ROW as i32;
const MAX_SLOTS: usize = 50;
const PLATES: [Rect; 2] = [Rect::new(6, 62, 468, 120), Rect::new(WIDTH - 474, 62, 468, 120)];
const NARRATOR: Rect = Rect::new(WIDTH / 2 - 58, 300, 116, card_height(116));
const NOTE_WIDTH: i32 = 146;
/// The top and bottom of the cards' area, below the column letters.
const ROWS: (i32, i32) = (228, HEIGHT - 6);
const LEFTS: [i32; 2] = [42, WIDTH - 42 - PER_ROW * COLUMN];
const COLUMN: i32 = 73;
/// With up to this many rows, cards have their full size and a position name below them.
const ROOMY: i32 = 3;
/// The height of the name under a card.
const TAB: i32 = 42;

/// The slots of one side.
#[derive(Clone, Copy)]
struct Grid {
    left: i32,
    row_height: i32,
}

impl Grid {
    fn new(side: usize, rows: i32) -> Grid {
        Grid { left: LEFTS[side], row_height: (ROWS.1 - ROWS.0) / rows.max(ROOMY) }
    }

    /// Whether each card has room for its own name under it.
    fn is_roomy(self) -> bool {
        self.row_height == (ROWS.1 - ROWS.0) / ROOMY
    }

    fn slot(self, index: i32) -> Rect {
        let (x, y) = (index % PER_ROW * COLUMN, index / PER_ROW * self.row_height);
        let gap = if self.is_roomy() { 12 } else { 6 };
        Rect::new(self.left + x + 3, ROWS.0 + y + 3, COLUMN - 6, self.row_height - gap)
    }
}

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Field) -> Result<(), PaintError> {
    for side in &scene.sides {
        at_most(MAX_SLOTS, "slots on a side", side.slots.len())?;
        at_most(3, "counts for a side", side.counts.len())?;
        if let Some(slot) = side.highlight.filter(|&slot| slot >= side.slots.len()) {
            return Err(PaintError::NoSuchSlot(slot));
        }
    }
    ctx.backdrop(Backdrop::CloseUp, HEIGHT);
    ctx.header(&scene.heading, &scene.caption);
    let rows =
        scene.sides.each_ref().map(|side| side.slots.len().div_ceil(FieldSide::PER_ROW) as i32);
    for (index, side) in scene.sides.iter().enumerate() {
        // Both sides get the same card size, so that neither is easier to search.
        let grid = Grid::new(index, rows[0].max(rows[1]));
        name_plate(ctx, side, PLATES[index]);
        for (column, letter) in (0..).zip(side.columns) {
            let line = Line::new(&letter.to_string(), 42, COLUMN, GOLD);
            ctx.text_centred(line, (grid.slot(column).centre().0, ROWS.0 - 27));
        }
        for row in 0..rows[index] {
            let line = Line::new(&(row + 1).to_string(), 40, 42, GOLD);
            ctx.text_centred(line, ([22, WIDTH - 22][index], grid.slot(row * PER_ROW).centre().1));
        }
        slots(ctx, side, grid);
    }
    narrator(ctx, scene);
    Ok(())
}

fn name_plate(ctx: &mut DrawContext, side: &FieldSide, at: Rect) {
    let colours = plate::blank(ctx, at, false);
    let words = plate::portrait(ctx, at, &side.player, AvatarSize::Medium, colours);
    let rows = [0, 1, 2].map(|n| Rect { y: at.y + 5 + n * 37, height: 37, ..words });
    plate::name(ctx, rows[0].grown(-8), &side.player, colours);
    let width = rows[1].width / side.counts.len().max(1) as i32;
    for (n, count) in (0..).zip(&side.counts) {
        let x = rows[1].x + n * width + width / 2;
        let value = Line::new(&count.value.to_string(), 36, width, colours.accent);
        ctx.text_centred(value, (x, rows[1].centre().1 + 2));
        let label = Line::new(&count.label, MIN_FONT_SIZE, width + 8, colours.quiet);
        ctx.text_centred(label, (x, rows[2].centre().1 - 2));
    }
}

fn slots(ctx: &mut DrawContext, side: &FieldSide, grid: Grid) {
    let mut order: Vec<usize> = (0..side.slots.len()).collect();
    // The highlighted slot is drawn last, so that its frame covers its neighbours.
    order.sort_by_key(|&index| Some(index) == side.highlight);
    for index in order {
        let at = grid.slot(index as i32);
        if Some(index) == side.highlight {
            ctx.panel(Panel::Highlight, at.grown(7));
        }
        match side.slots[index] {
            Some(card) if grid.is_roomy() => {
                let (column, row) = (index % FieldSide::PER_ROW, index / FieldSide::PER_ROW);
                let name = format!("{}{}", side.columns[column], row + 1);
                ctx.panel(Panel::Tab, at);
                ctx.card(Some(card), Rect { height: at.height - TAB, ..at });
                let centre = (at.centre().0, at.bottom() - TAB / 2 - 2);
                ctx.text_centred(Line::new(&name, 32, at.width, GOLD), centre);
            }
            Some(card) => ctx.card(Some(card), at),
            None => ctx.panel(Panel::Gap, at),
        }
    }
}

fn narrator(ctx: &mut DrawContext, scene: &Field) {
    match &scene.narrator {
        Narrator::FaceDown => ctx.card(None, NARRATOR),
        Narrator::Card(card) => {
            ctx.panel(Panel::Highlight, NARRATOR.grown(6));
            ctx.card(Some(*card), NARRATOR);
        }
        Narrator::Text(text) => {
            ctx.panel(Panel::Plate, NARRATOR.grown(6));
            ctx.text_centred(Line::new(text, 64, NARRATOR.width + 4, GOLD), NARRATOR.centre());
        }
    }
    for (n, text) in (0..).zip(wrapped(ctx, &scene.narrator_note)) {
        let line = Line::new(&text, MIN_FONT_SIZE + 2, NOTE_WIDTH, PAPER);
        ctx.text_centred(line, (WIDTH / 2, NARRATOR.bottom() + 38 + n * 36));
    }
}

/// Wraps `text` into at most three lines. The last takes all remaining words.
fn wrapped(ctx: &DrawContext, text: &str) -> Vec<String> {
    let fits =
        |text: &str| ctx.width_of(Line::new(text, MIN_FONT_SIZE + 2, WIDTH, PAPER)) <= NOTE_WIDTH;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let full = lines.len() == 3;
        match lines.last_mut() {
            Some(line) if full || fits(&format!("{line} {word}")) => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::checks::assert_apart;

    #[test]
    fn nothing_overlaps_or_leaves_the_picture_at_any_number_of_rows() {
        for rows in 1..=10 {
            let middle = Rect::new((WIDTH - NOTE_WIDTH) / 2, NARRATOR.y, NOTE_WIDTH, 320);
            let mut rects = vec![PLATES[0], PLATES[1], middle];
            for grid in [0, 1].map(|side| Grid::new(side, rows)) {
                rects.extend((0..rows * PER_ROW).map(|index| grid.slot(index)));
            }
            assert_apart(&rects);
        }
    }
}
