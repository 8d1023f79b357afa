//! Restarts, a failing store, and a table that breaks.

use bettler_core::message::Purpose;

use super::{Chat, TRIO, assert_says};
use crate::outbox::SendKind;

const FAIL_COMMITS: &str =
    "CREATE TRIGGER full BEFORE INSERT ON log BEGIN SELECT RAISE(FAIL, 'disk full'); END";

#[tokio::test]
async fn a_restart_between_any_two_moves_loses_nothing_and_resends_nothing() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann", "Ben"], "seats=3 rounds=2").await;
    loop {
        let (before, sent) = (chat.messages.clone(), chat.sent.len());
        chat.restart().await;
        assert_eq!((&chat.messages, chat.sent.len()), (&before, sent));
        if !chat.moves_on().await {
            break;
        }
    }
    chat.finishes().await;
    assert_eq!(chat.having(Purpose::Notice).len(), 3 * 3, "in the channel and in two DMs");
}

#[tokio::test]
async fn a_restart_gives_a_full_clock_and_closes_nothing_at_once() {
    let mut chat = Chat::trio().await;
    chat.says_in("Dee", "attic", "create").await;
    chat.wait(80).await;
    chat.host.stop().await;
    chat.clock.advance_to(chat.clock.now() + std::time::Duration::from_secs(7200));
    chat.boot().await;
    chat.wait(28 * 60).await;
    assert_says!(chat.table_in("attic").unwrap(), "0 of 4 ready");
    // After so long, people get nearly as long again to come back.
    chat.wait(7200 - 5 * 60 + 89 - 28 * 60).await;
    assert_eq!(chat.moves_made().await, 0);
    chat.wait(1).await;
    assert_eq!(chat.moves_made().await, 1);
}

#[tokio::test]
async fn what_was_committed_but_not_sent_is_sent_after_a_restart() {
    let mut chat = Chat::trio().await;
    chat.moves_on().await;
    chat.stalled = true;
    chat.says("Mod", "close").await;
    chat.restart().await;
    chat.stalled = false;
    chat.settle().await;
    assert_says!(chat.table(), "The table was closed");
    assert_eq!(chat.record().await.moves.len(), 1);
    chat.restart().await;
    assert_eq!(chat.having(Purpose::Notice).len(), 4, "in the channel and in three DMs");
    assert!(chat.store.unsettled_tables().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_post_that_arrived_unheard_is_not_doubled_and_is_brought_up_to_date() {
    let mut chat = Chat::new().await;
    chat.stalled = true;
    chat.says("Ann", "create").await;
    let lease = chat.host.outbox().next(&chat.platforms[0].platform, |_| true).unwrap();
    let pending = lease.pending().clone();
    let SendKind::Post { nonce } = pending.kind else { panic!("{pending:?}") };
    chat.post(pending.address, pending.purpose, lease.draw().await, nonce, None);
    chat.says("Ben", "join").await;
    std::mem::forget(lease);
    chat.stalled = false;
    chat.restart().await;
    assert_eq!(chat.messages.len(), 1);
    assert_says!(chat.table(), "2. Ben");
}

#[tokio::test]
async fn a_move_that_cannot_be_committed_is_not_shown_and_can_be_made_again() {
    let mut chat = Chat::trio().await;
    let who = chat.asked().unwrap();
    let (hand, sent) = (chat.hand(&who), chat.sent.len());
    chat.store.tamper(FAIL_COMMITS).await;
    assert_says!(chat.presses_on(&who, &hand, &hand.moves()[0]).await, "Your game is safe");
    chat.wait(600).await;
    assert_eq!((chat.moves_made().await, chat.sent.len()), (0, sent));
    chat.store.tamper("DROP TRIGGER full").await;
    chat.presses_on(&who, &hand, &hand.moves()[0]).await;
    assert_eq!(chat.moves_made().await, 1);
}

#[tokio::test]
async fn computers_and_clocks_go_on_by_themselves_once_the_store_works_again() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann", "Ben"], "").await;
    for _ in 0..6 {
        for who in ["Ann", "Ben"] {
            chat.writes_dm(who, "back").await;
        }
        chat.next_turn().await;
        chat.stalled = true;
        chat.moves_on().await;
        chat.store.tamper(FAIL_COMMITS).await;
        chat.stalled = false;
        let made = chat.moves_made().await;
        chat.wait(30).await;
        chat.store.tamper("DROP TRIGGER full").await;
        chat.wait(93).await;
        assert!(chat.moves_made().await > made, "{}", chat.table());
    }
}

#[tokio::test]
async fn a_table_that_panics_or_cannot_be_read_is_suspended_alone_and_returns_when_mended() {
    for (sound, broken) in
        [(r#""seats":3,"skip"#, r#""seats":2,"skip"#), (r#""chairs""#, r#""stools""#)]
    {
        let mut chat = Chat::trio().await;
        chat.says_in("Dee", "attic", "create").await;
        let (table, who) = (chat.table(), chat.asked().unwrap());
        chat.host.stop().await;
        chat.store.tamper(&format!("UPDATE tables SET snapshot = replace(snapshot, '{sound}', '{broken}') WHERE state = 'ongoing'")).await;
        chat.boot().await;
        assert_says!(chat.presses_on("Ann", &table, "My hand").await, "ran into a fault of mine");
        chat.says_in("Ann", "attic", "join").await;
        assert_says!(chat.table_in("attic").unwrap(), "2. Ann");
        chat.says_in("Ann", "attic", "leave").await;

        chat.host.stop().await;
        chat.store
            .tamper(&format!(
                "UPDATE tables SET snapshot = replace(snapshot, '{broken}', '{sound}')"
            ))
            .await;
        chat.boot().await;
        assert_eq!(chat.asked(), Some(who));
        assert_says!(chat.says_in("Ben", "attic", "join").await, "You already sit at a fast table");
        chat.finishes().await;
    }
}

#[tokio::test]
async fn a_suspended_table_whose_channel_was_taken_closes_at_the_next_start() {
    let mut chat = Chat::trio().await;
    chat.host.stop().await;
    chat.store.tamper("UPDATE tables SET format = 9999").await;
    chat.boot().await;
    chat.says("Dee", "create").await;
    chat.store.tamper("UPDATE tables SET format = 3").await;
    chat.restart().await;
    assert_eq!(chat.record().await.names.unwrap(), TRIO);
    assert_says!(chat.says("Ann", "join").await, "You have a seat");
}
