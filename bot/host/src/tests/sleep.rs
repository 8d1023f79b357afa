//! Tables that have left memory.

use std::time::Duration;

use super::chat::{CHANNEL, place, platform, settings};
use super::{Chat, TRIO, assert_says, on_both};
use crate::{HostSettings, Platform, Store};

const HOUR: u64 = 60 * 60;

on_both!(
    a_slow_table_leaves_memory_and_comes_back_for_a_press_and_for_its_deadline,
    sleeping_tables_are_listed_and_counted_without_being_woken,
    a_sleeping_table_gets_back_the_time_of_an_outage_a_freeze_and_a_restart,
    a_sleeping_table_hears_of_a_new_name_a_deleted_message_and_a_lost_channel,
);

impl Chat {
    async fn asleep_on(url: &str) -> Chat {
        Chat::on_store(Store::open(url).await.unwrap()).await.fall_asleep().await
    }

    /// An hour into the first turn of a match with a clock of ten.
    async fn fall_asleep(mut self) -> Chat {
        self.begins_slowly("10h").await;
        self.wait(HOUR).await;
        assert_eq!(self.awake(), 0);
        self.sent.clear();
        self
    }

    fn awake(&self) -> usize {
        self.host.state.tables.awake_count()
    }

    fn pass(&self, seconds: u64) {
        self.clock.advance_to(self.clock.now() + Duration::from_secs(seconds));
    }
}

async fn a_slow_table_leaves_memory_and_comes_back_for_a_press_and_for_its_deadline(url: &str) {
    let mut chat = Chat::asleep_on(url).await;
    chat.restart().await;
    assert_eq!((chat.awake(), chat.sent.len()), (0, 0));
    let who = chat.on_turn();
    let label = chat.hand(&who).moves().remove(0);
    chat.presses(&who, &label).await;
    assert_eq!((chat.awake(), chat.moves_made().await), (1, 1));

    let next = chat.on_turn();
    chat.wait(9 * HOUR).await;
    assert_eq!((chat.awake(), chat.hours_since_pings(&next)), (0, vec![9, 1]));
    chat.wait(HOUR - 1).await;
    assert_eq!(chat.moves_made().await, 1);
    chat.wait(1).await;
    assert_eq!(chat.moves_made().await, 2);
}

async fn sleeping_tables_are_listed_and_counted_without_being_woken(url: &str) {
    let settings = HostSettings { tables_per_server: 1, ..settings(1) };
    let mut chat =
        Chat::on(Store::open(url).await.unwrap(), settings, vec![platform("chat")]).await;
    chat.begins_slowly("10h").await;
    let code = chat.committed().table.code.clone();
    chat.wait(20 * 60).await;
    assert_eq!(chat.awake(), 0);
    assert_says!(chat.says_in("Dee", "attic", "list").await, code);
    assert_says!(chat.says_in("Dee", "attic", "players").await, code);
    assert!(!chat.says_in("Eve", "den@elsewhere", "list").await.to_string().contains(&code));
    assert_says!(chat.host.metrics().await, "bettler_tables{stage=\"ongoing\"} 1");
    assert_says!(chat.says_in("Dee", "attic", "create").await, "as many tables");
    assert_eq!(chat.awake(), 0);
    assert_says!(chat.writes_dm("Ben", "list").await, code);

    chat.wait(20 * 60).await;
    chat.says_in("Dee", "attic", "create").await;
    assert!(chat.table_in("attic").is_some());
}

async fn a_sleeping_table_gets_back_the_time_of_an_outage_a_freeze_and_a_restart(url: &str) {
    let (mut chat, down) = (Chat::asleep_on(url).await, Platform("chat".into()));
    // It ends with a crash, and lasts past the deadline.
    chat.host.set_connected(&down, false);
    chat.wait(20 * HOUR).await;
    assert_eq!(chat.awake(), 0);
    chat.host.stop().await;
    chat.pass(30 * HOUR);
    chat.boot().await;
    chat.wait(HOUR).await;
    chat.clock.freeze_until(chat.clock.now() + Duration::from_secs(40 * HOUR));
    chat.wait(HOUR).await;
    chat.restart().await;
    assert_eq!((chat.time_left(), chat.moves_made().await), (7 * HOUR, 0));
    assert_eq!(chat.hours_since_pings(&chat.on_turn()).len(), 1);
}

async fn a_sleeping_table_hears_of_a_new_name_a_deleted_message_and_a_lost_channel(url: &str) {
    let mut chat = Chat::asleep_on(url).await;
    chat.writes_dm("Ben", "name Benedict").await;
    assert_says!(chat.table(), "Benedict");

    chat.wait(60).await;
    let deleted = chat.table().id;
    chat.messages.retain(|message| message.id != deleted);
    assert_eq!(chat.awake(), 0);
    chat.host.outbox().message_deleted(&deleted);
    chat.settle().await;
    assert_says!(chat.table(), "Benedict");

    chat.wait(60).await;
    assert_eq!(chat.awake(), 0);
    chat.host.outbox().place_deleted(&place(CHANNEL));
    chat.settle().await;
    assert!(chat.committed().table.places.is_empty());
}

#[tokio::test]
async fn a_sleeping_table_gets_back_all_of_an_outage_that_has_a_freeze_within_it() {
    let (mut chat, down) = (Chat::new().await.fall_asleep().await, Platform("chat".into()));
    chat.host.set_connected(&down, false);
    chat.wait(4 * HOUR).await;
    chat.clock.freeze_until(chat.clock.now() + Duration::from_secs(HOUR));
    chat.wait(HOUR).await;
    chat.host.set_connected(&down, true);
    chat.wait(HOUR).await;
    assert_eq!(chat.time_left(), 8 * HOUR);
}

