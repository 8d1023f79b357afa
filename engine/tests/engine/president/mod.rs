//! President. What it shares with Bettler is tested there.

mod computer;
mod deals;
mod examples;
mod trade;
mod tricks;
mod typed;

use serde_json::{Value, json};

use crate::table::Position;

type Table = Position<true>;

/// Seat 0 has each club, seat 1 each diamond, seat 2 each heart and seat 3 each spade.
fn by_suit() -> String {
    ["3 4 5 6 7 8 9 10 J Q K A 2"; 4].join("|")
}

/// Before the second deal, after the seats have gone out in their order.
fn after_a_round(options: Value, seats: usize) -> Table {
    let ranks = &["3", "4", "5", "6", "7", "8", "9", "10"][..seats];
    Table::with(options, &ranks.join("|")).after(&ranks[..seats - 1].join(","))
}

/// The second round at four seats, just dealt by suit. Seat 0 is President and seat 3 Beggar.
fn trading() -> Table {
    after_a_round(json!({}), 4).dealt(&by_suit())
}
