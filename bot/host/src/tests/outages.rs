//! Nobody loses a turn, a seat, a table or rating while they cannot get through.

use std::time::Duration;

use bettler_core::message::{Address, Purpose};
use bettler_core::port::Platform;

use super::chat::{account, platform, settings};
use super::{Chat, TRIO, assert_says};
use crate::outbox::Failure;
use crate::threads::lock;

fn named(name: &str) -> Platform {
    Platform(name.to_owned())
}

impl Chat {
    /// Ann on one platform, and Ben and Cy on another.
    pub(super) async fn across() -> Chat {
        let mut chat = Chat::with(settings(1), vec![platform("chat"), platform("other")]).await;
        chat.says("Ann", "create seats=3").await;
        for who in ["other/Ben", "other/Cy"] {
            chat.says_in(who, "other/room", &format!("join {}", chat.code())).await;
            chat.says_in(who, "other/room", "ready").await;
        }
        chat.says("Ann", "ready").await;
        chat
    }

    pub(super) async fn outage(&mut self, platform: &str, seconds: u64) {
        self.host.set_connected(&named(platform), false);
        self.wait(seconds).await;
        self.host.set_connected(&named(platform), true);
        self.settle().await;
    }
}

#[tokio::test]
async fn a_match_and_a_lobby_stand_still_while_their_platform_is_down() {
    let mut chat = Chat::trio().await;
    chat.says_in("Dee", "attic", "create").await;
    chat.outage("chat", 45 * 60).await;
    chat.wait(29 * 60).await;
    assert_eq!(chat.moves_made().await, 0, "people get time to come back");
    assert_says!(chat.table_in("attic").unwrap(), "0 of 4 ready");
    chat.wait(2 * 60).await;
    assert_says!(chat.table_in("attic").unwrap(), "closed");
    chat.finishes().await;
    chat.assert_nobody_gave_up();
}

#[tokio::test]
async fn a_frozen_process_a_brief_outage_and_a_gap_cost_no_turn() {
    for trouble in ["freeze", "outage", "gap"] {
        let mut chat = Chat::trio().await;
        chat.wait(if trouble == "freeze" { 10 } else { 65 }).await;
        match trouble {
            "freeze" => chat.clock.freeze_until(chat.clock.now() + Duration::from_secs(120)),
            "outage" => chat.outage("chat", 20).await,
            _ => chat.host.outbox().gap(&named("chat"), None),
        }
        // What was left of the clock, and at least a minute.
        chat.wait(if trouble == "freeze" { 79 } else { 59 }).await;
        assert_eq!(chat.moves_made().await, 0, "{trouble}");
        chat.wait(1).await;
        assert_eq!(chat.moves_made().await, 1, "{trouble}");
    }
}

#[tokio::test]
async fn a_connection_that_died_unnoticed_is_found_before_a_turn_runs_out() {
    let mut chat = Chat::trio().await;
    *lock(&chat.answers.dead) = Some((chat.host.clone(), named("chat")));
    chat.wait(3600).await;
    assert_eq!(chat.moves_made().await, 0);
}

#[tokio::test]
async fn a_hand_that_cannot_be_delivered_starts_no_clock() {
    let mut chat = Chat::trio().await;
    let mover = chat.next_turn().await.unwrap();
    let own = Address::Direct(account(&mover));
    chat.fault = Some(Box::new(move |pending, _| {
        (pending.purpose == Purpose::Prompt && pending.address != own).then_some(Failure::Transient)
    }));
    chat.moves_on().await;
    chat.wait(3600).await;
    assert_eq!(chat.moves_made().await, 1);
    assert_says!(chat.table(), "I cannot reach");
    chat.fault = None;
    chat.wait(61).await;
    assert!(!chat.table().to_string().contains("I cannot reach"));
    chat.finishes().await;
}

#[tokio::test]
async fn across_platforms_the_others_are_told_and_may_wait_or_end_it_unrated() {
    for ends in [false, true] {
        let mut chat = Chat::across().await;
        for _ in 0..20 {
            chat.moves_on().await;
        }
        chat.host.set_connected(&named("chat"), false);
        chat.wait(30).await;
        let told = chat.seen_by("other/Ben").rfind(|it| it.purpose == Purpose::Notice).unwrap();
        assert_says!(told, "I cannot reach Ann");
        assert_says!(chat.presses("other/Ben", "End it unrated").await, "once this has lasted");
        chat.restart().await;
        chat.host.set_connected(&named("chat"), false);
        chat.wait(3600).await;
        chat.presses("other/Ben", "End it unrated").await;
        assert_says!(chat.table_in("other/room").unwrap(), "Ben wants to end the match unrated");
        if ends {
            chat.presses("other/Cy", "Agree").await;
            assert_says!(chat.announcement(), "is not rated");
        } else {
            chat.host.set_connected(&named("chat"), true);
            chat.settle().await;
            assert!(!chat.table().to_string().contains("unrated"));
            chat.finishes().await;
        }
        assert_eq!(chat.rating("Ann").await.is_none(), ends);
    }
}

#[tokio::test]
async fn an_outage_of_someone_who_has_left_holds_nobody_up() {
    let mut chat = Chat::across().await;
    chat.says("Ann", "leave").await;
    chat.host.set_connected(&named("chat"), false);
    chat.wait(31).await;
    chat.finishes().await;
}

#[tokio::test]
async fn a_game_put_aside_outlasts_a_process_that_is_down_for_longer_than_it_keeps() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO[..1], "").await;
    chat.says("Ann", "aside").await;
    chat.host.stop().await;
    chat.clock.advance_to(chat.clock.now() + Duration::from_secs(10 * 24 * 3600));
    chat.boot().await;
    chat.wait(6 * 24 * 3600).await;
    assert_says!(chat.says("Ann", "back").await, "Your cards");
}

#[tokio::test]
async fn tables_go_on_after_a_start_with_the_clock_set_back() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO[..2], "seats=4").await;
    chat.moves_on().await;
    chat.host.stop().await;
    chat.clock = crate::Clock::manual(crate::Time(chat.clock.now().0 - 3_600_000));
    chat.boot().await;
    chat.finishes().await;
}
