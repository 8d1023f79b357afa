//! The worked examples of the rules, by their numbers.

use bettler_engine::climbing::{Event, Move, Order, Phase, Refusal};
use bettler_engine::{Cue, Game, Seat};
use serde_json::json;

use super::Table;
use crate::table::cards;

fn revolution(hands: &str) -> Table {
    Table::with(json!({"revolution": true}), hands)
}

#[test]
fn example_1_two_twos_beat_two_aces_at_once_and_one_does_not() {
    let mut table = Table::holding("A A 4 | 2 2 5 | 6 7 8").after("A A");
    assert_eq!(table.refusal(1, "play 2C"), Refusal::WrongCount { top: cards("AC AD"), played: 1 });
    assert_eq!((table.make("2 2"), table.turn()), (Ok(Cue::TrickOver), 1));
}

#[test]
fn example_2_with_jokers_the_others_are_asked_after_twos_and_a_joker_wins_at_once() {
    let mut table = Table::with(json!({"jokers": true}), "2 2 2 4 | 5 | XR 6");
    assert_eq!((table.make("2 2 2"), table.turn()), (Ok(Cue::Continue), 1));
    assert_eq!((table.0.choices(Seat(1)), table.0.forced(Seat(1))), (vec![Move::Skip], None));
    let mut table = table.after("skip");
    assert_eq!(table.0.choices(Seat(2)), [Move::Play(cards("XR")), Move::Skip]);
    assert_eq!((table.make("play XR"), table.turn()), (Ok(Cue::TrickOver), 2));
}

#[test]
fn example_3_an_equal_rank_costs_the_next_player_their_turn() {
    let mut table = Table::with(json!({"equal": "skips"}), "8 4 | 8 5 | 9 6 | 10 7").after("8, 8");
    assert_eq!(table.public().history.last(), Some(&Event::LostTurn { seat: Seat(2) }));
    assert_eq!((table.turn(), table.0.choices(Seat(2))), (3, vec![]));
    assert_eq!((table.make("skip"), table.turn()), (Ok(Cue::Continue), 0));
    assert_eq!((table.make("skip"), table.turn()), (Ok(Cue::TrickOver), 1));
}

#[test]
fn example_4_an_equal_rank_ends_the_trick_when_two_are_left() {
    let mut table = Table::with(json!({"equal": "skips"}), "3 8 9 | 8 5 | 4")
        .after("3, skip, 4, skip, skip, 8");
    assert_eq!((table.make("8"), table.turn()), (Ok(Cue::TrickOver), 1));
}

#[test]
fn example_5_in_a_revolution_a_lower_four_wins_and_restores_the_order() {
    let table = revolution("9 9 9 9 3 | 5 5 5 5 K K K K | 6 6 6 6 4").after("9x4");
    assert_eq!(table.public().order(), Order::Reversed);
    let kings = table.refusal(1, "play KC KD KH KS");
    assert_eq!(kings, Refusal::Reversed { top: cards("9C 9D 9H 9S") });
    let table = table.after("5x4");
    assert_eq!(table.public().order(), Order::Usual);
    assert_eq!(table.0.choices(Seat(2)), [Move::Play(cards("6C 6D 6H 6S")), Move::Skip]);
}

#[test]
fn example_6_four_threes_become_the_top_rank_and_win_at_once() {
    let mut table = revolution("3 3 3 3 4 | 2 2 2 2 5 | 6");
    assert_eq!((table.make("3x4"), table.turn()), (Ok(Cue::TrickOver), 0));
}

#[test]
fn example_7_four_twos_become_the_lowest_rank() {
    let mut table = revolution("2 2 2 2 4 | A A A A 5 | 6");
    assert_eq!((table.make("2x4"), table.turn()), (Ok(Cue::Continue), 1));
    assert_eq!(table.0.choices(Seat(1)), [Move::Play(cards("AC AD AH AS")), Move::Skip]);
}

#[test]
fn example_8_where_skips_lock_a_seat_that_skipped_is_not_asked_again() {
    let mut table =
        Table::with(json!({"skip-locks": true}), "5 9 3 | K 4 | 7 A").after("5, skip, 7, 9");
    assert_eq!(table.turn(), 2);
    assert_eq!((table.make("skip"), table.turn()), (Ok(Cue::TrickOver), 0));
}

#[test]
fn example_9_five_seats_score_by_place_and_trade_in_two_pairs() {
    let table =
        Table::holding("3 6 | 8 | 9 | 4 | 7").after("3, skip, skip, 4, skip, 6, skip, skip, 7, 8");
    assert_eq!(table.public().results, [[3, 0, 4, 1, 2].map(Seat)]);
    assert_eq!(table.0.scores(), [3, 1, 0, 4, 2]);

    let mut table = table.shuffled(1);
    let paid =
        |seat| table.view(seat).trade.map(|it| (it.beggar.0, it.president.0, it.tribute.len()));
    assert_eq!([2, 1, 4].map(paid), [Some((2, 3, 2)), Some((1, 0, 1)), None]);
    for seat in [Seat(0), Seat(3)] {
        table.0.act(seat, &table.0.choices(seat)[0], Default::default()).unwrap();
    }
    assert_eq!((table.public().phase, table.turn()), (Phase::Playing, 2));
}
