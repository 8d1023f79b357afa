//! `bettler suggest`, `arena` and `train`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::process::{bettler, complete};

const HANDS: [&str; 5] = [
    "QC QH JD 9D 7S AH",
    "10C KS JH 8D 9C 10H",
    "JC 9H 10S 7D AC JS",
    "8H KH 9S 7H 7C 10D",
    "AD QD 8C AS 8S KD",
];

fn record(hands: [&str; 5], moves: &[Value]) -> Value {
    let hands = hands.map(|hand| hand.split(' ').collect::<Vec<_>>());
    let deal = json!({"first": 0, "hands": hands, "blind": ["KC", "QS"]});
    json!({"game": "sheepshead", "options": {"hands": 1}, "deals": [deal], "moves": moves})
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn answers(command: &str, input: String) -> (Option<i32>, Vec<Value>) {
    let ended = complete(&words(command), input);
    (ended.code, ended.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

#[test]
fn a_program_plays_a_whole_hand_through_suggest_a_line_at_a_time() {
    let mut command = bettler();
    command.args(words("suggest --level hard")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (mut lines, mut moves) = (BufReader::new(output).lines(), Vec::new());
    let last = loop {
        writeln!(input, "{}", record(HANDS, &moves)).unwrap();
        let answer: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        if !answer["reason"].is_string() {
            break answer;
        }
        moves.push(answer);
    };
    assert_eq!(last, json!({"error": "nobody is to move: the match is over"}));
    assert_eq!((&moves[0]["move"], moves.len()), (&json!("pick"), 33));
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_suggestion_does_not_depend_on_hidden_cards() {
    let moves = ["pick", "call AS", "bury KC AH"].map(|made| json!({"seat": 0, "move": made}));
    let input = (0..4).map(|turns| {
        let mut hands = HANDS;
        hands[1..].rotate_left(turns);
        format!("{}\n", record(hands, &moves))
    });
    let (code, answers) = answers("suggest --playouts 200", input.collect());
    assert_eq!((code, answers.len()), (Some(0), 4));
    assert!(answers.iter().all(|answer| *answer == answers[0] && answer["seat"] == 0));
}

#[test]
fn suggest_names_what_is_wrong_with_a_line_and_goes_on() {
    let illegal = record(HANDS, &[json!({"seat": 3, "move": "pick"})]);
    let input = format!(
        "nonsense\n{illegal}\n{}\n{}\n{}",
        json!({"game": "bettler"}),
        json!({"game": "karuta"}),
        record(HANDS, &[])
    );
    let (code, answers) = answers("suggest --level normal", input);
    assert_eq!((code, &answers[1]["at"]), (Some(1), &json!(0)));
    for (answer, cause) in answers.iter().zip(["JSON object", "seat 3", "next deal", "karuta"]) {
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert_eq!(answers[4], json!({"move": "pick", "reason": "strong-hand", "seat": 0}));
}

#[test]
fn the_arena_reports_each_table_size_that_the_options_allow() {
    let rows = |command: &str| {
        let ended = complete(&words(command), "");
        assert_eq!(ended.code, Some(0), "{}", ended.stderr);
        let start = |line: &str| line.split_whitespace().take(5).collect::<Vec<_>>().join(" ");
        ended.stdout.lines().skip(3).map(start).collect::<Vec<_>>()
    };
    // A player against itself on the same cards from every seat scores par exactly.
    let equals = rows("arena bettler --level normal --deals 3");
    assert_eq!(equals, ["3 +3.00 ± 0.00 3.00", "4 +3.00 ± 0.00 3.00"]);
    let sizes =
        rows("arena sheepshead --rules jack-of-clubs --option crack=on --deals 2 --playouts 4");
    assert_eq!(sizes.iter().map(|row| &row[..1]).collect::<String>(), "4567");
}

#[test]
fn another_program_can_be_the_arenas_field() {
    let program = env!("CARGO_BIN_EXE_bettler");
    let run = |theirs: &str| {
        let ours = words("arena sheepshead --seats 5 --level normal --deals 2 --");
        complete(&[ours, vec![program], words(theirs)].concat(), "")
    };
    assert!(run("suggest --level normal").stdout.contains("+0.00 ± 0.00"));
    let failed = run("--version");
    assert!(
        failed.code != Some(0) && failed.stderr.contains("the outside player failed"),
        "{}",
        failed.stderr
    );
}

#[test]
fn outside_positions_get_none_of_the_reasons_that_are_untrue_of_them() {
    let Some(folder) = std::env::var_os("BETTLER_OUTSIDE_DATA") else {
        // Unlike `eprintln!`, this is shown for a test that passes.
        let notice = "\nBETTLER_OUTSIDE_DATA is not set, so hint-positions.jsonl was left out";
        return writeln!(std::io::stderr(), "{notice}").unwrap();
    };
    let positions =
        std::fs::read_to_string(std::path::Path::new(&folder).join("hint-positions.jsonl"))
            .unwrap();
    let (code, answers) = answers("suggest", positions.clone());
    assert_eq!((code, answers.len()), (Some(0), 5));
    for (line, answer) in positions.lines().zip(answers) {
        let note = serde_json::from_str::<Value>(line).unwrap()["note"].to_string();
        let untrue = note[1..].split([':', ' ']).next().unwrap();
        assert!(
            ![untrue, "best-on-average", "no-difference"]
                .contains(&answer["reason"].as_str().unwrap()),
            "{note}: {answer}"
        );
    }
}

#[test]
fn the_arena_refuses_what_it_cannot_play() {
    for (command, cause) in [
        ("arena bettler --seats 5", "from 3 to 4"),
        ("arena bettler --option crack=on", "no option \"crack\""),
        ("arena bettler --rules spitz", "no rule sets"),
        ("arena sheepshead --rules spits", "spitz"),
        ("arena --against champion", "no player"),
        ("arena --weights no-such.bin", "cannot read no-such.bin"),
    ] {
        let ended = complete(&words(command), "");
        assert!(ended.code != Some(0) && ended.stderr.contains(cause), "{}", ended.stderr);
        assert_eq!(ended.stdout, "");
    }
}

#[test]
fn training_repeats_itself_and_its_weights_can_be_played_unless_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.bin");
    let run =
        |command: &str| complete(&[words(command), vec![path.to_str().unwrap()]].concat(), "");
    let train = |seed: u8| {
        assert_eq!(run(&format!("train bettler --matches 24 --seed {seed} --out")).code, Some(0));
        std::fs::read(&path).unwrap()
    };
    let (first, other, again) = (train(1), train(2), train(1));
    assert!(first == again && first != other);
    assert_eq!(run("arena bettler --level network --deals 2 --weights").code, Some(0));
    assert!(run("arena sheepshead --weights").stderr.contains("are for bettler"));
    std::fs::write(&path, &first[..first.len() / 2]).unwrap();
    assert!(run("suggest --weights").stderr.contains("damaged"));
    std::fs::remove_file(&path).unwrap();
    std::fs::create_dir(&path).unwrap();
    assert!(run("train bettler --out").stderr.contains("cannot write"));
}
