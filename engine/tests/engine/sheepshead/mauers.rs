//! Passing with a strong hand.

use bettler_engine::sheepshead::{Claim, Mauer, Move, Sheepshead};
use bettler_engine::{Game, Level, Seat};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::table::{PLAIN, SPADES_CALLED, Table, cards};
use crate::search::{analysis, effort};

const ALL_PASS: &str = "pass, pass, pass, pass, pass";

/// What the rule `mauer` adds to each seat's score. In [`PLAIN`] the seats have 2, 3, 4, 1 and 3
/// trump, and 0, 0, 2, 0 and 1 queens.
fn penalties(mut options: Value, mauer: Value, moves: &str) -> Vec<i32> {
    let scores = |options: &Value| {
        Table::new(options.clone()).dealt(PLAIN).after(moves).played_out().0.scores()
    };
    let without = scores(&options);
    options["rules"] = json!({"mauer": mauer});
    scores(&options).iter().zip(without).map(|(with, without)| with - without).collect()
}

#[test]
fn a_mauer_pays_each_other_player_whatever_doubles_the_hand() {
    let rule = json!({"trump": 3, "stake": 2});
    assert_eq!(penalties(json!({}), rule.clone(), SPADES_CALLED), [2, -8, 2, 2, 2]);
    let cracked = format!("{SPADES_CALLED}, crack, recrack");
    assert_eq!(penalties(json!({"crack": true}), rule, &cracked), [2, -8, 2, 2, 2]);
}

#[test]
fn a_hand_needs_both_the_trump_and_the_queens() {
    for (rule, paid) in [
        (json!({"trump": 3}), [3, -2, -2, 3, -2]),
        (json!({"trump": 3, "queens": 1}), [2, 2, -3, 2, -3]),
        (json!({"queens": 2}), [1, 1, -4, 1, 1]),
        (json!({"trump": 5, "queens": 1}), [0; 5]),
    ] {
        assert_eq!(penalties(json!({}), rule, ALL_PASS), paid);
    }
}

#[test]
fn only_a_player_who_chose_to_pass_can_mauer() {
    assert_eq!(penalties(json!({}), json!({"queens": 1}), SPADES_CALLED), [0; 5]);
    let stuck = "pass, pass, pass, pass, pick";
    assert_eq!(
        penalties(json!({"no-pick": "forced"}), json!({"queens": 1}), stuck),
        [1, 1, -4, 1, 1]
    );
}

#[test]
fn a_deal_that_is_thrown_in_shows_and_costs_nothing() {
    let table = Table::new(json!({"no-pick": "doubler", "rules": {"mauer": {"trump": 3}}}));
    let thrown_in = table.dealt(PLAIN).after(ALL_PASS);
    assert_eq!((thrown_in.public().summary, thrown_in.0.scores()), (None, vec![0; 5]));
}

#[test]
fn nobody_sees_a_mauer_until_the_hand_is_over() {
    let start = |rules| Table::new(json!({"rules": rules})).dealt(PLAIN).after(SPADES_CALLED);
    let (mut table, mut usual) = (start(json!({"mauer": {"trump": 3}})), start(json!({})));
    while let Some(seat) = table.asked() {
        for viewer in 0..5 {
            let mut view = table.view(viewer);
            view.rules = usual.0.rules().clone();
            assert_eq!(view, usual.view(viewer));
        }
        let chosen = table.0.choices(seat)[0].to_string();
        (table, usual) = (table.after(&chosen), usual.after(&chosen));
    }
    let mauer = Mauer { seat: Seat(1), hand: cards("JC AH 9H JD 10S 7D") };
    assert_eq!(table.summary().mauers, [mauer]);
}

#[test]
fn every_table_pays_out_what_it_takes_in_and_a_dealer_who_sits_out_has_no_part_in_it() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let rules = json!({
        "jack-blitz": "both", "mauer": {"trump": 2, "stake": 3}, "win": {"points": 55},
        "schneider": {"stake": 5}, "no-trick": {"points": 4, "stake": 7}, "leaster": {"tricks": 2},
    });
    let mut mauers = 0;
    for index in 0..560 {
        let (seats, out) = ([3, 4, 5, 6, 7, 8, 6][index % 7], index % 7 == 6);
        let no_pick = ["leaster", "moster", "doubler", "forced"][index % 4];
        let mut table = Table::new(json!({
            "seats": seats, "dealer-sits-out": out, "no-pick": no_pick, "hands": 2,
            "crack": true, "blitz": true, "rules": rules,
        }));
        for deal in index * 100.. {
            table = table.shuffled(deal);
            while table.move_at_random(&mut rng).is_some() {}
            let view = table.public();
            let Some(summary) = &view.summary else { continue };
            assert_eq!(summary.payments.iter().sum::<i32>(), 0);
            assert!(summary.mauers.iter().all(|it| view.seats[it.seat.index()].passed));
            assert!(!out || summary.payments[view.dealer.unwrap().index()] == 0);
            mauers += summary.mauers.len();
            if table.0.outcome().is_some() {
                break;
            }
        }
        assert_eq!(serde_json::from_value::<Sheepshead>(json!(table.0)).unwrap(), table.0);
    }
    assert!(mauers > 300, "{mauers}");
}

#[test]
fn no_level_mauers_and_so_neither_does_a_move_that_is_made_for_someone() {
    let advice = |rules: Value, level| {
        let view = Table::new(json!({"rules": rules})).dealt("7D 8D 7C 8H 9S 8S").view(0);
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let chosen = Sheepshead::advise_with(&view, level, &effort(100), rng).unwrap().chosen;
        (chosen, analysis::<Sheepshead>(&view, Some(chosen), 0).subject.reasons[0].claim)
    };
    for &level in Level::ALL {
        assert_eq!(advice(json!({"mauer": {"trump": 3}}), level).0, Move::Pass);
        assert_eq!(advice(json!({"mauer": {"trump": 2}}), level), (Move::Pick, Claim::AvoidMauer));
    }
}

#[test]
fn search_values_moves_by_the_tables_payments() {
    let value = |rules: Value, hand: &str, choice| {
        let view = Table::new(json!({"rules": rules})).dealt(hand).view(0);
        analysis::<Sheepshead>(&view, Some(choice), 0).subject.appraisal.value
    };
    let strong = "QC QS QH JC JD AS";
    let penalised = value(json!({"mauer": {"queens": 3, "stake": 10}}), strong, Move::Pass);
    assert!((penalised - value(json!({}), strong, Move::Pass) + 40.0).abs() < 1.0, "{penalised}");
    let usual = value(json!({}), strong, Move::Pick);
    assert!((value(json!({"win": {"stake": 3}}), strong, Move::Pick) - 3.0 * usual).abs() < 0.01);
    let fair = |rules| value(rules, "QS QH JC JD 9D 7S", Move::Pick);
    assert!(fair(json!({})) > 0.0 && fair(json!({"win": {"points": 105}})) < 0.0);
}

#[test]
fn normal_picks_more_carefully_where_it_takes_more_to_win() {
    let chosen = |points: u16| {
        let table = Table::new(json!({"rules": {"win": {"points": points}}}));
        let view = table.dealt("QD AD 9D 7D 7C 8H").view(0);
        Sheepshead::advise(&view, Level::Normal, &mut ChaCha8Rng::seed_from_u64(0)).unwrap().chosen
    };
    assert_eq!([61, 71].map(chosen), [Move::Pick, Move::Pass]);
}
