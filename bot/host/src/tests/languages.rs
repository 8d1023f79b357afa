//! The room in German. A message that cannot be formatted fails a debug assertion.

use bettler_core::command::COMMANDS;
use bettler_core::ids::GameKind;
use bettler_core::message::Purpose;
use bettler_core::port::{Abilities, Answer, Content, Request};

use super::chat::{check_bounds, place, plain_platform, platform, settings};
use super::{CHANNEL, Chat, EIGHT, assert_says};
use crate::outbox::Failure;

/// Words that no German message holds.
const ENGLISH: [&str; 6] = [" the ", " you", "You", " is ", " of ", " and "];

async fn german(platform: Abilities) -> Chat {
    let mut chat = Chat::with(settings(1), vec![platform]).await;
    chat.says("Mod", "language de").await;
    chat
}

fn check(content: &Content) {
    check_bounds(content);
    let labels = content.actions.iter().flatten().map(|action| action.label.clone());
    for words in labels
        .inspect(|it| assert!(it.chars().count() <= 80, "{it}"))
        .chain([content.text().to_string()])
    {
        assert!(!ENGLISH.iter().any(|word| words.contains(word)), "English: {words}");
    }
}

#[tokio::test]
async fn every_command_is_answered_in_german_and_within_bounds() {
    for abilities in [platform("chat"), plain_platform("chat")] {
        let mut chat = german(abilities).await;
        let mut lines = vec!["sheepshead create seats=8 crack blitz red-blitz misdeal".to_owned()];
        lines.extend(["help room", "help mod", "house import"].map(str::to_owned));
        for game in GameKind::all() {
            lines.extend(["help", "rules"].map(|verb| format!("{} {verb}", game.name())));
            lines.push(format!("help {}", game.name()));
        }
        lines.extend(COMMANDS.iter().map(|spec| spec.name.to_owned()));
        for line in lines {
            let said = chat.says("Ann", &line).await;
            check(&said.content);
            if let Answer::Form(form) = said.answer {
                assert!([form.title, form.label].iter().all(|it| it.chars().count() <= 45));
            }
        }
        chat.sent.iter().for_each(|message| check(&message.content));
    }
}

#[tokio::test]
async fn a_match_of_each_game_is_german_from_the_lobby_to_the_replay() {
    let names = EIGHT.map(|name| format!("{name:-<32}"));
    for (create, people) in [
        ("bettler create seats=4 rounds=2 level=easy", 2),
        ("sheepshead create seats=5 hands=1 crack blitz level=easy", 2),
        ("sheepshead create seats=8 hands=1", 8),
        ("president create rounds=2 level=easy jokers equal=skips revolution", 8),
        ("karuta create cards=10", 1),
    ] {
        let mut chat = german(platform("chat")).await;
        chat.says(&names[0], create).await;
        for who in &names[1..people] {
            chat.presses(who, "Mitspielen").await;
            chat.presses(who, "Bereit").await;
        }
        chat.presses(&names[0], "Start").await;
        let over = |chat: &Chat| chat.sent.iter().any(|it| it.button("Revanche").is_some());
        while !over(&chat) {
            if create.starts_with("karuta") || !chat.moves_on().await {
                let due = chat.settle().await.expect("the match goes on");
                chat.clock.advance_to(due);
            }
        }
        assert!(chat.having(Purpose::Notice).last().unwrap().button("Mischen prüfen").is_some());
        chat.sent.iter().for_each(|message| check(&message.content));
        for line in ["stats", "history", "replay 1 5", "verify 1", "highscores computers"] {
            check(&chat.says(&names[0], line).await.content);
        }
    }
}

#[tokio::test]
async fn conflicts_rule_sets_permissions_and_decimals_are_german_too() {
    let mut chat = german(Abilities { pictures: true, ..platform("chat") }).await;
    assert_says!(
        chat.says("Ann", "sheepshead create seats=3 partner=black-queens").await,
        "brauchen 4 oder 8 Plätze; bei 3 Plätzen geht für partner none."
    );
    assert_says!(chat.says("Ann", "house").await, "spitz – Die Karo-Sieben");

    let mut create = chat.incoming("Ann", place(CHANNEL), Request::Text("create".to_owned()));
    create.missing_permissions = vec!["Send Messages".to_owned(), "Fly".to_owned()];
    assert_says!(chat.send(create, None).await, "Berechtigungen „Nachrichten senden“, Fly.");

    chat.fault = Some(Box::new(|_, content| {
        let missing_permission = Some("Attach Files".to_owned());
        content.attachment.as_ref().map(|_| Failure::Attachment { missing_permission })
    }));
    chat.says("Ann", "create").await;
    chat.presses("Ann", "Start").await;
    assert_says!(chat.table(), "weil mir die Berechtigung „Dateien anhängen“ fehlt");

    let words = bettler_core::prose::Locale::neutral().speaking(crate::Language::German);
    assert_eq!(bettler_core::games::seconds(1420, words).to_string(), "1,42 s");
}
