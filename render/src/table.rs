//! The picture of a [`Table`].

use crate::art::{Backdrop, Panel};
use crate::context::DrawContext;
use crate::error::PaintError;
use crate::hand;
use crate::layout::{NOTE_HEIGHT, Rect, visible_width};
use crate::scene::{HandCard, Plate, Play, Player, Table};
use crate::seat::{self, Counted, SeatPlate};
use crate::seating::{self, Spot};

const NOTE_ROOM: i32 = 208;

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Table) -> Result<(), PaintError> {
    let spots = spots(scene)?;
    ctx.backdrop(Backdrop::Whole, hand::picture_height(scene.hand.as_ref()));
    ctx.header(&scene.heading, &scene.caption);
    for (seat, spot) in scene.seats.iter().zip(&spots) {
        plate(ctx, seat, spot);
    }
    for (index, (seat, spot)) in scene.seats.iter().zip(&spots).enumerate() {
        match (scene.trick.iter().find(|play| play.seat.index() == index), &seat.note) {
            (Some(played), note) => play(ctx, played, note.as_deref(), spot),
            (None, Some(note)) => {
                seat::note(ctx, note, NOTE_ROOM, |width| spot.in_front(width, NOTE_HEIGHT));
            }
            (None, None) if seat.on_turn => ctx.panel(Panel::Slot, spot.card()),
            (None, None) => {}
        }
    }
    if let Some(held) = &scene.hand {
        hand::draw(ctx, held);
    }
    Ok(())
}

/// By seat, with the viewer at the bottom. Checks that the scene fits.
fn spots(scene: &Table) -> Result<Vec<Spot>, PaintError> {
    let seats = scene.seats.len();
    if !(2..=8).contains(&seats) {
        return Err(PaintError::SeatCount { least: 2, seats });
    }
    let most = seating::most_in_a_play(seats);
    for (n, play) in scene.trick.iter().enumerate() {
        let (seat, cards) = (play.seat, play.cards.len());
        if seat.index() >= seats {
            return Err(PaintError::NoSuchSeat(seat));
        }
        if !(1..=most).contains(&cards) {
            return Err(PaintError::PlaySize { seat, cards, most });
        }
        if scene.trick[..n].iter().any(|earlier| earlier.seat == seat) {
            return Err(PaintError::SecondPlay(seat));
        }
    }
    let longest = scene.trick.iter().map(|play| play.cards.len()).fold(1, usize::max);
    let mut spots = seating::for_sets(seats, longest);
    if let Some(held) = &scene.hand {
        hand::check(held, seats)?;
        spots.rotate_right(held.seat.index());
    }
    Ok(spots)
}

fn plate(ctx: &mut DrawContext, seat: &Plate, spot: &Spot) {
    let Plate { computer, avatar, on_turn, .. } = *seat;
    let (name, fallback_name) = (seat.name.clone(), seat.fallback_name.clone());
    let player = &Player { name, fallback_name, computer, avatar };
    let (badges, count) = (seat.role.as_slice(), (Counted::Cards, seat.cards));
    seat::plate(ctx, &SeatPlate { player, badges, count, score: &seat.score, on_turn }, spot);
}

/// A note lies on the lower edge of the cards, clear of their indices.
fn play(ctx: &mut DrawContext, play: &Play, note: Option<&str>, spot: &Spot) {
    let (places, card) = (spot.cards(play.cards.len()), spot.card());
    let y = card.bottom() - NOTE_HEIGHT - 2;
    let depth = if note.is_some() { y + 4 - card.y } else { card.height };
    seat::play(ctx, &places, play.best, |ctx, n, at| {
        ctx.face(HandCard::new(play.cards[n]), at, (visible_width(&places), depth));
    });
    if let Some(note) = note {
        seat::note(ctx, note, NOTE_ROOM, |width| Rect { y, ..spot.in_front(width, NOTE_HEIGHT) });
    }
}