#[tokio::test]
async fn a_sleeping_match_is_called_off_once_its_platform_has_been_down_for_thirty_days() {
    let mut chat = Chat::new().await.fall_asleep().await;
    chat.host.set_connected(&Platform("chat".into()), false);
    chat.wait(30 * 24 * HOUR - 1).await;
    assert_eq!(chat.awake(), 0);
    assert_says!(chat.host.metrics().await, "bettler_tables{stage=\"ongoing\"} 1");
    chat.wait(1).await;
    assert_says!(chat.host.metrics().await, "bettler_tables{stage=\"ongoing\"} 0");
    assert_eq!(chat.moves_made().await, 0);
}

#[tokio::test]
async fn a_platform_that_was_switched_off_costs_a_sleeping_table_no_time() {
    let mut chat = Chat::new().await.fall_asleep().await;
    let served = std::mem::replace(&mut chat.platforms, vec![platform("other")]);
    chat.restart().await;
    chat.wait(50 * HOUR).await;
    assert_eq!(chat.awake(), 0);
    chat.platforms = served;
    chat.restart().await;
    assert_eq!(chat.time_left(), 9 * HOUR);
}

#[tokio::test]
async fn a_sleeping_hand_that_is_deleted_comes_back_though_another_table_is_awake_in_its_dm() {
    let mut chat = Chat::new().await.fall_asleep().await;
    let (deleted, code) = (chat.hand("Ben").id, chat.committed().table.code.clone());
    chat.writes_dm("Ben", "create").await;
    chat.wait(60).await;
    chat.messages.retain(|message| message.id != deleted);
    assert_eq!(chat.awake(), 1);
    chat.host.outbox().message_deleted(&deleted);
    chat.settle().await;
    let is_hand = |text: String| text.contains(&code) && text.contains("Your cards");
    assert!(chat.seen_by("Ben").any(|it| is_hand(it.to_string())));
}

#[tokio::test]
async fn a_lesson_wakes_none_of_its_students_tables() {
    let mut chat = Chat::new().await.fall_asleep().await;
    chat.writes_dm("Ben", "sheepshead tutorial").await;
    let store = &chat.host.state.services.store;
    assert_eq!(store.next_sleepers(&[], chat.clock.now(), 1).await.unwrap(), []);
    assert_eq!(chat.awake(), 0);
}

#[tokio::test]
async fn a_table_that_was_buried_in_its_sleep_is_posted_anew_at_its_next_move() {
    for (lines, is_posted_anew) in [(4, false), (5, true)] {
        let mut chat = Chat::new().await;
        let who = chat.begins_slowly("10h").await;
        let before = chat.table().id;
        chat.wait(15 * 60).await;
        (0..lines).for_each(|_| chat.host.outbox().chatter(&place(CHANNEL)));
        assert_eq!(chat.awake(), 0);
        let label = chat.hand(&who).moves().remove(0);
        chat.presses(&who, &label).await;
        assert_eq!(chat.table().id != before, is_posted_anew);
    }
}

#[tokio::test]
async fn what_was_said_at_a_table_outlasts_its_sleep() {
    let mut chat = Chat::new().await.fall_asleep().await;
    chat.says("Ann", "say good luck").await;
    chat.wait(HOUR).await;
    assert_eq!(chat.awake(), 0);
    chat.says("Cy", "table").await;
    assert_says!(chat.hand("Ben"), "good luck");
}

#[tokio::test]
async fn a_table_stays_awake_while_a_request_holds_it_or_it_has_something_to_send() {
    let mut chat = Chat::new().await;
    chat.begins_slowly("10h").await;
    let held = chat.host.state.tables.awake();
    chat.wait(HOUR).await;
    assert_eq!(chat.awake(), 1);
    drop(held);
    chat.stalled = true;
    chat.writes_dm("Ben", "name Benedict").await;
    chat.wait(HOUR).await;
    assert_eq!(chat.awake(), 1);
    chat.stalled = false;
    chat.wait(1).await;
    assert_eq!(chat.awake(), 0);
}

#[tokio::test]
async fn forget_reaches_a_finished_table_that_sleeps_and_its_rematch_still_works() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 rounds=1").await;
    chat.finishes().await;
    chat.wait(HOUR).await;
    assert_eq!(chat.awake(), 0);
    chat.writes_dm("Cy", "forget confirm").await;
    assert!(!chat.table().to_string().contains("Cy"));
    let accounts = "SELECT name FROM sleeper_tags WHERE name LIKE '%Cy%'";
    chat.wait(HOUR).await;
    assert_eq!((chat.awake(), chat.store.peek(accounts).await), (0, Vec::new()));
    chat.presses("Ann", "Rematch").await;
    assert!(chat.committed().table.is_live());
}

#[tokio::test]
async fn a_sleeping_table_that_cannot_be_read_is_suspended_and_frees_its_channel() {
    let mut chat = Chat::new().await.fall_asleep().await;
    chat.store.tamper("UPDATE tables SET snapshot = '{'").await;
    chat.wait(10 * HOUR).await;
    assert_eq!(chat.store.peek("SELECT state FROM tables").await, ["suspended"]);
    chat.says("Dee", "create").await;
    assert_says!(chat.table(), "Dee's table");
}

#[tokio::test]
async fn a_table_that_closes_while_it_still_owes_someone_news_comes_to_rest() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create seats=3 clock=1d").await;
    chat.writes_dm("Ann", "away 2 days").await;
    for who in &TRIO[1..] {
        chat.says(who, "join").await;
    }
    assert!(chat.store.peek("SELECT snapshot FROM tables").await[0].contains("missed_news\":true"));
    chat.pass(30 * 24 * HOUR);
    let due = chat.settle().await;
    assert_eq!((due, chat.tables().len()), (None, 0));
}
