//! Where the parts of a [`Tricks`] picture go, and whether it fits at all.

use crate::error::{PaintError, at_most};
use crate::hand::{self, HandLayout};
use crate::layout::{MARGIN, NOTE_HEIGHT, Rect, WIDTH, card_height, ring_cells, row};
use crate::scene::{TrickCard, Tricks};

const ACROSS: i32 = WIDTH - 2 * MARGIN;
pub(super) const FACTS: Rect = Rect::new(MARGIN, 58, ACROSS, NOTE_HEIGHT);
/// The cards run off the bottom edge, below their indices and trump bands.
pub(super) const HAND: HandLayout = HandLayout {
    card_width: 132,
    tops: [538, 558, 568, 580],
    mark: (50, -5),
    mark_size: 34,
    depth: 114,
};
const TOP: i32 = 106;
const TILE_WIDTH: i32 = 64;

/// Where the parts of one seat are drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct SeatLayout {
    pub plate: Rect,
    /// The plate's background, which also covers `card` in layouts where the card lies on it.
    pub panel: Rect,
    /// Whether the plate's arrow points up. `None` if the card is not in front of the plate.
    pub fans_upwards: Option<bool>,
    pub card: Rect,
    pub note: Rect,
}

pub(super) struct Layout {
    /// By seat.
    pub spots: Vec<SeatLayout>,
    /// Holds the last trick, and the hand's caption.
    pub strip: Rect,
    pub blind: Rect,
}

impl Layout {
    pub(super) fn of(scene: &Tricks) -> Result<Layout, PaintError> {
        let seats = scene.seats.len();
        if !(3..=8).contains(&seats) {
            return Err(PaintError::SeatCount { least: 3, seats });
        }
        check_trick(&scene.trick, seats)?;
        scene.last_trick.iter().try_for_each(|last| check_trick(&last.cards, seats))?;
        scene
            .seats
            .iter()
            .try_for_each(|seat| at_most(3, "badges on a seat", seat.badges.len()))?;
        at_most(4, "facts", scene.facts.len())?;
        at_most(8, "cards in the blind", scene.blind)?;
        let Some(held) = &scene.hand else {
            return Ok(public(seats, scene.blind > 0 && !scene.trick.is_empty()));
        };
        hand::check(held, seats)?;
        let mut layout = private(seats);
        layout.spots.rotate_right(held.seat.index());
        Ok(layout)
    }
}

fn check_trick(cards: &[TrickCard], seats: usize) -> Result<(), PaintError> {
    for (n, played) in cards.iter().enumerate() {
        if played.seat.index() >= seats {
            return Err(PaintError::NoSuchSeat(played.seat));
        }
        if cards[..n].iter().any(|earlier| earlier.seat == played.seat) {
            return Err(PaintError::SecondPlay(played.seat));
        }
    }
    Ok(())
}

/// A plate has two rows where it is wide, and three where it is not.
fn plates(count: usize, y: i32) -> impl DoubleEndedIterator<Item = Rect> {
    row(count, y, 420, if count <= 3 { 88 } else { 118 })
}

/// A seat whose card lies in front of its plate.
fn facing(plate: Rect, fans_upwards: bool, gap: i32, card_width: i32) -> SeatLayout {
    let front = |width, height| Rect {
        y: if fans_upwards { plate.y - gap - height } else { plate.bottom() + gap },
        ..plate.centred(width, height)
    };
    let (card, note) =
        (front(card_width, card_height(card_width)), front(plate.width, NOTE_HEIGHT));
    SeatLayout { plate, panel: plate, fans_upwards: Some(fans_upwards), card, note }
}

/// Seats along both long sides of the table, clockwise from the bottom left. The blind lies in the
/// middle, or at the end of the strip while cards need that room.
fn public(seats: usize, blind_aside: bool) -> Layout {
    let card_width = [114, 104, 94][seats.saturating_sub(6)];
    let far = plates(seats.div_ceil(2), TOP).map(|plate| facing(plate, false, 18, card_width));
    let near = plates(seats / 2, 0).map(|plate| Rect { y: 656 - plate.height, ..plate });
    let mut spots: Vec<SeatLayout> =
        far.chain(near.rev().map(|plate| facing(plate, true, 18, card_width))).collect();
    spots.rotate_right(1);

    let mut strip = Rect::new(MARGIN + 6, 667, ACROSS - 12, 44);
    let blind = if blind_aside {
        strip.width -= 160;
        Rect { x: strip.right() + 10, width: 150, ..strip }
    } else {
        Rect::new(0, TOP, WIDTH, 656 - TOP).centred(640, card_height(card_width))
    };
    Layout { spots, strip, blind }
}

/// The viewer just above the hand, and then the others clockwise.
fn private(seats: usize) -> Layout {
    let strip = Rect::new(MARGIN + 6, 480, ACROSS - 12, 44);
    if seats > 5 {
        let spots = ring_cells(seats).map(|(column, row)| cell(column, row)).collect();
        return Layout { spots, strip, blind: cell(1, 1).panel.grown(-14) };
    }
    let plate = Rect::new(270, 382, 420, 88);
    let card = Rect { x: plate.right() + 18, width: TILE_WIDTH, ..plate };
    let own = SeatLayout {
        plate,
        panel: plate,
        fans_upwards: None,
        card,
        note: Rect { width: 200, ..card },
    };
    let card_width = if seats == 5 { 94 } else { 112 };
    let others = plates(seats - 1, TOP).map(|plate| facing(plate, false, 16, card_width));
    let spots = std::iter::once(own).chain(others).collect();
    Layout { spots, strip, blind: Rect { x: 36, width: 216, ..plate } }
}

/// A seat of the ring, whose card or note lies on its plate.
fn cell(column: i32, row: i32) -> SeatLayout {
    let panel = Rect::new(MARGIN + column * 312, TOP + row * 124, 304, 116);
    let plate = Rect { width: panel.width - TILE_WIDTH - 8, ..panel };
    let card = Rect::new(plate.right() - 4, panel.y + 14, TILE_WIDTH, 88);
    let note = Rect::new(panel.right() - 140, panel.bottom() - NOTE_HEIGHT - 3, 134, NOTE_HEIGHT);
    SeatLayout { plate, panel, fans_upwards: None, card, note }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::checks::{assert_apart, assert_clockwise, inside};

    #[test]
    fn nothing_overlaps_or_leaves_the_picture_and_seats_go_clockwise() {
        for seats in 3..=8 {
            let layouts = [
                (public(seats, false), false),
                (public(seats, true), true),
                (private(seats), true),
            ];
            for (layout, with_cards) in layouts {
                assert_eq!(layout.spots.len(), seats);
                assert_clockwise(layout.spots.iter().map(|spot| spot.plate));
                let mut rects = vec![FACTS, layout.strip, layout.blind];
                for spot in layout.spots {
                    // Grown by the frame around the best card.
                    let front = if with_cards { spot.card.grown(6) } else { spot.note };
                    rects.push(spot.panel);
                    rects.extend((!inside(front, spot.panel)).then_some(front));
                }
                assert_apart(&rects);
            }
        }
    }
}
