//! The picture of [`OpenHands`].

mod layout;

use crate::art::{Backdrop, Icon, Panel};
use crate::context::{DrawContext, MIN_FACE_WIDTH};
use crate::error::PaintError;
use crate::layout::{HEIGHT, Rect};
use crate::palette::GOLD;
use crate::plate;
use crate::reversal;
use crate::scene::{HandCard, OpenHands, OpenSeat};
use crate::sprite_cache::SpriteKey;
use crate::text::{Line, MIN_FONT_SIZE};
use layout::{Layout, Row};

const LOW_CARD: i32 = 84;

/// The measures that all cards of a picture share.
#[derive(Clone, Copy)]
struct CardMetrics {
    step: i32,
    /// Whether all keep room for a trump's band or a mark, and not only those that have one.
    banded: bool,
}

pub(crate) fn draw(ctx: &mut DrawContext, scene: &OpenHands) -> Result<(), PaintError> {
    let layout = Layout::of(scene)?;
    let height = if scene.reversed.is_some() { reversal::BANNER.bottom() + 8 } else { HEIGHT };
    ctx.backdrop(Backdrop::None, height);
    if let Some(words) = &scene.reversed {
        reversal::banner(ctx, words);
    }
    ctx.header(&scene.heading, &scene.caption);
    ctx.panel(Panel::Felt, layout.table);
    let mut cards = scene.seats.iter().flat_map(|seat| &seat.cards);
    // Low cards cannot spare that room for the sake of a few marks.
    let are_low = layout.rows[0].held.height < LOW_CARD;
    let banded = cards.any(|held| held.trump || (has_mark(*held) && !are_low));
    for (seat, row) in scene.seats.iter().zip(&layout.rows) {
        name_plate(ctx, seat, row);
        hand(ctx, seat, row.held, CardMetrics { step: layout.step, banded });
        play(ctx, seat, row.played, CardMetrics { step: layout.step, banded: false });
    }
    Ok(())
}

fn has_mark(held: HandCard) -> bool {
    held.marked || held.chosen
}

fn name_plate(ctx: &mut DrawContext, seat: &OpenSeat, row: &Row) {
    let colours = plate::blank(ctx, row.plate, seat.on_turn);
    let note = |room| SpriteKey::Text(Line::new(&seat.note, MIN_FONT_SIZE, room, colours.accent));
    let mut words = row.words;
    if row.held.y < words.bottom() {
        words.height /= 2;
        ctx.put_left(&mut Rect { y: words.bottom(), ..words }, note(words.width), 0);
    } else {
        let name = ctx.width_of(plate::name_line(&seat.player, words.width, colours));
        let note = note((words.width * 3 / 5).max(words.width - name - plate::ICON - 20));
        ctx.put_right(&mut words, note, 16);
    }
    plate::player(ctx, words, &seat.player, colours);
}

fn hand(ctx: &mut DrawContext, seat: &OpenSeat, first: Rect, cards: CardMetrics) {
    for (n, &held) in (0..).zip(&seat.cards) {
        cards.face(ctx, held, Rect { x: first.x + n * cards.step, ..first });
    }
    let across = cards.step.min(first.width);
    for (n, &held) in (0..).zip(&seat.cards) {
        ctx.mark(held, 26, (first.x + n * cards.step + across / 2, first.bottom() - 6));
    }
}

fn play(ctx: &mut DrawContext, seat: &OpenSeat, first: Rect, cards: CardMetrics) {
    if seat.played.is_empty() {
        return ctx.panel(if seat.on_turn { Panel::Slot } else { Panel::Gap }, first);
    }
    let all = Rect { width: first.width + (seat.played.len() as i32 - 1) * cards.step, ..first };
    if seat.best {
        ctx.panel(Panel::Highlight, all.grown(5));
    }
    for (n, &card) in (0..).zip(&seat.played) {
        let at = Rect { x: first.x + n * cards.step, ..first };
        match card {
            Some(card) => cards.face(ctx, HandCard::new(card), at),
            None => ctx.card(None, at),
        }
    }
    if seat.best {
        ctx.icon(Icon::Tick, 30, GOLD, (all.right() + 12, all.centre().1));
    }
}

impl CardMetrics {
    fn face(self, ctx: &mut DrawContext, held: HandCard, at: Rect) {
        let band = if self.banded || has_mark(held) { at.height / 4 } else { 0 };
        let visible = (self.step.min(at.width), at.height - band);
        if at.width < MIN_FACE_WIDTH {
            ctx.plain_face(held, at, visible);
        } else {
            ctx.face(held, at, visible);
        }
    }
}
