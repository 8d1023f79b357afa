//! Commands as they are typed, and the way in for a newcomer.

mod keyboards;
mod suggestions;

use bettler_core::command::{COMMANDS, Group};
use bettler_core::ids::GameKind;
use bettler_core::port::Request;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::chat::{check_bounds, place};
use super::{CHANNEL, Chat, assert_says};

#[tokio::test]
async fn a_newcomer_who_mentions_the_bot_or_says_hello_is_two_taps_from_playing() {
    let mut chat = Chat::new().await;
    assert_says!(chat.writes_dm("Ann", "hello there").await, "/bettler create – Bettler");
    let mention = chat.incoming("Ann", place(CHANNEL), Request::Mention);
    let greeting = chat.send(mention, None).await;
    chat.follows("Ann", &greeting, "New Bettler table").await;
    chat.presses("Ann", "Start").await;
    assert_says!(chat.hand("Ann"), "Your cards");
}

#[tokio::test]
async fn a_near_miss_gets_the_nearest_command() {
    let mut chat = Chat::new().await;
    for (typed, nearest) in [
        ("craete", "/bettler create"),
        ("hlep", "/cards help"),
        ("high", "/bettler highscores"),
        ("kik Ben", "/cards table kick"),
    ] {
        assert_says!(chat.writes_dm("Ann", typed).await, format!("Did you mean {nearest}?"));
    }
    assert_says!(chat.writes_dm("Ann", &"q ".repeat(5000)).await, "That is too long");
}

#[tokio::test]
async fn help_lists_every_command_and_the_rules_fit_one_message() {
    let mut chat = Chat::new().await;
    let mut help = String::new();
    for topic in
        GameKind::all().map(GameKind::name).chain(["match", "daily", "club", "room", "mod"])
    {
        let page = chat.says("Ann", &format!("help {topic}")).await;
        check_bounds(&page.content);
        help += &page.to_string();
    }
    for spec in COMMANDS.iter().filter(|spec| spec.group != Group::Typed) {
        // A command of the daily deal or a club is named with its group.
        let typed = match spec.group {
            Group::Daily | Group::Club => format!("/{}", spec.name.replacen('-', " ", 1)),
            _ => format!(" {}", spec.name),
        };
        assert_says!(help, format!("{typed} – "));
    }
    let rules = chat.says("Ann", "rules").await;
    assert_says!(rules, "President");
    check_bounds(&rules.content);
}

#[tokio::test]
async fn every_entry_of_the_menu_is_understood() {
    let mut chat = Chat::new().await;
    let mut waiting: Vec<_> =
        chat.host.menu().into_iter().map(|entry| (Vec::new(), entry)).collect();
    let mut commands = 0;
    while let Some((mut path, entry)) = waiting.pop() {
        path.push(entry.name.clone());
        assert!(entry.entries.len() <= 25, "{path:?}");
        for described in
            entry.arguments.iter().map(|it| &it.description).chain([&entry.description])
        {
            for words in crate::Language::ALL.map(|language| described.get(language)) {
                assert!((1..=100).contains(&words.chars().count()), "{words}");
            }
        }
        if entry.entries.is_empty() {
            // A daily would be a match in play, which knows no other game's moves.
            let who = if path[0] == "daily" { "Ben" } else { "Ann" };
            let incoming = chat.incoming(
                who,
                place(CHANNEL),
                Request::Command { path, arguments: Vec::new() },
            );
            assert!(
                !chat.send(incoming, None).await.to_string().contains("I do not know"),
                "{}",
                entry.name
            );
            commands += 1;
        } else {
            waiting.extend(entry.entries.into_iter().map(|inner| (path.clone(), inner)));
        }
    }
    assert!(commands >= 60, "{commands}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 6, ..ProptestConfig::default() })]

    #[test]
    fn nothing_typed_or_pressed_breaks_a_table(
        lines in prop::collection::vec("(create|options|kick|join|play|give|table|>)?[ =:.,0-9aqkhsö♥\\PC]{0,12}", 60),
        ids in prop::collection::vec(("(move|kick|options|ready|aside|rules|x)", "[-.:=0-9pcö ]{0,9}(skip|play QH|seats=9)?"), 60),
    ) {
        tokio::runtime::Runtime::new().unwrap().block_on(async {
            let mut chat = Chat::trio().await;
            let table = chat.table().button("My hand").unwrap().id.split(':').nth(1).unwrap().to_owned();
            for (line, (verb, word)) in lines.iter().zip(ids) {
                let press = chat.incoming("Ben", place("dm-Ben"), Request::Press(format!("{verb}:{table}:{word}")));
                for said in [chat.writes_dm("Ben", line).await, chat.send(press, None).await] {
                    assert!(!said.to_string().is_empty() && !said.to_string().contains("fault"), "{line:?}");
                }
            }
            chat.finishes().await;
        });
    }
}
