//! Suggestions name commands that exist, for the game at hand.

use std::collections::BTreeSet;

use bettler_core::command::{COMMANDS, CommandRefusal, Suggestion, Verb};
use bettler_core::ids::GameKind;
use bettler_core::port::{MenuEntry, Request, Span, Text};
use bettler_core::prose::Locale;
use bettler_core::{command, screen};

use crate::room;
use crate::tests::chat::platform;
use crate::tests::{Chat, TRIO, assert_says};

fn paths(before: &str, entries: &[MenuEntry]) -> BTreeSet<String> {
    let below = |entry: &MenuEntry| match &entry.entries[..] {
        [] => BTreeSet::from([format!("{before}{}", entry.name)]),
        inner => paths(&format!("{before}{} ", entry.name), inner),
    };
    entries.iter().flat_map(below).collect()
}

fn names() -> impl Iterator<Item = &'static str> {
    let moves = GameKind::all().flat_map(GameKind::moves).map(|known| known.name);
    COMMANDS.iter().map(|spec| spec.name).chain(moves).chain(["recrack"])
}

/// The name itself, without its first letter, without its last, and with its last twice.
fn slips(name: &str) -> [String; 4] {
    let (start, last) = name.split_at(name.len() - 1);
    [name, &name[1..], start, &format!("{name}{last}")].map(String::from)
}

fn first_slash_command(text: &Text) -> Option<&String> {
    text.0.iter().find_map(|span| match span {
        Span::Code(code) if code.starts_with('/') => Some(code),
        _ => None,
    })
}

#[tokio::test]
async fn every_suggested_slash_command_is_in_the_menu_and_of_the_game_at_hand() {
    let menu = paths("/", &Chat::new().await.host.menu());
    let platforms = [platform("chat")];
    let locale = Locale::on(&platforms, &platforms[0].platform).unwrap();
    let mut suggested = BTreeSet::new();
    for line in names().flat_map(slips) {
        let parsed = command::parse(&Request::Text(line.clone())).ok().unwrap();
        let is_move = parsed.command.verb() == Verb::Move;
        for game in GameKind::all().map(Some).chain([None]).filter(|_| is_move) {
            let refusal = CommandRefusal::UnknownCommand(Suggestion::for_typo(
                &line,
                parsed.game,
                game,
                locale,
            ));
            let said = screen::command_refusal(&refusal, None, locale);
            let path = first_slash_command(&said).unwrap().clone();
            assert!(menu.contains(&path), "{line}: {said}");
            let owner = GameKind::named(path[1..].split(' ').next().unwrap());
            assert!(owner.is_none() || game.is_none() || owner == game, "{line}: {said}");
            suggested.insert(path);
        }
    }
    assert_eq!(suggested, menu);

    for (name, game) in names().zip(GameKind::all().collect::<Vec<_>>().into_iter().cycle()) {
        let found =
            room::help_with(name, &Default::default(), locale.about(game)).text().to_string();
        // An entry for a command is a paragraph that begins with it.
        for entry in found.split("\n\n").filter(|entry| entry.starts_with('/')) {
            assert!(menu.contains(entry.split(" – ").next().unwrap()), "help {name}: {entry}");
        }
    }
}

#[tokio::test]
async fn a_table_gets_suggestions_of_its_own_game_in_the_lobby_and_in_play() {
    let mut chat = Chat::new().await;
    assert_says!(chat.writes_dm("Ann", "resing").await, "Did you mean /karuta resign?");
    chat.says("Ann", "sheepshead create").await;
    assert_says!(chat.writes_dm("Ann", "laeve").await, "Did you mean /sheepshead leave?");
    assert_says!(chat.says("Ben", "jion").await, "Did you mean /sheepshead join?");

    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3").await;
    for line in ["resign", "resing", "pick"] {
        assert_says!(chat.writes_dm("Ann", line).await, "I do not know that command or move");
    }
    assert_says!(chat.writes_dm("Ann", "leave me alone").await, "Did you mean /bettler leave?");
}

#[tokio::test]
async fn where_commands_are_typed_another_games_is_named_with_its_game() {
    let mut chat = Chat::plain().await;
    for (line, meant) in
        [("resing", "!karuta resign"), ("hous", "!sheepshead house"), ("asdie", "!aside")]
    {
        assert_says!(chat.says("Ann", line).await, format!("Did you mean {meant}?"));
    }
    chat.begins_typing(&TRIO, "sheepshead create").await;
    assert_says!(chat.says("Ann", "pikc").await, "Did you mean !pick?");
    assert_says!(chat.says("Ann", "resign").await, "I do not know that command or move");
}
