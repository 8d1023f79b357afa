//! The coach in named positions, and the honesty of its margins.

use bettler_engine::arena::Estimate;
use bettler_engine::climbing::{self, Bettler};
use bettler_engine::sheepshead::{Claim, Move, Phase, Sheepshead};
use bettler_engine::{Analysis, Game, Level, Viewer};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use crate::search::{analysis, effort};
use crate::sheepshead::table::{Table, cards};

fn of(table: &Table, about: Option<&str>) -> Analysis<Claim, Move> {
    let about = about.map(|it| it.parse().unwrap());
    analysis::<Sheepshead>(&table.view(table.asked().unwrap().0), about, 1200)
}

fn claims(table: &Table, about: &str) -> Vec<Claim> {
    of(table, Some(about)).subject.reasons.iter().map(|it| it.claim).collect()
}

#[test]
fn an_ace_from_a_long_suit_is_not_called_a_likely_winner_against_a_lone_picker() {
    let table = Table::new(json!({})).dealt("AS 10S KS 9S 7H 8C | QC QS QH JD 9D AD / 10H 10C");
    let led = of(&table.after("pass, pick, alone, bury 10H 10C"), Some("play AS")).subject;
    assert!(led.reasons.iter().all(|it| it.claim != Claim::LeadWinner), "{led:?}");
}

#[test]
fn calling_a_jack_that_one_holds_is_going_alone_in_secret_and_no_only_choice() {
    let table = Table::new(json!({"partner": "jack-of-diamonds", "call-up": false}));
    let table = table.dealt("QC QS JD 9D AH 7S / 10H 10C").after("pick");
    assert_eq!(claims(&table, "call jack")[0], Claim::SecretlyAlone);
}

#[test]
fn points_thrown_on_a_lost_trick_are_explained_by_the_card_that_is_kept() {
    let table = Table::new(json!({})).dealt("QC QH JD 9D 8D 7S | QS AD 7C 8C 7H 8H / 10H 10C");
    let table = table.after("pick, call AS, bury 10H 10C").played("QC");
    let hint = of(&table, None).subject;
    assert_eq!(hint.appraisal.choice.to_string(), "play AD");
    assert_eq!((hint.reasons[0].claim, hint.reasons[0].cards), (Claim::PayToKeep, cards("QS")));
}

#[test]
fn a_king_that_keeps_pairs_together_is_no_low_card() {
    let table = crate::table::Table::holding("8 7 7 J A A | 9 9 Q Q K | 6 6 10 J K A").after("8");
    let reasons = analysis::<Bettler>(&table.view(1), Some(table.read("K")), 400).subject.reasons;
    assert_eq!(reasons[0].claim, climbing::Claim::LowestWhole);
}

#[test]
fn a_hand_that_may_be_thrown_in_is_judged_by_what_it_would_score() {
    let table = Table::new(json!({"misdeal": true})).dealt("7C 8C 7H 8H 7S 8S");
    let hint = of(&table, None).subject;
    assert_eq!((hint.appraisal.choice, hint.reasons[0].claim), (Move::Misdeal, Claim::NewDeal));
    assert!(hint.reasons[0].figure < 0.0);
}

#[test]
fn a_mistake_gets_the_better_move_and_what_that_does_better() {
    let table = Table::new(json!({})).dealt("QC QH JD 9D 7S 8S | AS AH 7C 8C 9H KC / 10H 10C");
    let judged = of(&table.after("pick, call AS, bury 10H 10C").played("QC"), Some("play 7C"));
    let better = judged.better.unwrap();
    assert_eq!(better.appraisal.choice.to_string(), "play AH");
    assert_eq!(better.reasons[0].claim, Claim::SureSchmear);
    assert_eq!(better.reasons[1].rival, Some(judged.subject.appraisal.choice));
    assert!(
        better.appraisal.value - judged.subject.appraisal.value > judged.subject.appraisal.margin
    );
}

#[test]
fn whoever_leads_trump_is_taken_for_the_partner() {
    let table = Table::new(json!({}))
        .dealt("AS JH 7C 8C AH 9H | QC QS QH JD 9D 7S | 7D 8D 9C KC 8S 7H / 10H 10C");
    let insight =
        of(&table.after("pass, pick, call AS, bury 10H 10C").played("JH QC"), None).insights[0];
    assert_eq!((insight.claim, insight.seat.unwrap().0), (Claim::PartnerLedTrump, 0));
}

