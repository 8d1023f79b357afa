use bettler_engine::search::Effort;
use bettler_engine::{Level, Seed, Time};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::command::{Command, parse};
use crate::ids::PlayerId;
use crate::player::Zone;
use crate::port::Request;
use crate::settings::HostSettings;

fn day(date: &str) -> Day {
    Day::read(date).unwrap()
}

/// Each as its player, rank and percent.
fn ranks(scores: &[&[Option<i32>]]) -> Vec<(i64, usize, Option<usize>)> {
    let field = (0..).map(PlayerId).zip(scores.iter().map(|it| Score(it.to_vec())));
    rank(field.collect()).iter().map(|it| (it.player.0, it.rank, it.percent)).collect()
}

#[test]
fn each_deal_counts_alike_however_many_points_it_brings() {
    let ranked = ranks(&[
        &[Some(12), Some(-1), Some(-1)],
        &[Some(1), Some(1), Some(1)],
        &[Some(1), Some(1), Some(1)],
    ]);
    assert_eq!(ranked, [(1, 1, Some(58)), (2, 1, Some(58)), (0, 3, Some(33))]);
    assert_eq!(ranks(&[&[Some(2)]]), [(0, 1, None)]);
}

#[test]
fn a_deal_that_was_given_up_is_worse_than_any_loss() {
    assert_eq!(ranks(&[&[None], &[Some(-12)]]), [(1, 1, Some(100)), (0, 2, Some(0))]);
}

#[test]
fn a_streak_lasts_through_the_day_after_its_last() {
    let days = [1, 2, 3, 5, 6].map(Day);
    let current = |on| Streak::on(Day(on), &days).current;
    assert_eq!([0, 3, 4, 5, 6, 7, 8].map(current), [0, 3, 3, 1, 2, 2, 0]);
    assert_eq!(Streak::on(Day(9), &days), Streak { current: 0, longest: 3, days: 5 });
}

#[test]
fn a_post_comes_at_the_first_such_time_after_its_day_has_closed() {
    for (typed, of, expected) in [
        ("9 berlin", "2027-03-26", "2027-03-27 08:00"),
        ("9 berlin", "2027-03-27", "2027-03-28 07:00"),
        // The clocks skip it.
        ("2:30 berlin", "2027-03-27", "2027-03-28 01:30"),
        ("8 am tokyo", "2027-03-27", "2027-03-28 23:00"),
        ("at 7pm in los angeles", "2027-01-01", "2027-01-02 03:00"),
        ("midnight utc", "2027-01-01", "2027-01-03 00:00"),
        ("8 -5", "2027-01-01", "2027-01-02 13:00"),
    ] {
        let (time, zone) = read_post_time(typed).unwrap();
        let (due, utc) = (time.unwrap().after(day(of), &zone.unwrap()), Zone::default());
        assert_eq!(format!("{} {}", utc.date(due), utc.time_of_day(due)), expected, "{typed}");
    }
    assert_eq!(read_post_time("-5"), Some((None, Zone::read("UTC-5"))));
    assert_eq!(read_post_time(""), Some((None, None)));
    assert_eq!(["25", "8 9", "8 atlantis"].map(read_post_time), [None, None, None]);
    assert_eq!(Day::of(Time(day("2027-01-02").begins().0 - 1)).to_string(), "2027-01-01");
}

#[test]
fn on_chosen_deals_hard_beats_easy_more_often_than_on_others() {
    let (settings, mut rng) = (HostSettings::default(), ChaCha8Rng::seed_from_u64(0));
    let mut lead = |deal: Option<Deal>| {
        let deal = deal.unwrap();
        let [hard, easy] = [Level::Hard, Level::Easy].map(|level| {
            let effort = Effort::with_playouts(0);
            Trial::begin(&deal).unwrap().play_out((level, 0.0), &effort, &mut rng).unwrap()
        });
        assert_eq!(hard.0.len(), deal.length());
        hard.lead_over(&easy)
    };
    let (mut chosen, mut others) = (0, 0);
    for (game, seed) in games().flat_map(|game| (0..4).map(move |it| (game, Seed([it; 32])))) {
        chosen += lead(choose(game, seed, &settings));
        others += lead(Deal::new(game, seed, &settings));
    }
    assert!(chosen > others, "{chosen} against {others}");
}

#[test]
fn commands_are_typed_with_their_group() {
    let play = |word: &str| Command::DailyPlay { word: word.to_owned() };
    let results = |choice: &str| Command::DailyResults { choice: choice.to_owned() };
    for (line, command, game) in [
        ("!daily", play(""), ""),
        ("Daily Sheepshead, please", play(""), "sheepshead"),
        ("president daily", play(""), "president"),
        ("/daily play game: bettler", play(""), "bettler"),
        ("daily play sheepshed", play("sheepshed"), ""),
        ("daily results?", results(""), ""),
        ("daily results yesterday president", results("yesterday"), "president"),
        ("daily here 7:30 UTC+2", Command::DailyHere { when: "7:30 utc+2".to_owned() }, ""),
        ("daily here hour: 8 zone: Berlin", Command::DailyHere { when: "8 berlin".to_owned() }, ""),
    ] {
        let parsed = parse(&Request::Text(line.to_owned())).ok().unwrap();
        assert_eq!((parsed.command, parsed.game.map_or("", |it| it.name())), (command, game));
    }
}
