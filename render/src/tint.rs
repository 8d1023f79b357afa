//! Blending without leaving the palette.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::palette::{self, Colour};

const STRENGTH_BITS: u32 = 6;
const FULL: u16 = (1 << STRENGTH_BITS) - 1;

/// A colour of the palette, and how much of what is below it hides. The default is clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tint(u16);

impl Tint {
    /// The nearest colour, still clear.
    pub(crate) fn new(colour: Colour) -> Tint {
        Tint(u16::from(palette::nearest(colour)) << STRENGTH_BITS)
    }

    /// This colour at an opacity of up to 255.
    pub(crate) fn at(self, alpha: u8) -> Tint {
        Tint(self.0 & !FULL | u16::from(alpha) >> (8 - STRENGTH_BITS))
    }

    pub(crate) fn strength(self) -> u16 {
        self.0 & FULL
    }

    /// Where two glyphs share a pixel their strengths add up, in the colour of the stronger.
    pub(crate) fn and(self, other: Tint) -> Tint {
        let stronger = if other.strength() > self.strength() { other } else { self };
        Tint(stronger.0 & !FULL | (self.strength() + other.strength()).min(FULL))
    }

    /// The index that results from laying this over another.
    pub(crate) fn over(self, below: u8) -> u8 {
        const TINTS: usize = 256 << STRENGTH_BITS;
        // Filled in on demand, like the table of `palette::nearest`. Most of it is never touched.
        static KNOWN: [AtomicU8; 256 * TINTS] = [const { AtomicU8::new(0) }; 256 * TINTS];
        let cell = &KNOWN[usize::from(below) * TINTS + usize::from(self.0) % TINTS];
        cell.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let index = self.blend(below);
            cell.store(index + 1, Relaxed);
            index
        })
    }

    #[cold]
    fn blend(self, below: u8) -> u8 {
        let (colours, above) = (palette::colours(), usize::from(self.0 >> STRENGTH_BITS));
        match self.strength() {
            0 => below,
            some => {
                palette::nearest(colours[usize::from(below)].towards(colours[above], some, FULL))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::palette::{GOLD, INK, PAPER};

    #[test]
    fn a_clear_tint_changes_nothing_a_full_one_hides_all_and_a_half_lies_between() {
        for below in 0..palette::colours().len() as u8 {
            assert_eq!(Tint::new(GOLD).over(below), below);
            assert_eq!(Tint::new(GOLD).at(255).over(below), palette::nearest(GOLD));
        }
        let grey = Tint::new(INK).at(128).over(palette::nearest(PAPER));
        assert!(palette::colours()[usize::from(grey)].0.iter().all(|part| part.abs_diff(140) < 12));
    }
}
