//! Alpha blending on palette indices.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::palette::{self, Colour};

const OPACITY_BITS: u32 = 6;
const FULL: u16 = (1 << OPACITY_BITS) - 1;

/// A palette index and an opacity, packed in 16 bits. The default is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tint(u16);

impl Tint {
    /// The nearest palette colour, at opacity 0.
    pub(crate) fn new(colour: Colour) -> Tint {
        Tint(u16::from(palette::nearest(colour)) << OPACITY_BITS)
    }

    /// This colour at an opacity of up to 255.
    pub(crate) fn with_alpha(self, alpha: u8) -> Tint {
        Tint(self.0 & !FULL | u16::from(alpha) >> (8 - OPACITY_BITS))
    }

    pub(crate) fn opacity(self) -> u16 {
        self.0 & FULL
    }

    /// Combines two glyphs on one pixel: opacities add up, and the more opaque gives the colour.
    pub(crate) fn combine(self, other: Tint) -> Tint {
        let stronger = if other.opacity() > self.opacity() { other } else { self };
        Tint(stronger.0 & !FULL | (self.opacity() + other.opacity()).min(FULL))
    }

    /// The palette index of this tint blended over the index `below`.
    pub(crate) fn over(self, below: u8) -> u8 {
        const TINTS: usize = 256 << OPACITY_BITS;
        // Filled in on demand, like the table of `palette::nearest`. Most of it is never touched.
        static MEMO: [AtomicU8; 256 * TINTS] = [const { AtomicU8::new(0) }; 256 * TINTS];
        let cell = &MEMO[usize::from(below) * TINTS + usize::from(self.0) % TINTS];
        cell.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let index = self.blend(below);
            cell.store(index + 1, Relaxed);
            index
        })
    }

    #[cold]
    fn blend(self, below: u8) -> u8 {
        let (colours, above) = (palette::colours(), usize::from(self.0 >> OPACITY_BITS));
        match self.opacity() {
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
            assert_eq!(Tint::new(GOLD).with_alpha(255).over(below), palette::nearest(GOLD));
        }
        let grey = Tint::new(INK).with_alpha(128).over(palette::nearest(PAPER));
        assert!(palette::colours()[usize::from(grey)].0.iter().all(|part| part.abs_diff(140) < 12));
    }
}
