//! The payment table of `docs/sheepshead.md`, cell by cell and in play.

use std::collections::BTreeSet;

use bettler_engine::sheepshead::{Contest, MAX_SEATS, Role, Scoring, Seats, Tally};
use bettler_engine::{Game, Seat};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::table::Table;

/// Picker, partner and each defender, for: all tricks, 91+, 61-90, 31-60, 0-30, no trick.
const TABLE: [(usize, &str, &str); 10] = [
    (3, "alone", "+6/-/-3 +4/-/-2 +2/-/-1 -4/-/+2 -8/-/+4 -12/-/+6"),
    (4, "alone", "+9/-/-3 +6/-/-2 +3/-/-1 -6/-/+2 -12/-/+4 -18/-/+6"),
    (4, "queens", "+3/+3/-3 +2/+2/-2 +1/+1/-1 -1/-1/+1 -2/-2/+2 -3/-3/+3"),
    (5, "partner", "+6/+3/-3 +4/+2/-2 +2/+1/-1 -4/-2/+2 -8/-4/+4 -18/0/+6"),
    (5, "alone", "+12/-/-3 +8/-/-2 +4/-/-1 -8/-/+2 -16/-/+4 -24/-/+6"),
    (6, "partner", "+9/+3/-3 +6/+2/-2 +3/+1/-1 -6/-2/+2 -12/-4/+4 -24/0/+6"),
    (6, "alone", "+15/-/-3 +10/-/-2 +5/-/-1 -10/-/+2 -20/-/+4 -30/-/+6"),
    (7, "partner", "+9/+6/-3 +6/+4/-2 +3/+2/-1 -6/-4/+2 -12/-8/+4 -30/0/+6"),
    (7, "alone", "+18/-/-3 +12/-/-2 +6/-/-1 -12/-/+2 -24/-/+4 -36/-/+6"),
    (8, "queens", "+9/+9/-3 +6/+6/-2 +3/+3/-1 -3/-3/+1 -6/-6/+2 -9/-9/+3"),
];
/// For each column, the least and the most points of the picker's side.
const POINTS: [[u16; 2]; 6] = [[120, 120], [91, 120], [61, 90], [31, 60], [0, 30], [0, 0]];

/// What the picker, the partner if there is one, and then each defender gets.
fn cell(seats: usize, sides: &str, column: usize, bump: bool) -> Option<Vec<i32>> {
    let (.., row) = TABLE.iter().find(|row| (row.0, row.1) == (seats, sides))?;
    let divisor = if !bump && column >= 3 && sides != "queens" { 2 } else { 1 };
    let numbers = row.split(' ').nth(column)?.split('/').filter_map(|n| n.parse::<i32>().ok());
    let mut payments: Vec<i32> = numbers.map(|number| number / divisor).collect();
    payments.resize(seats, *payments.last()?);
    Some(payments)
}

#[test]
fn every_cell_holds_at_both_ends_of_its_range_with_and_without_the_bump() {
    for ((seats, sides, _), bump) in TABLE.into_iter().flat_map(|row| [(row, true), (row, false)]) {
        let contest = match sides {
            "queens" => Contest::Pair { side: Seat::all(2).collect() },
            "partner" => Contest::Picked { picker: Seat(0), partner: Some(Seat(1)), bump },
            _ => Contest::Picked { picker: Seat(0), partner: None, bump },
        };
        for (column, ends) in POINTS.into_iter().enumerate() {
            for own in ends {
                let (mut tricks, mut points) = ([0; MAX_SEATS], [0; MAX_SEATS]);
                (tricks[0], tricks[2]) = ((column != 5).into(), (column != 0).into());
                (points[0], points[2]) = (own, 120 - own);
                let playing = Seat::all(seats).collect();
                let (mauers, scoring) = (Seats::NONE, Scoring::usual(120));
                let tally = Tally {
                    playing,
                    contest,
                    tricks,
                    points,
                    bury: 0,
                    doubles: 0,
                    mauers,
                    scoring,
                };
                assert_eq!(
                    Some(tally.settle().payments[..seats].to_vec()),
                    cell(seats, sides, column, bump),
                    "{seats} {sides}, column {column}, {own} points, bump {bump}"
                );
            }
        }
    }
}

#[test]
fn hands_played_at_random_pay_what_the_table_says() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut met = BTreeSet::new();
    for index in 0..2100 {
        let (seats, bump) = ([3, 4, 5, 6, 7, 8, 4][index % 7], index % 2 == 0);
        let mut options = json!({"seats": seats, "double-on-bump": bump});
        if index % 7 == 6 {
            options["partner"] = json!("black-queens");
        }
        let mut table = Table::new(options).shuffled(index);
        while table.move_at_random(&mut rng).is_some() {}
        let (view, summary) = (table.public(), table.summary());
        let seats_of = |role| (0..seats).filter(|&s| view.seats[s].role == Some(role)).collect();
        let [picker, partners, defenders]: [Vec<usize>; 3] =
            [Role::Picker, Role::Partner, Role::Defender].map(seats_of);
        let sides = match (picker.len(), partners.len()) {
            (1, 0) => "alone",
            (1, _) => "partner",
            (_, 2) => "queens",
            _ => continue,
        };
        let against: u16 = defenders.iter().map(|&seat| summary.points[seat]).sum();
        let column = match defenders.iter().map(|&seat| view.seats[seat].tricks).sum::<usize>() {
            0 => 0,
            tricks if tricks == table.0.rules().hand_size() => 5,
            _ => (1..5).find(|&column| 120 - against >= POINTS[column][0]).unwrap(),
        };
        let in_order = [picker, partners, defenders].concat();
        let paid = in_order.iter().map(|&seat| table.0.scores()[seat]).collect();
        assert_eq!(Some(paid), cell(seats, sides, column, bump), "deal {index}");
        met.insert((seats, sides));
    }
    assert_eq!(met.len(), TABLE.len());
}
