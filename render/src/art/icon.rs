//! Emblems and icons, each 32 units square and centred on the origin.

use tiny_skia::Pixmap;

use super::pen::{Pen, circle, rounded};
use crate::palette::{BLUE, Colour, INK, PAPER};
use crate::scene::Emblem;

pub(super) const STAR: &str =
    "M0-15L4.4-5.1 15.2-3.9 7.1 3.3 9.4 13.9 0 8.5-9.4 13.9-7.1 3.3-15.2-3.9-4.4-5.1Z";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Icon {
    Role(Emblem),
    Computer,
    /// A plain circle, behind a portrait or as a medal.
    Disc,
    /// The edge of a portrait.
    Ring,
    /// A pile of tricks taken.
    Pile,
    /// A trophy, for a score or a winner.
    Cup,
    /// A light bulb on a disc, for a hint.
    Bulb,
    Arrow {
        leftwards: bool,
    },
    /// Two arrows that pass each other, for ranks that are reversed.
    UpAndDown,
    Tick,
    Mark,
}

pub(crate) fn icon(icon: Icon, size: i32, colour: Colour) -> Option<Pixmap> {
    let mut pen = Pen::new(size, size)?;
    let half = size as f32 / 2.0;
    pen.at(half, half, half / 16.0, |pen| match icon {
        Icon::Role(Emblem::Crown) => {
            pen.fill("M-12 7L-16-10L-7-2L0-14L7-2L16-10L12 7ZM-12 9H12V13H-12Z", colour);
        }
        Icon::Role(Emblem::Medal) => {
            pen.mirrored(|pen| pen.fill("M4.5-15H13L6.5-4.5Q4-6.5 0-6.5Z", colour));
            // A disc, with a star cut out.
            pen.fill(
                "M-10.5 5.5a10.5 10.5 0 1 0 21 0a10.5 10.5 0 1 0-21 0Z\
                 M0-1.5L2 3.1 7 3.6 3.2 6.9 4.3 11.7 0 9.2-4.3 11.7-3.2 6.9-7 3.6-2 3.1Z",
                colour,
            );
        }
        Icon::Role(Emblem::Spoon) => pen.rotated(42.0, |pen| {
            pen.fill(
                "M0-19C9-19 9.5-3 1.7 0L3 16A3 3 0 0 1-3 16L-1.7 0C-9.5-3-9-19 0-19Z\
                 M-1-15.5Q-6-11-3-5.5Q-3.2-11-1-15.5Z",
                colour,
            );
        }),
        Icon::Role(Emblem::House) => {
            pen.fill("M0-14L16 1H11V13H3.5V3H-3.5V13H-11V1H-16Z", colour);
        }
        Icon::Role(Emblem::Bowl) => {
            pen.fill("M-16-2H16Q15 7 7 10V13H-7V10Q-15 7-16-2Z", colour);
            pen.fill(circle(0.0, -9.5, 4.5), colour);
        }
        Icon::Role(Emblem::Button) => {
            pen.stroke(circle(0.0, 0.0, 13.0), 3.5, colour);
            pen.fill(circle(0.0, 0.0, 8.0), colour);
        }
        Icon::Role(Emblem::Rings) => {
            pen.mirrored(|pen| pen.stroke(circle(5.5, 0.0, 8.6), 3.6, colour));
        }
        Icon::Role(Emblem::Bolt) => pen.fill("M5-16L-12 3H-2L-5 16L12-4H2Z", colour),
        Icon::Pile => {
            pen.fill("M0-14L15-6L0 2L-15-6Z", colour);
            pen.stroke("M-13.5 0L0 7L13.5 0M-13.5 6.5L0 13.5L13.5 6.5", 2.8, colour);
        }
        Icon::Computer => computer(pen, colour),
        Icon::Disc => pen.fill(circle(0.0, 0.0, 16.0), colour),
        Icon::Ring => pen.stroke(circle(0.0, 0.0, 16.0 - 28.0 / half), 56.0 / half, colour),
        Icon::Cup => {
            pen.fill("M-8.5-13H8.5V-5Q8.5 2 2.2 4V9H7V13H-7V9H-2.2V4Q-8.5 2-8.5-5Z", colour);
            pen.mirrored(|pen| pen.stroke("M8-10H13Q13.5-1 6 0", 2.6, colour));
        }
        Icon::Bulb => bulb(pen, colour),
        Icon::Arrow { leftwards } => pen.rotated(if leftwards { 180.0 } else { 0.0 }, |pen| {
            pen.fill("M-9-14V14L8 0Z", colour);
        }),
        Icon::UpAndDown => up_and_down(pen, colour),
        Icon::Tick => {
            pen.fill(circle(0.0, 0.0, 16.0), INK);
            pen.fill(circle(0.0, 0.0, 14.4), colour);
            pen.stroke("M-7 1L-2 6 7-5.5", 4.2, INK);
        }
        Icon::Mark => {
            pen.fill(circle(0.0, 0.0, 15.5), BLUE);
            pen.fill("M0-12Q2-2 12 0Q2 2 0 12Q-2 2-12 0Q-2-2 0-12Z", colour);
        }
    });
    Some(pen.finish())
}

pub(super) fn up_and_down(pen: &mut Pen, colour: Colour) {
    for turn in [0.0, 180.0] {
        pen.rotated(turn, |pen| pen.fill("M-7-14L1.5-2H-4.4V13H-9.6V-2H-15.5Z", colour));
    }
}

fn bulb(pen: &mut Pen, colour: Colour) {
    const GLASS: &str = "M-3.6 5C-3.6 1.5-7.4 0-7.4-4.2A7.4 7.4 0 0 1 7.4-4.2C7.4 0 3.6 1.5 3.6 5Z";
    pen.fill(circle(0.0, 0.0, 16.0), INK);
    pen.fill(circle(0.0, 0.0, 14.8), colour);
    pen.fill(GLASS, PAPER);
    pen.stroke(GLASS, 1.8, INK);
    pen.stroke("M-3.2 8H3.2M-1.8 11H1.8", 2.0, INK);
}

/// A robot's head, with the eyes and mouth cut out.
fn computer(pen: &mut Pen, colour: Colour) {
    pen.fill(
        "M-7-7H7Q12-7 12-2V8Q12 13 7 13H-7Q-12 13-12 8V-2Q-12-7-7-7Z\
         M-8.2 1a3 3 0 1 0 6 0a3 3 0 1 0-6 0ZM2.2 1a3 3 0 1 0 6 0a3 3 0 1 0-6 0ZM-5 7H5V9.5H-5Z",
        colour,
    );
    pen.stroke("M0-7V-11", 2.0, colour);
    pen.fill(circle(0.0, -12.5, 2.8), colour);
    pen.mirrored(|pen| pen.fill(rounded(13.0, -1.0, 3.0, 8.0, 1.4), colour));
}
