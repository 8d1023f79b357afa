//! `bettler play`.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::Value;

use crate::process::{TIMEOUT, bettler, complete};

const LEGAL: &str = "You can type: ";
const CLEAR: &str = "\x1b[2J\x1b[3J";

/// Someone at a running `bettler play`, who reads before they type. It is killed on drop.
pub(crate) struct Keyboard {
    child: Child,
    output: Receiver<u8>,
    /// All that was printed so far.
    pub(crate) printed: String,
}

impl Keyboard {
    pub(crate) fn piped(arguments: &[&str]) -> Keyboard {
        Keyboard::start(bettler().arg("play").args(arguments))
    }

    /// With a terminal for input and output, which `script` lends it.
    #[cfg(unix)]
    pub(crate) fn attended(arguments: &[&str]) -> Keyboard {
        let line = format!("\"$BETTLER\" play {}", arguments.join(" "));
        let mut script = Command::new("script");
        match cfg!(target_os = "linux") {
            true => script.args(["-qec", &line, "/dev/null"]),
            false => script.args(["-q", "/dev/null", "sh", "-c", &line]),
        };
        script.env("BETTLER", bettler().get_program()).env("SHELL", "/bin/sh");
        Keyboard::start(script.env("NO_COLOR", "1").env("LC_ALL", "C"))
    }

