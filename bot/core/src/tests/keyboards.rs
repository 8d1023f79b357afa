//! Whatever a phone's keyboard does to a line, the result is that of the clean line.

use bettler_engine::Seat;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{parse, read};
use crate::checks::arguments;
use crate::command;
use crate::command::{COMMANDS, Verb};
use crate::games::Draft;
use crate::ids::GameKind;
use crate::port::Request;
use crate::settings::HostSettings;
use crate::table::TableOption;

const TRIES: usize = 40;
const QUOTES: [[&str; 2]; 7] = [
    ["\"", "\""],
    ["“", "”"],
    ["„", "“"],
    ["«\u{a0}", "\u{a0}»"],
    ["‚", "‘"],
    ["「", "」"],
    ["‘", "’"],
];
const UNSEEN: [char; 7] =
    ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2067}', '\u{2060}', '\u{ad}', '\u{feff}'];
const ENDS: [&str; 9] = ["", ".", ". ", "。", "!", "\u{202f}!", "！", "…", "۔"];

/// What stands in braces is a person's own words, which no keyboard is blamed for.
const COMMAND_LINES: [&str; 29] = [
    "!list 2",
    "! players page 12",
    "/cards table kick 2",
    "I'm back",
    "leave the table",
    "sheepshead create name=\"{Ann’s crack night}\", seats=6 no-pick=doubler",
    "create name: {Café İzmir}, auto-skip clock=5 min",
    "new 3 players, 5 rounds public",
    "options rules=\"must-win\" partner: jack-of-diamonds",
    "settings language=de, four-colour text-only: off",
    "settings back=grün",
    "join BCD29",
    "watch code: BCD29",
    "link BCD29XZ4",
    "stats #BCD29X",
    "ban <@1234567890>",
    "block {Ann}#BCD29X",
    "history 10",
    "replay #2 15",
    "verify 3",
    "highscores karuta overall computers",
    "all-chat on",
    "defaults sheepshead crack no-pick=doubler",
    "house export \"must-win\"",
    "help königin",
    "name \"{Zoë O’Neil}\"",
    "name -",
    "say: {Ça va ？ “Ｏｕｉ” – ٩×٢…}",
    "w #BCD29X {Good game… ❤️}",
];
const MOVE_LINES: &str = "6x2|two 6's|I'll play q♣, q♦|I pass|skip|pair of queens|play: ace of clubs|\
    I'll pick|I won't pick|no, I pass|call the spade|I'm going alone|bury 10♥, ace of hearts|\
    re-crack|play a heart|b1|w 3|x-10|claim b1|I'll send a1|I resign";

fn one_of<'a>(forms: &[&'a str], rng: &mut ChaCha8Rng) -> &'a str {
    forms.choose(rng).unwrap()
}

/// One key, as some keyboard gives it.
fn pressed(key: char, rng: &mut ChaCha8Rng) -> String {
    let shifted = |from: char, to: u32| char::from_u32(to + key as u32 - from as u32).unwrap();
    let forms: &[&str] = match key {
        ' ' => &["  ", "\u{a0}", "\u{202f}", "\u{3000}"],
        'i' => &["İ", "ı", "I\u{307}"],
        'x' => &["×", "✖\u{fe0f}"],
        'ö' => &["o\u{308}", "Ö"],
        'ü' => &["u\u{308}", "U\u{308}"],
        '\'' => &["’", "‘", "´", "’ "],
        '-' => &["–", "—", "‑", "−", "ー", "- "],
        ',' => &["、", "،", " ,"],
        ':' => &["\u{a0}:", " : "],
        '=' => &["= ", " = "],
        '#' => &["# "],
        _ => &[],
    };
    match rng.random_range(0..4) {
        0 if key.is_ascii_graphic() => shifted('!', 0xff01).into(),
        1 if key.is_ascii_digit() => {
            shifted('0', *[0x660, 0x6f0, 0x966].choose(rng).unwrap()).into()
        }
        1 if "♣♦♥♠".contains(key) => format!("{key}\u{fe0f}"),
        1 => key.to_uppercase().collect(),
        2 if !forms.is_empty() => one_of(forms, rng).to_owned(),
        _ => key.into(),
    }
}

