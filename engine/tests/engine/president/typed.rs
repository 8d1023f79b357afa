//! President's moves as people type them.

use bettler_engine::Game;
use bettler_engine::climbing::President;
use serde_json::json;

use super::{Table, after_a_round};
use crate::said;

const HAND: &str = "2C 2D 2H 3C 3D 3H 4C 4D 9C 9D 9S JC AC XB XR";

#[test]
fn lines_as_players_say_them() {
    let jokers = || json!({"jokers": true});
    let trading = after_a_round(jokers(), 4).dealt(
        "3C 3D 3S 4C 5C 6C 7C 8C 9C 9D JC AC 2C | 3H 4 4 4 5 5 5 6 6 6 7 7 7 8 | \
         8 8 9 9 10 10 10 10 J J J Q Q Q | Q K K K K A A A 2 2 2 XB XR",
    );
    let leading = Table::with(jokers(), &format!("{HAND} | 5 | 6"));
    let on_a_pair = Table::with(jokers(), &format!("5 5 6 | {HAND} | 7")).after("5 5");
    said::check(include_str!("said.txt"), |position, line| {
        let view = match position {
            "leading" => leading.view(0),
            "on a pair" => on_a_pair.view(1),
            "president" => trading.view(0),
            "vice" => trading.view(1),
            other => panic!("no position {other}"),
        };
        President::interpret(&view, line)
    });
}
