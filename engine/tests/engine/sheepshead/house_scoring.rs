//! A rule set's thresholds, stakes and blitzing jacks.

use bettler_engine::sheepshead::{
    Contest, MAX_SEATS, Phase, Refusal, Rules, Scoring, Seats, Tally, Verdict,
};
use bettler_engine::{Game, Seat};
use serde_json::json;

use super::table::{PLAIN, SPADES_CALLED, Table, cards, read_set};

const CLUB: &str = "[win]\npoints = 65\nstake = 2\n\
                    [schneider]\npicker = 35\ndefenders = 25\nstake = 5\n\
                    [no-trick]\npoints = 3\nstake = 9";
const PARTNERS: Contest = Contest::Picked { picker: Seat(0), partner: Some(Seat(1)), bump: true };

fn scoring(text: &str) -> Scoring {
    Rules::read(&read_set(&format!("name = 'x'\n{text}")).unwrap().settings).unwrap().scoring()
}

/// `taken` has each seat's tricks and points.
fn tally(text: &str, contest: Contest, taken: &[(u8, u16)]) -> Tally {
    let of = |seat: usize| taken.get(seat).copied().unwrap_or_default();
    Tally {
        playing: Seat::all(taken.len()).collect(),
        contest,
        tricks: std::array::from_fn::<_, MAX_SEATS, _>(|seat| of(seat).0),
        points: std::array::from_fn(|seat| of(seat).1),
        bury: 0,
        doubles: 0,
        mauers: Seats::NONE,
        scoring: scoring(text),
    }
}

fn paid(tally: Tally) -> Vec<i32> {
    tally.settle().payments[..tally.playing.len()].to_vec()
}

#[test]
fn each_threshold_holds_to_the_point_with_its_own_stake() {
    for (ends, [picker, partner, defender]) in [
        ([118, 120], [18, 9, -9]),
        ([96, 117], [10, 5, -5]),
        ([65, 95], [4, 2, -2]),
        ([35, 64], [-8, -4, 4]),
        ([3, 34], [-20, -10, 10]),
        ([0, 2], [-54, 0, 18]),
    ] {
        for own in ends {
            let tally = tally(CLUB, PARTNERS, &[(3, own), (0, 0), (3, 120 - own), (0, 0), (0, 0)]);
            assert_eq!(paid(tally), [picker, partner, defender, defender, defender], "{own}");
        }
    }
}

#[test]
fn the_stakes_are_doubled_and_shared_as_the_usual_ones_are() {
    let taken = [(3, 100), (0, 0), (1, 20), (0, 0)];
    let alone = Contest::Picked { picker: Seat(0), partner: None, bump: true };
    assert_eq!(paid(Tally { doubles: 2, ..tally(CLUB, alone, &taken) }), [60, -20, -20, -20]);
    assert_eq!(paid(Tally { doubles: 7, ..tally(CLUB, alone, &taken) }), [240, -80, -80, -80]);
    let pair = Contest::Pair { side: Seat::all(2).collect() };
    assert_eq!(paid(tally(CLUB, pair, &taken)), [5, 5, -5, -5]);
}

#[test]
fn the_bury_counts_only_with_tricks_that_count() {
    let settled = |own| {
        let taken = [(1, own), (0, 0), (5, 78 - own), (0, 0), (0, 0)];
        Tally { bury: 42, ..tally(CLUB, PARTNERS, &taken) }.settle().verdict
    };
    assert!(matches!(settled(2), Verdict::Sides { level: 3, points: 2, .. }));
    assert!(matches!(settled(3), Verdict::Sides { level: 1, points: 45, .. }));
}

#[test]
fn a_leaster_needs_the_sets_tricks_and_pays_its_stake() {
    let taken = [(0, 0), (1, 10), (2, 30), (2, 55), (1, 25)];
    let leaster = |tricks, taken: &[(u8, u16)]| {
        tally(&format!("[leaster]\ntricks = {tricks}\nstake = 3"), Contest::Leaster, taken)
    };
    assert_eq!(paid(leaster(0, &taken)), [12, -3, -3, -3, -3]);
    assert_eq!(paid(leaster(1, &taken)), [-3, 12, -3, -3, -3]);
    assert_eq!(paid(leaster(2, &taken)), [-3, -3, 12, -3, -3]);
    assert_eq!(paid(leaster(3, &taken)), [0; 5]);
    assert_eq!(leaster(3, &taken).settle().verdict, Verdict::TooFewTricks);
    assert_eq!(paid(leaster(0, &[(0, 0), (10, 120), (0, 0)])), [-3, 6, -3]);
    let moster = tally("[leaster]\ntricks = 3\n[moster]\nstake = 2", Contest::Moster, &taken);
    assert_eq!(paid(moster), [2, 2, 2, -8, 2]);
}

