//! Search in named positions, and under every kind of table.

use bettler_engine::arena::{Player, Style};
use bettler_engine::sheepshead::{Led, Move, Reason, Sheepshead};
use bettler_engine::{Game, Level};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::table::{PLAIN, Table, built_in_sets, settings};
use crate::search::{edge, effort};

fn advice(table: &Table, playouts: u32) -> (Move, Reason) {
    let (view, mut rng) = (table.view(table.asked().unwrap().0), ChaCha8Rng::seed_from_u64(0));
    let advice =
        Sheepshead::advise_with(&view, Level::Expert, &effort(playouts), &mut rng).unwrap();
    (advice.chosen, advice.reason)
}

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
        let values = Sheepshead::appraise(&view, &effort(200), &mut ChaCha8Rng::seed_from_u64(0));
        let value = |choice| values.iter().find(|a| a.choice == choice).unwrap().value;
        value(Move::Pick) - value(Move::Pass)
    };
    assert!(gain("QC QS QH JC JD AS") > 1.0);
    assert!(gain("7C 8C 7H 8H 9S 7D") < -3.0);
}

#[test]
fn every_bury_is_valued_and_burying_queens_is_seen_to_cost() {
    let table = Table::new(json!({})).dealt("QC QS JD 9D 7S 8D / 10H 10C").after("pick, call AS");
    let view = table.view(0);
    let values = Sheepshead::appraise(&view, &effort(420), &mut ChaCha8Rng::seed_from_u64(0));
    assert_eq!(values.len(), view.choices().len());
    let queens = values.iter().find(|a| a.choice.to_string() == "bury QC QS").unwrap();
    assert!(values[0].value - queens.value > queens.margin, "{values:?}");
    let (chosen, reason) = advice(&table, 200);
    assert_eq!((&*chosen.to_string(), reason), ("bury 10C 10H", Reason::BuryPoints));
}

#[test]
fn the_reasons_for_searched_plays_are_true_and_mostly_particular() {
    let (mut plays, mut generic) = (0, 0);
    for index in 0..25 {
        let mut table = Table::new(json!({})).shuffled(index);
        while let Some(seat) = table.asked() {
            let ((chosen, reason), before) = (advice(&table, 8), table.view(seat.0));
            table = table.after(&chosen.to_string());
            let Move::Play(card) = chosen else { continue };
            let after = table.public();
            let trick =
                if after.trick.plays.is_empty() { after.last_trick.unwrap() } else { after.trick };
            let (ahead, leads) = (trick.winner == Some(seat), before.trick.plays.is_empty());
            let holds = match reason {
                Reason::OnlyChoice => before.choices().len() == 1,
                Reason::DrawTrump => leads && before.is_trump(card),
                Reason::LeadCalledSuit | Reason::LeadWinner | Reason::LeadLow => leads,
                Reason::TakeTrick | Reason::TakeCheapTrick => ahead,
                Reason::TrumpIn => ahead && before.is_trump(card) && trick.led != Some(Led::Trump),
                Reason::Schmear => !leads && before.rules.points(card.into()) > 0,
                Reason::SaveStrength => !ahead,
                Reason::Duck | Reason::ShedHigh => before.call.is_none(),
                _ => true,
            };
            assert!(holds, "{chosen} for {reason:?} in {before:?}");
            plays += usize::from(reason != Reason::OnlyChoice);
            generic += usize::from(reason == Reason::BestOnAverage);
        }
    }
    assert!(generic * 3 < plays, "{generic} of {plays}");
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
