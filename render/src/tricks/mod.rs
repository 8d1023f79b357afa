//! The picture of [`Tricks`].

mod layout;
mod plate;

use crate::art::{Backdrop, Icon, Panel};
use crate::context::{DrawContext, NOTE_PADDING};
use crate::error::PaintError;
use crate::hand;
use crate::layout::{Rect, fit_widths, spread};
use crate::palette::{GOLD, INK, MIST, PAPER};
use crate::scene::{LastTrick, TrickCard, Tricks};
use crate::sprite_cache::SpriteKey;
use crate::text::{Line, MIN_FONT_SIZE};
use layout::{FACTS, HAND, Layout};

/// The width of a card of the last trick, and the distance from one to the next.
const SMALL_CARD: (i32, i32) = (60, 66);

pub(crate) fn draw(ctx: &mut DrawContext, scene: &Tricks) -> Result<(), PaintError> {
    let layout = Layout::of(scene)?;
    ctx.backdrop(match scene.hand {
        None => Backdrop::Whole { top: 130, bottom: 632 },
        Some(_) => Backdrop::CloseUp { top: 130 },
    });
    ctx.header(&scene.heading, &scene.caption);
    facts(ctx, &scene.facts);
    for (index, (seat, spot)) in scene.seats.iter().zip(&layout.spots).enumerate() {
        plate::draw(ctx, seat, spot);
        // No slot before the first card is played, since the turn may then be to pick or to bury.
        let has_slot = seat.on_turn && !scene.trick.is_empty() && spot.panel == spot.plate;
        match (scene.trick.iter().find(|played| played.seat.index() == index), &seat.note) {
            (Some(played), _) => play(ctx, played, spot.card),
            (None, Some(note)) => ctx.note(note, spot.note),
            (None, None) if has_slot => ctx.panel(Panel::Slot, spot.card),
            (None, None) => {}
        }
    }
    let width = (layout.blind.height * 5 + 6) / 7;
    for place in spread(layout.blind, scene.blind, width, width + 8) {
        ctx.card(None, place);
    }
    strip(ctx, scene, layout.strip);
    if let Some(held) = &scene.hand {
        hand::draw(ctx, held, &HAND);
    }
    Ok(())
}

/// Draws the facts as a row of pills. If they do not fit, the longest are shortened.
fn facts(ctx: &mut DrawContext, facts: &[String]) {
    const GAP: i32 = 8;
    let whole = |fact: &String| ctx.width_of(Line::new(fact, MIN_FONT_SIZE, FACTS.width, INK));
    let widths: Vec<i32> = facts.iter().map(|fact| whole(fact) + 2 * NOTE_PADDING).collect();
    let gaps = GAP * (facts.len() as i32 - 1);
    let widths = fit_widths(&widths, FACTS.width - gaps);
    let mut x = FACTS.centred(widths.iter().sum::<i32>() + gaps, 0).x;
    for (fact, width) in facts.iter().zip(widths) {
        ctx.note(fact, Rect { x, width, ..FACTS });
        x += width + GAP;
    }
}

fn play(ctx: &mut DrawContext, played: &TrickCard, at: Rect) {
    if played.best {
        ctx.panel(Panel::Highlight, at.grown(6));
    }
    ctx.card(played.card, at);
    if played.best && at.width > 90 {
        ctx.icon(Icon::Tick, 44, GOLD, (at.right(), at.y + 14));
    } else if played.best {
        ctx.icon(Icon::Tick, 32, GOLD, (at.right() + 2, at.bottom() - 4));
    }
}

/// The last trick, and the hand's caption to the right of it.
fn strip(ctx: &mut DrawContext, scene: &Tricks, mut row: Rect) {
    if scene.hand.is_some() {
        let caption = |room| Line::new(&scene.hand_caption, MIN_FONT_SIZE + 2, room, PAPER);
        let Some(last) = &scene.last_trick else {
            return ctx.text_centred(caption(row.width), row.centre());
        };
        let label = ctx.width_of(label(last, 160));
        let room = row.width - cards_width(last) - label - 18;
        ctx.put_right(&mut row, SpriteKey::Text(caption(room)), 10);
    }
    let Some(last) = &scene.last_trick else { return };
    let label = label(last, row.width - cards_width(last) - 8);
    if scene.hand.is_none() {
        row = row.centred(ctx.width_of(label.clone()) + 8 + cards_width(last), row.height);
    }
    ctx.put_left(&mut row, SpriteKey::Text(label), 8);
    for (n, played) in (0..).zip(&last.cards) {
        let at = Rect { x: row.x + n * SMALL_CARD.1, width: SMALL_CARD.0, ..row };
        if played.best {
            ctx.panel(Panel::Highlight, at.grown(4));
        }
        ctx.card(played.card, at);
    }
}

fn label(last: &LastTrick, room: i32) -> Line {
    Line::new(&last.label, MIN_FONT_SIZE, room, MIST)
}

fn cards_width(last: &LastTrick) -> i32 {
    last.cards.len() as i32 * SMALL_CARD.1
}
