//! Card faces that show only a rank and a suit, as large as the card's visible part allows.
//!
//! Rank and suit are separate sprites: each hand size needs both in another size, and 13 ranks and
//! 4 suits take less memory than 52 faces.

use bettler_engine::Rank;
use tiny_skia::Pixmap;

use super::face::finish;
use super::icon::STAR;
use super::pen::{Pen, rounded};
use super::symbols::{self, Pip};
use crate::palette::{Colour, GOLD, INK};

/// The width and height of the widest rank, stroke included.
const RANK: (f32, f32) = (28.5, 32.0);
/// The most that a rank may be stretched in height.
const STRETCH: f32 = 1.45;

/// The look of a plain card, whichever card it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plain {
    pub ink: Colour,
    pub dimmed: bool,
    pub size: (i32, i32),
    /// The size of the visible top left part, which the rank and suit fill.
    pub visible: (i32, i32),
}

pub(crate) fn plain_rank(rank: Rank, plain: Plain) -> Option<Pixmap> {
    let (mut pen, index) =
        (Pen::new(plain.visible.0, plain.visible.1)?, Index::filling(plain.visible));
    let (across, down) = (index.rank_size.0 / RANK.0, index.rank_size.1 / RANK.1);
    // A letter bears stretching, and a star does not.
    let down = if rank == Rank::Joker { down.min(across * 1.1) } else { down };
    pen.at(index.rank.0, index.rank.1, 1.0, |pen| {
        pen.scaled(down.min(across), down, |pen| symbols::rank(pen, rank, plain.ink));
    });
    Some(finish(pen, plain.dimmed))
}

/// The suit, and for a trump the gold band below `plain.visible`.
pub(crate) fn plain_suit(pip: Pip, trump: bool, plain: Plain) -> Option<Pixmap> {
    let Plain { ink, dimmed, size, visible } = plain;
    let (mut pen, index) = (Pen::new(size.0, size.1)?, Index::filling(visible));
    let [width, height, across, down] = [size.0, size.1, visible.0, visible.1].map(|n| n as f32);
    pip.draw(&mut pen, index.pip, index.pip_height, ink);
    if trump {
        let band = height - down - 3.0;
        let star = band.min(across * 0.6).min(30.0);
        pen.fill(rounded(3.0, down, across - 6.0, band, 4.0), GOLD);
        pen.at(across / 2.0, down + star / 2.0, star / 33.0, |pen| pen.fill(STAR, INK));
    }
    // A large pip beside the index, which shows only on the last card of a fan.
    let rest = width - across;
    if rest > across {
        pip.draw(&mut pen, (across + rest / 2.0 - 2.0, height / 2.0), rest * 0.85, ink);
    }
    Some(finish(pen, dimmed))
}

/// The centres and sizes of a rank and a suit.
struct Index {
    rank: (f32, f32),
    rank_size: (f32, f32),
    pip: (f32, f32),
    pip_height: f32,
}

impl Index {
    /// The rank over the suit or beside it.
    fn filling(visible: (i32, i32)) -> Index {
        let (across, down) = (visible.0 as f32, visible.1 as f32);
        let margin = 2.0 + across.min(down) / 22.0;
        let (x, y) = (across / 2.0, down / 2.0 + 1.0);
        let (width, height) = (across - 2.0 * margin, down - 2.0 * margin);
        let tallest = |across: f32| across / RANK.0 * RANK.1 * STRETCH;
        if width > height * 0.95 {
            let across = width * 0.52;
            Index {
                rank: (x + (across - width) / 2.0, y),
                rank_size: (across, tallest(across).min(height * 0.9)),
                pip: (x + width * 0.27, y),
                pip_height: height.min(width * 0.49),
            }
        } else {
            let (tall, pip) =
                (tallest(width).min(height * 0.51), (height * 0.43).min(width * 1.04));
            let gap = height * 0.04;
            Index {
                rank: (x, y - (gap + pip) / 2.0),
                rank_size: (width, tall),
                pip: (x, y + (gap + tall) / 2.0),
                pip_height: pip,
            }
        }
    }
}
