//! Search in named positions, and under every kind of table.

use bettler_engine::Level;
use bettler_engine::arena::{Player, Style};
use bettler_engine::sheepshead::{Claim, Led, Move, Sheepshead};
use serde_json::json;

use super::table::{PLAIN, Table, built_in_sets, settings};
use crate::search::{analysis, edge, effort};

#[test]
fn a_trick_of_a_leaster_has_its_suit() {
    let table = Table::new(json!({})).dealt(PLAIN).after("pass, pass, pass, pass, pass");
    assert_eq!(table.clone().played("KS").public().trick.led, Some(Led::Spades));
    assert_eq!(table.played("9D 7D 8D 10D KD").public().tricks()[0].led, Some(Led::Trump));
}

#[test]
fn it_picks_by_the_payment_that_it_expects() {
    let gain = |hand: &str| {
        let view = Table::new(json!({})).dealt(hand).view(0);
        let value = |choice| analysis::<Sheepshead>(&view, Some(choice), 0).subject.appraisal.value;
        value(Move::Pick) - value(Move::Pass)
    };
    assert!(gain("QC QS QH JC JD AS") > 1.0);
    assert!(gain("7C 8C 7H 8H 9S 7D") < -3.0);
}

#[test]
fn burying_queens_is_seen_to_cost() {
    let table = Table::new(json!({})).dealt("QC QS JD 9D 7S 8D / 10H 10C").after("pick, call AS");
    let view = table.view(0);
    let queens = analysis::<Sheepshead>(&view, "bury QC QS".parse().ok(), 600);
    let better = queens.better.unwrap();
    assert_eq!(better.appraisal.choice.to_string(), "bury 10C 10H");
    assert_eq!(
        (better.reasons[0].claim, better.reasons[0].figure),
        (Claim::BuryPointsAndShorten, 20.0)
    );
}

/// The arena panics on an illegal move.
#[test]
fn every_player_plays_every_table_size_and_rule_set() {
    let sizes = (3..=8).map(|seats| {
        settings(json!({"seats": seats, "crack": true, "blitz": true, "misdeal": true}))
    });
    let many = "QC QS QH QD JC JS JH JD AD 10D KD 9D 8D 7D AH 10H KH 9H 8H 7H";
    let odd = [json!({"trump": many}), json!({"points": {"A": 0, "10": 0, "K": 0, "Q": 0}})];
    let odd = odd.map(|rules| settings(json!({"seats": 3, "rules": rules})));
    for options in sizes.chain(odd).chain(built_in_sets().into_iter().map(|set| set.settings)) {
        for style in [Style::Level(Level::Hard), Style::PlainSearch] {
            let player = Player { style, effort: effort(8) };
            assert!(edge("sheepshead", &options, player, Style::Baseline, 2).margin.is_finite());
        }
    }
}
