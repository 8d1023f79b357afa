//! The picture of [`OpenHands`].

mod layout;

use crate::art::{Cloth, Icon, Panel};
use crate::easel::{Easel, NARROWEST_FACE};
use crate::error::PaintError;
use crate::layout::Rect;
use crate::palette::GOLD;
use crate::pieces::Piece;
use crate::plate;
use crate::scene::{HandCard, OpenHands, OpenSeat};
use crate::text::{Line, SMALLEST};
use layout::{Layout, Row};

/// The measures that all cards of a picture share.
#[derive(Clone, Copy)]
struct Cards {
    step: i32,
    /// Whether they keep room for a trump's band or a mark.
    banded: bool,
}

pub(crate) fn draw(easel: &mut Easel, scene: &OpenHands) -> Result<(), PaintError> {
    let layout = Layout::of(scene)?;
    easel.backdrop(Cloth::None);
    easel.header(&scene.heading, &scene.caption);
    easel.panel(Panel::Felt, layout.table);
    let mut cards = scene.seats.iter().flat_map(|seat| &seat.cards);
    let banded = cards.any(|held| held.trump || held.marked || held.chosen);
    for (seat, row) in scene.seats.iter().zip(&layout.rows) {
        name_plate(easel, seat, row);
        hand(easel, seat, row.held, Cards { step: layout.step, banded });
        play(easel, seat, row.played, Cards { step: layout.step, banded: false });
    }
    Ok(())
}

fn name_plate(easel: &mut Easel, seat: &OpenSeat, row: &Row) {
    let inks = plate::blank(easel, row.plate, seat.on_turn);
    let note = |room| Piece::Text(Line::new(&seat.note, SMALLEST, room, inks.accent));
    let mut words = row.words;
    if row.held.y < words.bottom() {
        words.height /= 2;
        easel.put_left(&mut Rect { y: words.bottom(), ..words }, note(words.width), 0);
    } else {
        let note = note(words.width * 3 / 5);
        easel.put_right(&mut words, note, 16);
    }
    plate::player(easel, words, &seat.player, inks);
}

fn hand(easel: &mut Easel, seat: &OpenSeat, first: Rect, cards: Cards) {
    for (n, &held) in (0..).zip(&seat.cards) {
        cards.face(easel, held, Rect { x: first.x + n * cards.step, ..first });
    }
    let across = cards.step.min(first.width);
    for (n, &held) in (0..).zip(&seat.cards) {
        easel.mark(held, 26, (first.x + n * cards.step + across / 2, first.bottom() - 6));
    }
}

fn play(easel: &mut Easel, seat: &OpenSeat, first: Rect, cards: Cards) {
    if seat.played.is_empty() {
        return easel.panel(if seat.on_turn { Panel::Slot } else { Panel::Gap }, first);
    }
    let all = Rect { width: first.width + (seat.played.len() as i32 - 1) * cards.step, ..first };
    if seat.best {
        easel.panel(Panel::Best, all.grown(5));
    }
    for (n, &card) in (0..).zip(&seat.played) {
        let at = Rect { x: first.x + n * cards.step, ..first };
        match card {
            Some(card) => cards.face(easel, HandCard::new(card), at),
            None => easel.card(None, at),
        }
    }
    if seat.best {
        easel.icon(Icon::Best, 30, GOLD, (all.right() + 12, all.centre().1));
    }
}

impl Cards {
    fn face(self, easel: &mut Easel, held: HandCard, at: Rect) {
        let band = if self.banded { at.height / 4 } else { 0 };
        let window = (self.step.min(at.width), at.height - band);
        if at.width < NARROWEST_FACE {
            easel.plain_face(held, at, window);
        } else {
            easel.face(held, at, window);
        }
    }
}
