//! A seat at the table: its name plate, and the frame around the best play.

use crate::art::{Icon, Panel};
use crate::avatar::AvatarSize;
use crate::context::DrawContext;
use crate::layout::{Rect, hull};
use crate::palette::{GOLD, PAPER};
use crate::plate::{self, ICON, TextColours, icon};
use crate::scene::{Player, Role};
use crate::seating::{RIBBON_HEIGHT, Spot};
use crate::sprite_cache::SpriteKey;
use crate::text::{Line, MIN_FONT_SIZE};

/// What a seat's plate says.
pub(crate) struct SeatPlate<'a> {
    pub player: &'a Player,
    pub badges: &'a [Role],
    /// A small picture of what is counted, and how many the seat has.
    pub count: (Counted, usize),
    pub score: &'a str,
    pub on_turn: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Counted {
    Cards,
    Tricks,
}

/// The spot, with its plate a little wider if that is at the top or bottom and has a long label.
pub(crate) fn fitted(ctx: &DrawContext, mut spot: Spot, role: Option<&Role>) -> Spot {
    /// What a label may take beside a count of two digits, and how much more the plate can give.
    const ROOM: (i32, i32) = (180, 30);
    let width = |role: &Role| ctx.width_of(Line::new(&role.label, MIN_FONT_SIZE, 400, PAPER));
    if !spot.is_at_side() && role.is_some_and(|role| width(role) > ROOM.0) {
        spot.plate = spot.plate.centred(spot.plate.width + ROOM.1, spot.plate.height);
    }
    spot
}

/// A plate at the side is narrow, so its badges hang below it on a ribbon.
pub(crate) fn plate(ctx: &mut DrawContext, seat: &SeatPlate, spot: &Spot) {
    let at = spot.plate;
    let narrow = spot.is_at_side();
    if narrow {
        ribbon(ctx, seat.badges, at);
    }
    let colours = plate::blank(ctx, at, seat.on_turn);
    let words = plate::portrait(ctx, at, seat.player, AvatarSize::Medium, colours);
    let mut first = Rect { y: at.y + 4, height: 36, ..words };
    let mut second = Rect { y: first.bottom(), ..first };
    let (count, score) = (count(ctx, seat.count, colours), score(seat.score, colours));
    if narrow {
        count.into_iter().for_each(|key| ctx.put_left(&mut second, key, 1));
        second.width -= 4;
        score.into_iter().rev().for_each(|key| ctx.put_right(&mut second, key, 1));
    } else {
        (first.width, second.width) = (first.width - 6, second.width - 6);
        score.into_iter().rev().for_each(|key| ctx.put_right(&mut first, key, 2));
        count.into_iter().rev().for_each(|key| ctx.put_right(&mut second, key, 2));
        for key in badges(ctx, seat.badges, second.width, colours) {
            ctx.put_left(&mut second, key, 2);
        }
        if seat.badges.is_empty() {
            first = Rect { width: first.width.min(second.width), ..words };
        }
    }
    plate::name(ctx, first, seat.player, colours);
}

fn count(ctx: &DrawContext, (of, count): (Counted, usize), colours: TextColours) -> [SpriteKey; 2] {
    let picture = match of {
        Counted::Cards => SpriteKey::Back { back: ctx.style.back, width: 22, height: 30 },
        Counted::Tricks => icon(Icon::Pile, colours.main),
    };
    [picture, SpriteKey::Text(Line::new(&count.to_string(), 30, 40, colours.main))]
}

fn score(score: &str, colours: TextColours) -> Vec<SpriteKey> {
    let number = SpriteKey::Text(Line::new(score, 30, 74, colours.accent));
    if score.is_empty() { Vec::new() } else { vec![icon(Icon::Cup, colours.accent), number] }
}

fn ribbon(ctx: &mut DrawContext, all: &[Role], plate: Rect) {
    const PADDING: i32 = 10;
    /// The upper end of the ribbon lies under the plate.
    const HIDDEN: i32 = 30;
    if all.is_empty() {
        return;
    }
    let colours = TextColours { quiet: PAPER, ..TextColours::ON_DARK };
    // A lone badge may take the whole width, rather than lose the end of its label.
    let margins = if all.len() == 1 { 12 } else { 2 * PADDING + 16 };
    let keys = badges(ctx, all, plate.width - margins, colours);
    let width: i32 = keys.iter().map(|key| ctx.sprite_width(key.clone()) + 2).sum();
    let mut row = Rect { y: plate.bottom(), ..plate.centred(width, RIBBON_HEIGHT - 2) };
    let whole = plate.centred(plate.width.min(width + 2 * PADDING), RIBBON_HEIGHT + HIDDEN);
    ctx.panel(Panel::Ribbon, Rect { y: row.y - HIDDEN, ..whole });
    keys.into_iter().for_each(|key| ctx.put_left(&mut row, key, 2));
}

/// Every emblem, and the labels from the left for as long as they fit.
fn badges(ctx: &DrawContext, badges: &[Role], room: i32, colours: TextColours) -> Vec<SpriteKey> {
    let (mut keys, mut spare) = (Vec::new(), room - badges.len() as i32 * (ICON + 2));
    for (n, badge) in badges.iter().enumerate() {
        keys.push(icon(Icon::Role(badge.emblem), colours.accent));
        let label = |room| Line::new(&badge.label, MIN_FONT_SIZE, room, colours.quiet);
        let width = ctx.width_of(label(400));
        // A label cut very short is useless, so the emblem then stands alone.
        if width <= spare {
            keys.push(SpriteKey::Text(label(400)));
        } else if n == 0 && spare >= 100 {
            keys.push(SpriteKey::Text(label(spare)));
        }
        spare -= width + 2;
    }
    keys
}

/// Draws the cards of a play with `draw`, and marks them if they are the `best`.
pub(crate) fn play(
    ctx: &mut DrawContext,
    places: &[Rect],
    best: bool,
    mut draw: impl FnMut(&mut DrawContext, usize, Rect),
) {
    let Some(all) = hull(places) else { return };
    if best {
        ctx.panel(Panel::Highlight, all.grown(6));
    }
    places.iter().enumerate().for_each(|(n, &place)| draw(ctx, n, place));
    if best {
        ctx.icon(Icon::Tick, 40, GOLD, (all.right() - 8, all.y + 10));
    }
}

/// Draws a word or two in front of the plate, no wider than `room`.
pub(crate) fn note(ctx: &mut DrawContext, text: &str, room: i32, place: impl FnOnce(i32) -> Rect) {
    let at = place(ctx.note_width(text, room));
    ctx.note(text, room, at);
}
