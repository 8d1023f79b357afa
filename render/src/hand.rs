//! A player's own cards, along the bottom of a private picture.

use crate::context::DrawContext;
use crate::error::PaintError;
use crate::layout::{MARGIN, Rect, WIDTH, spread, visible_width};
use crate::scene::Hand;

pub(crate) const MAX_HAND_CARDS: usize = 13;

pub(crate) struct HandLayout {
    pub card_width: i32,
    /// The upper edge of a card that is chosen, playable, at rest and unplayable.
    pub tops: [i32; 4],
    /// The centre of a mark or tick, from its card's top left corner.
    pub mark: (i32, i32),
    pub mark_size: i32,
    /// How far down a card its rank and suit may reach in the large style.
    pub depth: i32,
}

pub(crate) fn check(hand: &Hand, seats: usize) -> Result<(), PaintError> {
    if hand.seat.index() >= seats {
        Err(PaintError::NoSuchSeat(hand.seat))
    } else if hand.cards.len() > MAX_HAND_CARDS {
        Err(PaintError::HandSize(hand.cards.len()))
    } else {
        Ok(())
    }
}

pub(crate) fn draw(ctx: &mut DrawContext, hand: &Hand, layout: &HandLayout) {
    let (width, [chosen, playable, at_rest, unplayable]) = (layout.card_width, layout.tops);
    let across = Rect::new(MARGIN, 0, WIDTH - 2 * MARGIN, 0);
    let places = spread(across, hand.cards.len(), width, width + 8);
    for (&held, &place) in hand.cards.iter().zip(&places) {
        let y = match held.playable {
            _ if held.chosen => chosen,
            Some(true) => playable,
            None => at_rest,
            Some(false) => unplayable,
        };
        ctx.face(held, Rect { y, ..place }, (visible_width(&places), layout.depth));
        ctx.mark(held, layout.mark_size, (place.x + layout.mark.0, y + layout.mark.1));
    }
}
