//! Sample scenes, and functions that measure their pictures.

use std::ops::Range;
use std::sync::LazyLock;

use bettler_engine::{Card, Rank, Seat, Suit};
use bettler_render::{
    AvatarKey, Emblem, Hand, HandCard, Painter, Plate, Play, Player, Role, Scene, Style, Table,
};
use image::Rgb;

pub(crate) static PAINTER: LazyLock<Painter> = LazyLock::new(Painter::without_system_fonts);

pub(crate) fn deck() -> Vec<Card> {
    Rank::ALL.iter().flat_map(|&rank| Suit::ALL.map(|suit| Card::new(rank, suit))).collect()
}

pub(crate) const JOKERS: [Card; 2] = [Card::BLACK_JOKER, Card::RED_JOKER];

/// Every seat has played as many cards as are drawn whole.
pub(crate) fn table(seats: usize) -> Table {
    sets(seats, if seats <= 4 { 4 } else { 1 })
}

/// Every seat has played `size` cards, from the court cards down, since those compress worst.
pub(crate) fn sets(seats: usize, size: usize) -> Table {
    let plate = |seat| Plate {
        name: format!("Alexandra {seat}"),
        fallback_name: format!("Seat {}", seat + 1),
        computer: false,
        avatar: Some(AvatarKey(seat as u64)),
        role: Some(Role { emblem: Emblem::House, label: "Citizen".to_owned() }),
        cards: 9,
        score: "2".to_owned(),
        on_turn: false,
        note: None,
    };
    let deck = deck();
    let plays = Seat::all(seats).zip(deck.rchunks(size));
    Table {
        heading: "Round 2 of 3".to_owned(),
        caption: "Alexandra wins the trick with four aces".to_owned(),
        seats: (0..seats).map(plate).collect(),
        trick: plays.map(|(seat, cards)| Play { seat, cards: cards.into(), best: false }).collect(),
        reversed: None,
        hand: None,
    }
}

pub(crate) fn holding(scene: Table, cards: &[Card]) -> Table {
    let held = |&card| HandCard::new(card);
    Table { hand: Some(Hand { seat: Seat(0), cards: cards.iter().map(held).collect() }), ..scene }
}

/// The error that painting gives after the scene is changed.
pub(crate) fn refusal<S: Into<Scene>>(mut scene: S, change: fn(&mut S)) -> String {
    change(&mut scene);
    PAINTER.paint(&scene.into()).unwrap_err().to_string()
}

/// The public and a private picture for each number of seats, the largest hand, and crowded sets.
pub(crate) fn every_layout() -> impl Iterator<Item = Table> {
    let usual = (2..=8).flat_map(|seats| [table(seats), holding(table(seats), &deck()[39..])]);
    usual.chain([holding(table(3), &deck()[33..]), sets(5, 3), holding(sets(8, 4), &JOKERS)])
}

/// The picture's brightness, row by row: what is left without colour.
pub(crate) fn greys(scene: &(impl Clone + Into<Scene>)) -> Vec<u8> {
    greys_in(scene, Style::default())
}

pub(crate) fn greys_in(scene: &(impl Clone + Into<Scene>), style: Style) -> Vec<u8> {
    let image = PAINTER.paint_image(&scene.clone().into(), style).unwrap();
    let grey = |&Rgb(c): &Rgb<u8>| ((3 * c[0] as u32 + 6 * c[1] as u32 + c[2] as u32) / 10) as u8;
    image.pixels().map(grey).collect()
}

/// How many pixels differ plainly in brightness.
pub(crate) fn difference(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 48).count()
}

/// The columns and rows in which two pictures differ.
pub(crate) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }
}

pub(crate) fn changed_area(a: &[u8], b: &[u8]) -> Area {
    let changed: Vec<usize> = (0..a.len()).filter(|&n| a[n] != b[n]).collect();
    let span = |of: fn(&usize) -> usize| {
        let values = changed.iter().map(of);
        values.clone().min().expect("a change")..values.max().expect("a change") + 1
    };
    Area { columns: span(|n| n % 960), rows: span(|n| n / 960) }
}

pub(crate) fn player(seat: usize) -> Player {
    Player {
        name: format!("Alexandra {seat}"),
        fallback_name: format!("Seat {}", seat + 1),
        computer: false,
        avatar: Some(AvatarKey(seat as u64)),
    }
}