#[test]
fn what_a_set_leaves_out_makes_way_for_what_it_gives() {
    let stakes = |text| {
        let scoring = scoring(text);
        [scoring.win_stake, scoring.schneider_stake, scoring.no_trick_stake]
    };
    assert_eq!(stakes("[win]\nstake = 5"), [5, 10, 15]);
    assert_eq!(stakes("[schneider]\nstake = 4"), [1, 4, 4]);
    assert_eq!(stakes("[no-trick]\nstake = 1"), [1, 1, 1]);
    assert_eq!(scoring("[win]\npoints = 100").defenders_safe, 21);
    let with_125 = scoring("[points]\n7D = 5");
    assert_eq!((with_125.picker_safe, with_125.to_win, with_125.defenders_safe), (32, 63, 32));
}

#[test]
fn a_bad_or_contradictory_value_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("[schneider]\nstake = 21", 3, "stake under [schneider] is a whole number from 1 to 20"),
        ("[leaster]\nstake = 0", 3, "from 1 to 20"),
        ("[leaster]\nstake = 1.5", 3, "a whole number"),
        ("[leaster]\ntricks = 99999999999", 3, "from 0 to 3"),
        ("[win]\npoints = 121", 3, "from 1 to 120"),
        ("[win]\npoints = -1", 3, "from 1 to 120"),
        ("[schneider]\npicker = 62", 3, "the picker's side wins with 61 points, so picker under"),
        ("[win]\npoints = 95\n[schneider]\ndefenders = 30", 5, "the defenders win with 26 points"),
        ("[no-trick]\npoints = 61", 3, "the defenders win with 60 points"),
        ("[schneider]\nstake = 4\n[no-trick]\nstake = 3", 5, "that under [schneider], 4, not 3"),
        ("[win]\nstake = 4\n[no-trick]\nstake = 3", 5, "at least that under [win]"),
        ("[schneider]\nsteak = 4", 3, "did you mean \"stake\"?"),
        ("[shneider]\nstake = 4", 2, "did you mean \"schneider\"?"),
        ("schneider = 31", 2, "schneider is a table: [schneider], and below it any of: picker,"),
        ("[mauer]\nstake = 2", 2, "which hand is too strong"),
        ("[mauer]\ntrump = 11", 3, "from 1 to 10"),
        ("[mauer]\nqueens = 5", 3, "from 1 to 4"),
        ("[mauer]\ntrump = 4\njack-blitz = 'red'", 4, "must stand above [mauer]"),
        ("[options]\nmauer = true", 3, "a heading of its own: [mauer]"),
        ("jack-blitz = true", 2, "there are: black, red, both"),
    ] {
        let error = read_set(&format!("name = 'x'\n{text}")).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_hand_is_paid_by_the_set_of_its_table() {
    let scores = |rules| {
        let table = Table::new(json!({"rules": rules})).dealt(PLAIN);
        table.after(SPADES_CALLED).played_out().0.scores()
    };
    let usual = scores(json!({}));
    assert_eq!(
        scores(json!({"win": {"stake": 7}})),
        usual.iter().map(|it| 7 * it).collect::<Vec<_>>()
    );
}

#[test]
fn jacks_blitz_by_their_colour_and_everyone_is_asked() {
    let table = |jacks: &str, hand: &str| {
        let table = Table::new(json!({"rules": {"jack-blitz": jacks}}));
        table.dealt(&format!("{hand} / 7C 8C")).after("pick, alone, bury 7C 8C")
    };
    for (jacks, hand, open) in [
        ("black", "JC JS", "blitz, decline"),
        ("black", "JH JD QC QS", "decline"),
        ("red", "JH JD", "blitz, decline"),
        ("both", "JC JD", "decline"),
    ] {
        assert_eq!(table(jacks, hand).open(), open, "{jacks}: {hand}");
        assert_eq!(table(jacks, hand).0.window_order().len(), 5);
    }
    let pairs = vec![cards("JC JS"), cards("JH JD")];
    assert_eq!(table("both", "JC JD").refusal("blitz"), Refusal::NoBlitz { pairs });
    let twice = table("both", "JC JS JH JD").after("blitz, decline, decline, decline, decline");
    assert_eq!((twice.public().phase, twice.public().multiplier()), (Phase::Playing, 4));
}

#[test]
fn a_blitz_with_the_partner_card_shows_the_partner() {
    let table = Table::new(json!({"partner": "jack-of-diamonds", "rules": {"jack-blitz": "red"}}));
    let asked = table.dealt("| JH JD / 7C 8C").after("pick, call jack, bury 7C 8C, decline");
    assert_eq!(asked.clone().after("decline").public().partners(), []);
    assert_eq!(asked.after("blitz").public().partners(), [Seat(1)]);
}
