//! The parts of a name plate: the panel that shows a seat's name, role and score. Each function
//! shrinks the row that it is given by what it draws.

use crate::art::{Icon, Panel};
use crate::context::DrawContext;
use crate::layout::Rect;
use crate::palette::{Colour, GOLD, INK, MIST, NIGHT, PAPER};
use crate::scene::Player;
use crate::sprite_cache::SpriteKey;
use crate::text::Line;

const ROW: i32 = 37;
pub(crate) const ICON: i32 = 30;

/// The colours of a plate's text. They are dark on the gold plate of the seat on turn.
#[derive(Clone, Copy)]
pub(crate) struct TextColours {
    pub main: Colour,
    pub quiet: Colour,
    pub accent: Colour,
}

/// Draws an empty plate.
pub(crate) fn blank(ctx: &mut DrawContext, at: Rect, on_turn: bool) -> TextColours {
    if on_turn {
        ctx.panel(Panel::PlateOnTurn, at);
        TextColours { main: INK, quiet: INK, accent: INK }
    } else {
        ctx.panel(Panel::Plate, at);
        TextColours { main: PAPER, quiet: MIST, accent: GOLD }
    }
}

/// Splits a plate into as many text rows as its height allows.
pub(crate) fn rows(plate: Rect) -> Vec<Rect> {
    let count = plate.height / ROW;
    let block = plate.centred(plate.width - 26, count * ROW);
    (0..count).map(|n| Rect { y: block.y + n * ROW, height: ROW, ..block }).collect()
}

/// Draws a person or a robot at the left end of a wide plate, and moves `rows` past it.
pub(crate) fn portrait(
    ctx: &mut DrawContext,
    plate: Rect,
    rows: &mut [Rect],
    computer: bool,
    on_turn: bool,
) {
    let face = if computer { Icon::Computer } else { Icon::Person };
    let centre = (plate.x + 44, plate.centre().1);
    ctx.icon(Icon::Disc, 64, NIGHT, centre);
    ctx.icon(face, 42, if on_turn { GOLD } else { MIST }, centre);
    for row in rows {
        (row.x, row.width) = (row.x + 74, row.width - 78);
    }
}

pub(crate) fn name(
    ctx: &mut DrawContext,
    mut row: Rect,
    name: &str,
    fallback: &str,
    colours: TextColours,
) {
    let name = Line::new(name, 33, row.width, colours.main).with_fallback(fallback);
    ctx.put_left(&mut row, SpriteKey::Text(name), 0);
}

/// Draws the name, after a robot icon if the player is a computer.
pub(crate) fn player(ctx: &mut DrawContext, mut row: Rect, player: &Player, colours: TextColours) {
    computer(ctx, &mut row, player.computer, colours);
    name(ctx, row, &player.name, &player.fallback_name, colours);
}

pub(crate) fn icon(icon: Icon, colour: Colour) -> SpriteKey {
    SpriteKey::Icon { icon, size: ICON, colour }
}

pub(crate) fn count_text(count: usize, colours: TextColours) -> Line {
    Line::new(&count.to_string(), 31, 56, colours.main)
}

pub(crate) fn score(ctx: &mut DrawContext, row: &mut Rect, score: &str, colours: TextColours) {
    if !score.is_empty() {
        ctx.put_right(row, SpriteKey::Text(Line::new(score, 31, 74, colours.accent)), 0);
        ctx.put_right(row, icon(Icon::Star, colours.accent), 5);
    }
}

pub(crate) fn count(
    ctx: &mut DrawContext,
    row: &mut Rect,
    of: Icon,
    count: usize,
    colours: TextColours,
) {
    ctx.put_right(row, SpriteKey::Text(count_text(count, colours)), 0);
    ctx.put_right(row, icon(of, colours.main), 4);
}

pub(crate) fn computer(
    ctx: &mut DrawContext,
    row: &mut Rect,
    computer: bool,
    colours: TextColours,
) {
    if computer {
        ctx.put_left(row, icon(Icon::Computer, colours.quiet), 3);
    }
}
