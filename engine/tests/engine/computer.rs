//! Bettler's computer players in named positions, and their strength.

use bettler_engine::arena::{Estimate, Style};
use bettler_engine::climbing::{Bettler, Move};
use bettler_engine::{Game, Level, Settings};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::search::edge;
use crate::table::Table;

/// Two rivals with plenty of cards, high ones among them.
const RIVALS: &str = "6 7 9 J J Q K A | 6 8 10 J Q Q K A";

fn advice(table: &Table, level: Level, seed: u64) -> Move {
    Bettler::advise(&table.view(table.turn()), level, &mut ChaCha8Rng::seed_from_u64(seed))
        .unwrap()
        .chosen
}

#[track_caller]
fn normal(table: Table, typed: &str) {
    assert_eq!(advice(&table, Level::Normal, 0), table.read(typed));
}

/// Seat 1 holds `hand` and is to answer a single six.
fn on_a_six(hand: &str) -> Table {
    Table::holding(&format!("6 7 9 J J Q K A | {hand} | 6 8 10 J Q Q K A")).after("6")
}

#[test]
fn every_level_goes_out_when_it_can_and_skips_when_it_must() {
    for &level in Bettler::LEVELS {
        let table = Table::holding(&format!("9 9 | {RIVALS}"));
        assert_eq!(advice(&table, level, 0), table.read("99"));
        assert_eq!(advice(&on_a_six("6 6"), level, 0), Move::Skip);
    }
}

#[test]
fn easy_and_normal_lead_their_lowest_set_whole() {
    let table = Table::holding(&format!("7 7 9 10 K | {RIVALS}"));
    for level in [Level::Easy, Level::Normal] {
        assert_eq!(advice(&table, level, 0), table.read("77"));
    }
}

#[test]
fn easy_plays_low_and_only_sometimes_keeps_a_set_together() {
    let table = on_a_six("7 7 9 K");
    let moves: Vec<_> = (0..20).map(|seed| advice(&table, Level::Easy, seed)).collect();
    let expected = [table.read("7"), table.read("9")];
    assert!(moves.iter().all(|chosen| expected.contains(chosen)));
    assert!(expected.iter().all(|chosen| moves.contains(chosen)));
}

#[test]
fn normal_keeps_low_sets_together() {
    normal(on_a_six("7 7 9 10"), "9");
    normal(on_a_six("7 7 9 9"), "skip");
}

#[test]
fn normal_splits_aces_to_take_the_lead() {
    normal(on_a_six("7 7 9 9 A A"), "A");
}

#[test]
fn normal_saves_its_only_ace_while_it_has_many_low_sets() {
    normal(on_a_six("7 7 8 8 9 9 A"), "skip");
}

#[test]
fn normal_knows_that_kings_are_sure_once_the_aces_are_gone() {
    normal(Table::holding("6 K | 7 8 Q | 7 9 J"), "K");
    normal(Table::holding("6 K | 7 8 A | 7 9 J"), "6");
}

#[test]
fn normal_knows_that_a_set_is_sure_if_no_higher_one_is_out() {
    normal(Table::holding("6 8 8 | 7 9 Q | 10 K A"), "88");
    normal(Table::holding("6 8 8 | 7 9 Q | 10 Q A"), "6");
}

#[test]
fn normal_overtakes_with_a_sure_winner_when_that_takes_it_out() {
    normal(on_a_six("9 A"), "A");
}

#[test]
fn normal_does_not_fear_a_locked_rival() {
    let table = |locks: bool| {
        Table::with(json!({"skip-locks": locks}), "6 | A 7 8 8 | 9 10").after("6, skip")
    };
    normal(table(true), "10");
    normal(table(false), "9");
}

#[test]
fn normal_counts_on_the_beggar_having_nothing_above_the_tribute() {
    // Two aces are unseen, but the only rival with more than one card paid a ten.
    let hands = "6 7 7 J J J J K K | 9 9 9 9 Q Q Q Q A | 6 10D 10H 10S K K A A A | \
                 10C 6 6 7 7 8 8 8 8";
    let table = Table::trading(hands).after(
        "give 6, 666, skip, 999, skip, skip, skip, QQQQ, skip, skip, skip, 9, A, \
         ttt, skip, skip, skip, KK, skip, skip, skip, A, 6, 7, 10, skip, skip, skip",
    );
    normal(table, "KK");
}

#[test]
fn normal_leads_a_pair_against_a_last_card() {
    normal(Table::holding("6 7 9 9 | K | 8 Q Q A"), "99");
}

#[test]
fn normal_keeps_its_lowest_single_back_against_a_last_card() {
    normal(Table::holding("6 9 Q | K | 8 10 J A"), "9");
}

#[test]
fn normal_plays_high_when_the_next_player_could_go_out() {
    normal(Table::holding("6 8 9 J A | 7 10 K | Q").after("6"), "K");
}

#[test]
fn normal_breaks_a_set_rather_than_leave_the_lead_to_a_player_nearly_out() {
    normal(Table::holding("6 K K | 7 7 9 9 | 8 10 Q A").after("6"), "9");
}

#[test]
fn normal_gives_back_a_low_lone_card_but_not_a_high_one() {
    let rest = "7 8 9 9 10 10 J J Q | 7 8 9 9 10 10 J J Q | 6 6 7 8 Q K K A A";
    normal(Table::trading(&format!("6 6 7 8 Q K K A A | {rest}")), "give 7");
    let rest = "8 8 9 9 10 10 J J Q | 9 9 10 10 J J Q Q Q | 6 6 7 7 K K K A A";
    normal(Table::trading(&format!("6 6 7 7 8 8 K A A | {rest}")), "give 6");
}

#[test]
fn normal_clearly_beats_easy_and_the_lowest_set() {
    for others in [Style::Level(Level::Easy), Style::Baseline] {
        for seats in [3, 4] {
            let settings = Settings::from([("seats".into(), seats.into())]);
            let Estimate { mean, margin } = edge("bettler", &settings, Level::Normal, others, 100);
            assert!(mean - margin > 0.3, "{mean} ± {margin} against {others:?} at {seats} seats");
        }
    }
}
