//! What a view of Bettler shows, and the stored form of a game.

use bettler_engine::climbing::{Event, Move, Phase, Role, Step, Trick};
use bettler_engine::{Game, Seat};
use serde_json::{Value, json};

use crate::table::{BY_SUIT, Position, Table, cards};

#[test]
fn before_the_first_deal_there_is_no_round_and_no_turn() {
    let view = Table::new(json!({})).view(0);
    assert_eq!((view.round, view.phase, view.turn), (0, Phase::BeforeDeal, None));
}

#[test]
fn a_finished_trick_stays_in_view_until_the_next_lead() {
    let step = |seat, played: Option<&str>| Step { seat: Seat(seat), cards: played.map(cards) };
    let table = Table::holding(BY_SUIT).after("6, skip");
    assert_eq!(table.public().trick, [step(0, Some("6C")), step(1, None)]);

    let table = table.after("A");
    let steps = vec![step(0, Some("6C")), step(1, None), step(2, Some("AH"))];
    assert_eq!(table.public().trick, []);
    assert_eq!(table.public().last_trick, Some(Trick { steps, winner: Seat(2) }));

    let view = table.after("7").public();
    assert_eq!((view.trick, view.last_trick), (vec![step(2, Some("7H"))], None));
}

#[test]
fn the_history_tells_the_round_in_order() {
    let history = Table::holding("6 | 7 | 8").after("6, skip, 8").public().history;
    let told = [
        Event::Played { seat: Seat(0), cards: cards("6C") },
        Event::WentOut { seat: Seat(0), place: 1 },
        Event::Skipped { seat: Seat(1) },
        Event::Played { seat: Seat(2), cards: cards("8C") },
        Event::WentOut { seat: Seat(2), place: 2 },
        Event::TrickWon { seat: Seat(2) },
    ];
    assert_eq!(history[2..], told);
}

#[test]
fn a_rounds_result_stays_in_view_until_the_next_deal() {
    let table = Table::holding("6 | 7 | 8").after("6, skip, 8");
    let view = table.public();
    assert_eq!((view.round, view.phase, view.turn), (1, Phase::RoundOver, None));
    assert_eq!(view.results, [[Seat(0), Seat(2), Seat(1)]]);
    let seats: Vec<_> =
        view.seats.iter().map(|s| (s.place, s.cards, s.points[0], s.total)).collect();
    assert_eq!(seats, [(Some(1), 0, 2, 2), (Some(3), 1, 0, 0), (Some(2), 0, 1, 1)]);

    let view = table.shuffled(1).public();
    assert_eq!((view.round, view.seats[0].place, view.seats[0].total), (2, None, 2));
    assert_eq!((view.history, view.last_trick), (vec![], None));
}

#[test]
fn distinct_choices_have_one_play_for_each_rank_and_count() {
    let table = Table::holding("6 9D 9H 9S | 7 | 8");
    let written: Vec<_> = table.view(0).distinct_choices().iter().map(Move::to_string).collect();
    assert_eq!(written, ["play 6C", "play 9D", "play 9D 9H", "play 9D 9H 9S"]);
    assert_eq!((table.view(1).choices(), table.public().choices()), (vec![], vec![]));
}

/// Stores hold games in this form. If this fails, make the old form load; do not edit the file.
#[test]
fn a_stored_game_keeps_loading() {
    let json: Value = serde_json::from_str(include_str!("stored-bettler.json")).unwrap();
    let stored: Table = Position(serde_json::from_value(json.clone()).unwrap());
    let played = Table::trading(BY_SUIT).after("give 6C, 66, skip, skip, skip, 7, 9, skip");
    assert_eq!(stored.0, played.0);
    assert_eq!(json!(played.0), json);
    assert_eq!((stored.turn(), stored.view(0).seats[0].role), (2, Some(Role::President)));
    assert_eq!(stored.after("A").0.scores(), [2, 1, 1, 0]);
}
