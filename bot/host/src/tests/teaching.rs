//! Hints, lessons, looking up words, and the computers' names.

use std::collections::BTreeSet;

use bettler_core::games::WAIT;
use bettler_core::ids::GameKind;
use bettler_core::port::{Abilities, Answer};

use super::chat::{check_bounds, plain_platform, platform, settings};
use super::{Chat, TRIO, assert_says};

#[tokio::test]
async fn a_hint_is_a_legal_move_with_a_reason_and_following_all_of_them_finishes_a_match() {
    for options in
        ["seats=3 rounds=2", "president rounds=2 jokers revolution", "sheepshead hands=2 crack"]
    {
        let mut chat = Chat::new().await;
        chat.begins(&["Ann"], options).await;
        let mut reasons = BTreeSet::new();
        while chat.next_turn().await.is_some() {
            let hint = chat.presses("Ann", "Hint").await;
            assert!(matches!(hint.answer, Answer::Hand { .. }));
            let hint = hint.to_string();
            let (choice, reason) = hint.split("💡 ").nth(1).unwrap().split_once(" – ").unwrap();
            assert!(
                matches!(chat.writes_dm("Ann", choice).await.answer, Answer::Hand { .. }),
                "{hint}"
            );
            reasons.insert(reason.to_owned());
        }
        assert_says!(chat.table(), "finished");
        assert!(reasons.len() >= 4, "{reasons:?}");
    }
}

#[tokio::test]
async fn among_people_hints_are_the_hosts_to_grant_and_cost_the_rating() {
    let mut chat = Chat::trio().await;
    let leader = chat.next_turn().await.unwrap();
    assert!(chat.hand(&leader).button("Hint").is_none());
    assert_says!(chat.says(&leader, "hint").await, "Among people there are no hints");
    assert_says!(chat.says("Ann", "hints Ben").await, "already begun");
    chat.says("Mod", "close").await;

    chat.says("Ann", "create seats=3").await;
    chat.presses("Ben", "Ready").await;
    assert_says!(chat.says("Ben", "hints Ben").await, "Only the table's host");
    chat.says("Ann", "hints ben").await;
    assert_says!(chat.table(), "Not rated, since Ben may take hints.");
    assert_says!(chat.table(), "Ben – not ready");
    chat.presses("Ben", "Ready").await;
    chat.presses("Ann", "Start").await;
    chat.plays_until_turn_of("Ben").await;
    let hint = chat.presses("Ben", "Hint").await.to_string();
    assert_eq!(chat.writes_dm("Ben", "hint").await.to_string(), hint);
    assert_says!(hint, "💡");
    assert_says!(chat.says("Ann", "hint").await, "no hints");
    chat.finishes().await;
    assert_eq!(chat.rating("Ben").await, None);
}

#[tokio::test]
async fn each_lesson_is_finished_by_typing_in_both_languages_and_outlasts_a_restart() {
    for (game, language) in GameKind::all().flat_map(|game| [(game, "en"), (game, "de")]) {
        let mut chat =
            Chat::with(settings(1), vec![Abilities { pictures: true, ..plain_platform("chat") }])
                .await;
        chat.writes_dm("Ann", &format!("settings language={language}")).await;
        let mut page = chat.says("Ann", &format!("tutorial {}", game.name())).await;
        let questions = game.lesson().unwrap();
        assert!(questions.len() >= 4);
        for question in questions {
            assert!(
                matches!(page.answer, Answer::Private(_)) && page.content.attachment.is_some(),
                "{page}"
            );
            check_bounds(&page.content);
            chat.restart().await;
            let choices = question.game.choices(bettler_engine::Seat(0));
            let wrong = choices.into_iter().find(|it| !question.takes(it) && it != "resign");
            assert_says!(chat.writes_dm("Ann", wrong.as_deref().unwrap_or(WAIT)).await, "↩️");
            page = chat.writes_dm("Ann", question.solution()).await;
            assert_says!(page, "✅");
        }
        assert_says!(page, format!("!{} create", game.name()));
        assert!(chat.sent.is_empty());
    }
}

#[tokio::test]
async fn a_lesson_is_played_on_the_games_own_buttons_and_the_rules_answer_an_illegal_move() {
    let lessons = [
        ("bettler", &["6 6", "Q Q", "Skip", "8", "A"][..]),
        ("sheepshead", &["Pick", "Call A♠", "A♥", "10♥", "Bury 10♥ A♥", "Q♣", "A♥", "9♥"]),
        ("karuta", &["Q♥\u{2800}", "Keep still", "K♦\u{2800}", "10♥"]),
    ];
    for (game, presses) in lessons {
        let mut chat = Chat::with(settings(1), vec![platform("chat")]).await;
        let rules = chat.says("Ann", &format!("{game} rules")).await;
        let mut page = chat.follows("Ann", &rules, "Try it in a lesson").await;
        for label in presses {
            if *label == "9♥" {
                assert_says!(chat.writes_dm("Ann", "qh").await, "You must follow hearts.");
            }
            page = chat.follows("Ann", &page, label).await;
            check_bounds(&page.content);
            assert!(!page.to_string().contains('↩'), "{page}");
        }
        assert_says!(page, "Now try it");
    }
}

#[tokio::test]
async fn help_with_a_word_searches_the_glossary_the_commands_and_the_rules() {
    let mut chat = Chat::new().await;
    for (word, found) in [
        ("schmear", "Schmear: to give a card"),
        ("Leaster?", "Leaster: when all pass"),
        ("under", "Under, or unknown"),
        ("shmear", "Schmear:"),
        ("whisper", "/cards whisper – "),
        ("dead card", "Dead card:"),
        ("connection", "Your own connection still counts. (American Karuta)"),
        ("xylophone", "I find nothing on “xylophone”"),
        ("karuta", "Playing American Karuta"),
        ("president", "highest card in the next. (Bettler)"),
    ] {
        let said = chat.says("Ann", &format!("help {word}")).await;
        assert_says!(said.to_string().split("\n\n").next().unwrap(), found);
        check_bounds(&said.content);
    }
    assert_says!(chat.says("Ann", "help president").await, "Playing President");
    chat.says("Ann", "settings language=de").await;
    for word in ["schmieren", "schmear"] {
        assert_says!(chat.says("Ann", &format!("help {word}")).await, "Schmieren: ");
    }
}

#[tokio::test]
async fn computers_have_names_from_a_few_themes_and_are_always_marked() {
    let mut firsts = BTreeSet::new();
    for seed in 0..12 {
        let mut chat = Chat::with(settings(seed), vec![platform("chat")]).await;
        chat.begins(&TRIO[..1], "sheepshead seats=8").await;
        chat.says("Mod", "close").await;
        let names = chat.record().await.names.unwrap().split_off(1);
        assert!(
            names.iter().all(|name| name.starts_with("🤖 ") && !name.contains("Computer")),
            "{names:?}"
        );
        assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), 7);
        firsts.insert(names[0].clone());
    }
    assert!(firsts.len() >= 3, "{firsts:?}");
}

#[tokio::test]
async fn searching_computers_finish_a_match() {
    for options in [
        "seats=3 rounds=1 level=hard",
        "sheepshead hands=1 level=local",
        "president seats=6 rounds=1 level=expert",
        "sheepshead hands=1 level=expert rules=spitz",
    ] {
        let mut chat = Chat::new().await;
        chat.begins(&["Ann"], options).await;
        assert!(chat.finishes().await.moves.len() > 15);
    }
}
