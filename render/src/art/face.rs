//! Card faces, 100 units by 140: a jumbo index down the left, which is all that shows in a fan,
//! and a framed picture beside it.

use bettler_engine::{Card, Rank, Suit};
use tiny_skia::Pixmap;

use super::icon::STAR;
use super::jester::jester;
use super::pen::{Pen, circle, rounded};
use super::symbols::Pip;
use super::{SHADOW, court, symbols};
use crate::layout::card_height;
use crate::palette::{BRASS, CREAM, Colour, GOLD, INK, NIGHT, PAPER, STEEL};

/// A card face up, apart from its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Face {
    pub card: Card,
    /// The colour of its suit.
    pub ink: Colour,
    pub dimmed: bool,
    pub trump: bool,
}

/// The blank card under every face. Caching it separately more than halves the memory of a face.
pub(crate) fn paper(dimmed: bool, width: i32, height: i32) -> Option<Pixmap> {
    Some(finish(blank(width, height)?, dimmed))
}

pub(crate) fn face(face: Face, width: i32) -> Option<Pixmap> {
    let mut pen = Pen::new(width, card_height(width))?;
    pen.at(0.0, 0.0, width as f32 / 100.0, |pen| {
        pen.at(18.5, 23.0, 1.0, |pen| index(pen, face.card, face.ink));
        if face.trump {
            pen.fill(rounded(4.0, 77.0, 29.5, 57.0, 4.0), GOLD);
            pen.at(18.75, 92.0, 0.8, |pen| pen.fill(STAR, INK));
        }
        pen.at(65.5, 70.0, 1.0, |pen| picture(pen, face.card, face.ink));
    });
    Some(finish(pen, face.dimmed))
}

pub(super) fn finish(pen: Pen, dimmed: bool) -> Pixmap {
    let mut pixmap = pen.finish();
    if dimmed {
        for pixel in pixmap.data_mut().chunks_exact_mut(4) {
            let Colour(dim) = Colour([pixel[0], pixel[1], pixel[2]]).dimmed();
            pixel[..3].copy_from_slice(&dim);
        }
    }
    pixmap
}

/// The rank over the suit, or beside it where there is too little height.
pub(crate) fn tile(card: Card, ink: Colour, width: i32, height: i32) -> Option<Pixmap> {
    let mut pen = Pen::new(width, height)?;
    let (x, y) = ((width / 2) as f32, (height / 2) as f32);
    if height >= 72 {
        let scale = (height as f32 / 79.0).min(width as f32 / 48.0);
        pen.at(x, y - 17.0 * scale, scale, |pen| index(pen, card, ink));
    } else {
        pen.at(x, y, width as f32 / 64.0, |pen| {
            pen.at(-14.0, 0.0, 0.95, |pen| symbols::rank(pen, card.rank(), ink));
            Pip::of(card).draw(pen, (14.5, 0.0), 28.0, ink);
        });
    }
    Some(pen.finish())
}

/// A blank card and its shadow. The shadow also falls to the left, on the previous card of a fan.
pub(super) fn blank(width: i32, height: i32) -> Option<Pen> {
    let mut pen = Pen::new(width + 2 * SHADOW, height + 2 * SHADOW)?;
    let (width, height) = (width as f32, height as f32);
    let radius = 3.0 + width / 18.0;
    pen.at(SHADOW as f32, SHADOW as f32, 1.0, |pen| {
        pen.fill_alpha(&rounded(-3.0, 0.0, width + 5.0, height + 4.0, radius + 2.0), NIGHT, 56);
        pen.fill(rounded(0.0, 0.0, width, height, radius), STEEL);
        pen.fill(rounded(1.0, 1.0, width - 2.0, height - 2.0, radius - 1.0), PAPER);
    });
    Some(pen)
}

fn index(pen: &mut Pen, card: Card, ink: Colour) {
    symbols::rank(pen, card.rank(), ink);
    Pip::of(card).draw(pen, (0.0, 35.0), 29.0, ink);
}

/// The framed picture, 57 units by 128 and centred on the origin.
fn picture(pen: &mut Pen, card: Card, ink: Colour) {
    let frame = || rounded(-28.5, -64.0, 57.0, 128.0, 4.0);
    let suit = card.suit();
    pen.fill(frame(), CREAM);
    pen.clipped(frame(), |pen| match card.rank() {
        Rank::Jack => court::jack(pen, suit, ink),
        Rank::Queen => court::queen(pen, suit, ink),
        Rank::King => court::king(pen, suit, ink),
        Rank::Ace => ace(pen, suit, ink),
        Rank::Joker => jester(pen, card == Card::RED_JOKER, ink),
        number => pips(pen, suit, ink, number as usize + 2),
    });
    pen.stroke(frame(), 1.0, BRASS);
}

fn pips(pen: &mut Pen, suit: Suit, ink: Colour, count: usize) {
    // The heights of the pips in each side column, and in the middle one.
    let (sides, middle): (&[f32], &[f32]) = match count {
        2 => (&[], &[-30.0, 30.0]),
        3 => (&[], &[-40.0, 0.0, 40.0]),
        4 => (&[-36.0, 36.0], &[]),
        5 => (&[-40.0, 40.0], &[0.0]),
        6 => (&[-44.0, 0.0, 44.0], &[]),
        7 => (&[-44.0, 0.0, 44.0], &[-22.0]),
        8 => (&[-44.0, 0.0, 44.0], &[-22.0, 22.0]),
        9 => (&[-48.0, -18.0, 18.0, 48.0], &[0.0]),
        _ => (&[-49.0, -15.0, 15.0, 49.0], &[-32.0, 32.0]),
    };
    let height = match count {
        ..=3 => 32.0,
        4..=8 => 23.0,
        _ => 20.0,
    };
    let sides = sides.iter().flat_map(|&y| [(-14.0, y), (14.0, y)]);
    for (x, y) in sides.chain(middle.iter().map(|&y| (0.0, y))) {
        symbols::pip(pen, suit, (x, y), height, ink);
    }
}

/// One large pip in a sunburst.
fn ace(pen: &mut Pen, suit: Suit, ink: Colour) {
    for ray in 0..20 {
        pen.rotated(ray as f32 * 18.0, |pen| pen.fill("M0 0L-5-75H5Z", GOLD));
    }
    for ray in 0..20 {
        pen.rotated(ray as f32 * 18.0 + 9.0, |pen| pen.fill("M-3.6-25L0-37L3.6-25Z", ink));
    }
    pen.fill(circle(0.0, 0.0, 26.5), PAPER);
    pen.stroke(circle(0.0, 0.0, 26.0), 1.4, ink);
    let lift = if suit == Suit::Hearts { 2.0 } else { -1.0 };
    symbols::pip(pen, suit, (0.0, lift), 37.0, ink);
}
