//! Rounded rectangles: name plates, notes, frames and empty places for cards.

use tiny_skia::Pixmap;

use super::SHADOW;
use super::pen::{Pen, rounded};
use crate::palette::{BRASS, CHALK, FELT, FELT_DARK, GOLD, INK, MIST, NIGHT, SLATE, STEEL, WOOD};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Panel {
    Plate,
    PlateOnTurn,
    Note,
    /// A gold frame, drawn under the cards that it highlights.
    Highlight,
    /// Where the seat on turn will play.
    Slot,
    /// An empty place for a card.
    Gap,
    /// Sticks out below a card and holds the name of its position, such as `b3`.
    Tab,
    /// A strip of the table.
    Felt,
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
        Panel::PlateOnTurn => raised(pen, 20.0, GOLD, GOLD),
        Panel::Note => raised(pen, height / 2.0, INK, MIST),
        Panel::Highlight => pen.fill(inset(-1.0, 14.0), GOLD),
        Panel::Tab => raised(pen, 8.0, SLATE, SLATE),
        Panel::Gap => pen.fill(inset(1.0, 8.0), FELT_DARK),
        Panel::Felt => {
            for (by, colour) in [(0.0, WOOD), (6.0, BRASS), (8.0, FELT)] {
                pen.fill(inset(by, 24.0), colour);
            }
        }
        Panel::Slot => {
            pen.fill(inset(2.0, 12.0), FELT_DARK);
            pen.dash(inset(2.0, 12.0), 4.0, CHALK, [11.0, 11.0]);
        }
    });
    Some(pen.finish())
}
