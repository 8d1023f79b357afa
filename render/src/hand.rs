//! A player's own cards, below the table in a private picture.

use crate::art::{Icon, Panel};
use crate::context::DrawContext;
use crate::error::PaintError;
use crate::layout::{HEIGHT, MARGIN, MAX_HEIGHT, Rect, WIDTH, spread, visible_width};
use crate::palette::SKY;
use crate::scene::Hand;

pub(crate) const MAX_HAND_CARDS: usize = 19;
const CARD_WIDTH: i32 = 140;
/// With more cards than this, the next would touch an index, so all are narrower.
const MAX_WIDE_CARDS: usize = 15;
const NARROW_CARD_WIDTH: i32 = 118;
/// The upper edge of a card that is chosen, playable, at rest and unplayable.
const TOPS: [i32; 4] = [714, 732, 745, 758];
/// The centre of a mark or tick, from its card's top left corner. This and the depths are for a
/// wide card.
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
    let width = if hand.cards.len() <= MAX_WIDE_CARDS { CARD_WIDTH } else { NARROW_CARD_WIDTH };
    let scaled = |length: i32| length * width / CARD_WIDTH;
    let places = spread(across, hand.cards.len(), width, width + 10);
    let (visible, mut bulbs) = (visible_width(&places), Vec::new());
    let depth = scaled(DEPTH[usize::from(hand.cards.iter().any(|held| held.trump))]);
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
            let frame = Rect { width, ..at }.grown(7);
            // In a close fan it is thinner at the left, where the card before has its index.
            let thinner = (at.width / 3 + 8 - visible).clamp(0, 4);
            let frame = Rect { x: frame.x + thinner, width: frame.width - thinner, ..frame };
            ctx.panel(Panel::Hint, frame);
            bulbs.push((at.x + visible / 2, y - 14));
        }
        ctx.face(held, at, (visible, depth));
        ctx.mark(held, scaled(48), (at.x + scaled(MARK.0), y + scaled(MARK.1)));
    }
    bulbs.into_iter().for_each(|centre| ctx.icon(Icon::Bulb, visible.min(56), SKY, centre));
}
