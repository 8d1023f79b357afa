//! The twelve court figures, each 57 units by 128 and centred on the origin.

use bettler_engine::Suit;

use super::pen::{Pen, circle, oval};
use super::symbols;
use crate::palette::{
    BLUE, BRASS, Colour, FELT, GOLD, INK, MIST, PAPER, RED, SKIN, TAN, WINE, WOOD,
};

/// The colours that the three figures of a suit share.
struct Family {
    robe: Colour,
    lining: Colour,
    skin: Colour,
    hair: Colour,
    beard: Colour,
}

fn family(suit: Suit) -> Family {
    match suit {
        Suit::Clubs => Family { robe: FELT, lining: WINE, skin: TAN, hair: INK, beard: PAPER },
        Suit::Diamonds => Family { robe: WINE, lining: BLUE, skin: TAN, hair: WOOD, beard: WOOD },
        Suit::Hearts => Family { robe: RED, lining: BLUE, skin: SKIN, hair: BRASS, beard: PAPER },
        Suit::Spades => Family { robe: BLUE, lining: RED, skin: SKIN, hair: WOOD, beard: MIST },
    }
}

pub(super) const SHOULDERS: &str = "M-32 66V24Q-29 9-9 4H9Q29 9 32 24V66Z";

pub(super) fn king(pen: &mut Pen, suit: Suit, ink: Colour) {
    let Family { robe, lining, skin, beard, .. } = family(suit);
    pen.fill_outlined(SHOULDERS, robe);
    pen.fill_outlined("M-12 10H12V66H-12Z", lining);
    pen.mirrored(|pen| {
        pen.fill_outlined("M8 2Q28 6 31 19Q22 21 18 28V66H10V20Z", PAPER);
        for (x, y) in [(23.0, 14.0), (15.5, 20.0), (14.0, 31.0), (14.0, 58.0)] {
            pen.at(x, y, 1.0, |pen| pen.fill("M0-2.5L1.5 2H-1.5Z", INK));
        }
        pen.stroke("M24 32V64", 1.4, GOLD);
        pen.fill_outlined("M12-32C22-28 17-18 21-12C25-4 18 3 11 0Z", beard);
    });
    head(pen, skin);
    pen.fill_outlined("M-14-16Q-12-8-7-9H7Q12-8 14-16C19 2 9 15 0 23C-9 15-19 2-14-16Z", beard);
    pen.fill(oval(0.0, -4.2, 3.4, 1.9), WINE);
    pen.mirrored(|pen| {
        pen.fill_outlined("M0-10C5-13 7-7 13-9C11-2 3-4 0-7Z", beard);
        pen.stroke("M7 3Q6 9 3 13", 0.7, INK);
    });
    pen.stroke("M0 3V16", 0.7, INK);
    pen.fill_outlined("M-15-36C-19-57 19-57 15-36Z", robe);
    pen.fill_outlined("M-16-35L-21-52L-9-43L0-56L9-43L21-52L16-35Z", GOLD);
    pen.fill_outlined("M-16.5-36Q0-39 16.5-36L15.5-29Q0-32-15.5-29Z", BRASS);
    pen.fill_outlined(circle(0.0, -57.5, 2.7), PAPER);
    pen.fill("M0-48L3-43.5L0-39L-3-43.5Z", lining);
    pen.mirrored(|pen| {
        pen.fill_outlined(circle(21.0, -53.0, 2.4), PAPER);
        pen.fill(circle(9.5, -33.6, 1.5), PAPER);
    });
    pen.fill(circle(0.0, -34.0, 1.5), PAPER);
    badge(pen, suit, ink);
}

