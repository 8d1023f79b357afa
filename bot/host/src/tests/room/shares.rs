//! Highscores that go by the share of the possible points, which are President's.

use bettler_engine::record::replay;

use super::ZOE;
use crate::tests::{Chat, EIGHT, TRIO, assert_says, on_both};

on_both!(
    matches_of_any_size_length_and_options_add_up_in_every_list,
    walking_away_counts_every_planned_round_and_costs_the_others_nothing,
    linking_adds_two_shares_up_and_forgetting_erases_them,
);

const DAY: u64 = 24 * 60 * 60;

impl Chat {
    /// Plays a match out, and returns the points of `people`.
    async fn scores(&mut self, people: &[&str], options: &str) -> Vec<i32> {
        self.begins(people, &format!("president {options}")).await;
        let record = self.finishes().await;
        let scores = replay(&record).unwrap().scores;
        let seat = |who: &&str| record.names.iter().flatten().position(|name| name == who).unwrap();
        people.iter().map(|who| scores[seat(who)]).collect()
    }

    /// The asker's own line in a list of highscores.
    async fn own_line(&mut self, who: &str, words: &str) -> String {
        let list = self.says(who, &format!("president highscores {words}")).await.to_string();
        let own = list.lines().find(|line| line.contains('←'));
        own.unwrap_or_else(|| panic!("{who} is not in {list}")).to_owned()
    }
}

fn share(earned: i32, possible: i32) -> String {
    let percent = 100.0 * f64::from(earned) / f64::from(possible);
    format!("{percent:.1}% ({earned} of {possible} points)")
}

async fn matches_of_any_size_length_and_options_add_up_in_every_list(url: &str) {
    let mut chat = Chat::open(url).await;
    let small = chat.scores(&TRIO, "seats=3 rounds=2").await[0];
    chat.wait(20 * DAY).await;
    let large = chat.scores(&TRIO, "seats=6 rounds=1 jokers=on equal=skips").await[0];
    let alone = chat.scores(&["Ann"], "rounds=1").await[0];
    chat.restart().await;

    let both = format!("{} over only 3 rounds", share(small + large, 2 * 2 + 5));
    for (words, expected) in [
        ("", both.clone()),
        ("overall", both.clone()),
        ("year", both.clone()),
        ("last month", share(small, 4)),
        ("overall month", format!("{} over only 1 round ·", share(large, 5))),
        ("computers", share(alone, 3)),
    ] {
        assert_says!(chat.own_line("Ann", words).await, expected);
    }
    let stats = chat.says("Ben", "stats Ann").await;
    assert_says!(stats, format!("President: {both}"));
    assert_says!(stats, format!("President against computers: {}", share(alone, 3)));
    assert_says!(chat.says("Ann", "bettler highscores").await, "No match has counted yet");

    chat.says("Ann", "settings language=de").await;
    let german = format!("\u{a0}% ({} von 9 Punkten) in nur 3 Runden", small + large);
    assert_says!(chat.own_line("Ann", "").await, german);
}

async fn walking_away_counts_every_planned_round_and_costs_the_others_nothing(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.begins(&TRIO, "president seats=3 rounds=5").await;
    chat.moves_ten_times().await;
    chat.says("Ann", "close confirm").await;
    for who in ["Ben", "Cy"] {
        chat.says(who, "stop").await;
    }
    while chat.moves_on().await {}
    let scores = replay(&chat.record().await).unwrap().scores;
    assert_says!(chat.own_line("Ann", "").await, format!("{} over only 5 rounds", share(0, 10)));
    assert_says!(chat.own_line("Ben", "").await, share(scores[1], 2));

    chat.begins(&["Dee"], "president").await;
    assert!(chat.moves_on().await);
    chat.wait(8 * DAY).await;
    assert_says!(chat.own_line("Dee", "computers").await, share(0, 9));
}

async fn linking_adds_two_shares_up_and_forgetting_erases_them(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.writes_dm(ZOE, "president create seats=5 rounds=1").await;
    chat.writes_dm(ZOE, "start").await;
    chat.zoe_finishes().await;
    let zoe = replay(&chat.record().await).unwrap().scores[0];
    let ann = chat.scores(&["Ann"], "seats=3 rounds=1").await[0];
    chat.links("Ann", ZOE).await;
    let linked = format!("{} over only 2 rounds", share(ann + zoe, 2 + 4));
    assert_says!(chat.own_line("Ann", "overall computers").await, linked);

    chat.says("Ann", "forget confirm").await;
    let list = chat.says("Ben", "president highscores overall computers").await;
    assert_says!(list, "No match has counted yet");
}

#[tokio::test]
async fn stopping_alone_after_a_poor_round_counts_the_next_and_says_so() {
    let (mut chat, mut seen) = (Chat::open("sqlite::memory:").await, [false; 2]);
    for number in 0..20 {
        let who = format!("P{number}");
        chat.begins(&[&who], "president seats=3 level=easy").await;
        chat.says(&who, "stop").await;
        while chat.moves_on().await {}
        let points = replay(&chat.record().await).unwrap().scores[0];
        let (poor, result) = (points == 0, chat.announced().pop().unwrap().to_string());
        assert_eq!(result.contains("count the next one with no points"), poor, "{result}");
        assert_says!(chat.own_line(&who, "").await, share(points, if poor { 4 } else { 2 }));
        seen[usize::from(poor)] = true;
        if seen == [true; 2] {
            return;
        }
    }
    panic!("every round went the same way");
}

#[tokio::test]
async fn eight_people_are_placed_and_rated_by_their_points_and_stay_provisional() {
    let mut chat = Chat::open("sqlite::memory:").await;
    let scores = chat.scores(&EIGHT, "seats=8").await;
    assert_eq!(scores.iter().sum::<i32>(), 3 * (0..8).sum::<i32>());
    let result = chat.announced().pop().unwrap();
    for (who, own) in EIGHT.into_iter().zip(&scores) {
        let ahead = scores.iter().filter(|other| *other > own).count();
        let behind = scores.iter().filter(|other| *other < own).count();
        assert_says!(result, format!("Place {}: {who}, {own} point", ahead + 1));
        // Between two newcomers a win is worth 52.7, and seven opponents weigh as much as four.
        let due = 1000.0 + 52.7 * (behind as f64 - ahead as f64) * 4.0 / 7.0;
        let rating = chat.rating(who).await.unwrap();
        assert!((f64::from(rating) - due).abs() < 1.0, "{who} has {rating}, not {due}");
        assert_says!(chat.own_line(who, "").await, format!("rating {rating}?"));
    }
}
