//! The sign that the ranks run the other way.

use crate::art::{Icon, Panel};
use crate::context::DrawContext;
use crate::layout::{HEIGHT, Rect, WIDTH};
use crate::palette::{GOLD, PAPER};
use crate::sprite_cache::SpriteKey;
use crate::text::Line;

/// In a corner that no table uses.
pub(crate) const SIGN: Rect = Rect::new(4, 62, 266, 82);
/// Below a picture that has no corner to spare.
pub(crate) const BANNER: Rect = Rect::new(8, HEIGHT, WIDTH - 16, 56);
const PADDING: i32 = 12;
const ARROWS: i32 = 36;

/// The first word stands beside two arrows, and the rest below.
pub(crate) fn sign(ctx: &mut DrawContext, words: &str) {
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    let room = SIGN.width - 2 * PADDING;
    let first = Line::new(first, 32, room - ARROWS - 4, GOLD);
    let lift = if rest.is_empty() { 0 } else { 17 };
    let (x, y) = SIGN.centre();
    ctx.panel(Panel::Sign, SIGN);
    after_arrows(ctx, first, Rect { y: SIGN.y - lift, ..SIGN });
    ctx.text_centred(Line::new(rest, 30, room, PAPER), (x, y + lift));
}

pub(crate) fn banner(ctx: &mut DrawContext, words: &str) {
    ctx.panel(Panel::Sign, BANNER);
    after_arrows(ctx, Line::new(words, 32, BANNER.width - 2 * PADDING - ARROWS - 4, GOLD), BANNER);
}

/// In the middle of `room`.
fn after_arrows(ctx: &mut DrawContext, line: Line, room: Rect) {
    let mut row = room.centred(ARROWS + 4 + ctx.width_of(line.clone()), ARROWS);
    let arrows = SpriteKey::Icon { icon: Icon::UpAndDown, size: ARROWS, colour: GOLD };
    ctx.put_left(&mut row, arrows, 4);
    ctx.put_left(&mut row, SpriteKey::Text(line), 0);
}
