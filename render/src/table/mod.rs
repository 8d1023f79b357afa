//! The picture of a [`Table`].

mod layout;
mod plate;

use crate::art::{Cloth, FAN_HEIGHT, Icon, Panel};
use crate::easel::Easel;
use crate::error::PaintError;
use crate::hand::{self, MOST_IN_HAND};
use crate::layout::{NOTE_HEIGHT, Rect, showing};
use crate::palette::GOLD;
use crate::pieces::Piece;
use crate::scene::{HandCard, Plate, Play, Table};
use layout::{HAND, Layout, Spot};

pub(crate) fn draw(easel: &mut Easel, scene: &Table) -> Result<(), PaintError> {
    let layout = Layout::of(scene)?;
    easel.backdrop(match scene.hand {
        None => Cloth::Whole { top: 96, bottom: 680 },
        Some(_) => Cloth::CloseUp { top: 92 },
    });
    easel.header(&scene.heading, &scene.caption);
    for (index, (seat, spot)) in scene.seats.iter().zip(&layout.spots).enumerate() {
        if scene.hand.is_none() {
            fan(easel, seat, spot);
        }
        plate::draw(easel, seat, spot);
        let played = scene.trick.iter().find(|play| play.seat.index() == index);
        match played {
            Some(played) => play(easel, played, spot, seat.note.is_some()),
            None if seat.on_turn && !spot.has_tiles() => easel.panel(Panel::Slot, spot.cards(1)[0]),
            None => {}
        }
        if let Some(text) = &seat.note {
            note(easel, text, spot, played.is_some());
        }
    }
    if let Some(held) = &scene.hand {
        hand::draw(easel, held, &HAND);
    }
    Ok(())
}

/// The seat's cards, face down and half under its plate.
fn fan(easel: &mut Easel, seat: &Plate, spot: &Spot) {
    const SHOWING: i32 = 32;
    let Spot { plate, faces_up, .. } = *spot;
    let y = if faces_up { plate.y - SHOWING } else { plate.bottom() + SHOWING - FAN_HEIGHT };
    let (cards, width) = (seat.cards.min(MOST_IN_HAND), plate.width - 24);
    easel.put(
        Piece::Fan { back: easel.style.back, cards, width, upwards: faces_up },
        plate.x + 12,
        y,
    );
}

fn play(easel: &mut Easel, play: &Play, spot: &Spot, has_note: bool) {
    let places = spot.cards(play.cards.len());
    let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return };
    if play.best {
        easel.panel(Panel::Best, Rect { width: last.right() - first.x, ..first }.grown(6));
    }
    let under_note = has_note && spot.note.is_none();
    let depth = if under_note { low(spot).y + 4 - first.y } else { first.height };
    for (&card, &place) in play.cards.iter().zip(&places) {
        easel.face(HandCard::new(card), place, (showing(&places), depth));
    }
    if play.best && spot.has_tiles() {
        easel.icon(Icon::Best, 32, GOLD, (last.right(), last.bottom() - 2));
    } else if play.best {
        easel.icon(Icon::Best, 48, GOLD, (last.right() - 4, last.y + 10));
    }
}

fn note(easel: &mut Easel, text: &str, spot: &Spot, over_cards: bool) {
    let room = spot.note.unwrap_or(if over_cards { low(spot) } else { spot.play });
    easel.note(text, room);
}

/// A note over cards keeps to their lower edge, clear of the indices.
fn low(spot: &Spot) -> Rect {
    Rect { y: spot.play.bottom() - NOTE_HEIGHT - 4, height: NOTE_HEIGHT, ..spot.play }
}
