//! The computer players, in named positions and against each other.

use bettler_engine::arena::Estimate;
use bettler_engine::sheepshead::{Phase, Sheepshead};
use bettler_engine::{Game, Level, Time};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::table::{PLAIN, SPADES_CALLED, Table, built_in_sets, settings};
use crate::search::{edge, effort};

const ALL_PASS: &str = "pass, pass, pass, pass, pass";

fn five(deal: &str) -> Table {
    Table::new(json!({})).dealt(deal)
}

fn advice(table: &Table, level: Level) -> String {
    Sheepshead::advise(
        &table.view(table.asked().unwrap().0),
        level,
        &mut ChaCha8Rng::seed_from_u64(0),
    )
    .unwrap()
    .chosen
    .to_string()
}

#[track_caller]
fn normal(table: &Table, chosen: &str) {
    assert_eq!(advice(table, Level::Normal), chosen.to_owned());
}

#[test]
fn it_picks_by_the_strength_of_its_trump() {
    normal(&five("QC QS JD 9D 7C 8H"), "pick");
    normal(&five("7D 8D 9D 7C 8H 9S"), "pass");
    normal(&five("AC AS AH 10C 10S 7D"), "pass");
}

#[test]
fn it_picks_a_close_hand_only_in_a_good_position() {
    let close = "QD AD 9D 7D 7C 8H";
    normal(&five(close), "pick");
    normal(&five(&format!("|{close}")).after("pass"), "pass");
    let last = five(&format!("||||{close}")).after("pass, pass, pass, pass");
    normal(&last, "pick");
}

#[test]
fn it_judges_a_hand_by_the_rule_sets_trump() {
    let clubs = "QS JC AC 10C 9C 7H";
    normal(&five(clubs), "pass");
    normal(&Table::built_in("clubs-trump").dealt(clubs), "pick");
}

#[test]
fn it_calls_the_suit_that_leaves_the_best_bury_and_goes_alone_only_on_a_great_hand() {
    let two_suits = five("QC QH JD 9D 8D 7S / 10H KH").after("pick");
    normal(&two_suits, "call AS");
    normal(&five("QC QH JD 9D 8D 7S / AH KH").after("pick"), "call AS");
    normal(&five("QC QS QH QD JC JS / 10H 7S").after("pick"), "alone");
}

#[test]
fn it_lays_its_cheapest_card_under() {
    let called = five("QC QH JD 9D AH 7H / 10H 10D").after("pick, call AC under");
    normal(&called, "under 7H");
}

#[test]
fn it_buries_points_and_shortens_suits_and_keeps_its_trump() {
    let bury = |deal| five(deal).after("pick, call AS");
    normal(&bury("QC QH JD AD 7S 8C / 10H 10C"), "bury 10C 10H");
    normal(&bury("QC QH JD 7S 8S 9S / 7H 8C"), "bury 7H 8C");
}

#[test]
fn the_picker_and_the_partner_lead_trump() {
    let picker = five("QC QH JD 9D 7S AH / 10H 10C").after("pick, call AS, bury 10H 10C");
    normal(&picker, "play QC");
    let partner = five("AS JH 7C 8C AH 9H | QC QS QH JD 9D 7S / 10H 10C");
    normal(&partner.after("pass, pick, call AS, bury 10H 10C"), "play JH");
}

#[test]
fn a_defender_leads_the_called_suit_and_otherwise_fail() {
    normal(&five(PLAIN).after(SPADES_CALLED), "play KS");
    let leads = |hand: &str| {
        let table = five(&format!("{hand} | QC QS QH JD 9D 7S / 10H 10C"));
        table.after("pass, pick, call AS, bury 10H 10C")
    };
    normal(&leads("QD JC JS 8D 7C KC"), "play 7C");
    normal(&leads("QD JC JS 8D AH 7C"), "play AH");
}

/// Seat 0 has picked and leads the best trump. Seat 1 has `hand`, and no trump.
fn on_the_queen_of_clubs(hand: &str) -> Table {
    let table = five(&format!("QC QS QH JD 9D 7S | {hand} / 10H 10C"));
    table.after("pick, call AS, bury 10H 10C").played("QC")
}

#[test]
fn it_gives_points_to_a_partners_sure_trick_and_none_to_an_opponents() {
    normal(&on_the_queen_of_clubs("AS AH 7C 8C 9H KC"), "play AH");
    normal(&on_the_queen_of_clubs("10S AH 7C KS KH KC"), "play 7C");
}

#[test]
fn a_defender_gives_points_to_a_trick_that_another_has_trumped() {
    let table =
        five("8S | 9S QC QS QH JD 9D | AS | QD JC JS JH 8D 7D | AH 7C 8C 9H 8H 7H / 10H 10C");
    let table = table.after("pass, pick, call AS, bury 10H 10C").played("8S 9S AS JH");
    normal(&table, "play AH");
}

