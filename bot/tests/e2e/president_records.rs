//! `bettler replay`, `suggest` and `arena` with President, and what its records say.

use serde_json::{Value, json};

use crate::process::complete;

/// The record's trades of so many `cards`.
pub(crate) fn gives(record: &Value, cards: usize) -> Vec<String> {
    let moves = record["moves"].as_array().unwrap().iter().map(|it| it["move"].as_str().unwrap());
    let gives = moves.filter(|it| it.starts_with("give ") && it.split(' ').count() == cards + 1);
    gives.map(str::to_owned).collect()
}

/// `list` has each player of the finished match, with the rank and the share of that match alone.
#[track_caller]
pub(crate) fn assert_highscores(list: &str, record: &Value) {
    let scores: Vec<i32> = serde_json::from_value(run("replay", record)["scores"].take()).unwrap();
    let rounds = record["deals"].as_array().unwrap().len() as i32;
    let possible = rounds * (scores.len() as i32 - 1);
    assert_eq!(2 * scores.iter().sum::<i32>(), possible * scores.len() as i32);
    for (name, score) in record["names"].as_array().unwrap().iter().zip(&scores) {
        let (name, rank) =
            (name.as_str().unwrap(), 1 + scores.iter().filter(|it| *it > score).count());
        let percent = 100.0 * f64::from(*score) / f64::from(possible);
        let share =
            format!("{percent:.1}% ({score} of {possible} points) over only {rounds} round");
        let line = format!("{rank}. {name}: {share}");
        assert!(list.replace(['*', '\\'], "").contains(&line), "no {line:?} in: {list}");
    }
}

fn run(command: &str, record: &Value) -> Value {
    let arguments: &[&str] = match command {
        "replay" => &["replay", "--json", "-"],
        level => &["suggest", "--playouts", "20", "--level", level],
    };
    serde_json::from_str(&complete(arguments, record.to_string()).stdout).unwrap()
}

/// Three seats with both jokers. Seat 0 holds 3♣, and so leads.
fn record(options: Value, moves: &[(usize, &str)]) -> Value {
    let hands = [
        "3C 3D 4C 4D 6C 6D 7C 7D 9C 9D 9H 9S 10C 10D JC JD QC XB",
        "3H 3S 5C 5D 5H 5S 6H 6S KC KD KH KS 10H 10S JH JS QD QH",
        "4H 4S 7H 7S 8C 8D 8H 8S QS AC AD AH AS 2C 2D 2H 2S XR",
    ];
    let hands = hands.map(|hand| hand.split(' ').collect::<Vec<_>>());
    let moves: Vec<_> = moves.iter().map(|(seat, it)| json!({"seat": seat, "move": it})).collect();
    json!({"game": "president", "options": options, "deals": [{"hands": hands}], "moves": moves})
}

#[test]
fn replay_follows_the_options_of_a_record() {
    let moves = [(0, "play 9C 9D 9H 9S"), (1, "play 5C 5D 5H 5S"), (2, "play XR"), (2, "play 2C")];
    let verdict = |options| run("replay", &record(options, &moves));
    let legal = &verdict(json!({"seats": 3, "jokers": true, "revolution": true}))["legal"];
    assert_eq!(legal[1], json!(["play 5C 5D 5H 5S", "skip"]));
    let restored = ["play 2C 2D 2H 2S", "play 8C 8D 8H 8S", "play AC AD AH AS", "play XR", "skip"];
    assert_eq!(legal[2], json!(restored));

    assert_eq!(verdict(json!({"seats": 3, "jokers": true}))["at"], 1);
    for (options, cause) in [(json!({"seats": 3}), "option jokers"), (json!({}), "4 seats need")] {
        let refusal = verdict(options);
        assert!(refusal["error"].as_str().unwrap().contains(cause), "{refusal}");
    }
}

#[test]
fn every_level_suggests_a_legal_move_that_does_not_depend_on_hidden_cards() {
    let options = json!({"seats": 3, "jokers": true, "revolution": true, "equal": "skips"});
    let seen = record(options, &[(0, "play 3C 3D")]);
    let mut other = seen.clone();
    let hands = &mut other["deals"][0]["hands"];
    (hands[0][16], hands[2][17]) = (json!("XR"), json!("QC"));
    for level in ["easy", "normal", "hard", "expert"] {
        let (answer, mut made) = (run(level, &seen), seen.clone());
        assert!(answer["seat"] == 1 && answer["reason"].is_string(), "{level}: {answer}");
        assert_eq!(run(level, &other), answer, "{level}");
        made["moves"].as_array_mut().unwrap().push(answer);
        assert_eq!(run("replay", &made)["legal"].as_array().map(Vec::len), Some(2), "{level}");
    }
}

#[test]
fn the_arena_plays_every_size_and_equals_score_par() {
    let command = "arena president --level normal --deals 2 --option jokers=on --option equal=yes";
    let ended = complete(&command.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(ended.code, Some(0), "{}", ended.stderr);
    let start = |line: &str| line.split_whitespace().take(4).collect::<Vec<_>>().join(" ");
    let rows: Vec<_> = ended.stdout.lines().skip(3).map(start).collect();
    let par = |seats: u8| format!("{seats} +{:.2} ± 0.00", 1.5 * f64::from(seats - 1));
    assert_eq!(rows, (3..=8).map(par).collect::<Vec<_>>(), "{}", ended.stdout);

    let refused = complete(&["arena", "president", "--seats", "9"], "");
    assert!(
        refused.code != Some(0) && refused.stderr.contains("from 3 to 8"),
        "{}",
        refused.stderr
    );
}
