//! The parts of a name plate: the panel that shows who someone is.

use crate::art::{Icon, Panel};
use crate::avatar::AvatarSize;
use crate::context::DrawContext;
use crate::layout::Rect;
use crate::palette::{Colour, GOLD, INK, MIST, PAPER};
use crate::portrait;
use crate::scene::Player;
use crate::sprite_cache::SpriteKey;
use crate::text::Line;

pub(crate) const ICON: i32 = 30;

/// The colours of a plate's text. They are dark on the gold plate of the seat on turn.
#[derive(Clone, Copy)]
pub(crate) struct TextColours {
    pub main: Colour,
    pub quiet: Colour,
    pub accent: Colour,
}

impl TextColours {
    pub(crate) const ON_DARK: TextColours = TextColours { main: PAPER, quiet: MIST, accent: GOLD };
    const ON_GOLD: TextColours = TextColours { main: INK, quiet: INK, accent: INK };
}

/// Draws an empty plate, which is gold if it is to stand out.
pub(crate) fn blank(ctx: &mut DrawContext, at: Rect, gold: bool) -> TextColours {
    ctx.panel(if gold { Panel::GoldPlate } else { Panel::Plate }, at);
    if gold { TextColours::ON_GOLD } else { TextColours::ON_DARK }
}

/// Draws a frame, and an arrow on either side, for the plate that is about to be drawn `at`.
pub(crate) fn mark_own(ctx: &mut DrawContext, at: Rect) {
    let middle = at.centre().1;
    ctx.panel(Panel::Own, at.grown(3));
    ctx.icon(Icon::Arrow { leftwards: false }, 34, PAPER, (at.x - 11, middle));
    ctx.icon(Icon::Arrow { leftwards: true }, 34, PAPER, (at.right() + 11, middle));
}

/// Draws the player's portrait at the left end of `row`, and returns the room beside it.
pub(crate) fn portrait(
    ctx: &mut DrawContext,
    row: Rect,
    player: &Player,
    size: AvatarSize,
    colours: TextColours,
) -> Rect {
    let centre = (row.x + 7 + size.pixels() / 2, row.centre().1);
    portrait::draw(ctx, player, size, colours.quiet, centre);
    let left = size.pixels() + 12;
    Rect { x: row.x + left, width: row.width - left - 6, ..row }
}

pub(crate) fn name_line(player: &Player, room: i32, colours: TextColours) -> Line {
    Line::new(&player.name, 32, room, colours.main).with_fallback(&player.fallback_name)
}

pub(crate) fn name(ctx: &mut DrawContext, mut row: Rect, player: &Player, colours: TextColours) {
    let name = name_line(player, row.width, colours);
    ctx.put_left(&mut row, SpriteKey::Text(name), 0);
}

/// Draws the name, after a robot icon if the player is a computer.
pub(crate) fn player(ctx: &mut DrawContext, mut row: Rect, player: &Player, colours: TextColours) {
    if player.computer {
        ctx.put_left(&mut row, icon(Icon::Computer, colours.quiet), 3);
    }
    name(ctx, row, player, colours);
}

pub(crate) fn icon(icon: Icon, colour: Colour) -> SpriteKey {
    SpriteKey::Icon { icon, size: ICON, colour }
}
