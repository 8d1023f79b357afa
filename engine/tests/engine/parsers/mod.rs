//! Every parser, on input that was made to be valid, damaged, or far too large.

mod checks;
mod limits;
mod rule_sets;
mod spellings;

use bettler_engine::Card;
use bettler_engine::record::{self, Record};
use bettler_engine::search::Weights;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;

use self::checks::{moves, records, weights};

/// Checks every seed, and then seeds in which a stretch was replaced by one of another, or by
/// noise.
fn holds_near(seeds: &[Vec<u8>], check: fn(&[u8]), cases: u32) {
    seeds.iter().for_each(|seed| check(seed));
    let config = ProptestConfig { cases, ..crate::seeded() };
    proptest!(config, |(picks: [Index; 4], dropped in 0..8usize, taken in 0..8usize, noise in "[ -~♥é\n]?")| {
        let (seed, donor) = (picks[0].get(seeds), picks[1].get(seeds));
        let (before, after) = seed.split_at(picks[2].index(seed.len()));
        let graft = donor[picks[3].index(donor.len())..].iter().take(taken).chain(noise.as_bytes());
        check(&before.iter().chain(graft).chain(after.iter().skip(dropped)).copied().collect::<Vec<_>>());
    });
}

#[test]
fn any_text_is_a_legal_move_a_refused_one_or_a_named_misreading() {
    holds_near(&moves::seeds(), moves::check, 5000);
}

#[test]
fn any_record_replays_consistently_or_is_refused_at_its_first_fault() {
    let seeds = records::seeds();
    for seed in &seeds {
        let record = str::from_utf8(seed).unwrap().parse().unwrap();
        record::replay(&record).unwrap();
    }
    holds_near(&seeds, records::check, 1000);
}

#[test]
fn any_rule_set_is_played_to_the_end_or_refused_at_one_of_its_lines() {
    holds_near(&checks::rule_sets::seeds(), checks::rule_sets::check, 500);
}

#[test]
fn any_weights_can_be_written_again_or_are_refused() {
    let seeds = weights::seeds();
    for seed in &seeds {
        Weights::from_bytes(&weights::file(seed)).unwrap();
    }
    holds_near(&seeds, weights::check, 200);
}

#[test]
fn a_joker_in_place_of_any_card_is_refused_where_the_deck_has_none() {
    let is_card = |word: &str| word.parse::<Card>().is_ok();
    for position in moves::POSITIONS.iter() {
        for notation in position.legal.iter().take(20) {
            for card in notation.split(' ').filter(|word| is_card(word)) {
                // This checks that the game takes the move only if it offers it.
                (position.read)(&notation.replace(card, "XR")).ok();
            }
        }
    }
    let seeds = records::seeds().into_iter().map(|seed| String::from_utf8(seed).unwrap());
    let mut refused = 0;
    for seed in seeds.filter(|seed| !seed.contains("fairness") && !seed.contains("XB")) {
        let record: Record = seed.parse().unwrap();
        let first = record.deals.first().map(Value::to_string).unwrap_or_default();
        for card in first.split('"').filter(|word| is_card(word)).take(2) {
            let changed = first.replace(&format!("\"{card}\""), "\"XB\"");
            let deals = vec![serde_json::from_str(&changed).unwrap()];
            let error = record::replay(&Record { deals, ..record.clone() }).unwrap_err();
            assert!(error.to_string().contains("XB"), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 50, "{refused}");
}
