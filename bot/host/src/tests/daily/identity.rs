//! One attempt, whatever becomes of accounts, players and servers.

use super::*;
use crate::tests::{assert_says, on_both};
use crate::threads::lock;

on_both!(
    forget_renews_no_attempt_and_leaves_no_name,
    linked_accounts_have_one_attempt_even_after_they_are_unlinked,
    of_two_attempts_that_are_linked_the_first_counts,
    a_server_that_is_erased_keeps_no_ranks_and_no_post,
);

async fn forget_renews_no_attempt_and_leaves_no_name(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.gives_up_daily("Ben", "bettler").await;
    chat.asks("Quux", "daily").await;
    chat.asks("Quux", "leave").await;
    assert_says!(chat.asks("Quux", "forget confirm").await, "I have forgotten you");
    chat.restart().await;
    assert!(!chat.dump().await.contains("Quux"));
    assert_eq!(chat.store.peek("SELECT server FROM daily_listings").await.len(), 1);
    assert_says!(chat.writes_dm("Ben", "daily results").await, "1. Nameless: 50%");
    assert_says!(chat.asks("Quux", "daily").await, "has had its attempt");

    chat.wait(24 * HOUR).await;
    chat.restart().await;
    assert!(chat.store.peek("SELECT mark FROM daily_marks").await.is_empty());
    assert_says!(chat.asks("Quux", "daily").await, "one attempt");
}

async fn linked_accounts_have_one_attempt_even_after_they_are_unlinked(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.gives_up_daily("Ann", "bettler").await;
    chat.links(ZOE, "Ann").await;
    assert_says!(chat.writes_dm(ZOE, "daily bettler").await, "You: unfinished");
    chat.gives_up_daily("Ann", "president").await;
    chat.writes_dm("Ann", "unlink").await;
    for game in ["bettler", "president"] {
        assert_says!(chat.asks(ZOE, &format!("daily {game}")).await, "has had its attempt");
    }
    assert_says!(chat.asks(ZOE, "daily sheepshead").await, "one attempt");
}

async fn of_two_attempts_that_are_linked_the_first_counts(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.asks(ZOE, "daily president").await;
    chat.gives_up_daily("Ann", "president").await;
    chat.plays_on_as(ZOE, Level::Hard).await;
    chat.links(ZOE, "Ann").await;
    let result = chat.writes_dm(ZOE, "daily results").await;
    assert_says!(result, "You: unfinished");
    assert_says!(result, "You are the first");
}

async fn a_server_that_is_erased_keeps_no_ranks_and_no_post(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.asks("Mod", "daily here").await;
    chat.plays_daily("Ann", "president", Level::Normal).await;
    lock(&chat.answers.left_servers).insert("server".to_owned());
    for _ in 0..2 {
        chat.host.state.expire().await.unwrap();
        chat.wait(31 * 24 * HOUR).await;
    }
    let kept = "SELECT server FROM daily_listings UNION ALL SELECT server FROM daily_posts";
    assert!(chat.store.peek(kept).await.is_empty());
    assert_says!(chat.writes_dm("Ann", "stats").await, "streak 0 (longest 1)");
}
