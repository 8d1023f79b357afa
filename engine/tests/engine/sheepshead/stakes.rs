//! Passed-out deals, misdeals, blitzes and cracks.

use bettler_engine::sheepshead::{Move, Phase, Raise, Refusal, Verdict};
use bettler_engine::{Game, Seat};
use serde_json::json;

use super::table::{PLAIN, SPADES_CALLED, Table, cards};

const ALL_PASS: &str = "pass, pass, pass, pass, pass";

#[test]
fn doublers_queue_and_the_deal_moves_on_after_three() {
    let mut table = Table::new(json!({"no-pick": "doubler"})).dealt(PLAIN);
    let mut eldest = Vec::new();
    for index in 0..3 {
        table = table.after(ALL_PASS).shuffled(index);
        eldest.push(table.public().eldest().unwrap().0);
    }
    assert_eq!((eldest, table.public().number), (vec![0, 0, 1], 1));
    let mut multipliers = Vec::new();
    for index in 3..7 {
        multipliers.push(table.public().multiplier());
        table = table.played_out().shuffled(index);
    }
    assert_eq!(multipliers, [2, 2, 2, 1]);
}

#[test]
fn a_forced_picker_cannot_pass_and_is_not_bumped() {
    let table = Table::new(json!({"no-pick": "forced"})).dealt(PLAIN);
    let stuck = table.after("pass, pass, pass, pass");
    assert_eq!(stuck.refusal("pass"), Refusal::MustPick);
    assert_eq!(stuck.0.forced(Seat(4)), Some(Move::Pick));
    let verdict = stuck.after("pick, alone, bury QC QD").played_out().summary().verdict;
    assert!(matches!(verdict, Verdict::Sides { won: false, bumped: false, .. }), "{verdict:?}");
}

#[test]
fn a_worthless_hand_may_have_the_same_dealer_deal_again() {
    let table =
        Table::new(json!({"misdeal": true})).dealt("KC 7C 8C 9C 10C 9H | 7S 8S 9S 10S 7H 8H");
    assert_eq!(table.0.window_order().len(), 5);
    assert_eq!(table.refusal("misdeal"), Refusal::NoMisdeal);
    let thrown_in = table.after("decline, misdeal");
    assert_eq!(thrown_in.public().phase, Phase::ThrownIn);
    let again = thrown_in.shuffled(0).public();
    assert_eq!((again.eldest(), again.number, again.multiplier()), (Some(Seat(0)), 1, 1));
}

#[test]
fn only_a_defender_behind_the_picker_may_crack() {
    let table = Table::new(json!({"crack": true})).dealt(PLAIN).after(SPADES_CALLED);
    assert_eq!(table.0.window_order(), [Seat(3), Seat(4)]);
    assert_eq!(table.clone().after("decline").refusal("crack"), Refusal::PartnerCannotCrack);
    let cracked = table.after("crack");
    assert_eq!(cracked.0.window_order(), [Seat(2)]);
    assert_eq!(cracked.after("decline").public().phase, Phase::Playing);
}

#[test]
fn a_recrack_around_the_corner_shows_the_partner() {
    let table = Table::new(json!({"crack": true, "around-the-corner": true})).dealt(PLAIN);
    let corner = table.after(SPADES_CALLED).after("crack, decline");
    assert_eq!(corner.0.window_order(), [Seat(0), Seat(1), Seat(4)]);
    assert_eq!(corner.refusal("recrack"), Refusal::OnlyPartnerRecracks);
    let view = corner.after("decline, decline, recrack").public();
    assert_eq!((view.partners(), view.multiplier()), (vec![Seat(4)], 4));
}

#[test]
fn blitz_crack_and_recrack_each_double_the_payments() {
    let table = Table::new(json!({"crack": true, "blitz": true})).dealt(PLAIN).after(SPADES_CALLED);
    assert_eq!(table.refusal("blitz"), Refusal::NoBlitz { pairs: vec![cards("QC QS")] });
    let raised = table.after("decline, decline, blitz, decline, decline, crack, recrack");
    let (picker, cracker) = (Seat(2), Seat(3));
    let blitz = Raise::Blitz { seat: picker, cards: cards("QC QS") };
    let raises = [blitz, Raise::Crack { seat: cracker }, Raise::Recrack { seat: picker }];
    assert_eq!(raised.public().raises, raises);
    let plain = Table::new(json!({})).dealt(PLAIN).after(SPADES_CALLED).played_out().0.scores();
    assert_eq!(raised.played_out().0.scores(), plain.iter().map(|p| 8 * p).collect::<Vec<_>>());
}

#[test]
fn red_queens_blitz_only_with_their_option() {
    for (red, open) in [(false, "decline"), (true, "blitz, decline")] {
        let table = Table::new(json!({"blitz": true, "red-blitz": red})).dealt("QH QD / 7C 8C");
        assert_eq!(table.after("pick, alone, bury 7C 8C").open(), open);
    }
}
