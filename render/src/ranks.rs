//! The picture of [`Ranks`].

use crate::art::{Cloth, Icon, Panel};
use crate::easel::Easel;
use crate::error::{PaintError, at_most, one_to};
use crate::layout::{HEIGHT, Rect, WIDTH, shared};
use crate::palette::{GOLD, INK, MIST, PAPER, TAN};
use crate::pieces::Piece;
use crate::plate;
use crate::scene::{RankRow, Ranks};
use crate::text::{Line, SMALLEST};

const TABLE: Rect = Rect::new(6, 104, WIDTH - 12, HEIGHT - 108);
const LIST: Rect = TABLE.grown(-14);
const TITLES: Rect = Rect::new(LIST.x, TABLE.y - 44, LIST.width - PADDING, 44);
const TALLEST_ROW: i32 = 92;
const PADDING: i32 = 18;
const MEDAL: i32 = 44;
/// Between two columns.
const GAP: i32 = 16;
/// The columns leave at least this much for ranks and names.
const NAMES: i32 = 300;
const CELL_SIZE: i32 = 33;

pub(crate) fn draw(easel: &mut Easel, scene: &Ranks) -> Result<(), PaintError> {
    at_most(4, "columns", scene.columns.len())?;
    one_to(10, "rows", scene.rows.len())?;
    for row in &scene.rows {
        at_most(scene.columns.len(), "cells in a row", row.cells.len())?;
    }
    easel.backdrop(Cloth::None);
    easel.panel(Panel::Felt, TABLE);
    easel.header(&scene.heading, &scene.caption);
    let widths = column_widths(easel, scene);
    columns(easel, TITLES, &scene.columns, &widths, title);
    let ranks = scene.rows.iter().map(|row| easel.width_of(number(row)));
    let rank_width = ranks.fold(MEDAL, i32::max);
    let step = (LIST.height / scene.rows.len() as i32).min(TALLEST_ROW);
    for (n, row) in (0..).zip(&scene.rows) {
        let at = Rect { y: LIST.y + 4 + n * step, height: step - step / 12, ..LIST };
        let inks = plate::blank(easel, at, false);
        rank(easel, row, (at.x + 12 + rank_width / 2, at.centre().1));
        let left = 12 + rank_width + GAP;
        let rest = Rect { x: at.x + left, width: at.width - left - PADDING, ..at };
        let rest = columns(easel, rest, &row.cells, &widths, cell);
        plate::player(easel, rest, &row.player, inks);
    }
    Ok(())
}

fn title(text: &str, room: i32) -> Line {
    Line::new(text, SMALLEST, room, MIST)
}

fn cell(text: &str, room: i32) -> Line {
    Line::new(text, CELL_SIZE, room, GOLD)
}

fn number(row: &RankRow) -> Line {
    let colour = if (1..=3).contains(&row.rank) { INK } else { PAPER };
    Line::new(&row.rank.to_string(), 31, 124, colour)
}

fn rank(easel: &mut Easel, row: &RankRow, centre: (i32, i32)) {
    if let Some(&metal) = [GOLD, MIST, TAN].get(row.rank.wrapping_sub(1)) {
        easel.icon(Icon::Disc, MEDAL, metal, centre);
    }
    easel.text_centred(number(row), centre);
}

/// Each is as wide as its widest text. Where they are too wide together, the widest give way.
fn column_widths(easel: &Easel, scene: &Ranks) -> Vec<i32> {
    let widest = |(n, text): (usize, &String)| {
        let cells = scene.rows.iter().filter_map(|row| row.cells.get(n));
        let cells = cells.map(|text| easel.width_of(cell(text, WIDTH)));
        cells.fold(easel.width_of(title(text, WIDTH)), i32::max)
    };
    let widths: Vec<i32> = scene.columns.iter().enumerate().map(widest).collect();
    shared(&widths, TITLES.width - NAMES - GAP * widths.len() as i32)
}

/// Sets texts flush right in the columns at the end of `row`, and returns what is left of it.
fn columns(
    easel: &mut Easel,
    mut row: Rect,
    texts: &[String],
    widths: &[i32],
    line: fn(&str, i32) -> Line,
) -> Rect {
    for (n, &width) in widths.iter().enumerate().rev() {
        if let Some(text) = texts.get(n) {
            let mut column = row;
            easel.put_right(&mut column, Piece::Text(line(text, width)), 0);
        }
        row.width -= width + GAP;
    }
    row
}
