//! The background of a picture, with the table on it.

use bettler_engine::Suit;
use tiny_skia::Pixmap;

use super::pen::{Pen, circle, rounded};
use super::symbols;
use crate::layout::{HEIGHT, WIDTH};
use crate::palette::{BRASS, FELT, FELT_DARK, FELT_LIGHT, NIGHT, WOOD, WOOD_LIGHT};

/// How much of the table shows, and where its edges are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Backdrop {
    Whole {
        top: i32,
        bottom: i32,
    },
    /// The table runs off the sides and the bottom of the picture.
    CloseUp {
        top: i32,
    },
    /// No table, only the dark background.
    None,
}

pub(crate) fn backdrop(kind: Backdrop) -> Option<Pixmap> {
    let mut pen = Pen::new(WIDTH, HEIGHT)?;
    let (width, height) = (WIDTH as f32, HEIGHT as f32);
    pen.fill(rounded(-2.0, -2.0, width + 4.0, height + 4.0, 1.0), NIGHT);
    let (side, top, length, radius) = match kind {
        Backdrop::Whole { top, bottom } => (4.0, top as f32, (bottom - top) as f32, 170.0),
        Backdrop::CloseUp { top } => (-34.0, top as f32, 900.0, 130.0),
        Backdrop::None => return Some(pen.finish()),
    };
    let inset = |by: f32| {
        rounded(side + by, top + by, width - 2.0 * (side + by), length - 2.0 * by, radius - by)
    };
    let rings = [
        (0.0, WOOD),
        (4.0, WOOD_LIGHT),
        (9.0, WOOD),
        (20.0, BRASS),
        (22.0, FELT_DARK),
        (32.0, FELT),
    ];
    for (by, colour) in rings {
        pen.fill(inset(by), colour);
    }
    if let Backdrop::Whole { .. } = kind {
        pen.stroke(inset(50.0), 3.0, FELT_LIGHT);
        pen.at(width / 2.0, top + length / 2.0, 1.0, rosette);
    }
    Some(pen.finish())
}

/// The four suits woven into the middle of the cloth.
fn rosette(pen: &mut Pen) {
    pen.fill(circle(0.0, 0.0, 84.0), FELT_LIGHT);
    pen.stroke(circle(0.0, 0.0, 93.0), 3.0, FELT_LIGHT);
    let places = [(0.0, 44.0), (-44.0, 0.0), (44.0, 0.0), (0.0, -44.0)];
    for (suit, place) in Suit::ALL.into_iter().zip(places) {
        symbols::pip(pen, suit, place, 46.0, FELT_DARK);
    }
}
