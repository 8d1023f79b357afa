//! The picture of [`Tricks`].

mod layout;
mod plate;

use crate::art::{Cloth, Icon, Panel};
use crate::easel::{Easel, NOTE_PADDING};
use crate::error::PaintError;
use crate::hand;
use crate::layout::{Rect, shared, spread};
use crate::palette::{GOLD, INK, MIST, PAPER};
use crate::pieces::Piece;
use crate::scene::{LastTrick, TrickCard, Tricks};
use crate::text::{Line, SMALLEST};
use layout::{FACTS, HAND, Layout};

/// The width of a card of the last trick, and the distance from one to the next.
const SMALL_CARD: (i32, i32) = (60, 66);

pub(crate) fn draw(easel: &mut Easel, scene: &Tricks) -> Result<(), PaintError> {
    let layout = Layout::of(scene)?;
    easel.backdrop(match scene.hand {
        None => Cloth::Whole { top: 130, bottom: 632 },
        Some(_) => Cloth::CloseUp { top: 130 },
    });
    easel.header(&scene.heading, &scene.caption);
    facts(easel, &scene.facts);
    for (index, (seat, spot)) in scene.seats.iter().zip(&layout.spots).enumerate() {
        plate::draw(easel, seat, spot);
        // Before the first card, the turn may be to pick or to bury.
        let has_slot = seat.on_turn && !scene.trick.is_empty() && spot.panel == spot.plate;
        match (scene.trick.iter().find(|played| played.seat.index() == index), &seat.note) {
            (Some(played), _) => play(easel, played, spot.card),
            (None, Some(note)) => easel.note(note, spot.note),
            (None, None) if has_slot => easel.panel(Panel::Slot, spot.card),
            (None, None) => {}
        }
    }
    let width = (layout.blind.height * 5 + 6) / 7;
    for place in spread(layout.blind, scene.blind, width, width + 8) {
        easel.card(None, place);
    }
    strip(easel, scene, layout.strip);
    if let Some(held) = &scene.hand {
        hand::draw(easel, held, &HAND);
    }
    Ok(())
}

/// A row of pills. Where they are too wide for it, the longest give way.
fn facts(easel: &mut Easel, facts: &[String]) {
    const GAP: i32 = 8;
    let whole = |fact: &String| easel.width_of(Line::new(fact, SMALLEST, FACTS.width, INK));
    let widths: Vec<i32> = facts.iter().map(|fact| whole(fact) + 2 * NOTE_PADDING).collect();
    let gaps = GAP * (facts.len() as i32 - 1);
    let widths = shared(&widths, FACTS.width - gaps);
    let mut x = FACTS.centred(widths.iter().sum::<i32>() + gaps, 0).x;
    for (fact, width) in facts.iter().zip(widths) {
        easel.note(fact, Rect { x, width, ..FACTS });
        x += width + GAP;
    }
}

fn play(easel: &mut Easel, played: &TrickCard, at: Rect) {
    if played.best {
        easel.panel(Panel::Best, at.grown(6));
    }
    easel.card(played.card, at);
    if played.best && at.width > 90 {
        easel.icon(Icon::Best, 44, GOLD, (at.right(), at.y + 14));
    } else if played.best {
        easel.icon(Icon::Best, 32, GOLD, (at.right() + 2, at.bottom() - 4));
    }
}

/// The last trick, and the hand's caption to the right of it.
fn strip(easel: &mut Easel, scene: &Tricks, mut row: Rect) {
    if scene.hand.is_some() {
        let caption = |room| Line::new(&scene.hand_caption, SMALLEST + 2, room, PAPER);
        let Some(last) = &scene.last_trick else {
            return easel.text_centred(caption(row.width), row.centre());
        };
        let label = easel.width_of(label(last, 160));
        let room = row.width - cards_width(last) - label - 18;
        easel.put_right(&mut row, Piece::Text(caption(room)), 10);
    }
    let Some(last) = &scene.last_trick else { return };
    let label = label(last, row.width - cards_width(last) - 8);
    if scene.hand.is_none() {
        row = row.centred(easel.width_of(label.clone()) + 8 + cards_width(last), row.height);
    }
    easel.put_left(&mut row, Piece::Text(label), 8);
    for (n, played) in (0..).zip(&last.cards) {
        let at = Rect { x: row.x + n * SMALL_CARD.1, width: SMALL_CARD.0, ..row };
        if played.best {
            easel.panel(Panel::Best, at.grown(4));
        }
        easel.card(played.card, at);
    }
}

fn label(last: &LastTrick, room: i32) -> Line {
    Line::new(&last.label, SMALLEST, room, MIST)
}

fn cards_width(last: &LastTrick) -> i32 {
    last.cards.len() as i32 * SMALL_CARD.1
}
