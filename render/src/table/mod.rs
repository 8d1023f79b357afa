//! The picture of a [`Table`].

mod layout;
mod plate;

use crate::art::{Backdrop, FAN_HEIGHT, Icon, Panel};
use crate::context::DrawContext;
use crate::error::PaintError;
use crate::hand::{self, MAX_HAND_CARDS};
use crate::layout::{NOTE_HEIGHT, Rect, visible_width};
use crate::palette::GOLD;
use crate::scene::{HandCard, Plate, Play, Table};
use crate::sprite_cache::SpriteKey;
use layout::{HAND, Layout, SeatLayout};

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Table) -> Result<(), PaintError> {
    let layout = Layout::of(scene)?;
    ctx.backdrop(match scene.hand {
        None => Backdrop::Whole { top: 96, bottom: 680 },
        Some(_) => Backdrop::CloseUp { top: 92 },
    });
    ctx.header(&scene.heading, &scene.caption);
    for (index, (seat, spot)) in scene.seats.iter().zip(&layout.spots).enumerate() {
        if scene.hand.is_none() {
            fan(ctx, seat, spot);
        }
        plate::draw(ctx, seat, spot);
        let played = scene.trick.iter().find(|play| play.seat.index() == index);
        match played {
            Some(played) => play(ctx, played, spot, seat.note.is_some()),
            None if seat.on_turn && !spot.has_tiles() => ctx.panel(Panel::Slot, spot.cards(1)[0]),
            None => {}
        }
        if let Some(text) = &seat.note {
            note(ctx, text, spot, played.is_some());
        }
    }
    if let Some(held) = &scene.hand {
        hand::draw(ctx, held, &HAND);
    }
    Ok(())
}

/// The seat's cards, face down and half under its plate.
fn fan(ctx: &mut DrawContext, seat: &Plate, spot: &SeatLayout) {
    const SHOWING: i32 = 32;
    let SeatLayout { plate, fans_upwards, .. } = *spot;
    let y = if fans_upwards { plate.y - SHOWING } else { plate.bottom() + SHOWING - FAN_HEIGHT };
    let (cards, width) = (seat.cards.min(MAX_HAND_CARDS), plate.width - 24);
    ctx.put(
        SpriteKey::Fan { back: ctx.style.back, cards, width, upwards: fans_upwards },
        plate.x + 12,
        y,
    );
}

fn play(ctx: &mut DrawContext, play: &Play, spot: &SeatLayout, has_note: bool) {
    let places = spot.cards(play.cards.len());
    let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return };
    if play.best {
        ctx.panel(Panel::Highlight, Rect { width: last.right() - first.x, ..first }.grown(6));
    }
    let under_note = has_note && spot.note.is_none();
    let depth = if under_note { note_over_cards(spot).y + 4 - first.y } else { first.height };
    for (&card, &place) in play.cards.iter().zip(&places) {
        ctx.face(HandCard::new(card), place, (visible_width(&places), depth));
    }
    if play.best && spot.has_tiles() {
        ctx.icon(Icon::Tick, 32, GOLD, (last.right(), last.bottom() - 2));
    } else if play.best {
        ctx.icon(Icon::Tick, 48, GOLD, (last.right() - 4, last.y + 10));
    }
}

fn note(ctx: &mut DrawContext, text: &str, spot: &SeatLayout, over_cards: bool) {
    let room = spot.note.unwrap_or(if over_cards { note_over_cards(spot) } else { spot.play });
    ctx.note(text, room);
}

/// Where a note over cards goes: at their lower edge, clear of the indices.
fn note_over_cards(spot: &SeatLayout) -> Rect {
    Rect { y: spot.play.bottom() - NOTE_HEIGHT - 4, height: NOTE_HEIGHT, ..spot.play }
}
