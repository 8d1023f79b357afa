//! Where plays and notes lie at a table of five or more, which has no room for a fan and a note in
//! front of every seat.
//!
//! Only the set to beat is fanned, and every other shrinks to a block of its indices. Notes are
//! pinned to the plates.

use crate::layout::{NOTE_HEIGHT, Rect, card_height};
use crate::seating::{Edge, Spot};

pub(crate) const LEAST_SEATS: usize = 5;
/// One card of a block, and the gap to the next.
const TILE: (i32, i32) = (45, 72);
const GAP: i32 = 2;
/// What the fan's frame and tick need around it.
const CLEARANCE: i32 = 18;
/// How far a note reaches onto its plate.
const PINNED: i32 = 5;

/// The cards of a set that is beaten, two to a row. With no cards, the one place for a play to come.
pub(crate) fn block(spot: &Spot, count: usize, fan: Option<Rect>) -> Vec<Rect> {
    let (count, across, down) = (count as i32, TILE.0 + GAP, TILE.1 + GAP);
    let width = 2 * across - GAP;
    let height = if count == 0 { card_height(width) } else { (count + 1) / 2 * down - GAP };
    let mut all = spot.in_front(width, height);
    // A fan at the side reaches the middle, where the top and bottom seats play.
    let is_near = |fan: &Rect| fan.centred(fan.width + 2 * CLEARANCE, fan.height).overlaps(all);
    if let Some(fan) = fan.filter(is_near) {
        let is_left = fan.centre().0 < all.centre().0;
        all.x = if is_left { fan.right() + CLEARANCE } else { fan.x - CLEARANCE - width };
    }
    let tile = |n: i32| {
        let is_alone = n % 2 == 0 && n + 1 == count;
        let x = all.x + if is_alone { across / 2 } else { n % 2 * across };
        Rect::new(x, all.y + n / 2 * down, TILE.0, TILE.1)
    };
    if count == 0 { vec![all] } else { (0..count).map(tile).collect() }
}

/// Above a plate at the side, and to the right of one at the top or bottom.
pub(crate) fn note(spot: &Spot, width: i32) -> Rect {
    let (plate, middle) = (spot.plate, spot.plate.centred(width, NOTE_HEIGHT));
    match spot.edge {
        Edge::Left | Edge::Right => Rect { y: plate.y - NOTE_HEIGHT + PINNED, ..middle },
        Edge::Top | Edge::Bottom => Rect { x: plate.right() - PINNED, ..middle },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::checks::assert_apart;
    use crate::layout::{HEADER, hull};
    use crate::reversal::SIGN;
    use crate::seating::for_sets;
    use crate::seating::tests::plate_and_ribbon;

    #[test]
    fn no_play_covers_another_whichever_seat_has_the_fan() {
        for (seats, count) in (5..=8).flat_map(|seats| (2..=4).map(move |count| (seats, count))) {
            let spots = for_sets(seats, count);
            for (best, others) in (0..seats).flat_map(|best| [(best, 0), (best, count)]) {
                let fan = hull(&spots[best].cards(count));
                let mut rects = Vec::from_iter(spots.iter().map(plate_and_ribbon));
                rects.push(fan.unwrap().grown(7));
                for (_, spot) in spots.iter().enumerate().filter(|(n, _)| *n != best) {
                    rects.extend(block(spot, others, fan));
                }
                assert_apart(&rects);
            }
        }
    }

    #[test]
    fn notes_cover_no_card_and_only_the_rim_of_their_own_plate() {
        for seats in 5..=8 {
            let mut rects = vec![HEADER, SIGN];
            for spot in for_sets(seats, 1) {
                let note = note(&spot, 208);
                assert!(note.overlaps(spot.plate));
                rects.extend([note.grown(-PINNED), plate_and_ribbon(&spot), spot.card()]);
            }
            assert_apart(&rects);
        }
    }
}
