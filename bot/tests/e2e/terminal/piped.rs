//! With piped input and output.

use super::{Keyboard, records};
use crate::process::complete;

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

#[test]
fn what_happens_while_nobody_types_is_printed_below_the_prompt() {
    let mut keyboard = Keyboard::piped(&["--humans", "3", "--seats", "3", "--clock", "1"]);
    keyboard.read();
    let unasked = keyboard.read();
    assert!(unasked.starts_with("\nPlayer ") && unasked.contains(" plays "), "{unasked}");
    assert!(unasked.contains("Your cards"), "{unasked}");
}

/// Scripts read this output. Every seat is a person's, so that better computers change nothing.
#[test]
fn a_script_is_answered_to_the_letter_as_in_its_transcript() {
    for (flags, transcript) in [
        ("bettler --option rounds=1", include_str!("transcripts/bettler.txt")),
        ("sheepshead --option hands=1", include_str!("transcripts/sheepshead.txt")),
    ] {
        let typed = transcript.lines().filter_map(|line| Some(line.split_once("> ")?.1));
        let typed: Vec<_> = typed.collect();
        let arguments = format!("play {flags} --seats 3 --humans 3 --seed 7");
        let ended = complete(&arguments.split(' ').collect::<Vec<_>>(), typed.join("\n"));
        assert_eq!(ended.stdout, transcript);
    }
}

#[test]
fn a_lesson_is_answered_by_typing_once_the_table_is_closed() {
    let answers = ["3 3", "9 9", "skip", "2", "3 3", "4 6", "5x4", "joker"].join("\n");
    let typed = format!("close confirm\npresident tutorial\n{answers}\n");
    let printed = complete(&["play", "president", "--seed", "1"], typed).stdout;
    for words in ["The 4 and the 6 stand alone", "The 5s were lower", "That is all of it"] {
        assert_eq!(printed.matches(words).count(), 1, "no {words:?} in {printed}");
    }
}
