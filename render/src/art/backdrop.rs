//! The table.

use bettler_engine::Suit;
use tiny_skia::Pixmap;

use super::icon::up_and_down;
use super::pen::{Pen, circle, rounded};
use super::symbols;
use crate::layout::{HEIGHT, WIDTH};
use crate::palette::{BRASS, FELT, FELT_DARK, FELT_LIGHT, GOLD, NIGHT, WINE, WOOD};

/// How the table shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Backdrop {
    Whole,
    /// The whole table while the ranks are reversed: red, with a studded rail.
    Reversed,
    /// The table runs off the sides and the bottom of the picture.
    CloseUp,
    None,
}

pub(crate) fn backdrop(kind: Backdrop) -> Option<Pixmap> {
    let (side, top, length, radius) = match kind {
        Backdrop::Whole | Backdrop::Reversed => (36.0, 84.0, 596.0, 170.0),
        Backdrop::CloseUp => (-34.0, 92.0, 900.0, 130.0),
        Backdrop::None => return None,
    };
    let mut pen = Pen::new(WIDTH, HEIGHT)?;
    let (width, height) = (WIDTH as f32, HEIGHT as f32);
    pen.fill(rounded(-2.0, -2.0, width + 4.0, height + 4.0, 1.0), NIGHT);
    let inset = |by: f32| {
        rounded(side + by, top + by, width - 2.0 * (side + by), length - 2.0 * by, radius - by)
    };
    // Each curved edge adds about 2 KB to every frame.
    let cloth = if kind == Backdrop::Reversed { WINE } else { FELT };
    for (by, colour) in [(0.0, WOOD), (18.0, BRASS), (21.0, cloth)] {
        pen.fill(inset(by), colour);
    }
    if kind == Backdrop::Whole {
        pen.at(width / 2.0, top + length / 2.0, 0.52, rosette);
    } else if kind == Backdrop::Reversed {
        pen.dash(inset(9.0), 9.0, GOLD, [22.0, 26.0]);
        pen.at(width / 2.0, top + length / 2.0, 3.2, |pen| up_and_down(pen, WINE.dimmed()));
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
