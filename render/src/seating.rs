//! Where two to eight seats lie around the table, and the cards in front of them.
//!
//! The first seat is at the bottom, an even count has one at the top, and the rest face each other
//! in one to three rows. That leaves the four corners free.

use crate::layout::{NOTE_HEIGHT, Rect, WIDTH, card_height};

const TOP: Rect = Rect::new(290, 64, 380, 80);
const BOTTOM: Rect = Rect { y: 620, ..TOP };
/// A plate at the left, level with the middle of the table. A ribbon may hang below it.
const SIDE: Rect = Rect::new(4, MIDDLE - 50, 256, 80);
pub(crate) const RIBBON_HEIGHT: i32 = 36;
const MIDDLE: i32 = (TOP.bottom() + BOTTOM.y) / 2;
/// Between a plate and its cards.
const GAP: i32 = 10;
/// Two cards fit between the top plate and the bottom one at this width, and three at the other.
const LARGE_CARD: i32 = 124;
const SMALL_CARD: i32 = 104;
/// From a plate at the side to the middle of the table.
const HALF: i32 = WIDTH / 2 - 2 - SIDE.right() - GAP;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edge {
    Bottom,
    Left,
    Top,
    Right,
}

/// Where the parts of one seat are drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub edge: Edge,
    pub plate: Rect,
    /// The room for its cards, as high as they are.
    front: Rect,
    card_width: i32,
}

impl Spot {
    /// A rectangle in front of the plate, and as near to it as the cards are.
    pub(crate) fn in_front(&self, width: i32, height: i32) -> Rect {
        let (front, middle) = (self.front, self.front.centred(width, height));
        match self.edge {
            Edge::Bottom => Rect { y: front.bottom() - height, ..middle },
            Edge::Left => Rect { x: front.x, ..middle },
            Edge::Top => Rect { y: front.y, ..middle },
            Edge::Right => Rect { x: front.right() - width, ..middle },
        }
    }

    /// Where each card of a play lies, from left to right.
    pub(crate) fn cards(&self, count: usize) -> Vec<Rect> {
        let (width, gaps) = (self.card_width, count.saturating_sub(1) as i32);
        // Close together, so that they are not taken for part of the play across the table.
        let widest = if gaps == 1 { width / 2 } else { width * 3 / 8 };
        let step = widest.min((self.front.width - width) / gaps.max(1));
        let all = self.in_front(width + gaps * step, self.front.height);
        (0..count as i32).map(|n| Rect { x: all.x + n * step, width, ..all }).collect()
    }

    pub(crate) fn card(&self) -> Rect {
        self.in_front(self.card_width, self.front.height)
    }

    pub(crate) fn is_at_side(&self) -> bool {
        matches!(self.edge, Edge::Left | Edge::Right)
    }

    /// Whether it lies beside the middle of the table, where a blind may be.
    pub(crate) fn is_level_with_middle(&self) -> bool {
        self.front.centre().1.abs_diff(MIDDLE) < NOTE_HEIGHT as u32
    }
}

/// A place for face-down cards in the middle of the table.
pub(crate) fn middle(width: i32) -> Rect {
    Rect::new(0, MIDDLE, WIDTH, 0).centred(width, card_height(SMALL_CARD))
}

/// Clockwise from the bottom, for a game in which each seat plays one card.
pub(crate) fn for_single_cards(seats: usize) -> Vec<Spot> {
    let width = if seats <= 6 { LARGE_CARD } else { SMALL_CARD };
    around(seats, width, width, true)
}

/// Clockwise from the bottom, for plays of up to `cards`. The plates do not depend on that. With
/// more than four seats, only one set at a time has room to be fanned.
pub(crate) fn for_sets(seats: usize, cards: usize) -> Vec<Spot> {
    let large = matches!((seats, cards), (..=3, ..=2) | (..=6, ..=1));
    let width = if large { LARGE_CARD } else { SMALL_CARD };
    let mut spots = around(seats, width, HALF, false);
    // Three plates in a column move apart and down, to leave room for a note above each.
    for spot in spots.iter_mut().filter(|spot| seats >= 7 && spot.is_at_side()) {
        spot.plate.y += (spot.plate.y - SIDE.y) / 8 + 24;
    }
    spots
}

/// With `rounded`, the rows above and below the middle follow the table's curve.
fn around(seats: usize, card_width: i32, room: i32, rounded: bool) -> Vec<Spot> {
    // From the bottom up: how far each row is moved inwards, and down from the middle.
    let rows: &[(i32, i32)] = match seats {
        ..=2 => &[],
        3 => &[(44, -96)],
        4 => &[(0, 0)],
        5 => &[(4, 98), (44, -126)],
        6 => &[(4, 102), (4, -102)],
        7 => &[(24, 154), (0, 0), (56, -154)],
        _ => &[(24, 154), (0, 0), (24, -154)],
    };
    let height = card_height(card_width);
    let left = |&(inwards, down): &(i32, i32)| {
        let plate =
            Rect { x: SIDE.x + if rounded { inwards } else { 0 }, y: SIDE.y + down, ..SIDE };
        let front = Rect::new(plate.right() + GAP, MIDDLE + down - height / 2, room, height);
        Spot { edge: Edge::Left, plate, front, card_width }
    };
    let mirrored = |rect: Rect| Rect { x: WIDTH - rect.right(), ..rect };
    let right = |Spot { plate, front, .. }| Spot {
        edge: Edge::Right,
        plate: mirrored(plate),
        front: mirrored(front),
        card_width,
    };
    let end = |edge, plate: Rect, y| Spot {
        edge,
        plate,
        front: Rect { y, ..plate.centred(room, height) },
        card_width,
    };
    let mut spots = vec![end(Edge::Bottom, BOTTOM, BOTTOM.y - GAP - height)];
    spots.extend(rows.iter().map(left));
    spots.extend(seats.is_multiple_of(2).then(|| end(Edge::Top, TOP, TOP.bottom() + GAP)));
    spots.extend(rows.iter().rev().map(left).map(right));
    spots
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::layout::HEADER;
    use crate::layout::checks::{assert_apart, assert_clockwise};

    /// The plate, with its ribbon if it can have one.
    pub(crate) fn plate_and_ribbon(spot: &Spot) -> Rect {
        let ribbon = if spot.is_at_side() { RIBBON_HEIGHT } else { 0 };
        Rect { height: spot.plate.height + ribbon, ..spot.plate }
    }

    #[test]
    fn seats_go_clockwise_and_their_cards_are_of_one_size_and_clear_of_each_other() {
        for seats in 2..=8 {
            let most = if seats <= 4 { 4 } else { 1 };
            let sets = (1..=most).map(|cards| (for_sets(seats, cards), cards));
            for (spots, count) in sets.chain([(for_single_cards(seats), 1)]) {
                assert_eq!(spots.len(), seats);
                assert_clockwise(spots.iter().map(|spot| spot.plate));
                let mut rects = vec![HEADER];
                for spot in &spots {
                    let cards = spot.cards(count);
                    let (first, last) = (cards[0], cards[count - 1]);
                    assert_eq!(first.width, spots[0].card().width);
                    assert!(
                        cards.windows(2).all(|two| 3 * (two[1].x - two[0].x + 1) > first.width)
                    );
                    rects.push(plate_and_ribbon(spot));
                    rects.push(Rect { width: last.right() - first.x, ..first });
                }
                assert_apart(&rects);
            }
        }
    }
}
