//! President's computer players in named positions, and their strength.

use bettler_engine::arena::{Estimate, Player, Style};
use bettler_engine::climbing::{Claim, Move, President};
use bettler_engine::{Game, Level, Seat, Settings, Time};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{Table, after_a_round};
use crate::combinations::combinations;
use crate::search::{analysis, edge, effort};

fn advice(table: &Table, seat: u8, level: Level) -> Move {
    President::advise(&table.view(seat), level, &mut ChaCha8Rng::seed_from_u64(0)).unwrap().chosen
}

#[track_caller]
fn normal(table: Table, typed: &str) {
    assert_eq!(advice(&table, table.turn(), Level::Normal), table.read(typed));
}

fn seats(seats: u32) -> Settings {
    Settings::from([("seats".into(), seats.into())])
}

#[test]
fn normal_leads_its_threes_and_keeps_its_twos() {
    normal(Table::holding("3 3 5 9 2 | 4 6 K A 2 | 4 7 Q K A"), "3 3");
}

#[test]
fn an_ace_is_no_low_card_however_many_twos_are_out() {
    let table = Table::holding("K 4 6 7 2 | 5 A | 3 8 9 2 2").after("K");
    normal(table, "A");
}

#[test]
fn normal_trusts_a_two_only_if_no_joker_and_no_equal_can_follow() {
    let table = |options, third| Table::with(options, &format!("3 2 | 4 5 6 | 7 8 {third}"));
    normal(table(json!({}), "2"), "2");
    normal(table(json!({"jokers": true}), "2"), "2");
    normal(table(json!({"jokers": true}), "XR"), "3");
    normal(table(json!({"equal": "yes"}), "2"), "3");
}

#[test]
fn normal_reverses_the_ranks_with_a_low_hand_and_not_with_a_high_one() {
    let table = |hands| Table::with(json!({"revolution": true}), hands);
    let low = table("9 9 9 9 3 4 5 | 3 6 7 8 J Q K | 4 6 10 Q A A 2");
    normal(low, "9x4");
    let high = table("5 5 5 5 Q K A | 3 6 7 8 J Q 2 | 4 4 4 4 10 A 2");
    normal(high, "Q");
}

#[test]
fn in_a_revolution_normal_sheds_its_twos_first() {
    let hands = "9 9 9 9 4 7 K 2 | 3 6 7 8 J | 3 5 10 Q A";
    let table = Table::with(json!({"revolution": true}), hands).after("9x4, skip, skip");
    normal(table, "2");
}

#[test]
fn every_level_gives_back_as_many_low_cards_as_it_got() {
    let table = after_a_round(json!({}), 4).dealt(
        "3 3 4 6 7 9 9 J Q Q A 2 2 | 3 4 5 5 6 7 8 8 J K K A 2 | \
         3 4 5 6 7 7 8 10 10 10 J Q A | 4 5 6 8 9 9 10 J Q K K A 2",
    );
    assert_eq!(advice(&table, 0, Level::Easy), table.read("3 3"));
    assert_eq!(advice(&table, 0, Level::Normal), table.read("4 6"));
    for &level in President::LEVELS {
        for (seat, count) in [(0, 2), (1, 1)] {
            let given = advice(&table, seat, level).cards();
            assert_eq!(given.len(), count);
            assert!(given.iter().all(|card| "3456789".contains(card.rank().symbol())), "{given}");
        }
    }
}

/// `RunOut` promises that nobody gets to play again before its player is out, or down to one set.
#[test]
fn a_sure_way_out_is_sure_under_every_option() {
    let mut promises = 0;
    for (number, options) in combinations::<President>().into_iter().enumerate() {
        let mut table = Table::new(json!(options)).shuffled(number);
        let mut promised = None;
        while let Some(Seat(seat)) = table.public().turn {
            let (chosen, view) = (advice(&table, seat, Level::Normal), table.view(seat));
            // The coach is slow, and so is asked only about short hands.
            let is_asked = promised == Some(seat) || (chosen != Move::Skip && view.hand.len() <= 3);
            let reason = is_asked
                .then(|| analysis::<President>(&view, Some(chosen), 0).subject.reasons[0].claim);
            match promised {
                Some(sure) if sure != seat => assert_eq!(table.view(seat).choices(), [Move::Skip]),
                Some(_) => {
                    assert!(matches!(reason, Some(Claim::RunOut | Claim::GoOut)), "{options:?}")
                }
                None => {}
            }
            promises += usize::from(reason == Some(Claim::RunOut));
            table.0.act(Seat(seat), &chosen, Time(0)).unwrap();
            promised = if reason == Some(Claim::RunOut) { Some(seat) } else { promised };
            promised = promised.filter(|&sure| !table.view(sure).hand.is_empty());
        }
    }
    assert!(promises > 100, "{promises}");
}

#[test]
fn each_level_up_to_hard_clearly_beats_the_one_below_at_four_and_six_seats() {
    for (level, below, deals) in [(Level::Normal, Level::Easy, 40), (Level::Hard, Level::Normal, 8)]
    {
        for count in [4, 6] {
            let Estimate { mean, margin } = edge("president", &seats(count), level, below, deals);
            assert!(mean > margin, "{level} at {count} seats: {mean} ± {margin}");
        }
    }
}

/// Par is 2 a round. `docs/computer-players.md` has the figure for the full budget.
#[test]
fn even_a_short_search_makes_2_8_a_round_against_the_lowest_set() {
    let expert = Player { style: Style::Level(Level::Expert), effort: effort(20) };
    let Estimate { mean, margin } = edge("president", &seats(5), expert, Style::Baseline, 12);
    assert!(2.0 + (mean - margin) / 3.0 >= 2.8, "{mean} ± {margin}");
}
