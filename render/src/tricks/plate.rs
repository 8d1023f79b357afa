//! A seat's name plate, with its badges, tricks and score.

use super::layout::Spot;
use crate::art::Icon;
use crate::easel::Easel;
use crate::layout::Rect;
use crate::palette::GOLD;
use crate::pieces::Piece;
use crate::plate::{self, ICON, Inks, figure, icon};
use crate::scene::{Role, TrickSeat};
use crate::text::{Line, SMALLEST};

pub(super) fn draw(easel: &mut Easel, seat: &TrickSeat, spot: &Spot) {
    let (plate, player) = (spot.plate, &seat.player);
    let inks = plate::blank(easel, spot.panel, seat.on_turn);
    if let Some(upwards) = spot.faces_up.filter(|_| seat.on_turn) {
        let y = if upwards { plate.y - 4 } else { plate.bottom() + 4 };
        easel.icon(Icon::Arrow { upwards }, 50, GOLD, (plate.x + 44, y));
    }
    let mut rows = plate::rows(plate);
    if plate.width >= 400 {
        plate::portrait(easel, plate, &mut rows, player.computer, seat.on_turn);
    } else if plate.width < 230 && player.computer {
        // The name needs all of a narrow plate.
        easel.put_right(&mut rows[2], icon(Icon::Computer, inks.quiet), 0);
    } else {
        plate::computer(easel, &mut rows[0], player.computer, inks);
    }
    if let Some(third) = rows.get_mut(2) {
        // From the left, which leaves room for a note that lies on the plate.
        easel.put_left(third, icon(Icon::Pile, inks.main), 0);
        easel.put_left(third, Piece::Text(figure(seat.tricks, inks)), 5);
        if !seat.score.is_empty() {
            easel.put_left(third, icon(Icon::Star, inks.accent), 0);
            easel.put_left(
                third,
                Piece::Text(Line::new(&seat.score, 31, third.width.min(74), inks.accent)),
                0,
            );
        }
    } else {
        plate::score(easel, &mut rows[0], &seat.score, inks);
        plate::count(easel, &mut rows[1], Icon::Pile, seat.tricks, inks);
    }
    plate::name(easel, rows[0], &player.name, &player.fallback_name, inks);
    badges(easel, rows[1], &seat.badges, inks);
}

/// Every emblem, and the labels from the left for as long as they fit.
fn badges(easel: &mut Easel, mut row: Rect, badges: &[Role], inks: Inks) {
    let mut spare = row.width - badges.len() as i32 * (ICON + 2);
    for (n, badge) in badges.iter().enumerate() {
        easel.put_left(&mut row, icon(Icon::Role(badge.emblem), inks.accent), 2);
        let label = |room| Line::new(&badge.label, SMALLEST, room, inks.quiet);
        let width = easel.width_of(label(400));
        // A stump of a word says less than the emblem alone.
        if width <= spare || (n == 0 && spare >= 110) {
            easel.put_left(&mut row, Piece::Text(label(spare)), 2);
        }
        spare -= width + 2;
    }
}
