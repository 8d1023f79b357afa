//! The picture of [`Ranks`].

use crate::art::{Backdrop, Icon, Panel};
use crate::context::DrawContext;
use crate::error::{PaintError, at_most, one_to};
use crate::layout::{HEIGHT, Rect, WIDTH, fit_widths};
use crate::palette::{GOLD, INK, MIST, PAPER, TAN};
use crate::plate;
use crate::scene::{RankRow, Ranks};
use crate::sprite_cache::SpriteKey;
use crate::text::{Line, MIN_FONT_SIZE};

const TABLE: Rect = Rect::new(6, 104, WIDTH - 12, HEIGHT - 108);
const LIST: Rect = TABLE.grown(-14);
const TITLES: Rect = Rect::new(LIST.x, TABLE.y - 44, LIST.width - PADDING, 44);
const MOST_ROWS: usize = 30;
/// Rows that would be lower make the picture higher instead.
const MIN_ROW_HEIGHT: i32 = 53;
const MAX_ROW_HEIGHT: i32 = 92;
const PADDING: i32 = 18;
const MEDAL: i32 = 44;
/// Between two columns.
const GAP: i32 = 16;
/// The columns leave at least this much for ranks and names.
const NAMES: i32 = 300;
const CELL_SIZE: i32 = 33;

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Ranks) -> Result<(), PaintError> {
    at_most(4, "columns", scene.columns.len())?;
    one_to(MOST_ROWS, "rows", scene.rows.len())?;
    for row in &scene.rows {
        at_most(scene.columns.len(), "cells in a row", row.cells.len())?;
    }
    let count = scene.rows.len() as i32;
    let added = (count * MIN_ROW_HEIGHT - LIST.height).max(0);
    ctx.backdrop(Backdrop::None, HEIGHT + added);
    ctx.panel(Panel::Felt, Rect { height: TABLE.height + added, ..TABLE });
    ctx.header(&scene.heading, &scene.caption);
    let widths = column_widths(ctx, scene);
    columns(ctx, TITLES, &scene.columns, &widths, title);
    let ranks = scene.rows.iter().map(|row| ctx.width_of(number(row)));
    let rank_width = ranks.fold(MEDAL, i32::max);
    let step = ((LIST.height + added) / count).min(MAX_ROW_HEIGHT);
    for (n, row) in (0..).zip(&scene.rows) {
        let at = Rect { y: LIST.y + 4 + n * step, height: step - step / 12, ..LIST };
        if row.own {
            plate::mark_own(ctx, at);
        }
        let colours = plate::blank(ctx, at, false);
        rank(ctx, row, (at.x + 12 + rank_width / 2, at.centre().1));
        let left = 12 + rank_width + GAP;
        let rest = Rect { x: at.x + left, width: at.width - left - PADDING, ..at };
        let rest = columns(ctx, rest, &row.cells, &widths, cell);
        plate::player(ctx, rest, &row.player, colours);
    }
    Ok(())
}

fn title(text: &str, room: i32) -> Line {
    Line::new(text, MIN_FONT_SIZE, room, MIST)
}

fn cell(text: &str, room: i32) -> Line {
    Line::new(text, CELL_SIZE, room, GOLD)
}

fn number(row: &RankRow) -> Line {
    let colour = if (1..=3).contains(&row.rank) { INK } else { PAPER };
    Line::new(&row.rank.to_string(), 31, 124, colour)
}

fn rank(ctx: &mut DrawContext, row: &RankRow, centre: (i32, i32)) {
    if let Some(&metal) = [GOLD, MIST, TAN].get(row.rank.wrapping_sub(1)) {
        ctx.icon(Icon::Disc, MEDAL, metal, centre);
    }
    ctx.text_centred(number(row), centre);
}

/// Each column is as wide as its widest text. If they do not fit, the widest are narrowed.
fn column_widths(ctx: &DrawContext, scene: &Ranks) -> Vec<i32> {
    let widest = |(n, text): (usize, &String)| {
        let cells = scene.rows.iter().filter_map(|row| row.cells.get(n));
        let cells = cells.map(|text| ctx.width_of(cell(text, WIDTH)));
        cells.fold(ctx.width_of(title(text, WIDTH)), i32::max)
    };
    let widths: Vec<i32> = scene.columns.iter().enumerate().map(widest).collect();
    fit_widths(&widths, TITLES.width - NAMES - GAP * widths.len() as i32)
}

/// Draws `texts` right-aligned in columns at the end of `row`, and returns the rest of the row.
fn columns(
    ctx: &mut DrawContext,
    mut row: Rect,
    texts: &[String],
    widths: &[i32],
    line: fn(&str, i32) -> Line,
) -> Rect {
    for (n, &width) in widths.iter().enumerate().rev() {
        if let Some(text) = texts.get(n) {
            let mut column = row;
            ctx.put_right(&mut column, SpriteKey::Text(line(text, width)), 0);
        }
        row.width -= width + GAP;
    }
    row
}