    fn start(command: &mut Command) -> Keyboard {
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|why| panic!("cannot start {command:?}: {why}"));
        let (stdout, (sender, output)) = (child.stdout.take().unwrap(), mpsc::channel());
        let mut bytes = std::io::BufReader::new(stdout).bytes().map_while(Result::ok);
        std::thread::spawn(move || bytes.try_for_each(|byte| sender.send(byte)));
        Keyboard { child, output, printed: String::new() }
    }

    /// What is printed up to the next prompt.
    pub(crate) fn read(&mut self) -> String {
        self.read_to("> ")
    }

    pub(crate) fn read_to(&mut self, end: &str) -> String {
        let mut bytes = Vec::new();
        while !bytes.ends_with(end.as_bytes()) {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(b'\r') => {}
                Ok(byte) => bytes.push(byte),
                Err(_) => panic!("no {end:?}: {}{}", self.printed, String::from_utf8_lossy(&bytes)),
            }
        }
        let text = String::from_utf8(bytes).unwrap();
        self.printed += &text;
        text
    }

    /// Types a line, and returns what is printed up to the next prompt.
    pub(crate) fn answer(&mut self, line: &str) -> String {
        self.enter(line);
        self.read()
    }

    pub(crate) fn enter(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    /// Makes the first move on offer until none is. Returns what was typed.
    pub(crate) fn play_out(&mut self, mut shown: String) -> Vec<String> {
        let mut typed = Vec::new();
        while let Some(line) = first_move(&shown) {
            shown = self.answer(&line);
            typed.push(line);
        }
        typed
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn first_move(shown: &str) -> Option<String> {
    Some(shown.rsplit_once(LEGAL)?.1.split([',', '\n']).next()?.replace('`', ""))
}

fn records(path: &std::path::Path) -> Vec<Value> {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_match_and_its_rematch_are_played_through_standard_input_and_their_records_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let mut keyboard = Keyboard::piped(&["--pause", "0", "--record", path.to_str().unwrap()]);
    let opening = keyboard.read();
    keyboard.play_out(opening);
    for round in 1..=3 {
        assert_eq!(keyboard.printed.matches(&format!("Round {round} of 3 is over")).count(), 1);
    }
    // Every move of the match is told once.
    let moves = records(&path)[0]["moves"].as_array().unwrap().clone();
    for (made, told) in [("play", " plays "), ("skip", " skips\n")] {
        let made = moves.iter().filter(|it| it["move"].as_str().unwrap().starts_with(made));
        assert_eq!(keyboard.printed.matches(told).count(), made.count(), "{}", keyboard.printed);
    }
    assert!(keyboard.answer("highscores").contains("Player: best"));

    keyboard.answer("rematch");
    keyboard.answer("options rounds=1");
    let opening = keyboard.answer("ready");
    keyboard.play_out(opening);
    assert!(keyboard.printed.contains("This evening: "), "{}", keyboard.printed);

    let replayed = complete(&["replay", path.to_str().unwrap()], "");
    assert_eq!(replayed.code, Some(0), "{}", replayed.stdout);
    assert_eq!(replayed.stdout.matches("The fairness proof was checked").count(), 2);
    for record in records(&path) {
        let seal = format!("sealed: `{}`", record["fairness"]["hash"].as_str().unwrap());
        assert!(keyboard.printed.contains(&seal), "no {seal:?} in {}", keyboard.printed);
    }
}

#[test]
fn a_seed_repeats_the_match_whoever_wrote_the_input_and_no_seed_does_not() {
    let flags = ["--seed", "7", "--seats", "3", "--option", "rounds=2"];
    let mut keyboard = Keyboard::piped(&flags);
    let opening = keyboard.read();
    let typed = keyboard.play_out(opening.clone());
    for input in [typed.join("\n"), format!("\u{feff}{}\r\n", typed.join("\r\n"))] {
        let ended = complete(&[&["play"], &flags[..]].concat(), input);
        assert_eq!((ended.code, ended.stdout), (Some(0), format!("{}\n", keyboard.printed)));
    }
    let [first, second] = [(); 2].map(|()| Keyboard::piped(&flags[2..]).read());
    assert!(first != second && first != opening);
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    let mut keyboard = Keyboard::piped(&["--humans", "3", "--seats", "3", "--seed", "1"]);
    let opening = keyboard.read();
    for (line, answer) in [
        ("skip", "the leader may not skip"),
        ("7 of cups", "no card in this game"),
        ("rlues", "Did you mean `rules`?"),
        ("rules", "How to play Bettler"),
        ("help", "`quit` stops"),
        ("@9 back", "Out of turn"),
        ("\u{1b}[2J\0", "I do not know"),
        (&"q".repeat(10_000), "too long"),
    ] {
        let shown = keyboard.answer(line);
        assert!(shown.contains(answer) && !shown.contains('\u{1b}'), "{line:.20}: {shown}");
    }
    assert!(!keyboard.answer("help").contains("password"), "help lists what only a chat needs");
    let hand = keyboard.answer("hand");
    assert!(opening.ends_with(hand.strip_prefix("hand\n").unwrap()), "{hand}");
}

#[test]
fn whoever_has_left_a_shared_keyboard_gets_their_seat_back_with_the_word_they_were_told() {
    let mut keyboard = Keyboard::piped(&["--humans", "3", "--seats", "3", "--seed", "1"]);
    assert!(keyboard.read().starts_with("Bettler: be the first"));
    let left = keyboard.answer("leave");
    assert!(left.contains("`back` takes it back") && left.contains("· away"), "{left}");
    let back = keyboard.answer("back");
    assert!(back.contains("Your cards") && !back.contains("· away"), "{back}");
}

#[test]
fn quitting_or_the_end_of_the_input_saves_the_match_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    for input in ["", "Quit.\nrules\n"] {
        let ended = complete(&["play", "--record", path.to_str().unwrap()], input);
        assert_eq!((ended.code, &*ended.stderr), (Some(0), ""));
        assert!(!ended.stdout.contains("How to play"), "{}", ended.stdout);
    }
    let replayed = complete(&["replay", path.to_str().unwrap()], "").stdout;
    assert_eq!(replayed.matches("The record stops before the match does").count(), 2);
}

#[test]
fn a_bad_flag_is_named_and_nothing_is_dealt() {
    for (flags, cause) in [
        ("poker", "possible values: bettler"),
        ("--seats 9", "`seats` cannot be “9”; it takes a number from 3 to 4"),
        ("--seats three", "--seats"),
        ("--humans 0", "--humans"),
        ("--humans 4 --seats 3", "--humans is 4, but the table has only 3 seats"),
        ("--level genius", "normal"),
        ("--seed=-1", "--seed"),
        ("--pause 99999", "--pause"),
        ("--clock 0", "--clock"),
        ("--option rounds", "KEY=VALUE"),
        ("--option ruonds=1", "Did you mean rounds?"),
        ("--record no-such/games.jsonl", "cannot write no-such/games.jsonl"),
    ] {
        let ended = complete(&format!("play {flags}").split(' ').collect::<Vec<_>>(), "");
        let named =
            ended.stderr.starts_with("error: ") && ended.stderr.contains(&cause.replace('`', ""));
        assert!(named && ended.code != Some(0), "{flags}: {}", ended.stderr);
        assert_eq!(ended.stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn in_the_hot_seat_a_hand_is_on_the_screen_only_while_its_owner_has_the_keyboard() {
    let flags = ["--humans", "3", "--pause", "0", "--seed", "2", "--option", "rounds=2"];
    let mut keyboard = Keyboard::attended(&flags);
    let mut shown = keyboard.read();
    let (mut hand_overs, mut results, mut has_left) = (0, 0, false);
    while let Some((before, _)) = shown.rsplit_once(" is next.") {
        let owner = before.lines().last().unwrap().to_owned();
        let screen = keyboard.printed.rsplit(CLEAR).next().unwrap();
        for secret in ["Your cards", LEGAL, "You got", "went to", "give "] {
            assert!(!screen.contains(secret), "{owner} is shown {secret:?}: {screen}");
        }
        results += screen.matches("of 2 is over").count();
        hand_overs += 1;

        // Whoever moved last types on, and is shown nothing.
        let slip = keyboard.answer("hand");
        assert!(slip.contains(" is next.") && !slip.contains("Your cards"), "{slip}");
        assert!(keyboard.answer("rules").contains("How to play"));
        shown = keyboard.answer("");
        let other = if owner == "Player 1" { 2 } else { 1 };
        for line in ["hand", "q q q q"] {
            let answer = keyboard.answer(&format!("@{other} {line}"));
            assert!(answer.contains("Out of turn") && !answer.contains("Your cards"), "{answer}");
        }
        if owner == "Player 3" && !std::mem::replace(&mut has_left, true) {
            shown = keyboard.answer("leave");
            continue;
        }
        while let Some(line) = first_move(shown.rsplit(CLEAR).next().unwrap()) {
            assert!(shown.ends_with(&format!("{owner}> ")), "{shown}");
            assert!(shown.contains(&format!("▶ {owner}:")), "{shown}");
            shown = keyboard.answer(&line);
        }
    }
    let screen = keyboard.printed.rsplit(CLEAR).next().unwrap();
    assert!(screen.contains("Round 2 of 2 is over") && screen.contains("Place 1"), "{screen}");
    assert!(has_left && hand_overs > 10 && results == 1, "{}", keyboard.printed);
}

#[test]
fn what_happens_while_nobody_types_is_printed_below_the_prompt() {
    let mut keyboard = Keyboard::piped(&["--humans", "3", "--seats", "3", "--clock", "1"]);
    keyboard.read();
    let unasked = keyboard.read();
    assert!(unasked.starts_with("\nPlayer ") && unasked.contains(" plays "), "{unasked}");
    assert!(unasked.contains("Your cards"), "{unasked}");
}

#[cfg(unix)]
#[test]
fn a_person_is_heard_while_computers_take_their_time() {
    let mut keyboard = Keyboard::attended(&["--pause", "10000", "--seed", "1"]);
    keyboard.read_to("sealed");
    keyboard.enter("rules");
    keyboard.read_to("How to play Bettler");
    keyboard.enter("hand");
    keyboard.read_to("Your cards");
    keyboard.enter("quit");
    assert!(keyboard.child.wait().unwrap().success());
    assert!(!keyboard.printed.contains(LEGAL), "it was their turn: {}", keyboard.printed);
}