pub(super) fn queen(pen: &mut Pen, suit: Suit, ink: Colour) {
    let Family { robe, lining, skin, hair, .. } = family(suit);
    pen.fill_outlined(
        "M0-41C21-41 19-20 20-12C21-4 27 4 20 14H-20C-27 4-21-4-20-12C-19-20-21-41 0-41Z",
        hair,
    );
    pen.fill_outlined("M-32 66V30Q-30 13-13 9H13Q30 13 32 30V66Z", robe);
    pen.fill_outlined("M-13 22H13L7 66H-7Z", lining);
    pen.fill_outlined("M-5-6V3Q-6 8-16 10Q-13 26 0 26Q13 26 16 10Q6 8 5 3V-6Z", skin);
    pen.stroke("M-17 11Q-14 27 0 27Q14 27 17 11", 2.6, GOLD);
    pen.mirrored(|pen| {
        pen.stroke("M13 25L7 66M24 20Q19 40 23 66", 1.3, GOLD);
        for (x, y) in [(7.2, 9.0), (5.4, 12.0), (2.8, 14.0)] {
            pen.fill(circle(x, y, 1.5), PAPER);
        }
    });
    pen.fill_outlined(oval(0.0, 17.0, 2.2, 3.0), lining);
    head(pen, skin);
    pen.mirrored(|pen| {
        pen.fill_outlined("M0-37V-33Q5-25 14-22Q19-36 0-39Z", hair);
        pen.stroke("M8-19.5L10-21", 0.9, INK);
        pen.fill_alpha(&circle(8.0, -12.0, 2.8), RED, 60);
        pen.fill_outlined(oval(14.0, -8.0, 1.8, 2.6), GOLD);
    });
    pen.fill("M-4.5-7.5Q-2-10 0-8.8Q2-10 4.5-7.5Q0-2.5-4.5-7.5Z", RED);
    pen.fill_outlined(
        "M-13-35L-18-47Q-12-44-9-51Q-4-45 0-55Q4-45 9-51Q12-44 18-47L13-35Q0-40-13-35Z",
        GOLD,
    );
    pen.fill_outlined(circle(0.0, -56.5, 2.3), PAPER);
    pen.fill(oval(0.0, -43.0, 2.2, 3.0), robe);
    pen.mirrored(|pen| {
        pen.fill_outlined(circle(9.2, -52.0, 1.8), PAPER);
        pen.fill_outlined(circle(18.4, -48.0, 1.8), PAPER);
    });
    badge(pen, suit, ink);
}

pub(super) fn jack(pen: &mut Pen, suit: Suit, ink: Colour) {
    let Family { robe, lining, skin, hair, .. } = family(suit);
    pen.fill_outlined("M-14-32C-20-22-17-14-20-8Q-17-1-9-4H9Q17-1 20-8C17-14 20-22 14-32Z", hair);
    pen.fill_outlined(SHOULDERS, robe);
    pen.fill_outlined("M0 4H9Q29 9 32 24V66H0Z", lining);
    pen.mirrored(|pen| {
        pen.fill_outlined("M18 8Q32 10 34 30Q26 35 18 30Q21 19 18 8Z", GOLD);
        pen.stroke("M23 13Q26 22 23 30M28 17Q30 24 28 30", 1.3, WINE);
        pen.stroke("M19 32V66", 0.9, INK);
    });
    pen.fill_outlined("M-5-6H5V5L0 11L-5 5Z", skin);
    pen.mirrored(|pen| pen.fill_outlined("M5.5 1L15 6L9 18L0 11Z", PAPER));
    for y in [19.0, 25.5] {
        pen.fill_outlined(circle(0.0, y, 1.9), GOLD);
    }
    pen.fill_outlined("M-19 59H19V66H-19Z", WOOD);
    head(pen, skin);
    pen.stroke("M-4-7.5Q0-4.5 4.5-8.2", 1.2, WINE);
    pen.fill_outlined("M-14-21Q-17-34 0-35Q17-34 14-21Q10-25 9-29Q-4-25-11-28Z", hair);
    pen.fill_outlined("M6-38C0-52-10-60-25-59Q-23-54-19-53Q-20-49-14-48Q-13-42 6-38Z", PAPER);
    pen.stroke("M2-41Q-8-53-19-56", 0.7, INK);
    pen.fill_outlined("M-16-31C-31-38-12-47 5-48C24-49 29-38 16-33Z", robe);
    pen.fill_outlined("M-16.5-33Q0-39 16.5-35.5L16-30Q0-33.5-15.5-27.5Z", GOLD);
    pen.fill_outlined(circle(-9.0, -35.0, 3.2), lining);
    badge(pen, suit, ink);
}

pub(super) fn head(pen: &mut Pen, skin: Colour) {
    pen.fill_outlined("M-13.5-24C-13.5-40 13.5-40 13.5-24C14-9 8 0 0 0C-8 0-14-9-13.5-24Z", skin);
    pen.mirrored(|pen| {
        pen.fill(oval(6.0, -18.8, 1.6, 2.0), INK);
        pen.stroke("M3.2-23.3Q6-25 9.3-23.3", 1.0, INK);
    });
    pen.stroke("M.5-17L2-12.5Q.5-11.5-1-12", 0.8, WOOD);
}

/// The suit, worn on the chest.
fn badge(pen: &mut Pen, suit: Suit, ink: Colour) {
    pen.fill_outlined(circle(0.0, 44.0, 13.5), GOLD);
    pen.fill(circle(0.0, 44.0, 11.0), PAPER);
    symbols::pip(pen, suit, (0.0, 44.0), 16.0, ink);
}
