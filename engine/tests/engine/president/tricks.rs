//! Tricks under the house rules, beyond the worked examples.

use bettler_engine::climbing::{Event, Move, Order, Refusal};
use bettler_engine::{Cue, Game, Seat};
use serde_json::json;

use super::{Table, by_suit};
use crate::table::cards;

#[test]
fn the_top_rank_wins_at_once_only_if_nothing_could_follow_it() {
    for (options, cue) in [
        (json!({}), Cue::TrickOver),
        (json!({"revolution": true, "skip-locks": true}), Cue::TrickOver),
        (json!({"jokers": true}), Cue::Continue),
        (json!({"equal": "yes"}), Cue::Continue),
        (json!({"equal": "skips"}), Cue::Continue),
    ] {
        assert_eq!(Table::with(options, "2 4 | 5 6 | 7 8").make("2"), Ok(cue));
    }
    assert_eq!(Table::holding("A 4 | 5 6 | 7 8").make("A"), Ok(Cue::Continue));
}

#[test]
fn a_joker_is_played_alone_and_is_not_wild() {
    let mut table = Table::with(json!({"jokers": true}), "XB XR 9 | 5 6 | 7 8");
    for play in ["play XB XR", "play 9C XB"] {
        assert_eq!(table.refusal(0, play), Refusal::JokerAlone);
    }
    assert_eq!(table.view(0).distinct_choices(), ["9C", "XB"].map(cards).map(Move::Play));
    assert_eq!((table.make("joker"), table.turn()), (Ok(Cue::TrickOver), 0));
}

#[test]
fn a_short_hand_is_skipped_only_once_both_jokers_are_played() {
    let hands = "XB XR 9 9 4 | 5 | 7 8";
    let forced = |moves| Table::with(json!({"jokers": true}), hands).after(moves).0.forced(Seat(1));
    assert_eq!(forced("joker, 9 9"), None);
    assert_eq!(forced("joker, joker, 9 9"), Some(Move::Skip));
}

#[test]
fn an_equal_rank_is_legal_only_by_the_option() {
    let table = |equal| Table::with(json!({"equal": equal}), "8 4 | 8 5 | 9 6").after("8");
    assert_eq!(table("no").refusal(1, "play 8D"), Refusal::EqualRank { top: cards("8C") });
    assert_eq!(table("yes").refusal(1, "play 5C"), Refusal::NotEvenEqual { top: cards("8C") });
    assert_eq!(table("yes").after("8").turn(), 2);
}

#[test]
fn a_lost_turn_locks_nobody_out_and_passes_by_those_who_are_locked() {
    let options = json!({"equal": "skips", "skip-locks": true});
    let table = || Table::with(options.clone(), "8 9 3 | 8 9 4 | K 5 | 9 10 6");
    let again = table().after("8, 8, 9, skip, skip");
    assert_eq!((again.turn(), again.public().passed_over()), (2, None));

    // Seat 1 is locked, so the equal nine of seat 0 costs seat 2 its turn.
    let table = table().after("3, skip, 5, 9, 9");
    assert_eq!((table.turn(), table.public().passed_over()), (3, Some(Seat(2))));
}

#[test]
fn an_equal_last_card_leaves_the_lead_to_the_player_who_lost_the_turn() {
    let table = Table::with(json!({"equal": "skips"}), "8 4 | 8 | 9 6").after("8, 8, skip");
    assert_eq!((table.turn(), table.public().top()), (2, None));
}

#[test]
fn a_revolution_outlasts_its_trick_and_ends_with_the_round() {
    let options = json!({"revolution": true, "jokers": true});
    let table = Table::with(options, "9 9 9 9 2 | A 3 | XB 4").after("9x4, skip, skip");
    assert!(table.public().history.contains(&Event::Revolution { order: Order::Reversed }));
    let table = table.after("2, 3");
    assert_eq!(table.0.choices(Seat(2)), [Move::Play(cards("XB")), Move::Skip]);
    let table = table.after("joker, 4");
    assert_eq!(table.public().order(), Order::Usual);
    assert_eq!(table.shuffled(1).public().order(), Order::Usual);
}

#[test]
fn without_the_option_four_of_a_kind_reverses_nothing() {
    let table = Table::holding("9 9 9 9 3 | 5 5 5 5 K K K K | 6").after("9x4");
    assert_eq!(table.0.choices(Seat(1)), [Move::Play(cards("KC KD KH KS")), Move::Skip]);
}

#[test]
fn a_hand_is_sorted_by_the_order_in_force_with_jokers_last() {
    let sorted = |order: Order| {
        order.cards(cards("XR 2C 3D 3C AH 10S")).map(|it| it.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(sorted(Order::Usual), ["3C", "3D", "10S", "AH", "2C", "XR"]);
    assert_eq!(sorted(Order::Reversed), ["2C", "AH", "10S", "3C", "3D", "XR"]);
    let leads = Table::new(json!({})).dealt(&by_suit()).0.choices(Seat(0));
    assert_eq!([leads[0], leads[12]], ["3C", "2C"].map(cards).map(Move::Play));
}
