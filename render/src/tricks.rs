//! The picture of [`Tricks`].

use crate::art::{Backdrop, Panel};
use crate::context::DrawContext;
use crate::error::{PaintError, at_most};
use crate::hand;
use crate::layout::{NOTE_HEIGHT, Rect, WIDTH, spread};
use crate::palette::{MIST, PAPER};
use crate::scene::{LastTrick, TrickCard, TrickSeat, Tricks};
use crate::seat::{self, Counted, SeatPlate};
use crate::seating::{self, Edge, Spot};
use crate::text::{Line, MIN_FONT_SIZE};

// The corners of the picture.
const FACTS: Rect = Rect::new(8, 64, 274, 2 * NOTE_HEIGHT + 6);
const LAST_TRICK: Rect = Rect::new(6, 606, 278, 110);
const CAPTION: Rect = Rect::new(WIDTH - 284, 668, 278, 44);
const BLIND_ASIDE: Rect = Rect::new(WIDTH - 164, 608, 150, 56);

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Tricks) -> Result<(), PaintError> {
    let spots = spots(scene)?;
    ctx.backdrop(Backdrop::Whole, hand::picture_height(scene.hand.as_ref()));
    ctx.header(&scene.heading, &scene.caption);
    facts(ctx, &scene.facts);
    for (seat, spot) in scene.seats.iter().zip(&spots) {
        plate(ctx, seat, spot);
    }
    let blind = if scene.trick.is_empty() { blind_in_middle(&spots) } else { BLIND_ASIDE };
    let width = (blind.height * 5 + 6) / 7;
    for place in spread(blind, scene.blind, width, width + 8) {
        ctx.card(None, place);
    }
    for (index, (seat, spot)) in scene.seats.iter().zip(&spots).enumerate() {
        // No slot before the first card is played, since the turn may then be to pick or to bury.
        let has_slot = seat.on_turn && !scene.trick.is_empty();
        match (scene.trick.iter().find(|played| played.seat.index() == index), &seat.note) {
            (Some(played), _) => {
                seat::play(ctx, &[spot.card()], played.best, |ctx, _, at| {
                    ctx.card(played.card, at)
                });
            }
            (None, Some(note)) => {
                seat::note(ctx, note, note_room(spot), |width| spot.in_front(width, NOTE_HEIGHT));
            }
            (None, None) if has_slot => ctx.panel(Panel::Slot, spot.card()),
            (None, None) => {}
        }
    }
    if let Some(last) = &scene.last_trick {
        last_trick(ctx, last);
    }
    if let Some(held) = &scene.hand {
        caption(ctx, &scene.hand_caption);
        hand::draw(ctx, held);
    }
    Ok(())
}

/// By seat, with the viewer at the bottom. Checks that the scene fits.
fn spots(scene: &Tricks) -> Result<Vec<Spot>, PaintError> {
    let seats = scene.seats.len();
    if !(3..=8).contains(&seats) {
        return Err(PaintError::SeatCount { least: 3, seats });
    }
    check_trick(&scene.trick, seats)?;
    scene.last_trick.iter().try_for_each(|last| check_trick(&last.cards, seats))?;
    scene.seats.iter().try_for_each(|seat| at_most(3, "badges on a seat", seat.badges.len()))?;
    at_most(4, "facts", scene.facts.len())?;
    at_most(8, "cards in the blind", scene.blind)?;
    let mut spots = seating::for_single_cards(seats);
    if let Some(held) = &scene.hand {
        hand::check(held, seats)?;
        spots.rotate_right(held.seat.index());
    }
    Ok(spots)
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

fn note_room(spot: &Spot) -> i32 {
    // A note at the side stops short of the blind, or of the note across the table.
    let to_middle = WIDTH / 2 - spot.card().x.min(WIDTH - spot.card().right());
    match spot.edge {
        Edge::Top | Edge::Bottom => 176,
        _ if spot.is_level_with_middle() => 134,
        _ => 176.min(to_middle - 2),
    }
}

fn blind_in_middle(spots: &[Spot]) -> Rect {
    seating::middle(if spots.iter().any(Spot::is_level_with_middle) { 146 } else { 320 })
}

fn plate(ctx: &mut DrawContext, seat: &TrickSeat, spot: &Spot) {
    let TrickSeat { player, badges, score, tricks, on_turn, .. } = seat;
    let count = (Counted::Tricks, *tricks);
    seat::plate(ctx, &SeatPlate { player, badges, count, score, on_turn: *on_turn }, spot);
}

/// In the upper corners, left and right by turns.
fn facts(ctx: &mut DrawContext, facts: &[String]) {
    for (n, fact) in (0..).zip(facts) {
        seat::note(ctx, fact, FACTS.width, |width| {
            let x = if n % 2 == 0 { FACTS.x } else { WIDTH - FACTS.x - width };
            Rect::new(x, FACTS.y + n / 2 * (FACTS.height - NOTE_HEIGHT), width, NOTE_HEIGHT)
        });
    }
}

/// Under its label, in one row or two.
fn last_trick(ctx: &mut DrawContext, last: &LastTrick) {
    ctx.panel(Panel::Tab, LAST_TRICK);
    let count = last.cards.len() as i32;
    let (per_row, across, down) =
        if count <= 5 { (count, 54, 76) } else { ((count + 1) / 2, 67, 38) };
    let left = LAST_TRICK.centred(per_row * across - 4, 0).x;
    let mut cards: Vec<_> = (0..).zip(&last.cards).collect();
    // The best card is drawn last, so that its frame covers its neighbours.
    cards.sort_by_key(|(_, played)| played.best);
    for (n, played) in cards {
        let (x, y) = (left + n % per_row * across, LAST_TRICK.y + 33 + n / per_row * down);
        let at = Rect::new(x, y, across - 4, down - 3);
        if played.best {
            ctx.panel(Panel::Highlight, at.grown(4));
        }
        ctx.card(played.card, at);
    }
    let label = Line::new(&last.label, MIN_FONT_SIZE, LAST_TRICK.width - 12, MIST);
    ctx.text_centred(label, (LAST_TRICK.centre().0, LAST_TRICK.y + 14));
}

fn caption(ctx: &mut DrawContext, text: &str) {
    if !text.is_empty() {
        ctx.panel(Panel::Tab, CAPTION);
        let line = Line::new(text, MIN_FONT_SIZE + 2, CAPTION.width - 12, PAPER);
        ctx.text_centred(line, CAPTION.centre());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::checks::assert_apart;
    use crate::seating::tests::plate_and_ribbon;

    #[test]
    fn the_corners_the_blind_and_the_notes_are_clear_of_every_seat() {
        for spots in (3..=8).map(seating::for_single_cards) {
            let right = Rect { x: WIDTH - FACTS.right(), ..FACTS };
            let mut fixed = vec![FACTS, right, LAST_TRICK, CAPTION, BLIND_ASIDE];
            fixed.extend(spots.iter().map(plate_and_ribbon));
            let cards = spots.iter().map(Spot::card);
            assert_apart(&Vec::from_iter(cards.chain(fixed.clone())));
            let notes = spots.iter().map(|spot| spot.in_front(note_room(spot), NOTE_HEIGHT));
            assert_apart(&Vec::from_iter(notes.chain(fixed).chain([blind_in_middle(&spots)])));
        }
    }
}