#[test]
fn nobody_is_coached_who_has_no_choice_to_make_or_asks_about_an_illegal_move() {
    let (table, rng) = (Table::new(json!({})).shuffled(0), &mut ChaCha8Rng::seed_from_u64(0));
    let seat = table.asked().unwrap().0;
    for (view, about) in [
        (table.public(), None),
        (table.view((seat + 1) % 5), None),
        (table.view(seat), Some(&Move::Alone)),
    ] {
        assert_eq!(Sheepshead::analyse(&view, about, &effort(0), rng), None);
    }
}

/// If the margins are honest, a second search seldom finds a gap outside them.
#[test]
fn two_searches_agree_within_their_margins_and_the_hints_move_is_hardly_ever_a_mistake() {
    let (mut outside, mut mistakes) = (Vec::new(), 0);
    for index in 0..12 {
        let mut table = Table::new(json!({})).shuffled(index);
        while let Some(seat) = table.asked().filter(|_| table.public().tricks().len() < 3) {
            let view = table.0.view(Viewer::Seat(seat));
            let think = |about, seed| {
                Sheepshead::analyse(
                    &view,
                    about,
                    &effort(1600),
                    &mut ChaCha8Rng::seed_from_u64(seed),
                )
                .unwrap()
            };
            let first = think(None, 1);
            let (best, next) = (first.subject.appraisal, first.others.first());
            if let Some(next) = next.filter(|_| view.phase == Phase::Playing) {
                let second = think(Some(&best.choice), 2);
                mistakes += usize::from(second.better.is_some());
                if let Some(again) = second.others.iter().find(|it| it.choice == next.choice) {
                    let own = second.subject.appraisal;
                    let change = (best.value - next.value) - (own.value - again.value);
                    outside.push(
                        (change.abs() > next.margin.hypot(again.margin.max(own.margin))).into(),
                    );
                }
            }
            table = table.after(&best.choice.to_string());
        }
    }
    assert!(outside.len() > 80 && Estimate::of(&outside).mean < 0.1, "{outside:?}");
    assert!(mistakes * 30 < outside.len(), "{mistakes}");
}

/// A trick is sure here if a known friend has it, and the player is last.
#[test]
fn no_level_above_easy_withholds_a_fail_ace_or_ten_from_a_sure_trick() {
    let (mut chances, mut withheld) = (0, [0; 3]);
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for index in 0..800 {
        let mut table = Table::new(json!({})).shuffled(index);
        while let Some(seat) = table.asked() {
            let view = table.view(seat.0);
            let mut choose = |level, playouts| {
                Sheepshead::advise_with(&view, level, &effort(playouts), &mut rng).unwrap().chosen
            };
            let points =
                |it| if let Move::Play(card) = it { view.rules.points(card.into()) } else { 0 };
            let defends =
                |role: Option<_>| role.map(|it| it == bettler_engine::sheepshead::Role::Defender);
            let has_it = view.trick.winner.and_then(|it| defends(view.seats[it.index()].role));
            let is_sure =
                view.trick.plays.len() == 4 && has_it.is_some() && has_it == defends(view.role);
            let is_rich_fail =
                |it| matches!(it, Move::Play(card) if !view.is_trump(card)) && points(it) >= 10;
            let choices = view.choices().into_iter();
            if is_sure
                && choices.clone().any(is_rich_fail)
                && choices.clone().any(|it| points(it) < 10)
            {
                chances += 1;
                let levels = [(Level::Normal, 0), (Level::Hard, 40), (Level::Expert, 800)];
                for (count, (level, playouts)) in withheld.iter_mut().zip(levels) {
                    *count += usize::from(points(choose(level, playouts)) < 10);
                }
            }
            table = table.after(&choose(Level::Normal, 0).to_string());
        }
    }
    println!("{withheld:?} of {chances}");
    assert!(chances > 100 && withheld[0] == 0, "{withheld:?} of {chances}");
    // Search may keep the card where it finds that clearly better.
    assert!(withheld.iter().all(|count| count * 33 < chances), "{withheld:?} of {chances}");
}