fn mangled(line: &str, rng: &mut ChaCha8Rng) -> String {
    let mut quotes = QUOTES.choose(rng).unwrap().iter().cycle();
    let mut typed = String::new();
    for (part, is_own) in line.split(['{', '}']).zip([false, true].into_iter().cycle()) {
        if is_own {
            typed += part;
            continue;
        }
        for key in part.chars() {
            // A mark between a name and its tag would be the name's.
            typed.extend(UNSEEN.choose(rng).filter(|_| key != '#' && rng.random_ratio(1, 8)));
            match key {
                '"' => typed += quotes.next().unwrap(),
                key => typed += &pressed(key, rng),
            }
        }
    }
    typed + if line.ends_with('}') { "" } else { one_of(&ENDS, rng) }
}

fn clean(line: &str) -> String {
    line.replace(['{', '}'], "")
}

#[test]
fn a_command_is_the_same_from_any_keyboard() {
    let mut lines: Vec<String> = COMMAND_LINES.map(String::from).into();
    // After `say`, even a `!` is speech.
    let speaks = |name: &&str| !arguments(&read(&format!("{name} !"))).text.is_empty();
    lines.extend(COMMANDS.iter().map(|spec| spec.name).filter(|it| !speaks(it)).map(String::from));
    for game in GameKind::all() {
        for option in TableOption::all(game) {
            let value = option.steps(game, &HostSettings::default()).pop().unwrap();
            lines.push(format!("{} create {}={value}", game.name(), option.key()));
        }
    }
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for line in &lines {
        let parsed = parse(&clean(line));
        let meant = &parsed.command;
        assert_ne!(meant.verb(), Verb::Move, "{line}");
        let given = arguments(meant);
        for own in line.split(['{', '}']).skip(1).step_by(2) {
            let values = given.changes.iter().map(|(_, value)| value);
            assert!(values.chain([&given.word, &given.text]).any(|it| it.contains(own)), "{line}");
        }
        for typed in (0..TRIES).map(|_| mangled(line, rng)) {
            assert_eq!(parse(&typed), parsed, "{typed:?}");
        }
    }
}

#[test]
fn a_slash_commands_arguments_are_the_same_from_any_keyboard() {
    let chosen = |path: &str, key: &str, value: String| {
        let path = path.split(' ').map(String::from).collect();
        command::parse(&Request::Command { path, arguments: vec![(key.into(), value)] })
            .ok()
            .unwrap()
    };
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for (path, key, value) in [
        ("sheepshead create", "name", "\"{Ann’s crack night}\""),
        ("sheepshead create", "rules", "must-win"),
        ("sheepshead house", "set", "must-win"),
        ("bettler join", "code", "BCD29"),
        ("bettler play", "cards", "play 9x2"),
        ("cards list", "page", "2"),
        ("cards whisper", "person", "#BCD29X"),
        ("cards table options", "changes", "seats=3, auto-skip"),
    ] {
        let meant = chosen(path, key, clean(value));
        for typed in (0..TRIES).map(|_| mangled(value, rng)) {
            assert_eq!(chosen(path, key, typed.clone()), meant, "{typed:?}");
        }
    }
    assert_eq!(
        arguments(&chosen("bettler create", "name", "“Late night”".into()).command).changes[0].1,
        "Late night"
    );
}

#[test]
fn a_move_is_the_same_from_any_keyboard() {
    let questions: Vec<_> = GameKind::all().flat_map(|game| game.lesson().unwrap()).collect();
    let moves = |line: &str| {
        let command = read(line);
        assert_eq!(command.verb(), Verb::Move, "{line:?}");
        let each = questions.iter().map(|question| {
            let intent =
                question.game.interpret(Seat(0), &Draft::default(), &arguments(&command).word);
            intent.ok().map(|intent| intent.to_string())
        });
        each.collect::<Vec<_>>()
    };
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for line in MOVE_LINES.split('|') {
        let meant = moves(line);
        assert!(meant.iter().any(Option::is_some), "{line}");
        for typed in (0..TRIES).map(|_| mangled(line, rng)) {
            assert_eq!(moves(&typed), meant, "{typed:?}");
        }
    }
}

#[test]
fn a_move_in_chat_is_never_taken_for_a_command() {
    let command = command::parse(&Request::Chat("w 3 w 3".to_owned())).ok().unwrap().command;
    assert_eq!(command.verb(), Verb::Move);
}
