//! A seat's name plate, in as many rows as its height allows.

use super::layout::SeatLayout;
use crate::art::Icon;
use crate::context::DrawContext;
use crate::layout::Rect;
use crate::palette::GOLD;
use crate::plate::{self, ICON, TextColours, computer, count_text, icon, name};
use crate::scene::Plate;
use crate::sprite_cache::SpriteKey;
use crate::text::{Line, MIN_FONT_SIZE};

pub(super) fn draw(ctx: &mut DrawContext, seat: &Plate, spot: &SeatLayout) {
    let plate = spot.plate;
    let colours = plate::blank(ctx, spot.panel, seat.on_turn);
    if seat.on_turn {
        let y = if spot.fans_upwards { plate.y - 4 } else { plate.bottom() + 4 };
        ctx.icon(Icon::Arrow { upwards: spot.fans_upwards }, 50, GOLD, (plate.x + 44, y));
    }
    let mut rows = plate::rows(plate);
    if plate.width >= 400 {
        plate::portrait(ctx, plate, &mut rows, seat.computer, seat.on_turn);
    } else if rows.len() < 3 {
        computer(ctx, &mut rows[0], seat.computer, colours);
    }
    let (mut first, mut second) = (rows[0], rows[1]);
    if let Some(mut third) = rows.get(2).copied() {
        plate::score(ctx, &mut third, &seat.score, colours);
        plate::count(ctx, &mut third, Icon::Cards, seat.cards, colours);
        computer(ctx, &mut third, seat.computer, colours);
    } else {
        let row = if plate.width >= 280 { &mut first } else { &mut second };
        plate::score(ctx, row, &seat.score, colours);
        if seat.role.is_none() {
            // With nothing to its left, the count belongs under the name.
            second.width = ICON + ctx.width_of(count_text(seat.cards, colours));
        }
        plate::count(ctx, &mut second, Icon::Cards, seat.cards, colours);
    }
    name(ctx, first, &seat.name, &seat.fallback_name, colours);
    role(ctx, &mut second, seat, colours);
}

fn role(ctx: &mut DrawContext, row: &mut Rect, seat: &Plate, colours: TextColours) {
    let Some(role) = &seat.role else { return };
    ctx.put_left(row, icon(Icon::Role(role.emblem), colours.accent), 3);
    // A label cut very short is useless, so the emblem then stands alone.
    let label = |room| Line::new(&role.label, MIN_FONT_SIZE, room, colours.quiet);
    if row.width >= 110 || ctx.width_of(label(200)) <= row.width {
        ctx.put_left(row, SpriteKey::Text(label(row.width)), 0);
    }
}
