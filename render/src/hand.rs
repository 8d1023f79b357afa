//! A player's own cards, below the table in a private picture.

use crate::art::{Icon, Panel};
use crate::context::DrawContext;
use crate::error::PaintError;
use crate::layout::{HEIGHT, MARGIN, MAX_HEIGHT, Rect, WIDTH, spread, visible_width};
use crate::palette::SKY;
use crate::scene::Hand;

const MAX_HAND_CARDS: usize = 13;
const CARD_WIDTH: i32 = 140;
/// The upper edge of a card that is chosen, playable, at rest and unplayable.
const TOPS: [i32; 4] = [714, 732, 745, 758];
/// The centre of a mark or tick, from its card's top left corner.
const MARK: (i32, i32) = (28, 169);
/// How far down a card its rank and suit may reach in the large style, and how far if they must
/// leave room for a trump's star and a mark.
const DEPTH: [i32; 2] = [146, 120];

pub(crate) fn picture_height(hand: Option<&Hand>) -> i32 {
    if hand.is_some() { MAX_HEIGHT } else { HEIGHT }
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

pub(crate) fn draw(ctx: &mut DrawContext, hand: &Hand) {
    let [chosen, playable, at_rest, unplayable] = TOPS;
    let across = Rect::new(MARGIN, 0, WIDTH - 2 * MARGIN, 0);
    let places = spread(across, hand.cards.len(), CARD_WIDTH, CARD_WIDTH + 10);
    let (visible, mut bulbs) = (visible_width(&places), Vec::new());
    let depth = DEPTH[usize::from(hand.cards.iter().any(|held| held.trump))];
    for (&held, &place) in hand.cards.iter().zip(&places) {
        let y = match held.playable {
            _ if held.chosen => chosen,
            Some(true) => playable,
            None => at_rest,
            Some(false) => unplayable,
        };
        let at = Rect { y, ..place };
        if held.hinted {
            // The frame stays clear of the next card, where that covers this one.
            let width = if Some(&place) == places.last() { at.width } else { visible };
            ctx.panel(Panel::Hint, Rect { width, ..at }.grown(7));
            bulbs.push((at.x + visible / 2, y - 14));
        }
        ctx.face(held, at, (visible, depth));
        ctx.mark(held, 48, (at.x + MARK.0, y + MARK.1));
    }
    bulbs.into_iter().for_each(|centre| ctx.icon(Icon::Bulb, 56, SKY, centre));
}
