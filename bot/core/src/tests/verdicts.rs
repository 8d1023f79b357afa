//! The end of a Sheepshead hand under a rule set's scoring.

use bettler_engine::sheepshead::{Deal, Move, Sheepshead};
use bettler_engine::{Game, Seat, Time, Viewer};
use serde_json::{Value, json};

use crate::games::DealResult;
use crate::ids::{GameKind, Occupant, PlayerId};
use crate::prose::{Locale, SeatNames};

const NAMES: [&str; 5] = ["Ann", "Ben", "Cy", "Dee", "Eve"];

/// Only `picker` picks, and goes alone. Every other move is the first that is offered. Ben and Eve
/// have three trump, and Cy has four.
fn result(rules: Value, picker: Option<u8>) -> DealResult {
    let hands = [
        "10C KS JH 9D 9C 10H",
        "JC AH 9H JD 10S 7D",
        "AC 8D JS QS QH 9S",
        "8H KH 7S 7H 7C 10D",
        "AD QD 8C AS 8S KD",
    ];
    let hands = hands.map(|hand| hand.parse().unwrap()).into();
    let deal = Deal { first: Some(Seat(0)), hands, blind: "KC QC".parse().unwrap() };
    let mut game = Sheepshead::new(&[("rules".to_owned(), rules)].into()).unwrap();
    game.deal(&deal, Time(0)).unwrap();
    while let Some(seat) = game.round().unwrap().turn() {
        let chosen = match game.choices(seat)[0] {
            Move::Pick if picker != Some(seat.0) => Move::Pass,
            first if first.is_call() => Move::Alone,
            first => first,
        };
        game.act(seat, &chosen, Time(0)).unwrap();
    }
    let lineup = [1, 2, 3, 4, 5].map(|id| Occupant::Person(PlayerId(id)));
    let names = SeatNames::new(NAMES.map(str::to_owned).into(), &lineup);
    let kind = GameKind::named(Sheepshead::NAME).unwrap();
    kind.result(&json!(game.view(Viewer::Public)), &names, Locale::neutral().about(kind)).unwrap()
}

#[test]
fn the_picture_marks_a_mauer_and_keeps_the_winners_of_the_hand() {
    let told = result(json!({"mauer": {"trump": 3, "stake": 20}}), Some(2));
    let words = "Mauer: Ben (J♣ J♦ 7♦ A♥ 9♥ 10♠) passed with at least 3 trump, and pays 20";
    assert!(told.brief.to_string().contains(words), "{}", told.brief);
    let (scene, usual) = (told.scene.unwrap(), result(json!({}), Some(2)).scene.unwrap());
    let footnotes = ["Mauer: Ben pays 20 to every other player", "Passed with at least 3 trump"];
    assert_eq!((scene.footnotes, usual.footnotes.len()), (footnotes.map(String::from).into(), 0));
    for (row, usual) in scene.rows.iter().zip(&usual.rows) {
        assert_eq!((row.won, row.note.starts_with("Mauer")), (usual.won, row.player.name == "Ben"));
    }
}

#[test]
fn several_mauers_are_each_marked() {
    let scene = result(json!({"mauer": {"queens": 1}}), None).scene.unwrap();
    let marked = scene.rows.iter().filter(|row| row.note.starts_with("Mauer"));
    assert_eq!(marked.map(|row| &row.player.name).collect::<Vec<_>>(), ["Cy", "Eve"]);
    assert_eq!(scene.footnotes[0], "Each mauer pays 1 to every other player");
}

#[test]
fn a_verdict_names_the_threshold_that_was_missed() {
    let text = result(json!({"no-trick": {"points": 60, "stake": 7}}), Some(3)).text.to_string();
    let price =
        "each defender gets 14, doubled on the bump.\nUnder 60 points in tricks count as no";
    assert!(text.contains(price), "{text}");
    let text = result(json!({"leaster": {"tricks": 3}}), None).text.to_string();
    assert!(
        text.contains("Cy wins with the fewest points of those with at least 3 tricks, 99."),
        "{text}"
    );
}
