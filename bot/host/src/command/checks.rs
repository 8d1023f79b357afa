//! What must hold for any command, typed, chosen from the menu or pressed, and valid ones to start
//! from. The tests and the fuzzer in `fuzz/` share it; the binary does not have it.

use bettler_engine::{RuleSet, Seat};

use super::{Button, COMMANDS, Command, PASSWORD, Verb};
use crate::games::GameKind;
use crate::port::Request;
use crate::prose::Words;
use crate::screen;
use crate::settings::{HostSettings, MAX_SPOKEN_CHARS, MAX_TYPED_CHARS};
use crate::table::{Knob, Options, PromptId, Refusal, TableId, Who};

const SPOKEN: [&str; 13] = [
    "> <@bot> Your turn\n\n!bettler play qq",
    "/cards table kick player: 2",
    "I’m back!",
    "new 3 players, 5 rounds clock 5 min name:Late Night password public=no",
    "settings language=de, notices off",
    "highscores karuta overall computers",
    "w Ann good game",
    "！ ｎｅｗ name=‘Ann’s crack night’、auto–skip no pick＝doubler。",
    "kick ＃ bcdfgh !",
    "leave the table, please",
    "house import name = “ours”",
    "house import\nname = \"ours\"",
    "sheepshead house\ndo=export\nset=spitz",
];

pub fn seeds() -> Vec<Vec<u8>> {
    let table = TableId(0x2a);
    let prompt = PromptId { match_number: 1, seat: Seat(2), number: 3 };
    let mut seeds: Vec<String> = SPOKEN.map(String::from).into();
    for spec in COMMANDS {
        seeds.extend([spec.name.to_owned(), Button::new(spec.verb, table).id()]);
        seeds.extend(spec.aliases.iter().map(|alias| format!("{alias} 2")));
    }
    let buttons = [
        Button::for_move(table, prompt, "bury AC KC"),
        Button::for_kick(table, Who::Computer(1)),
        Button::for_aside(table, Some(table)),
        Button::new(Verb::Options, table).with("seats=3"),
        Button::of_game(Verb::Create, GameKind::default()),
        Button::of_room(Verb::Replay, "2a/1 export"),
    ];
    seeds.extend(buttons.iter().map(Button::id));
    for game in GameKind::all() {
        let name = game.name();
        seeds.extend(game.moves().iter().map(|known| format!("{name} {}\ncards=qh", known.name)));
        for knob in Knob::all(game) {
            let (key, steps) = (knob.key(), knob.steps(game, &HostSettings::default()));
            seeds.extend(steps.iter().map(|value| format!("{name} options {key}={value}")));
            seeds.push(format!("{name} create\n{key}={}", steps[0]));
        }
    }
    seeds.into_iter().map(Vec::from).collect()
}

/// Takes `input` as a typed line, as a button's id, and as a menu entry with an argument a line.
pub fn check(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    check_typed(text);
    check_pressed(text);
    let mut lines = text.lines();
    let path = lines.next().unwrap_or_default().split(' ').map(String::from).collect();
    let arguments = lines.filter_map(|line| line.split_once('=')).take(25);
    let arguments = arguments.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    if let Some(command) = read(&Request::Command { path, arguments }) {
        check_options(&command);
    }
}

fn read(request: &Request) -> Option<Command> {
    let command = Command::read(request).inspect_err(assert_worded).ok()?;
    let fits = |text: &str, most: u16| text.chars().count() <= 2 * usize::from(most);
    assert!(fits(&command.word, MAX_TYPED_CHARS), "{command:?}");
    assert!(command.verb == Verb::House || fits(&command.text, MAX_SPOKEN_CHARS), "{command:?}");
    Some(command)
}

fn assert_worded(refusal: &Refusal) {
    let said = screen::refusal(refusal, None, &HostSettings::default(), Words::neutral()).text();
    assert!((8..=1000).contains(&said.to_string().chars().count()), "{said}");
}

fn check_typed(text: &str) {
    let typed = |text: String| read(&Request::Text(text));
    let command = typed(text.to_owned());
    if text.len() <= 100 && !text.contains('\n') {
        let meaning = |command: &Command| {
            let Command { verb, game, word, pairs, text, .. } = command;
            let words = format!("{word} | {text} | {pairs:?}").to_lowercase();
            (*verb, *game, words.split_whitespace().map(String::from).collect::<Vec<_>>())
        };
        let expected = command.as_ref().map(meaning);
        for same in [
            text.to_ascii_uppercase(),
            format!("\u{200e} {} ", text.replace(' ', " \u{a0}")),
            format!("> leave\n\n{text}"),
        ] {
            assert_eq!(typed(same.clone()).as_ref().map(meaning), expected, "{same:?}");
        }
    }
    let Some(command) = command else { return };
    assert!(command.table.is_none() && command.prompt.is_none());
    if matches!(command.verb, Verb::Create | Verb::Options) {
        for (_, value) in command.pairs.iter().filter(|(key, _)| key == PASSWORD) {
            assert!(value.len() <= "false".len(), "a password was taken in the open");
        }
    }
    check_options(&command);
}

/// Options are refused in words, or make a game whose values can be typed in again.
fn check_options(command: &Command) {
    if !matches!(command.verb, Verb::Create | Verb::Options) || command.pairs.is_empty() {
        return;
    }
    let (game, settings) = (command.game.unwrap_or_default(), &HostSettings::default());
    let no_set: Option<&RuleSet> = None;
    let with = |pairs| Options::new(settings).with(game, pairs, no_set, settings);
    let Ok(options) = with(&command.pairs).inspect_err(assert_worded) else { return };
    assert!(options.seats(game) >= 2);
    let values = options.values(game, false);
    let line: String = values.iter().map(|(knob, it)| format!(" {}={it}", knob.key())).collect();
    let again = super::pairs(&line).ok().expect("the values are not understood");
    assert!(with(&again).is_ok_and(|again| again.values(game, false) == values), "{line}");
}

fn check_pressed(id: &str) {
    let pressed = |id: String| Command::read(&Request::Press(id)).ok();
    let Some(command) = pressed(id.to_owned()) else { return };
    check_options(&command);
    let Some(table) = command.table else { return assert!(command.prompt.is_none()) };
    assert_eq!(command.prompt.is_some(), command.verb == Verb::Move);
    let button = match (command.prompt, command.sitter(), command.next_table()) {
        (Some(prompt), ..) => Button::for_move(table, prompt, &command.word),
        (_, Some(who), _) if command.verb == Verb::Kick => Button::for_kick(table, who),
        (.., Some(next)) if command.verb == Verb::Aside => Button::for_aside(table, Some(next)),
        _ => Button::new(command.verb, table).with(&command.word),
    };
    let again = pressed(button.id()).expect("our own id is not understood");
    assert_eq!((again.sitter(), again.next_table()), (command.sitter(), command.next_table()));
    assert_eq!(Command { word: command.word.clone(), ..again }, command);
}
