//! Rounded rectangles: name plates, notes, frames and empty places for cards.

use tiny_skia::Pixmap;

use super::SHADOW;
use super::pen::{Pen, rounded};
use crate::palette::{
    BRASS, CHALK, FELT, FELT_DARK, FELT_LIGHT, GOLD, INK, MIST, NIGHT, PAPER, RED, SKIN, SKY,
    SLATE, STEEL, WINE, WOOD,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Panel {
    Plate,
    GoldPlate,
    /// Hangs below a plate, and holds its badges.
    Ribbon,
    /// A white frame, drawn under the reader's own row.
    Own,
    /// A gold frame, drawn under the plate of the seat whose play is best.
    Leading,
    /// A blue frame, drawn under a card that a hint names.
    Hint,
    Note,
    /// A gold frame, drawn under the cards that it highlights.
    Highlight,
    /// Where the seat on turn will play.
    Slot,
    /// The same on the red cloth of a table whose ranks are reversed.
    RedSlot,
    /// Holds the words that say so.
    Sign,
    /// An empty place for a card.
    Gap,
    /// Sticks out below a card and holds the name of its position, such as `b3`.
    Tab,
    /// A strip of the table.
    Felt,
    /// The same with rays and confetti, for winners.
    Stage,
}

pub(crate) fn panel(panel: Panel, width: i32, height: i32) -> Option<Pixmap> {
    let mut pen = Pen::new(width + 2 * SHADOW, height + 2 * SHADOW)?;
    let (width, height) = (width as f32, height as f32);
    let inset = |by: f32, r: f32| rounded(by, by, width - 2.0 * by, height - 2.0 * by, r - by);
    let raised = |pen: &mut Pen, radius, rim, colour| {
        pen.fill_alpha(&rounded(-1.0, 3.0, width + 2.0, height + 1.0, radius), NIGHT, 90);
        pen.fill(inset(0.0, radius), rim);
        pen.fill(inset(2.0, radius), colour);
    };
    pen.at(SHADOW as f32, SHADOW as f32, 1.0, |pen| match panel {
        Panel::Plate => raised(pen, 20.0, STEEL, SLATE),
        Panel::GoldPlate => raised(pen, 20.0, GOLD, GOLD),
        Panel::Ribbon => raised(pen, 12.0, BRASS, NIGHT),
        Panel::Own => pen.fill(inset(-1.0, 23.0), PAPER),
        Panel::Leading => pen.fill(inset(-1.0, 23.0), GOLD),
        Panel::Hint => pen.fill(inset(-1.0, 16.0), SKY),
        Panel::Note => raised(pen, height / 2.0, INK, MIST),
        Panel::Highlight => pen.fill(inset(-1.0, 14.0), GOLD),
        Panel::Tab => raised(pen, 8.0, SLATE, SLATE),
        Panel::Gap => pen.fill(inset(1.0, 8.0), FELT_DARK),
        Panel::Felt | Panel::Stage => {
            for (by, colour) in [(0.0, WOOD), (6.0, BRASS), (8.0, FELT)] {
                pen.fill(inset(by, 24.0), colour);
            }
            if panel == Panel::Stage {
                pen.clipped(inset(8.0, 24.0), |pen| {
                    pen.at(width / 2.0, height / 2.0 - 46.0, 1.0, celebration)
                });
            }
        }
        Panel::Sign => {
            raised(pen, 12.0, GOLD, GOLD);
            pen.fill(inset(4.0, 12.0), NIGHT);
        }
        Panel::Slot | Panel::RedSlot => {
            let is_red = panel == Panel::RedSlot;
            let (cloth, edge) = if is_red { (WINE.dimmed(), SKIN) } else { (FELT_DARK, CHALK) };
            pen.fill(inset(2.0, 12.0), cloth);
            pen.dash(inset(2.0, 12.0), 4.0, edge, [11.0, 11.0]);
        }
    });
    Some(pen.finish())
}

/// Rays from the origin, and confetti to its left and right.
fn celebration(pen: &mut Pen) {
    for ray in 0..12 {
        pen.rotated(ray as f32 * 30.0, |pen| pen.fill("M0 0L-70-540H70Z", FELT_LIGHT));
    }
    for n in 0..26 {
        let side = if n % 2 == 0 { 1.0 } else { -1.0 };
        let (x, y) = (side * (140 + n * 12) as f32, (n * n * 37 % 101 - 56) as f32);
        let colour = [GOLD, PAPER, RED, SKY, GOLD][n as usize % 5];
        pen.at(x, y, 1.0, |pen| {
            pen.rotated((n * 47) as f32, |pen| pen.fill("M-8-4H8V4H-8Z", colour));
        });
    }
}