#[test]
fn last_to_play_it_takes_a_rich_trick_as_cheaply_as_it_can() {
    let table = five("10S | 9S QC QS QH JD 9D | AS | KS | QD JC 7D 9H 8H 7H / 10H 10C");
    let table = table.after("pass, pick, call AS, bury 10H 10C").played("10S 9S AS KS");
    normal(&table, "play 7D");
    let table = five("AD | 10D QC QS QH JD 9S | KD AS | 8D | QD JH 7D 9H 8H 7H / 10H 10C");
    let table = table.after("pass, pick, call AS, bury 10H 10C").played("AD JD KD 8D");
    normal(&table, "play JH");
}

#[test]
fn in_a_leaster_it_ducks_points_but_takes_one_cheap_trick() {
    let rich = five("AD | 10D | KD | JD | QC 7D 7C 8C 7H 8H").after(ALL_PASS);
    normal(&rich.played("AD 10D KD JD"), "play 7D");
    let cheap = five("8D | 9D | JH | JD | QC 7D 7C 8C 7H 8H").after(ALL_PASS);
    normal(&cheap.played("8D 9D JH JD"), "play QC");
}

#[test]
fn it_cracks_only_with_a_hand_that_it_would_have_picked() {
    let asked = |hand: &str| {
        let table = Table::new(json!({"crack": true}));
        let table = table.dealt(&format!("QH JD 9D 8D 7D 7S | {hand} / 10H 10C"));
        table.after("pick, call AS, bury 10H 10C")
    };
    normal(&asked("QC QS QD JC AD 7C"), "crack");
    normal(&asked("QD JC 7C 8C 7H 8H"), "decline");
}

#[test]
fn easy_counts_its_trump_to_pick() {
    assert_eq!(advice(&five("7D 8D 9D KD 7C 7H"), Level::Easy), "pick");
    assert_eq!(advice(&five("QC QS QH 7S 7C 7H"), Level::Easy), "pass");
}

#[test]
fn normal_beats_easy_at_every_table_size_and_under_every_built_in_set() {
    let sizes = (3..=8).map(|seats| settings(json!({"seats": seats})));
    for options in sizes.chain(built_in_sets().into_iter().map(|set| set.settings)) {
        let Estimate { mean, margin } =
            edge("sheepshead", &options, Level::Normal, Level::Easy, 100);
        assert!(mean > margin, "{mean:.2} ± {margin:.2} under {options:?}");
    }
}

#[test]
fn with_very_few_or_very_many_trump_both_levels_still_pick_and_still_pass() {
    let few = "QC QS QH QD JC JS JH JD";
    let many = format!("{few} AD 10D KD 9D 8D 7D AH 10H KH 9H 8H 7H");
    for (trump, seats) in [few, &many].into_iter().flat_map(|t| (3..=7).map(move |n| (t, n))) {
        let empty = Table::new(json!({"seats": seats, "rules": {"trump": trump}}));
        for level in [Level::Easy, Level::Normal] {
            let picks = |&index: &usize| advice(&empty.clone().shuffled(index), level) == "pick";
            let picked = (0..200).filter(picks).count();
            assert!((6..=100).contains(&picked), "{level}: {picked} at {seats} with {trump}");
        }
    }
}

#[test]
fn it_goes_alone_on_about_one_pick_in_twelve() {
    let mut calls = Vec::new();
    for index in 0..1000 {
        let mut table = Table::new(json!({})).shuffled(index);
        while table.public().phase == Phase::Picking {
            table = table.clone().after(&advice(&table, Level::Normal));
        }
        calls.extend(
            table.public().picker.map(|_| f64::from(advice(&table, Level::Normal) == "alone")),
        );
    }
    assert!((0.05..0.12).contains(&Estimate::of(&calls).mean), "{:?}", Estimate::of(&calls));
}

#[test]
fn it_holds_its_own_in_leasters_against_the_network() {
    let (mut rng, mut payments) = (ChaCha8Rng::seed_from_u64(0), Vec::new());
    for index in 0..1500 {
        let (own, mut table) = (index % 5, Table::new(json!({})).shuffled(index).after(ALL_PASS));
        while let Some(seat) = table.asked() {
            let level = if seat.index() == own { Level::Normal } else { Level::Hard };
            let advice = Sheepshead::advise_with(&table.view(seat.0), level, &effort(0), &mut rng);
            table.0.act(seat, &advice.unwrap().chosen, Time(0)).unwrap();
        }
        payments.push(table.summary().payments[own].into());
    }
    assert!(Estimate::of(&payments).mean > -0.25, "{:?}", Estimate::of(&payments));
}
