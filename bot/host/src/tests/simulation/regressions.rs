//! The faults that the simulation has found, each at its simplest.

use bettler_core::message::Purpose;

use super::super::{Chat, assert_says};
use super::disk::{DiskFault, set_fail_points};
use super::screens::offers;
use crate::outbox::Failure;

async fn stop_noting_messages(chat: &Chat) {
    for write in ["INSERT", "UPDATE"] {
        let fail = "BEGIN SELECT RAISE(FAIL, 'broken'); END";
        let sql = format!("CREATE TRIGGER no_{write} BEFORE {write} ON messages {fail}");
        chat.store.tamper(&sql).await;
    }
}

#[tokio::test]
async fn an_unconfirmed_commit_is_shown_with_no_further_input() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    set_fail_points(&chat.store, Some(DiskFault::Outage));
    assert_says!(chat.says("Ben", "join").await, "Your game is safe");
    chat.wait(10).await;
    set_fail_points(&chat.store, None);
    chat.wait(2).await;
    assert_says!(chat.table(), "2. Ben");
}

#[tokio::test]
async fn a_table_whose_creation_was_unconfirmed_is_served_once_the_store_answers() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "help").await;
    set_fail_points(&chat.store, Some(DiskFault::Outage));
    assert_says!(chat.says("Ann", "create").await, "Your game is safe");
    chat.wait(10).await;
    assert!(chat.messages.is_empty());
    set_fail_points(&chat.store, None);
    chat.wait(2).await;
    chat.says("Ben", "join").await;
    assert_says!(chat.table(), "2. Ben");
}

#[tokio::test]
async fn a_table_that_was_never_stored_is_never_shown() {
    let mut chat = Chat::new().await;
    let fail = "CREATE TRIGGER full BEFORE INSERT ON log BEGIN SELECT RAISE(FAIL, 'full'); END";
    chat.store.tamper(fail).await;
    assert_says!(chat.says("Ann", "create").await, "Your game is safe");
    assert_eq!(chat.host.state.tables.awake().len(), 1, "the store is asked a second time");
    chat.wait(3).await;
    assert!(chat.messages.is_empty() && chat.host.state.tables.awake().is_empty());
}

#[tokio::test]
async fn a_whisper_that_was_reported_as_failed_does_not_go_out_at_the_next_start() {
    let mut chat = Chat::new().await;
    for who in ["Ann", "Ben"] {
        chat.says(who, "settings whispers=anyone").await;
    }
    set_fail_points(&chat.store, Some(DiskFault::Unconfirmed));
    assert_says!(chat.writes_dm("Ann", "whisper Ben hello").await, "Your game is safe");
    set_fail_points(&chat.store, None);
    chat.restart().await;
    assert_eq!(chat.seen_by("Ben").count(), 0);
    chat.writes_dm("Ann", "whisper Ben hello").await;
    assert_eq!(chat.seen_by("Ben").count(), 1);
}

#[tokio::test]
async fn an_edit_that_a_crash_left_unnoted_is_undone_when_the_table_changes_back() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    let before = chat.table();
    stop_noting_messages(&chat).await;
    chat.says("Ben", "join").await;
    assert_says!(chat.table(), "2. Ben");
    chat.stalled = true;
    chat.restart().await;
    chat.says("Ben", "leave").await;
    chat.stalled = false;
    chat.settle().await;
    assert_eq!(chat.table().to_string(), before.to_string());
}

#[tokio::test]
async fn an_unnoted_edit_is_undone_if_the_table_changed_back_before_the_crash() {
    let mut chat = Chat::trio().await;
    let before = chat.table();
    stop_noting_messages(&chat).await;
    chat.says("Ann", "pause").await;
    assert_says!(chat.table(), "Paused");
    chat.stalled = true;
    chat.says("Ann", "resume").await;
    chat.restart().await;
    chat.stalled = false;
    chat.settle().await;
    assert_eq!(chat.table().to_string(), before.to_string());
}

#[tokio::test]
async fn an_unnoted_word_of_an_outage_is_taken_back_after_a_crash() {
    let mut chat = Chat::across().await;
    chat.says("Ann", "pause").await;
    let shown = |chat: &Chat| chat.table_in("other/room").unwrap().to_string();
    let (before, down) = (shown(&chat), super::super::chat::platform("chat").platform);
    chat.host.set_connected(&down, false);
    chat.stalled = true;
    chat.wait(31).await;
    stop_noting_messages(&chat).await;
    chat.stalled = false;
    chat.settle().await;
    assert_ne!(shown(&chat), before);
    chat.restart().await;
    assert_eq!(shown(&chat), before);
}

#[tokio::test]
async fn messages_that_a_new_undo_count_left_alone_are_still_trusted_after_a_restart() {
    let mut chat = Chat::trio().await;
    let table = chat.host.state.tables.awake().pop().unwrap();
    let (undo_count, hand) = (table.current().table.undo_count, chat.hand("Ann"));
    chat.says_in("Ben", "attic", &format!("watch {}", table.current().table.code)).await;
    assert!(table.current().table.undo_count > undo_count);
    assert_eq!(chat.hand("Ann"), hand);
    chat.sent.clear();
    chat.restart().await;
    assert_eq!(chat.sent.len(), 0);
}

#[tokio::test]
async fn a_result_arrives_though_its_table_has_closed_while_sends_kept_failing() {
    let mut chat = Chat::trio().await;
    chat.fault =
        Some(Box::new(|it, _| (it.purpose == Purpose::Notice).then_some(Failure::Transient)));
    chat.wait(24 * 60 * 60).await;
    assert_eq!(chat.tables().len(), 0);
    chat.fault = None;
    chat.sent.clear();
    chat.wait(61).await;
    assert!(chat.sent.iter().any(|it| it.purpose == Purpose::Notice));
}

#[tokio::test]
async fn a_version_that_was_given_up_is_tried_again_when_the_table_comes_back_to_it() {
    let mut chat = Chat::trio().await;
    chat.fault = Some(Box::new(|_, _| Some(Failure::Rejected)));
    chat.says("Ann", "pause").await;
    chat.fault = Some(Box::new(|_, _| Some(Failure::Transient)));
    chat.says("Ann", "resume").await;
    chat.fault = None;
    chat.says("Ann", "pause").await;
    chat.wait(5).await;
    assert_says!(chat.table(), "Paused");
}

#[tokio::test]
async fn nothing_asks_for_a_move_at_a_table_that_closed_in_a_long_outage() {
    let mut chat = Chat::trio().await;
    let asks = |chat: &Chat| chat.messages.iter().any(|it| !offers(&it.content).is_empty());
    assert!(asks(&chat));
    chat.fault = Some(Box::new(|_, _| Some(Failure::Transient)));
    chat.says("Mod", "close").await;
    chat.wait(60 * 60).await;
    chat.fault = None;
    chat.wait(61).await;
    assert!(!asks(&chat));
    assert!(chat.having(Purpose::Table).is_empty());
}
