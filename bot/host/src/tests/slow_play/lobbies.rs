//! Slow tables that wait for people, and make way for others.

use bettler_core::port::Request;

use super::{DAY, HOUR};
use crate::tests::chat::{CHANNEL, place, platform, settings};
use crate::tests::{Chat, TRIO, assert_says};
use crate::{Answer, HostSettings, Incoming, PlaceKind};

#[tokio::test]
async fn a_slow_lobby_keeps_for_a_week_and_says_when_it_fills_and_begins() {
    for mut chat in [Chat::new().await, Chat::plain().await] {
        chat.says("Ann", "create seats=3 clock=1d").await;
        chat.wait(6 * DAY).await;
        chat.says("Ben", "ready").await;
        chat.wait(6 * DAY).await;
        assert_eq!(chat.pings, []);
        for line in ["join", "leave", "join"] {
            chat.says("Cy", line).await;
        }
        assert_says!(chat.only_ping("Ann"), "has enough players");
        assert_says!(chat.only_ping("Ben"), "has enough players");
        chat.says("Ann", "ready").await;
        chat.says("Cy", "ready").await;
        let leader = chat.on_turn();
        for who in ["Ann", "Ben"].into_iter().filter(|who| *who != leader) {
            assert_says!(chat.only_ping(who), "Play has begun");
        }
        chat.only_ping(&leader);
    }
    let mut chat = Chat::new().await;
    chat.says("Ann", "create clock=1h").await;
    chat.wait(7 * DAY).await;
    assert_says!(chat.only_ping("Ann"), "it has closed");
}

#[tokio::test]
async fn those_who_accepted_a_slow_challenge_hear_when_it_begins() {
    let mut chat = Chat::new().await;
    for who in TRIO {
        chat.says(who, "list").await;
    }
    chat.says("Ann", "challenge Ben, Cy bettler slow seats=3").await;
    chat.says("Ben", "accept").await;
    chat.pings.clear();
    chat.says("Cy", "accept").await;
    let leader = chat.on_turn();
    for who in TRIO {
        let words = if who == leader { "it is your turn" } else { "Play has begun" };
        assert_says!(chat.only_ping(who), words);
    }
}

#[tokio::test]
async fn an_idle_slow_lobby_makes_way_where_there_are_no_threads_and_begins_in_dms() {
    for mut chat in [Chat::new().await, Chat::plain().await] {
        chat.says("Ann", "create seats=3 clock=1d").await;
        chat.says("Ben", "join").await;
        let code = chat.committed().table.code.clone();
        chat.wait(29 * 60).await;
        assert_says!(chat.says("Dee", "create").await, "already a table here");
        chat.wait(60).await;
        let create = chat.incoming("Dee", place(CHANNEL), Request::Text("create".to_owned()));
        let threaded = chat.send(Incoming { kind: PlaceKind::Threaded, ..create }, None).await;
        assert!(matches!(threaded.answer, Answer::Thread { .. }));

        chat.says("Dee", "create").await;
        assert_says!(chat.table(), "Dee's table");
        for who in ["Ann", "Ben"] {
            assert_says!(chat.only_ping(who), "yours goes on here");
        }
        chat.restart().await;
        assert_says!(chat.says("Cy", "list").await, code);
        chat.says("Cy", &format!("join {code}")).await;
        for who in TRIO {
            chat.writes_dm(who, "ready").await;
        }
        for who in TRIO {
            assert_says!(chat.hand(who), "Round 1 of 3");
        }
    }
}

#[tokio::test]
async fn an_idle_slow_match_blocks_neither_its_channel_nor_its_server() {
    let settings = HostSettings { tables_per_server: 1, ..settings(1) };
    let mut chat = Chat::with(settings, vec![platform("chat")]).await;
    chat.all_write("settings hand=channel").await;
    chat.begins_slowly("1d").await;
    chat.wait(HOUR).await;
    chat.pings.clear();
    chat.says("Dee", "create").await;
    assert_says!(chat.table(), "Dee's table");
    let who = chat.asked().unwrap();
    assert_eq!(chat.hand(&who).id.place.id, format!("dm-{who}"));
    assert_says!(chat.only_ping(&who), "goes on here");
    chat.finishes().await;
    chat.pings.clear();
    chat.presses("Ann", "Rematch").await;
    assert_says!(chat.only_ping("Ben"), "A rematch?");
}

#[tokio::test]
async fn a_finished_or_deserted_slow_table_keeps_for_three_days() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 rounds=1 clock=1h").await;
    for who in TRIO {
        chat.says(who, "leave").await;
    }
    chat.wait(3 * DAY - 1).await;
    for who in TRIO {
        chat.says(who, "back").await;
    }
    chat.finishes().await;
    chat.wait(3 * DAY - 60).await;
    assert!(chat.table().button("Rematch").is_some());
    chat.wait(60).await;
    assert_says!(chat.table(), "closed");
}
