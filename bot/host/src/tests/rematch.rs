//! Asking for a rematch.

use bettler_core::message::Purpose;
use bettler_core::port::{Incoming, Request, Span};

use super::chat::{account, place};
use super::{CHANNEL, Chat, TRIO, assert_says};

#[tokio::test]
async fn whoever_asks_is_ready_and_the_others_are_asked_where_they_play() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    chat.presses("Cy", "My hand").await;
    chat.finishes().await;
    chat.presses_on("Ben", &chat.hand("Ben"), "Rematch").await;
    assert_says!(chat.table_in(CHANNEL).unwrap(), "2. Ben – ✅ ready");
    assert_says!(chat.direct_of("Ben").pop().unwrap(), "You are ready for a rematch");

    let offer = chat.direct_of("Ann").pop().unwrap();
    assert_says!(offer, "A rematch?");
    assert!(offer.content.text().0.contains(&Span::Place(place(CHANNEL))));
    let asked = chat.announced().pop().unwrap();
    assert_says!(asked, "Cy: Ben wants a rematch.");
    let mentions = asked.content.text().0.into_iter().filter_map(|span| match span {
        Span::Mention { account, .. } => Some(account),
        _ => None,
    });
    assert_eq!(mentions.collect::<Vec<_>>(), [account("Cy")]);

    chat.presses_on("Ann", &offer, "Ready").await;
    // Cy pressed at about the same time as Ben.
    chat.says("Cy", "rematch").await;
    assert_says!(chat.hand("Ann"), "Your cards:");
    assert!(!chat.messages.iter().any(|it| it.id == offer.id));
    assert_says!(offer, chat.finishes().await.fairness.unwrap().hash);
}

#[tokio::test]
async fn alone_it_deals_at_once_from_a_seed_that_was_sealed_before_the_press() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO[..1], "rounds=1").await;
    let first = chat.finishes().await.fairness.unwrap();
    chat.restart().await;
    let offer = chat.hand("Ann");
    chat.presses_on("Ann", &offer, "Rematch").await;
    assert_says!(chat.hand("Ann"), "Your cards:");
    let second = chat.finishes().await.fairness.unwrap();
    assert_ne!(first.hash, second.hash);
    assert_says!(offer, second.hash);
}

#[tokio::test]
async fn where_commands_are_typed_each_of_the_others_gets_one_message() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&TRIO, "create seats=3 rounds=1").await;
    while chat.announced().is_empty() {
        chat.types_on().await;
        chat.wait(1).await;
    }
    for _ in 0..3 {
        chat.writes_dm("Ben", "rematch").await;
    }
    for (who, times) in [("Ann", 1), ("Ben", 0), ("Cy", 1)] {
        let asks =
            |it: &super::Message| it.to_string().contains("Ben wants a rematch. Type !ready");
        assert_eq!(chat.direct_of(who).into_iter().filter(asks).count(), times);
    }
    let prompts = chat.having(Purpose::Prompt).len();
    chat.writes_dm("Ann", "ready").await;
    chat.writes_dm("Cy", "ready").await;
    assert_eq!(chat.having(Purpose::Prompt).len(), prompts + 1);
}

#[tokio::test]
async fn from_a_dm_it_returns_only_to_a_place_that_still_allows_games() {
    for (policy, returns) in [("games off", false), ("games only", true)] {
        let mut chat = Chat::new().await;
        let create = chat.incoming("Ann", place("thread"), Request::Text("create rounds=1".into()));
        chat.send(Incoming { parent: Some(place(CHANNEL)), ..create }, None).await;
        chat.presses("Ann", "Start").await;
        chat.finishes().await;
        chat.says("Mod", policy).await;
        chat.presses_on("Ann", &chat.hand("Ann"), "Rematch").await;
        assert_says!(chat.hand("Ann"), "Your cards:");
        assert_eq!(chat.table_in("thread").is_some(), returns, "after {policy}");
    }
}
