//! The backs of the cards.

use tiny_skia::Pixmap;

use super::SHADOW;
use super::face::blank;
use super::pen::{Pen, circle, rounded};
use crate::palette::{BLUE, CHALK, CREAM, Colour, GOLD, GREEN, INK, PAPER, RED, SKY, WINE, WOOD};
use crate::style::Back;

pub(crate) fn face_down(back: Back, width: i32, height: i32) -> Option<Pixmap> {
    let mut pen = blank(width, height)?;
    let (width, height) = (width as f32, height as f32);
    let scale = (width / 100.0).min(height / 140.0);
    let (across, down) = (width / scale - 14.0, height / scale - 14.0);
    pen.at(SHADOW as f32 + width / 2.0, SHADOW as f32 + height / 2.0, scale, |pen| {
        pen.fill(rounded(-across / 2.0, -down / 2.0, across, down, 6.0), background(back));
        pattern(pen, back);
    });
    Some(pen.finish())
}

fn background(back: Back) -> Colour {
    match back {
        Back::Classic => WINE,
        Back::Ocean => BLUE,
        Back::Forest => GREEN,
        Back::Night => INK,
    }
}

/// Every pattern reaches near the upper edge, because only that edge shows in a fan.
fn pattern(pen: &mut Pen, back: Back) {
    match back {
        Back::Classic => lozenges(pen),
        Back::Ocean => boat(pen),
        Back::Forest => firs(pen),
        Back::Night => moon(pen),
    }
}

fn lozenges(pen: &mut Pen) {
    for (x, y) in [(0.0, -42.0), (0.0, 42.0), (24.0, -42.0), (24.0, 42.0)] {
        pen.mirrored(|pen| pen.at(x, y, 1.0, |pen| pen.fill("M0-15L11 0 0 15-11 0Z", RED)));
    }
    pen.stroke("M0-28L26 0 0 28-26 0Z", 4.0, GOLD);
    pen.fill(circle(0.0, 0.0, 8.0), GOLD);
}

fn boat(pen: &mut Pen) {
    for y in [-53.0, -41.0, 36.0, 49.0] {
        pen.at(0.0, y, 1.0, |pen| {
            pen.stroke("M-36 0q9 9 18 0q9 9 18 0q9 9 18 0q9 9 18 0", 3.5, SKY);
        });
    }
    pen.fill("M2-30Q22-12 26 14H2ZM-3-22V14H-24Z", PAPER);
    pen.fill("M-28 18H29Q24 30 16 30H-16Q-24 30-28 18Z", GOLD);
}

fn firs(pen: &mut Pen) {
    const FIR: &str = "M0-30L13-11H7L20 7H12L26 25H-26L-12 7H-20L-7-11H-13Z";
    for (x, y) in [(0.0, -47.0), (26.0, -44.0), (0.0, 49.0), (26.0, 46.0)] {
        pen.mirrored(|pen| pen.at(x, y, 0.4, |pen| pen.fill(FIR, CHALK)));
    }
    pen.fill("M-4 20H4V32H-4Z", WOOD);
    pen.at(0.0, -1.0, 1.0, |pen| pen.fill(FIR, CREAM));
}

fn moon(pen: &mut Pen) {
    pen.fill("M4-27A27 27 0 1 0 25 11A22 22 0 0 1 4-27Z", GOLD);
    let sparkle = "M0-12Q2-2 12 0Q2 2 0 12Q-2 2-12 0Q-2-2 0-12Z";
    for (x, y, size) in [(-26.0, -46.0, 0.9), (1.0, -43.0, 0.5), (26.0, -50.0, 0.65)] {
        for side in [1.0, -1.0] {
            pen.at(side * x, side * y, size, |pen| pen.fill(sparkle, PAPER));
        }
    }
    pen.at(21.0, -13.0, 0.8, |pen| pen.fill(sparkle, PAPER));
}
