//! The four pips, the lettering of the thirteen ranks, and a joker's star and cap.

use bettler_engine::{Card, Rank, Suit};
use tiny_skia::Pixmap;

use super::icon::STAR;
use super::pen::{Pen, circle};
use crate::palette::{Colour, INK, PAPER, RED};

/// What stands under the rank in a card's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pip {
    Suit(Suit),
    /// A jester's cap, since a joker has no suit.
    Cap,
}

impl Pip {
    pub(crate) fn of(card: Card) -> Pip {
        if card.is_joker() { Pip::Cap } else { Pip::Suit(card.suit()) }
    }

    pub(super) fn draw(self, pen: &mut Pen, (x, y): (f32, f32), height: f32, colour: Colour) {
        match self {
            Pip::Suit(suit) => pip(pen, suit, (x, y), height, colour),
            Pip::Cap => pen.at(x, y, height / 100.0, |pen| cap(pen, colour)),
        }
    }
}

/// As large as a pip. Its points droop, so that it is no crown.
fn cap(pen: &mut Pen, colour: Colour) {
    pen.fill("M-15 8C-17-18-8-38 12-44C7-30 15-14 15 8Z", colour);
    pen.fill(circle(17.0, -43.0, 9.0), colour);
    pen.mirrored(|pen| {
        pen.fill("M-1 30V6C8-26 46-30 44 6C36-6 24 4 27 30Z", colour);
        pen.fill(circle(42.0, 13.0, 9.0), colour);
    });
    pen.stroke("M-25 42H25", 12.0, colour);
}

/// The path of a pip, 100 units high and centred on the origin. The club's leaves stand well apart,
/// so that it cannot be taken for a spade when small.
pub(super) fn outline(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => {
            "M-8-8A22 22 0 1 1 8-8L5 0 9 1A22 22 0 1 1 7 19L4 17Q5 39 18 50H-18Q-5 39-4 17L-7 19\
             A22 22 0 1 1-9 1L-5 0Z"
        }
        Suit::Diamonds => "M0-52Q17-23 41 0Q17 23 0 52Q-17 23-41 0Q-17-23 0-52Z",
        Suit::Hearts => {
            "M0 48C-12 27-47 6-47-21C-47-52-8-55 0-25C8-55 47-52 47-21C47 6 12 27 0 48Z"
        }
        Suit::Spades => {
            "M0-52C12-30 44-14 44 11C44 35 14 38 4 20Q5 40 18 50H-18Q-5 40-4 20\
             C-14 38-44 35-44 11C-44-14-12-30 0-52Z"
        }
    }
}

pub(super) fn pip(pen: &mut Pen, suit: Suit, (x, y): (f32, f32), height: f32, colour: Colour) {
    pen.at(x, y, height / 100.0, |pen| pen.fill(outline(suit), colour));
}

/// A rank as strokes of one weight, 26 units high and centred on the origin. The ten is as narrow
/// as the rest, so that it shows whole in a close fan. A joker has a star, since a J is a jack.
pub(super) fn rank(pen: &mut Pen, rank: Rank, colour: Colour) {
    let strokes = match rank {
        Rank::Two => "M-7.5-7C-7-15 7.5-15 7.5-6C7.5 0-2 5-7.5 13H8",
        Rank::Three => "M-7-13H7L-1-3C11-3 11 13-.5 13Q-6 13-8 8.5",
        Rank::Four => "M4.5 13V-13L-9 6H9.5",
        Rank::Five => "M7-13H-5.5L-7-1C0-6 8-3 8 4.5C8 14-4 16-8 9",
        Rank::Six => "M4.5-13C-3-12-8-4-8 5A8 8 0 0 0 8 5A8 8 0 0 0-8 5",
        Rank::Seven => "M-8-13H8Q0-2-2.5 13",
        Rank::Eight => {
            "M0-1.5A6.6 5.8 0 0 1 0-13.1A6.6 5.8 0 0 1 0-1.5\
             A8 7.3 0 0 1 0 13.1A8 7.3 0 0 1 0-1.5Z"
        }
        Rank::Nine => "M-4.5 13C3 12 8 4 8-5A8 8 0 0 0-8-5A8 8 0 0 0 8-5",
        Rank::Ten => "M-12-10.5L-8.5-13V13M-.5-7A5.7 6 0 0 1 11-7V7A5.7 6 0 0 1-.5 7Z",
        Rank::Jack => "M-1-13H6V6C6 15.5-7.5 15.5-7.5 6",
        Rank::Queen => "M-9-4A9 9 0 0 1 9-4V4A9 9 0 0 1-9 4ZM1.5 5.5L10.5 15",
        Rank::King => "M-7.5-13V13M8-13L-7.5 3.5M-1.5-2.5L9 13",
        Rank::Ace => "M-9.5 13L-.6-13H.6L9.5 13M-6.5 5.5H6.5",
        Rank::Joker => return pen.scaled(0.98, 1.04, |pen| pen.fill(STAR, colour)),
    };
    pen.stroke(strokes, if rank == Rank::Ten { 4.7 } else { 5.2 }, colour);
}

/// A pip with a light outline, filling a square.
pub(crate) fn outlined_pip(suit: Suit, size: i32) -> Option<Pixmap> {
    let (mut pen, middle) = (Pen::new(size, size)?, size as f32 / 2.0);
    let colour = if matches!(suit, Suit::Hearts | Suit::Diamonds) { RED } else { INK };
    pen.at(middle, middle, size as f32 / 126.0, |pen| {
        pen.stroke(outline(suit), 20.0, PAPER);
        pen.fill(outline(suit), colour);
    });
    Some(pen.finish())
}
