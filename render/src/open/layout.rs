//! Where the parts of a replay's picture lie: a row for each seat, and the table down the right.

use crate::context::MIN_FACE_WIDTH;
use crate::error::{PaintError, at_most};
use crate::hand::MAX_HAND_CARDS;
use crate::layout::{HEIGHT, Rect, WIDTH, card_height};
use crate::scene::OpenHands;

const ROWS: Rect = Rect::new(8, 66, WIDTH - 16, HEIGHT - 72);
const MAX_ROW_HEIGHT: i32 = 232;
/// From the edge of a name plate to what is on it.
const PADDING: i32 = 12;
/// From the edge of the table to its cards.
const RIM: i32 = 20;
const GAP: i32 = 8;
/// The least and the greatest width of the name and note, when they stand beside the hand.
const TEXT_BESIDE: (i32, i32) = (270, 340);
/// The height of the name and note, when they stand above the hand.
const TEXT_ABOVE: i32 = 46;
/// The name and note grow past their least width only once the cards are this far apart.
const AMPLE_STEP: i32 = 62;
/// With more seats than this, the name and note stand beside the hand instead of above it.
const MAX_SEATS_WITH_TEXT_ABOVE: i32 = 4;

pub(super) struct Layout {
    pub table: Rect,
    pub rows: Vec<Row>,
    /// The distance from one card to the next. Where that is less than their width, they are
    /// fanned.
    pub step: i32,
}

pub(super) struct Row {
    pub plate: Rect,
    /// The room for the name and the note.
    pub words: Rect,
    /// The first card of the hand, and the first on the table.
    pub held: Rect,
    pub played: Rect,
}

impl Layout {
    pub(super) fn of(scene: &OpenHands) -> Result<Layout, PaintError> {
        let seats = scene.seats.len();
        if !(2..=8).contains(&seats) {
            return Err(PaintError::SeatCount { least: 2, seats });
        }
        let held = scene.seats.iter().map(|seat| seat.cards.len()).fold(1, usize::max);
        let played = scene.seats.iter().map(|seat| seat.played.len()).fold(1, usize::max);
        at_most(MAX_HAND_CARDS, "cards in an open hand", held)?;
        at_most(4, "cards in a play", played)?;
        Ok(Layout::new(seats as i32, held as i32, played as i32))
    }

    fn new(seats: i32, held: i32, played: i32) -> Layout {
        let pitch = ((ROWS.height - 8) / seats).min(MAX_ROW_HEIGHT);
        let text_above = seats <= MAX_SEATS_WITH_TEXT_ABOVE;
        let room = ROWS.width - 2 * (PADDING + RIM) - GAP;
        let beside =
            (room - GAP - (held + played) * AMPLE_STEP).clamp(TEXT_BESIDE.0, TEXT_BESIDE.1);
        let (left, top, bottom) =
            if text_above { (0, TEXT_ABOVE, 9) } else { (beside + GAP, 4, 4) };
        let (width, height, step) = cards(room - left, pitch - 4 - top - bottom, held + played);
        let across = (played - 1) * step + width + 2 * RIM;
        let all = ROWS.centred(ROWS.width, seats * pitch + 8);
        let table = Rect { x: ROWS.right() - across, width: across, ..all };
        let row = |n: i32| {
            let y = all.y + 6 + n * pitch;
            let plate = Rect::new(ROWS.x, y, table.x - GAP - ROWS.x, pitch - 4);
            let x = plate.x + PADDING;
            let words = if text_above {
                Rect::new(x, y, plate.width - 2 * PADDING, TEXT_ABOVE)
            } else {
                Rect::new(x, plate.centre().1 - 36, beside, 72)
            };
            let y = y + top + (plate.height - top - bottom - height) / 2;
            let held = Rect::new(x + left, y, width, height);
            Row { plate, words, held, played: Rect { x: table.x + RIM, ..held } }
        };
        Layout { table, rows: (0..seats).map(row).collect(), step }
    }
}

/// The width, height and step of `count` cards in two groups: whole faces in fans if their indices
/// would show, or else narrow cards side by side.
fn cards(room: i32, height: i32, count: i32) -> (i32, i32, i32) {
    let width = height * 5 / 7;
    let step = ((room - 2 * width) / (count - 2).max(1)).min(width + 6);
    if width >= MIN_FACE_WIDTH && step * 100 >= width * 37 {
        return (width, card_height(width), step);
    }
    let step = (room / count).min(AMPLE_STEP.max(width + 4)).min(MIN_FACE_WIDTH);
    (step - 2, height.min(step * 5 / 2), step)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::checks::{assert_apart, inside};

    #[test]
    fn every_card_lies_on_its_plate_or_the_table_clear_of_the_words() {
        for (seats, held) in (2..=8).flat_map(|seats| (1..=19).map(move |held| (seats, held))) {
            for played in 1..=4 {
                let Layout { table, rows, step } = Layout::new(seats, held, played);
                let all = |one: Rect, n: i32| Rect { width: one.width + (n - 1) * step, ..one };
                assert_apart(&Vec::from_iter(rows.iter().map(|row| row.plate).chain([table])));
                for row in &rows {
                    let (hand, play) = (all(row.held, held), all(row.played, played));
                    assert!(inside(hand, row.plate) && inside(row.words, row.plate));
                    assert!(inside(play, table.grown(-8)));
                    assert_apart(&[row.words, hand, play]);
                }
            }
        }
    }
}
