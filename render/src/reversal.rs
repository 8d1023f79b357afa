//! The sign that the ranks run the other way.

use crate::art::{Icon, Panel};
use crate::context::DrawContext;
use crate::layout::Rect;
use crate::palette::{GOLD, PAPER};
use crate::sprite_cache::SpriteKey;
use crate::text::Line;

/// In a corner that no table uses.
pub(crate) const SIGN: Rect = Rect::new(4, 62, 266, 82);
const PADDING: i32 = 12;
const ARROWS: i32 = 36;

/// The first word stands beside two arrows, and the rest below.
pub(crate) fn sign(ctx: &mut DrawContext, words: &str) {
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    let room = SIGN.width - 2 * PADDING;
    let first = Line::new(first, 32, room - ARROWS - 4, GOLD);
    let width = ARROWS + 4 + ctx.width_of(first.clone());
    let lift = if rest.is_empty() { 0 } else { 17 };
    let mut row = SIGN.centred(width, ARROWS);
    row.y -= lift;
    ctx.panel(Panel::Sign, SIGN);
    ctx.put_left(
        &mut row,
        SpriteKey::Icon { icon: Icon::UpAndDown, size: ARROWS, colour: GOLD },
        4,
    );
    ctx.put_left(&mut row, SpriteKey::Text(first), 0);
    let (x, y) = SIGN.centre();
    ctx.text_centred(Line::new(rest, 30, room, PAPER), (x, y + lift));
}
