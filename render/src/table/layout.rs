//! Where the seats of a [`Table`] go, and whether it fits at all.

use crate::error::PaintError;
use crate::hand::{self, HandLayout};
use crate::layout::{
    HEIGHT, MARGIN, NOTE_HEIGHT, Rect, TILE, card_height, ring_cells, row, spread,
};
use crate::scene::Table;

pub(super) const HAND: HandLayout = HandLayout {
    card_width: 168,
    tops: [424, 440, 458, 475],
    mark: (31, 199),
    mark_size: 48,
    depth: 174,
};

/// Where the parts of one seat are drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct SeatLayout {
    pub plate: Rect,
    /// The plate's background, which also covers `play` in layouts where the cards lie on it.
    pub panel: Rect,
    /// The plate's arrow and fan are on its upper edge.
    pub fans_upwards: bool,
    pub play: Rect,
    pub card_width: i32,
    /// A separate place for the note, when the cards are too small for it to be drawn over them.
    pub note: Option<Rect>,
}

impl SeatLayout {
    pub(super) fn has_tiles(&self) -> bool {
        self.card_width == TILE.0
    }

    /// How many cards fit with every index visible, up to four.
    fn max_cards(&self) -> usize {
        let index_width = if self.has_tiles() { 46 } else { self.card_width * 34 / 100 };
        (1 + (self.play.width - self.card_width) / index_width).min(4) as usize
    }

    /// Where each card of a play lies, from left to right.
    pub(super) fn cards(&self, count: usize) -> Vec<Rect> {
        let step = if self.has_tiles() { TILE.0 - 6 } else { self.card_width + 4 };
        spread(self.play, count, self.card_width, step)
    }
}

/// The layout of every seat. Making it checks that the scene fits.
pub(super) struct Layout {
    pub spots: Vec<SeatLayout>,
}

impl Layout {
    pub(super) fn of(scene: &Table) -> Result<Layout, PaintError> {
        let seats = scene.seats.len();
        if !(2..=8).contains(&seats) {
            return Err(PaintError::SeatCount { least: 2, seats });
        }
        let spots = match &scene.hand {
            None => public(seats),
            Some(held) => {
                hand::check(held, seats)?;
                let mut spots = private(seats);
                spots.rotate_right(held.seat.index());
                spots
            }
        };
        for (n, play) in scene.trick.iter().enumerate() {
            let (seat, cards) = (play.seat, play.cards.len());
            let most = spots.get(seat.index()).ok_or(PaintError::NoSuchSeat(seat))?.max_cards();
            if !(1..=most).contains(&cards) {
                return Err(PaintError::PlaySize { seat, cards, most });
            }
            if scene.trick[..n].iter().any(|earlier| earlier.seat == seat) {
                return Err(PaintError::SecondPlay(seat));
            }
        }
        Ok(Layout { spots })
    }
}

/// A seat whose cards lie `gap` pixels in front of its plate.
fn facing(plate: Rect, fans_upwards: bool, gap: i32, card_width: i32) -> SeatLayout {
    let height = card_height(card_width);
    let y = if fans_upwards { plate.y - gap - height } else { plate.bottom() + gap };
    let play = Rect::new(plate.x + 16, y, plate.width - 32, height);
    SeatLayout { plate, panel: plate, fans_upwards, play, card_width, note: None }
}

/// Seats along both long sides of the table, clockwise from the bottom left.
fn public(seats: usize) -> Vec<SeatLayout> {
    let (widest, height, card_width) = if seats <= 6 { (420, 92, 124) } else { (223, 120, 104) };
    let near = row(seats / 2, HEIGHT - 10 - height, widest, height);
    let far = row(seats.div_ceil(2), 66, widest, height);
    let mut spots: Vec<SeatLayout> =
        far.map(|plate| facing(plate, false, 40, card_width)).collect();
    spots.extend(near.rev().map(|plate| facing(plate, true, 40, card_width)));
    spots.rotate_right(1);
    spots
}

/// The viewer just above the hand, and then the others clockwise.
fn private(seats: usize) -> Vec<SeatLayout> {
    if seats > 5 {
        return ring(seats);
    }
    let plate = Rect::new(270, 338, 420, 84);
    let own = SeatLayout {
        plate,
        panel: plate,
        fans_upwards: false,
        play: Rect::new(plate.right() + 16, plate.y + 1, 214, TILE.1),
        card_width: TILE.0,
        note: Some(Rect::new(44, plate.y + 22, 214, NOTE_HEIGHT)),
    };
    let others = row(seats - 1, 66, 420, 84).map(|plate| facing(plate, false, 24, 106));
    std::iter::once(own).chain(others).collect()
}

/// Six to eight seats around the rim of a grid of three by three.
fn ring(seats: usize) -> Vec<SeatLayout> {
    ring_cells(seats)
        .map(|(column, row)| {
            let plate = Rect::new(MARGIN + column * 314, 66 + row * 124, 234, 84);
            SeatLayout {
                plate,
                panel: Rect { width: plate.width + 6 + TILE.0, ..plate },
                fans_upwards: false,
                play: Rect::new(plate.right() + 6, plate.y + 1, TILE.0, TILE.1),
                card_width: TILE.0,
                note: Some(Rect::new(plate.x + 60, plate.bottom(), 174, NOTE_HEIGHT)),
            }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::HEADER;
    use crate::layout::checks::{assert_apart, assert_clockwise, inside};

    #[test]
    fn nothing_overlaps_or_leaves_the_picture_at_any_seat_count() {
        let hand = Rect::new(0, HAND.tops[1], 960, HEIGHT - HAND.tops[1]);
        for seats in 2..=8 {
            for (spots, mut rects) in
                [(public(seats), vec![HEADER]), (private(seats), vec![HEADER, hand])]
            {
                assert_eq!(spots.len(), seats);
                for spot in spots {
                    // Grown by the frame around the best play.
                    rects.extend([spot.plate, spot.play.grown(6)].into_iter().chain(spot.note));
                    let cards = spot.cards(spot.max_cards());
                    assert!(cards.iter().all(|&card| inside(card, spot.play)), "{spot:?}");
                }
                assert_apart(&rects);
            }
        }
    }

    #[test]
    fn seats_go_clockwise() {
        for spots in (3..=8).flat_map(|seats| [public(seats), private(seats)]) {
            assert_clockwise(spots.iter().map(|spot| spot.plate));
        }
    }
}
