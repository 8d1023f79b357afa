//! A seat's name plate, with its badges, tricks and score.

use super::layout::SeatLayout;
use crate::art::Icon;
use crate::context::DrawContext;
use crate::layout::Rect;
use crate::palette::GOLD;
use crate::plate::{self, ICON, TextColours, count_text, icon};
use crate::scene::{Role, TrickSeat};
use crate::sprite_cache::SpriteKey;
use crate::text::{Line, MIN_FONT_SIZE};

pub(super) fn draw(ctx: &mut DrawContext, seat: &TrickSeat, spot: &SeatLayout) {
    let (plate, player) = (spot.plate, &seat.player);
    let colours = plate::blank(ctx, spot.panel, seat.on_turn);
    if let Some(upwards) = spot.fans_upwards.filter(|_| seat.on_turn) {
        let y = if upwards { plate.y - 4 } else { plate.bottom() + 4 };
        ctx.icon(Icon::Arrow { upwards }, 50, GOLD, (plate.x + 44, y));
    }
    let mut rows = plate::rows(plate);
    if plate.width >= 400 {
        plate::portrait(ctx, plate, &mut rows, player.computer, seat.on_turn);
    } else if plate.width < 230 && player.computer {
        // The name needs all of a narrow plate.
        ctx.put_right(&mut rows[2], icon(Icon::Computer, colours.quiet), 0);
    } else {
        plate::computer(ctx, &mut rows[0], player.computer, colours);
    }
    if let Some(third) = rows.get_mut(2) {
        // From the left, which leaves room for a note that lies on the plate.
        ctx.put_left(third, icon(Icon::Pile, colours.main), 0);
        ctx.put_left(third, SpriteKey::Text(count_text(seat.tricks, colours)), 5);
        if !seat.score.is_empty() {
            ctx.put_left(third, icon(Icon::Star, colours.accent), 0);
            ctx.put_left(
                third,
                SpriteKey::Text(Line::new(&seat.score, 31, third.width.min(74), colours.accent)),
                0,
            );
        }
    } else {
        plate::score(ctx, &mut rows[0], &seat.score, colours);
        plate::count(ctx, &mut rows[1], Icon::Pile, seat.tricks, colours);
    }
    plate::name(ctx, rows[0], &player.name, &player.fallback_name, colours);
    badges(ctx, rows[1], &seat.badges, colours);
}

/// Every emblem, and the labels from the left for as long as they fit.
fn badges(ctx: &mut DrawContext, mut row: Rect, badges: &[Role], colours: TextColours) {
    let mut spare = row.width - badges.len() as i32 * (ICON + 2);
    for (n, badge) in badges.iter().enumerate() {
        ctx.put_left(&mut row, icon(Icon::Role(badge.emblem), colours.accent), 2);
        let label = |room| Line::new(&badge.label, MIN_FONT_SIZE, room, colours.quiet);
        let width = ctx.width_of(label(400));
        // A label cut very short is useless, so the emblem then stands alone.
        if width <= spare || (n == 0 && spare >= 110) {
            ctx.put_left(&mut row, SpriteKey::Text(label(spare)), 2);
        }
        spare -= width + 2;
    }
}
