//! Rules that ask what another player has played.

use serde_json::{Value, json};

use super::table::{PLAIN, SPADES_CALLED, Table, UNDER};

/// Whether `condition` holds for the seat on turn, which must have a choice of cards.
#[track_caller]
fn holds_at(mut options: Value, condition: &str, position: impl Fn(Table) -> Table) -> bool {
    let usual = position(Table::new(options.clone()));
    let (open, number) = (usual.open(), usual.public().tricks().len() + 1);
    let (first, _) = open.split_once(',').expect("there is a choice");
    let rule = format!(
        "when the trick is {number} and you hold {first} and ({condition}) then never play {first}"
    );
    options["rules"] = json!({"rules": [rule]});
    position(Table::new(options)).open() != open
}

/// In [`PLAIN`] seat 2 has picked, and seat 4 is the partner.
#[track_caller]
fn holds(condition: &str, played: &str) -> bool {
    holds_at(json!({}), condition, |table| table.dealt(PLAIN).after(SPADES_CALLED).played(played))
}

#[test]
fn the_pickers_cards_count_for_the_hand_or_for_this_trick() {
    // The picker has trumped the first trick with 8D, and leads QC. Seat 4 is on turn.
    let played = "10H AH 8D 7H KD 8C 10C 7D JS 7C QC 10D";
    for (condition, expected) in [
        ("the picker has played 8D", true),
        ("the picker has played 8D in this trick", false),
        ("the picker has played a queen in this trick", true),
        ("the picker has played at least 3 trump", true),
        ("the picker has played at least 4 trump", false),
        ("the picker has played only trump", true),
        ("the picker has played no trump", false),
        ("the picker has played 10D", false),
        ("the picker leads trump", true),
        ("the picker leads fail or the picker has played clubs", false),
    ] {
        assert_eq!(holds(condition, played), expected, "{condition}");
    }
}

#[test]
fn a_partner_counts_only_once_the_table_knows_them_and_then_with_all_their_cards() {
    // Seat 4 has played KD and leads, and seat 0 is on turn.
    let (hidden, shown) = ("10H AH 8D 7H KD 8C", "10H AH 8D 7H KD AS KS 10S 9S 7S 8C");
    for condition in
        ["the partner has played KD", "a known partner leads clubs", "an opponent has played KD"]
    {
        assert_eq!(
            [hidden, shown].map(|played| holds(condition, played)),
            [false, true],
            "{condition}"
        );
    }
    assert_eq!([hidden, shown].map(|it| holds("a teammate has played AH", it)), [false, true]);
    assert!(!holds("the partner has played no clubs", hidden));
    assert!(holds("an opponent has played 8D", hidden));
    assert!(!holds("a teammate has played 10H", shown), "that is the player's own card");
}

#[test]
fn the_picker_learns_nothing_of_the_sides_from_a_rule() {
    let anyone = "an opponent has played trump or a teammate has played trump";
    assert!(!holds(anyone, "9D 7D"));
    assert!(holds("not an opponent leads trump", "9D 7D"));
}

#[test]
fn the_hidden_partner_has_the_picker_as_a_teammate() {
    assert!(holds("a teammate has played 8D", "10H AH 8D 7H"));
    assert!(!holds("an opponent has played 8D", "10H AH 8D 7H"));
}

#[test]
fn a_crack_shows_an_opponent() {
    let after = |answers: &'static str| {
        move |table: Table| {
            table.dealt(PLAIN).after(SPADES_CALLED).after(answers).played("10H AH 8D 7H")
        }
    };
    let (options, condition) = (json!({"crack": true}), "an opponent has played 7H");
    assert!(holds_at(options.clone(), condition, after("crack, decline")));
    assert!(!holds_at(options, condition, after("decline, decline")));
}

#[test]
fn in_a_leaster_everyone_else_is_an_opponent() {
    let led = |table: Table| table.dealt(PLAIN).after("pass, pass, pass, pass, pass").played("9D");
    assert!(holds_at(json!({}), "an opponent leads trump", led));
    assert!(!holds_at(json!({}), "the picker has played no aces or a teammate leads trump", led));
}

#[test]
fn the_pickers_face_down_card_is_of_the_called_suit_and_has_no_rank() {
    let played = |table: Table| {
        let called = table.dealt(UNDER).after("pass, pick, call AC under, under AS, bury 8D KD");
        called.played("10C under AC KC")
    };
    for (cards, expected) in [("clubs", true), ("AS", false), ("aces", false), ("spades", false)] {
        assert_eq!(
            holds_at(json!({}), &format!("the picker has played {cards}"), played),
            expected
        );
    }
}
