//! A seat's name plate, in as many rows as its height allows.

use super::layout::Spot;
use crate::art::Icon;
use crate::easel::Easel;
use crate::layout::Rect;
use crate::palette::GOLD;
use crate::pieces::Piece;
use crate::plate::{self, ICON, Inks, computer, figure, icon, name};
use crate::scene::Plate;
use crate::text::{Line, SMALLEST};

pub(super) fn draw(easel: &mut Easel, seat: &Plate, spot: &Spot) {
    let plate = spot.plate;
    let inks = plate::blank(easel, spot.panel, seat.on_turn);
    if seat.on_turn {
        let y = if spot.faces_up { plate.y - 4 } else { plate.bottom() + 4 };
        easel.icon(Icon::Arrow { upwards: spot.faces_up }, 50, GOLD, (plate.x + 44, y));
    }
    let mut rows = plate::rows(plate);
    if plate.width >= 400 {
        plate::portrait(easel, plate, &mut rows, seat.computer, seat.on_turn);
    } else if rows.len() < 3 {
        computer(easel, &mut rows[0], seat.computer, inks);
    }
    let (mut first, mut second) = (rows[0], rows[1]);
    if let Some(mut third) = rows.get(2).copied() {
        plate::score(easel, &mut third, &seat.score, inks);
        plate::count(easel, &mut third, Icon::Cards, seat.cards, inks);
        computer(easel, &mut third, seat.computer, inks);
    } else {
        let row = if plate.width >= 280 { &mut first } else { &mut second };
        plate::score(easel, row, &seat.score, inks);
        if seat.role.is_none() {
            // With nothing to its left, the count belongs under the name.
            second.width = ICON + easel.width_of(figure(seat.cards, inks));
        }
        plate::count(easel, &mut second, Icon::Cards, seat.cards, inks);
    }
    name(easel, first, &seat.name, &seat.fallback_name, inks);
    role(easel, &mut second, seat, inks);
}

fn role(easel: &mut Easel, row: &mut Rect, seat: &Plate, inks: Inks) {
    let Some(role) = &seat.role else { return };
    easel.put_left(row, icon(Icon::Role(role.emblem), inks.accent), 3);
    // A stump of a word says less than the emblem alone.
    let label = |room| Line::new(&role.label, SMALLEST, room, inks.quiet);
    if row.width >= 110 || easel.width_of(label(200)) <= row.width {
        easel.put_left(row, Piece::Text(label(row.width)), 0);
    }
}
