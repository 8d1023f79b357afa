//! The picture of a [`Verdict`]: the winners on a stage, the scorecard, and the revealed piles.

use crate::art::{Backdrop, Icon, Panel};
use crate::avatar::AvatarSize;
use crate::context::DrawContext;
use crate::error::{PaintError, at_most, one_to};
use crate::layout::{HEIGHT, MAX_HEIGHT, Rect, WIDTH, fit_widths, spread};
use crate::palette::{GOLD, INK, MIST, PAPER, STEEL, TAN};
use crate::plate::{self, ICON, TextColours, icon};
use crate::portrait;
use crate::scene::{Pile, Verdict, VerdictRow};
use crate::sprite_cache::SpriteKey;
use crate::text::{Line, MIN_FONT_SIZE};

const STAGE: Rect = Rect::new(8, 62, WIDTH - 16, 244);
/// What the winners' portraits take of that.
const PORTRAITS: i32 = 118;
const TITLES: i32 = 42;
const PILES: i32 = 130;
const FOOTNOTE: i32 = 38;
/// The margins leave room for the arrows at the reader's row.
const LIST: Rect = Rect::new(26, 0, WIDTH - 52, 0);
/// From one row to the next: what the picture grows for, and the most.
const PITCH: (i32, i32) = (62, 84);
/// From this pitch on, a row has two lines.
const TWO_LINES: i32 = 78;
const MEDAL: i32 = 40;
/// Between two columns, and after the last.
const GAP: i32 = 18;
/// The columns leave at least this much for places, portraits and names.
const NAMES: i32 = 400;

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Verdict) -> Result<(), PaintError> {
    check(scene)?;
    let winners: Vec<_> = scene.rows.iter().filter(|row| row.won).collect();
    let stage =
        Rect { height: STAGE.height - if winners.is_empty() { PORTRAITS } else { 0 }, ..STAGE };
    let top = stage.bottom() + if scene.columns.is_empty() { 12 } else { TITLES };
    let footnotes = scene.footnotes.len() as i32 * FOOTNOTE;
    let below = footnotes + if scene.piles.is_empty() { 6 } else { PILES };
    let count = scene.rows.len() as i32;
    let height = (top + count * PITCH.0 + below).clamp(HEIGHT, MAX_HEIGHT);
    let pitch = ((height - top - below) / count).min(PITCH.1);
    // What is left over goes to the stage, in steps, since each size of it is a large sprite.
    let spare = (height - top - below - count * pitch) / 40 * 40;
    let (words, top) = (Rect { y: stage.y + spare / 2, ..stage }, top + spare);

    ctx.backdrop(Backdrop::None, height);
    ctx.header(&scene.heading, &scene.caption);
    let panel = if winners.is_empty() { Panel::Felt } else { Panel::Stage };
    ctx.panel(panel, Rect { height: stage.height + spare, ..stage });
    announce(ctx, scene, &winners, words);
    let widths = column_widths(ctx, scene);
    let titles = Rect { y: top - TITLES + 2, height: TITLES, ..LIST };
    columns(ctx, titles, &scene.columns, &widths, |text, room, _| title(text, room));
    for (n, row) in (0..).zip(&scene.rows) {
        let at = Rect { y: top + n * pitch, height: pitch - pitch / 12, ..LIST };
        draw_row(ctx, row, at, &widths, pitch >= TWO_LINES);
    }
    for (n, text) in (0..).zip(&scene.footnotes) {
        let middle = height - below + n * FOOTNOTE + FOOTNOTE / 2;
        ctx.text_centred(Line::new(text, 32, LIST.width, GOLD), (WIDTH / 2, middle));
    }
    piles(ctx, &scene.piles, height - PILES);
    Ok(())
}

fn check(scene: &Verdict) -> Result<(), PaintError> {
    at_most(6, "columns", scene.columns.len())?;
    one_to(10, "rows", scene.rows.len())?;
    for row in &scene.rows {
        at_most(scene.columns.len(), "cells in a row", row.cells.len())?;
    }
    at_most(2, "footnotes", scene.footnotes.len())?;
    at_most(3, "piles", scene.piles.len())?;
    at_most(17, "cards in the piles", scene.piles.iter().map(|pile| pile.cards.len()).sum())
}

fn announce(ctx: &mut DrawContext, scene: &Verdict, winners: &[&VerdictRow], stage: Rect) {
    let (size, across) = (AvatarSize::Large, stage.grown(-24));
    let places = spread(across, winners.len(), size.pixels(), size.pixels() + 16);
    for (row, place) in winners.iter().zip(places) {
        let centre = (place.centre().0, stage.y + 20 + size.pixels() / 2);
        portrait::draw(ctx, &row.player, size, GOLD, centre);
    }
    let lift = if scene.detail.is_empty() { 62 } else { 82 };
    let headline = Line::new(&scene.headline, 52, across.width, GOLD);
    ctx.text_centred(headline, (WIDTH / 2, stage.bottom() - lift));
    let detail = Line::new(&scene.detail, 32, across.width, PAPER);
    ctx.text_centred(detail, (WIDTH / 2, stage.bottom() - 34));
}

fn title(text: &str, room: i32) -> Line {
    Line::new(text, MIN_FONT_SIZE, room, MIST)
}

fn cell(text: &str, room: i32, last: bool, colours: TextColours) -> Line {
    match last {
        true => Line::new(text, 36, room, colours.accent),
        false => Line::new(text, 30, room, colours.main),
    }
}

