//! Fifteen worked examples: three whole hands, ten scores, a leaster and a moster.

use bettler_engine::Seat;
use bettler_engine::sheepshead::{Contest, Event, MAX_SEATS, Scoring, Seats, Tally, Verdict};
use serde_json::json;

use super::table::{PLAIN, SPADES_CALLED, TEN, Table, UNDER};

/// Each trick is its cards, its taker and its points.
#[track_caller]
fn whole_hand(deal: &str, start: &str, tricks: [(&str, u8, u16); 6], total: u16, pay: [i32; 5]) {
    let mut table = Table::new(json!({})).dealt(deal).after(start);
    for (cards, taker, points) in tricks {
        let before = table.view(taker).points;
        table = table.played(cards);
        let last = table.public().last_trick.unwrap();
        assert_eq!(last.winner, Some(Seat(taker)), "{cards}");
        assert_eq!(table.view(taker).points - before, points, "{cards}");
        let told = Event::TrickWon { seat: Seat(taker), points: last.points };
        assert!(table.public().history.contains(&told));
    }
    let summary = table.summary();
    assert!(matches!(summary.verdict, Verdict::Sides { points, .. } if points == total));
    assert_eq!(summary.payments, pay);
}

#[test]
fn example_1_a_plain_call_and_every_trick() {
    let tricks = [
        ("KS 10S 9S 7S AS", 4, 25),
        ("QD 9D 7D QH 10D", 2, 16),
        ("QC 7C AD JH JD", 2, 18),
        ("QS 7H KD 9C JC", 2, 9),
        ("JS 8H 8C 10C 9H", 2, 12),
        ("8D KH 8S 10H AH", 2, 25),
    ];
    whole_hand(PLAIN, SPADES_CALLED, tricks, 120, [-3, -3, 6, -3, 3]);
}

#[test]
fn example_2_under() {
    let tricks = [
        ("10C under AC KC QS", 4, 39),
        ("AH JS JC KH 10H", 1, 29),
        ("JH QD 7D 7H 8C", 2, 5),
        ("QC QH 8H 8S AD", 2, 17),
        ("9D 7S 9H 9C 10D", 1, 10),
        ("JD 7C KS 9S 10S", 1, 16),
    ];
    let start = "pass, pick, call AC under, under AS, bury 8D KD";
    whole_hand(UNDER, start, tricks, 81, [-1, 2, 1, -1, -1]);
}

#[test]
fn example_3_calling_a_ten() {
    let tricks = [
        ("QD JH 7D JD AD", 0, 18),
        ("JC QC QS 10D JS", 1, 20),
        ("8S KS 7S 9S 8D", 0, 4),
        ("9D 9H 8C QH KD", 3, 7),
        ("7C 10C AC KH 9C", 4, 25),
        ("KC 7H 10H 10S 8H", 4, 24),
    ];
    whole_hand(TEN, "pick, call 10C, bury AS AH", tricks, 93, [4, -2, -2, -2, 2]);
}

/// `tricks` has the points of each trick, by seat.
fn tally(contest: Contest, tricks: &[&[u16]], bury: u16, doubles: u8) -> Tally {
    let of = |seat: usize| tricks.get(seat).copied().unwrap_or_default();
    Tally {
        playing: Seat::all(tricks.len()).collect(),
        contest,
        tricks: std::array::from_fn::<_, MAX_SEATS, _>(|seat| of(seat).len() as u8),
        points: std::array::from_fn(|seat| of(seat).iter().sum()),
        bury,
        doubles,
        mauers: Seats::NONE,
        scoring: Scoring::usual(120),
    }
}

const ALONE: Contest = Contest::Picked { picker: Seat(0), partner: None, bump: true };
const PARTNER: Contest = Contest::Picked { picker: Seat(0), partner: Some(Seat(1)), bump: true };

/// Seat 0 has the side's tricks, and the last seat those of the defenders.
#[track_caller]
fn scores(contest: Contest, tricks: [&[u16]; 2], bury: u16, doubles: u8, total: u16, pay: &[i32]) {
    let mut by_seat: Vec<&[u16]> = vec![&[]; pay.len()];
    [by_seat[0], by_seat[pay.len() - 1]] = tricks;
    let settled = tally(contest, &by_seat, bury, doubles).settle();
    assert!(matches!(settled.verdict, Verdict::Sides { points, .. } if points == total));
    assert_eq!(&settled.payments[..pay.len()], pay);
}

