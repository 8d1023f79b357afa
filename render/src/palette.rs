//! The colours of the artwork, and the one palette that every picture is stored in.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use bettler_engine::Suit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour(pub [u8; 3]);

const fn hex(rgb: u32) -> Colour {
    Colour([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
}

pub(crate) const NIGHT: Colour = hex(0x0d151c);
pub(crate) const SLATE: Colour = hex(0x1c2b38);
pub(crate) const STEEL: Colour = hex(0x41586b);
pub(crate) const MIST: Colour = hex(0xbccdd8);
pub(crate) const FELT: Colour = hex(0x14694e);
pub(crate) const FELT_LIGHT: Colour = hex(0x197557);
pub(crate) const FELT_DARK: Colour = hex(0x0f5841);
pub(crate) const CHALK: Colour = hex(0x8fd0b2);
pub(crate) const WOOD: Colour = hex(0x6b3f24);
pub(crate) const WOOD_LIGHT: Colour = hex(0x9a6236);
pub(crate) const GOLD: Colour = hex(0xffcb47);
pub(crate) const BRASS: Colour = hex(0xcf9a34);
pub(crate) const PAPER: Colour = hex(0xfffdf7);
pub(crate) const CREAM: Colour = hex(0xf8ecd0);
pub(crate) const INK: Colour = hex(0x181a26);
pub(crate) const RED: Colour = hex(0xd01c2e);
pub(crate) const WINE: Colour = hex(0x8c1b30);
pub(crate) const BLUE: Colour = hex(0x2a5caa);
pub(crate) const SKY: Colour = hex(0x62b8f5);
pub(crate) const GREEN: Colour = hex(0x12862f);
pub(crate) const SKIN: Colour = hex(0xf7cfa8);
pub(crate) const TAN: Colour = hex(0xd59a68);

/// Behind initials. All are in the palette, and white can be read on each.
pub(crate) const DISCS: [Colour; 8] =
    [hex(0x1e6969), RED, BLUE, WOOD_LIGHT, hex(0x691eb4), GREEN, hex(0xb41e69), hex(0x69691e)];

pub(crate) fn ink(suit: Suit, four_colour: bool) -> Colour {
    match suit {
        Suit::Clubs if four_colour => GREEN,
        Suit::Diamonds if four_colour => BLUE,
        Suit::Clubs | Suit::Spades => INK,
        Suit::Diamonds | Suit::Hearts => RED,
    }
}

impl Colour {
    /// This colour on a card that cannot be played.
    pub(crate) fn dimmed(self) -> Colour {
        const SHADE: [u16; 3] = [170, 174, 184];
        Colour(std::array::from_fn(|i| (u16::from(self.0[i]) * SHADE[i] / 255) as u8))
    }

    pub(crate) fn towards(self, other: Colour, step: u16, steps: u16) -> Colour {
        Colour(std::array::from_fn(|i| {
            ((u16::from(self.0[i]) * (steps - step) + u16::from(other.0[i]) * step) / steps) as u8
        }))
    }
}

const ON_CARDS: [Colour; 14] =
    [PAPER, CREAM, INK, RED, WINE, BLUE, GOLD, BRASS, SKIN, TAN, WOOD, FELT, MIST, GREEN];
const ELSEWHERE: [Colour; 8] = [NIGHT, SLATE, STEEL, FELT_LIGHT, FELT_DARK, CHALK, WOOD_LIGHT, SKY];

/// Colours that meet along an edge, and how many blends of them smooth it.
const EDGES: [(Colour, Colour, u16); 29] = [
    (PAPER, INK, 9),
    (PAPER, RED, 7),
    (PAPER, SLATE, 7),
    (PAPER, FELT, 5),
    (PAPER, BLUE, 4),
    (PAPER, WINE, 4),
    (CREAM, INK, 5),
    (CREAM, RED, 5),
    (CREAM, BRASS, 4),
    (CREAM, GOLD, 2),
    (GOLD, INK, 9),
    (GOLD, FELT, 5),
    (GOLD, WINE, 5),
    (GOLD, BLUE, 3),
    (SKIN, INK, 5),
    (RED, INK, 4),
    (BLUE, INK, 3),
    (FELT, NIGHT, 7),
    (FELT, CHALK, 4),
    (FELT, FELT_LIGHT, 1),
    (WOOD, NIGHT, 4),
    (WOOD, BRASS, 4),
    (SLATE, STEEL, 3),
    (STEEL, MIST, 4),
    (PAPER, GREEN, 5),
    (CREAM, GREEN, 3),
    (CREAM, BLUE, 3),
    (SKY, SLATE, 4),
    (SKY, BLUE, 2),
];
const DIMMED_EDGES: [(Colour, Colour, u16); 7] = [
    (PAPER, INK, 5),
    (PAPER, RED, 5),
    (CREAM, BRASS, 2),
    (GOLD, INK, 3),
    (SKIN, INK, 2),
    (PAPER, GREEN, 3),
    (PAPER, BLUE, 3),
];

static COLOURS: LazyLock<Vec<Colour>> = LazyLock::new(|| {
    let mut colours = [&ELSEWHERE[..], &ON_CARDS, &ON_CARDS.map(Colour::dimmed)].concat();
    let dimmed = DIMMED_EDGES.map(|(from, to, blends)| (from.dimmed(), to.dimmed(), blends));
    for (from, to, blends) in EDGES.into_iter().chain(dimmed) {
        colours.extend((1..=blends).map(|step| from.towards(to, step, blends + 1)));
    }
    // A coarse cube gives avatars and colour emoji something near any hue.
    let level = |n: usize| [30, 105, 180, 250][n % 4];
    colours.extend((0..64).map(|n| Colour([level(n), level(n / 4), level(n / 16)])));
    colours
});

pub(crate) fn colours() -> &'static [Colour] {
    &COLOURS
}

/// Red, green and blue of each colour, as picture files hold them.
pub(crate) fn bytes() -> Vec<u8> {
    colours().iter().flat_map(|colour| colour.0).collect()
}

/// The index of the palette's nearest colour.
pub(crate) fn nearest(colour: Colour) -> u8 {
    // Holds index + 1 for each cell of colour space, or 0 if not yet computed. The result depends
    // on the cell alone, so neither threads nor the order of calls can change a picture.
    static MEMO: [AtomicU8; 1 << 18] = [const { AtomicU8::new(0) }; 1 << 18];
    let cell = &MEMO[colour.0.iter().fold(0, |cell, &part| cell << 6 | usize::from(part >> 2))];
    if let Some(index) = cell.load(Relaxed).checked_sub(1) {
        return index;
    }
    let index = search(colour.0.map(|part| part & !3 | 2));
    cell.store(index + 1, Relaxed);
    index
}

#[cold]
fn search(wanted: [u8; 3]) -> u8 {
    let distance = |colour: &Colour| -> u32 {
        (0..3).map(|i| [3, 5, 2][i] * u32::from(colour.0[i].abs_diff(wanted[i])).pow(2)).sum()
    };
    let found = colours().iter().enumerate().min_by_key(|(_, colour)| distance(colour));
    found.map_or(0, |(index, _)| index as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_index_plus_one_fits_a_byte() {
        assert!(colours().len() <= 255, "{} colours", colours().len());
    }

    #[test]
    fn flat_colours_survive_within_a_cell() {
        for colour in ON_CARDS.into_iter().chain(ELSEWHERE).chain(DISCS) {
            let found = colours()[usize::from(nearest(colour))];
            assert!((0..3).all(|i| found.0[i].abs_diff(colour.0[i]) < 4), "{colour:?}: {found:?}");
        }
    }
}
