//! The picture of a [`Table`].

use crate::art::{Backdrop, Panel};
use crate::context::DrawContext;
use crate::crowd;
use crate::error::PaintError;
use crate::hand;
use crate::layout::{NOTE_HEIGHT, Rect, hull, visible_width};
use crate::reversal;
use crate::scene::{HandCard, Plate, Play, Player, Table};
use crate::seat::{self, Counted, SeatPlate};
use crate::seating::{self, Spot};

const MAX_PLAY_CARDS: usize = 4;
const NOTE_ROOM: i32 = 208;

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Table) -> Result<(), PaintError> {
    let fitted = |(spot, seat): (Spot, &Plate)| seat::fitted(ctx, spot, seat.role.as_ref());
    let spots: Vec<Spot> = spots(scene)?.into_iter().zip(&scene.seats).map(fitted).collect();
    let backdrop = if scene.reversed.is_some() { Backdrop::Reversed } else { Backdrop::Whole };
    ctx.backdrop(backdrop, hand::picture_height(scene.hand.as_ref()));
    ctx.header(&scene.heading, &scene.caption);
    if let Some(words) = &scene.reversed {
        reversal::sign(ctx, words);
    }
    if spots.len() < crowd::LEAST_SEATS {
        draw_few(ctx, scene, &spots);
    } else {
        draw_crowd(ctx, scene, &spots);
    }
    if let Some(held) = &scene.hand {
        hand::draw(ctx, held);
    }
    Ok(())
}

fn draw_few(ctx: &mut DrawContext, scene: &Table, spots: &[Spot]) {
    scene.seats.iter().zip(spots).for_each(|(seat, spot)| plate(ctx, seat, spot));
    for (index, (seat, spot)) in scene.seats.iter().zip(spots).enumerate() {
        match (play_of(scene, index), &seat.note) {
            (Some(played), note) => play(ctx, played, note.as_deref(), spot),
            (None, Some(note)) => {
                seat::note(ctx, note, NOTE_ROOM, |width| spot.in_front(width, NOTE_HEIGHT));
            }
            (None, None) if seat.on_turn => ctx.panel(slot(scene), spot.card()),
            (None, None) => {}
        }
    }
}

fn draw_crowd(ctx: &mut DrawContext, scene: &Table, spots: &[Spot]) {
    let has_sets = longest_play(scene) > 1;
    let best = scene.trick.iter().rfind(|play| play.best);
    let fan = best.and_then(|best| hull(&spots[best.seat.index()].cards(best.cards.len())));
    for (index, (seat, spot)) in scene.seats.iter().zip(spots).enumerate() {
        // A fan can lie near two plates, so its own is framed too.
        if best.is_some_and(|best| best.seat.index() == index) {
            ctx.panel(Panel::Leading, spot.plate.grown(3));
        }
        plate(ctx, seat, spot);
        if let Some(note) = &seat.note {
            seat::note(ctx, note, NOTE_ROOM, |width| crowd::note(spot, width));
        }
        let places =
            |count| if has_sets { crowd::block(spot, count, fan) } else { vec![spot.card()] };
        match play_of(scene, index) {
            Some(played) if Some(played) == best => {}
            Some(played) => {
                seat::play(ctx, &places(played.cards.len()), played.best, |ctx, n, at| {
                    ctx.card(Some(played.cards[n]), at);
                });
            }
            None if seat.on_turn => ctx.panel(slot(scene), places(0)[0]),
            None => {}
        }
    }
    // Last, so that nothing lies on its frame or its tick.
    if let Some(best) = best {
        play(ctx, best, None, &spots[best.seat.index()]);
    }
}

fn play_of(scene: &Table, seat: usize) -> Option<&Play> {
    scene.trick.iter().find(|play| play.seat.index() == seat)
}

fn longest_play(scene: &Table) -> usize {
    scene.trick.iter().map(|play| play.cards.len()).fold(1, usize::max)
}

fn slot(scene: &Table) -> Panel {
    if scene.reversed.is_some() { Panel::RedSlot } else { Panel::Slot }
}

/// By seat, with the viewer at the bottom. Checks that the scene fits.
fn spots(scene: &Table) -> Result<Vec<Spot>, PaintError> {
    let seats = scene.seats.len();
    if !(2..=8).contains(&seats) {
        return Err(PaintError::SeatCount { least: 2, seats });
    }
    for (n, play) in scene.trick.iter().enumerate() {
        let (seat, cards) = (play.seat, play.cards.len());
        if seat.index() >= seats {
            return Err(PaintError::NoSuchSeat(seat));
        }
        if !(1..=MAX_PLAY_CARDS).contains(&cards) {
            return Err(PaintError::PlaySize { seat, cards, most: MAX_PLAY_CARDS });
        }
        if scene.trick[..n].iter().any(|earlier| earlier.seat == seat) {
            return Err(PaintError::SecondPlay(seat));
        }
    }
    let mut spots = seating::for_sets(seats, longest_play(scene));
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