#[test]
fn example_4_a_tie_loses_and_is_doubled_on_the_bump() {
    scores(PARTNER, [&[25, 14], &[28, 17, 11, 4]], 21, 0, 60, &[-4, -2, 2, 2, 2]);
}

#[test]
fn example_5_thirty_saves_the_defenders() {
    scores(PARTNER, [&[24, 18, 15, 12], &[20, 10]], 21, 0, 90, &[2, 1, -1, -1, -1]);
}

#[test]
fn example_6_thirty_does_not_save_the_picker() {
    scores(PARTNER, [&[16], &[25, 22, 18, 15, 10]], 14, 0, 30, &[-8, -4, 4, 4, 4]);
}

#[test]
fn example_7_a_pointless_trick_stops_the_no_tricker() {
    scores(PARTNER, [&[26, 24, 20, 17, 12], &[0]], 21, 0, 120, &[4, 2, -2, -2, -2]);
}

#[test]
fn example_8_with_no_trick_the_bury_is_lost_and_the_picker_pays_alone() {
    scores(PARTNER, [&[], &[25, 21, 18, 15, 13, 7]], 21, 0, 0, &[-18, 0, 6, 6, 6]);
}

#[test]
fn example_9_a_three_handed_loss() {
    scores(ALONE, [&[15, 14, 10, 6], &[21, 14, 13, 9, 5, 3]], 10, 0, 55, &[-4, 2, 2]);
}

#[test]
fn example_10_doubler_crack_and_recrack() {
    scores(ALONE, [&[18, 16, 14, 9, 7], &[14, 11]], 31, 3, 95, &[48, -16, -16, -16]);
}

#[test]
fn example_11_six_split_three_to_one() {
    scores(PARTNER, [&[27, 20, 13], &[29, 20]], 11, 0, 71, &[3, 1, -1, -1, -1, -1]);
}

#[test]
fn example_12_seven_split_three_to_two() {
    scores(PARTNER, [&[22], &[31, 24, 18]], 25, 0, 47, &[-6, -4, 2, 2, 2, 2, 2]);
}

#[test]
fn example_13_black_queens_share_equally_with_no_bump() {
    let queens = Contest::Pair { side: Seat::all(2).collect() };
    scores(queens, [&[34, 23], &[38, 25]], 0, 0, 57, &[-3, -3, 1, 1, 1, 1, 1, 1]);
}

/// Seat 3 took the last trick, worth 6, and with it a blind worth 14.
const NOBODY_PICKS: &[&[u16]] = &[&[], &[12], &[28, 25], &[6 + 14], &[21, 14]];

#[test]
fn example_14_a_leaster() {
    let settled = tally(Contest::Leaster, NOBODY_PICKS, 0, 0).settle();
    assert_eq!(settled.verdict, Verdict::Fewest(Seat(1)));
    assert_eq!(settled.payments[..5], [-1, 4, -1, -1, -1]);
}

#[test]
fn example_15_a_moster() {
    let settled = tally(Contest::Moster, NOBODY_PICKS, 0, 0).settle();
    assert_eq!(settled.verdict, Verdict::Most(Seat(2)));
    assert_eq!(settled.payments[..5], [1, 1, -4, 1, 1]);
}

#[test]
fn when_nobody_picks_a_tie_pays_nothing_and_every_trick_wins() {
    for contest in [Contest::Leaster, Contest::Moster] {
        let tied = tally(contest, &[&[20], &[20], &[40], &[40], &[]], 0, 0).settle();
        assert_eq!((tied.verdict, tied.payments), (Verdict::Tie, [0; MAX_SEATS]));
        let swept = tally(contest, &[&[], &[20; 6], &[], &[], &[]], 0, 0).settle();
        assert_eq!(swept.verdict, Verdict::EveryTrick(Seat(1)));
        assert_eq!(swept.payments[..5], [-1, 4, -1, -1, -1]);
    }
}

#[test]
fn an_unpicked_blind_goes_to_the_last_trick() {
    let table = Table::new(json!({})).dealt(PLAIN).after("pass, pass, pass, pass, pass");
    let table = table.played_out();
    let tricks = table.public().tricks();
    let mut expected = vec![0; 5];
    tricks.iter().for_each(|trick| expected[trick.winner.unwrap().index()] += trick.points);
    expected[tricks[5].winner.unwrap().index()] += 7;
    assert_eq!(table.summary().points, expected);
}

#[test]
fn doubles_stop_at_sixteen() {
    scores(ALONE, [&[61], &[59]], 0, 6, 61, &[32, -16, -16]);
}