/// Each column is as wide as its widest text. If they do not fit, the widest are narrowed.
fn column_widths(ctx: &DrawContext, scene: &Verdict) -> Vec<i32> {
    let widest = |(n, text): (usize, &String)| {
        let last = n + 1 == scene.columns.len();
        let cells = scene.rows.iter().filter_map(|row| row.cells.get(n));
        let cells = cells.map(|text| ctx.width_of(cell(text, WIDTH, last, TextColours::ON_DARK)));
        cells.fold(ctx.width_of(title(text, WIDTH)).max(40), i32::max)
    };
    let widths: Vec<i32> = scene.columns.iter().enumerate().map(widest).collect();
    fit_widths(&widths, LIST.width - NAMES - GAP * widths.len() as i32)
}

/// Draws `texts` right-aligned in columns at the end of `row`, and returns the rest of the row.
fn columns(
    ctx: &mut DrawContext,
    mut row: Rect,
    texts: &[String],
    widths: &[i32],
    line: impl Fn(&str, i32, bool) -> Line,
) -> Rect {
    for (n, &width) in widths.iter().enumerate().rev() {
        row.width -= GAP;
        if let Some(text) = texts.get(n) {
            let mut column = row;
            ctx.put_right(
                &mut column,
                SpriteKey::Text(line(text, width, n + 1 == widths.len())),
                0,
            );
        }
        row.width -= width;
    }
    row
}

fn draw_row(ctx: &mut DrawContext, row: &VerdictRow, at: Rect, widths: &[i32], two_lines: bool) {
    let middle = at.centre().1;
    if row.own {
        plate::mark_own(ctx, at);
    }
    let colours = plate::blank(ctx, at, row.won);
    standing(ctx, row, (at.x + 10 + MEDAL / 2, middle));
    let line = |text: &str, room, last| cell(text, room, last, colours);
    let rest = columns(ctx, at, &row.cells, widths, line);
    let rest = Rect { x: rest.x + MEDAL + 10, width: rest.width - MEDAL - 14, ..rest };
    let size = if two_lines { AvatarSize::Medium } else { AvatarSize::Small };
    let mut words = plate::portrait(ctx, rest, &row.player, size, colours);
    let is_bare = row.role.is_none() && row.note.is_empty();
    if two_lines && !is_bare {
        words = words.centred(words.width, 70);
        plate::name(ctx, Rect { height: 36, ..words }, &row.player, colours);
        words = Rect { y: words.y + 36, height: 34, ..words };
    } else {
        let emblem = if row.role.is_some() { ICON + 14 } else { 0 };
        let note = ctx.width_of(Line::new(&row.note, MIN_FONT_SIZE, WIDTH, colours.quiet));
        let room = (words.width - emblem - note - 12).max(words.width * 2 / 5);
        ctx.put_left(&mut words, SpriteKey::Text(plate::name_line(&row.player, room, colours)), 12);
    }
    role_and_note(ctx, row, words, colours);
}

/// The place on a medal, or a cup for a winner who has none.
fn standing(ctx: &mut DrawContext, row: &VerdictRow, centre: (i32, i32)) {
    let (metal, ink) = match row.place {
        _ if row.won => (INK, GOLD),
        None => return,
        Some(1) => (GOLD, INK),
        Some(2) => (MIST, INK),
        Some(3) => (TAN, INK),
        Some(_) => (STEEL, PAPER),
    };
    ctx.icon(Icon::Disc, MEDAL, metal, centre);
    match row.place {
        Some(place) => ctx.text_centred(Line::new(&place.to_string(), 28, MEDAL, ink), centre),
        None => ctx.icon(Icon::Cup, 28, ink, centre),
    }
}

/// The role's label is left out if the note needs its room.
fn role_and_note(ctx: &mut DrawContext, row: &VerdictRow, mut room: Rect, colours: TextColours) {
    let line = |text: &str, room| Line::new(text, MIN_FONT_SIZE, room, colours.quiet);
    if let Some(role) = &row.role {
        ctx.put_left(&mut room, icon(Icon::Role(role.emblem), colours.accent), 2);
        let label = line(&role.label, WIDTH);
        let note = ctx.width_of(line(&row.note, WIDTH));
        if ctx.width_of(label.clone()) + note + if note > 0 { 12 } else { 0 } <= room.width {
            ctx.put_left(&mut room, SpriteKey::Text(label), 12);
        }
    }
    let note = line(&row.note, room.width);
    ctx.put_left(&mut room, SpriteKey::Text(note), 0);
}

/// Side by side, each under its label.
fn piles(ctx: &mut DrawContext, piles: &[Pile], top: i32) {
    const BETWEEN: i32 = 36;
    let label = |pile: &Pile| title(&pile.label, 200);
    let labels: Vec<i32> = piles.iter().map(|pile| ctx.width_of(label(pile))).collect();
    let widths = |step: i32| {
        piles
            .iter()
            .zip(&labels)
            .map(move |(pile, &label)| label.max(pile.cards.len() as i32 * step))
    };
    let whole = |step| widths(step).map(|width| width + BETWEEN).sum::<i32>() - BETWEEN;
    let step = (28..=66).rev().find(|&step| whole(step) <= WIDTH - 24).unwrap_or(28);
    let mut x = (WIDTH - whole(step)) / 2;
    for (pile, width) in piles.iter().zip(widths(step)) {
        ctx.text_centred(label(pile), (x + width / 2, top + 18));
        let left = x + (width - pile.cards.len() as i32 * step) / 2 + 2;
        for (n, &card) in (0..).zip(&pile.cards) {
            ctx.card(Some(card), Rect::new(left + n * step, top + 38, step - 4, 84));
        }
        x += width + BETWEEN;
    }
}
