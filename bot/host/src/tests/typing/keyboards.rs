//! Whatever a phone's keyboard does to a line, the result is that of the clean line.

use argon2::password_hash::SaltString;
use argon2::{Argon2, PasswordHasher};
use bettler_engine::Seat;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::read;
use crate::command::{COMMANDS, Command, Verb};
use crate::games::{Draft, GameKind};
use crate::table::Knob;
use crate::tests::{CHANNEL, Chat, assert_says};
use crate::{HostSettings, Request, password};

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
    let speaks = |name: &&str| !read(&format!("{name} !")).text.is_empty();
    lines.extend(COMMANDS.iter().map(|spec| spec.name).filter(|it| !speaks(it)).map(String::from));
    for game in GameKind::all() {
        for knob in Knob::all(game) {
            let value = knob.steps(game, &HostSettings::default()).pop().unwrap();
            lines.push(format!("{} create {}={value}", game.name(), knob.key()));
        }
    }
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for line in &lines {
        let meant = read(&clean(line));
        assert_ne!(meant.verb, Verb::Move, "{line}");
        for own in line.split(['{', '}']).skip(1).step_by(2) {
            let values = meant.pairs.iter().map(|(_, value)| value);
            assert!(values.chain([&meant.word, &meant.text]).any(|it| it.contains(own)), "{line}");
        }
        for typed in (0..TRIES).map(|_| mangled(line, rng)) {
            assert_eq!(read(&typed), meant, "{typed:?}");
        }
    }
}

#[test]
fn a_slash_commands_arguments_are_the_same_from_any_keyboard() {
    let chosen = |path: &str, key: &str, value: String| {
        let path = path.split(' ').map(String::from).collect();
        Command::read(&Request::Command { path, arguments: vec![(key.into(), value)] })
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
    assert_eq!(chosen("bettler create", "name", "“Late night”".into()).pairs[0].1, "Late night");
}

#[test]
fn a_move_is_the_same_from_any_keyboard() {
    let questions: Vec<_> = GameKind::all().flat_map(|game| game.lesson().unwrap()).collect();
    let moves = |line: &str| {
        let command = read(line);
        assert_eq!(command.verb, Verb::Move, "{line:?}");
        let each = questions.iter().map(|question| {
            let intent = question.game.interpret(Seat(0), &Draft::default(), &command.word);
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
    let command = Command::read(&Request::Chat("w 3 w 3".to_owned())).ok().unwrap();
    assert_eq!(command.verb, Verb::Move);
}

#[tokio::test]
async fn a_table_is_named_and_joined_from_a_phone() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "Create name=“Friday night” auto–skip seats=٣.").await;
    assert_says!(chat.table(), "Seats: 3");
    let table = chat.table().to_string();
    assert!(table.contains("Friday night") && !table.contains("night”"), "{table}");
    let code = mangled(chat.code().trim(), &mut ChaCha8Rng::seed_from_u64(4));
    chat.says_in("Ben", "garden", &format!("！ＪＯİＮ　{code}")).await;
    assert_says!(chat.table_in(CHANNEL).unwrap(), "2. Ben");
    chat.says("Ann", "kick ２。").await;
    assert!(!chat.table().to_string().contains("2. Ben"));
}

#[tokio::test]
async fn a_lesson_is_answered_from_a_phone() {
    let mut chat = Chat::plain().await;
    chat.writes_dm("Ann", "Karuta tutorial !").await;
    assert_says!(chat.writes_dm("Ann", "Ｂ１。").await, "2 of 4");
    assert_says!(chat.writes_dm("Ann", "WAİT\u{202f}!").await, "3 of 4");
}

#[tokio::test]
async fn a_password_is_the_same_from_any_keyboard() {
    let hash = password::hash("it’s café–９ !").await.unwrap();
    for typed in ["it's cafe\u{301}-9!", "\u{200f}it´s\u{a0}café- ٩！. "] {
        assert!(password::matches(typed, &hash).await, "{typed}");
    }
    for typed in ["it's cafe-9!", "it's CAFÉ-9!", "it's café-9", "it'scafé-9!"] {
        assert!(!password::matches(typed, &hash).await, "{typed}");
    }
}

#[tokio::test]
async fn a_password_that_was_hashed_as_typed_still_opens() {
    let (typed, salt) = ("It’s “ours”.", SaltString::encode_b64(&[1; 16]).unwrap());
    let hash = Argon2::default().hash_password(typed.as_bytes(), &salt).unwrap().to_string();
    assert!(password::matches(typed, &hash).await);
    assert!(!password::matches("It’s “theirs”.", &hash).await);
}
