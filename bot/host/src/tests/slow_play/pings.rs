//! What makes a phone ring at a slow table, and when.

use std::time::Duration;

use bettler_core::message::Purpose;
use bettler_core::table::Table;

use super::{DAY, HOUR};
use crate::tests::chat::{Message, plain_platform, settings};
use crate::tests::{Chat, TRIO, assert_says};
use crate::{Abilities, Failure};

#[tokio::test]
async fn a_turn_pings_at_once_and_at_four_fifths_and_never_else() {
    let mut in_channel = Chat::new().await;
    in_channel.all_write("settings hand=channel").await;
    for mut chat in [Chat::new().await, in_channel, Chat::plain().await] {
        let who = chat.begins_slowly("10h").await;
        let code = chat.committed().table.code.clone();
        assert_says!(chat.only_ping(&who), format!("Ann's table {code}"));
        chat.pings.clear();
        // By now the hands are too old to edit, so this gives each a new message.
        chat.wait(2 * HOUR).await;
        chat.says("Ann", "say anyone there?").await;
        chat.wait(6 * HOUR - 1).await;
        assert_eq!(chat.pings.len(), 0);
        chat.wait(1).await;
        let reminder = chat.only_ping(&who);
        assert_says!(reminder, format!("move for you in 2 h.\nBettler · Ann's table {code}"));
        chat.wait(2 * HOUR - 1).await;
        assert_eq!((chat.pings.len(), chat.moves_made().await), (0, 0));
        chat.wait(1).await;
        assert_eq!((chat.pings.len(), chat.moves_made().await), (1, 1));
    }
}

#[tokio::test]
async fn a_channel_that_does_not_show_the_table_gets_no_ping() {
    let mut chat = Chat::new().await;
    let who = chat.begins_slowly("10h").await;
    chat.take_pings(&who);
    chat.says_in(&who, "attic@far", "hand").await;
    assert_eq!(chat.take_pings(&who), []);
    chat.wait(8 * HOUR).await;
    assert_eq!(chat.having(Purpose::Reminder)[0].id.place.id, format!("dm-{who}"));
}

#[tokio::test]
async fn in_quiet_hours_the_hand_comes_silently_and_the_ping_when_they_end() {
    let pictured = Abilities { pictures: true, ..plain_platform("chat") };
    for mut chat in [Chat::new().await, Chat::with(settings(1), vec![pictured]).await] {
        chat.all_write("quiet 7-11").await;
        let who = chat.begins_slowly("10h").await;
        assert_says!(chat.hand(&who), "Your lead");
        chat.writes_dm("Ann", "whisper Ben psst").await;
        assert_says!(chat.talk_to("Ben")[0], "psst");
        chat.wait(HOUR).await;
        chat.restart().await;
        chat.wait(2 * HOUR - 1).await;
        assert_eq!(chat.pings, []);
        chat.wait(1).await;
        for other in TRIO {
            match other {
                _ if other == who => assert_says!(chat.only_ping(other), "it is your turn"),
                // She began the match herself.
                "Ann" => assert_eq!(chat.take_pings(other), []),
                _ => assert_says!(chat.only_ping(other), "There was news"),
            }
        }
        // Today's quiet hours do not count for the clock yet.
        chat.wait(7 * HOUR - 1).await;
        assert_eq!(chat.hours_since_pings(&who), [1]);
    }
}

#[tokio::test]
async fn a_hand_that_was_asked_for_rings_in_quiet_hours_unless_it_comes_late() {
    for (held_up, rings) in [(60, 1), (HOUR, 0)] {
        let mut chat = Chat::with(settings(1), vec![plain_platform("chat")]).await;
        chat.all_write("quiet 7-11").await;
        let who = chat.begins_slowly("10h").await;
        let old = chat.hand(&who).id;
        chat.stalled = true;
        chat.writes_dm(&who, "hand").await;
        chat.wait(held_up).await;
        chat.stalled = false;
        chat.settle().await;
        assert_ne!(chat.hand(&who).id, old);
        assert_eq!(chat.take_pings(&who).len(), rings);
    }
}

#[tokio::test]
async fn a_result_in_quiet_hours_rings_afterwards_and_a_fast_table_asks_at_once() {
    let mut chat = Chat::new().await;
    chat.writes_dm("Ann", "quiet 7-11").await;
    chat.begins(&["Ann", "Ben"], "seats=3 rounds=1 clock=2h").await;
    chat.plays_until_turn_of("Ann").await;
    chat.finishes().await;
    assert_eq!(chat.take_pings("Ann"), []);
    chat.says("Ben", "rematch").await;
    chat.wait(DAY).await;
    assert_eq!(chat.hours_since_pings("Ann"), [21]);

    let mut chat = Chat::new().await;
    chat.all_write("quiet 7-11").await;
    chat.all_write("away 3").await;
    let who = chat.begins_slowly("90s").await;
    chat.wait(15).await;
    assert_says!(chat.take_pings(&who).pop().unwrap().1, "it is your turn");
    assert_eq!(chat.time_left(), 75);
}

#[tokio::test]
async fn a_move_that_is_made_for_its_player_pings_nobody() {
    let mut chat = Chat::plain().await;
    chat.begins_typing(&TRIO, "create seats=3 clock=1d").await;
    let is_automatic = |chat: &Chat| {
        let current = chat.committed();
        current.table.seats().any(|(seat, _)| current.plays_for(seat, &chat.platforms))
    };
    for _ in 0..30 {
        if !is_automatic(&chat) {
            chat.pings.clear();
            chat.types_on().await;
        }
    }
    assert!(is_automatic(&chat));
    assert_eq!(chat.pings, []);
}

#[tokio::test]
async fn table_talk_and_news_for_the_waiting_list_ping_nobody_who_is_quiet() {
    let mut chat = Chat::new().await;
    for who in ["Ben", "Eve"] {
        chat.writes_dm(who, "quiet 7-11").await;
    }
    chat.says("Ann", "create clock=1d").await;
    chat.writes_dm("Ben", &format!("join {}", chat.code())).await;
    for who in ["Cy", "Dee", "Eve", "Fay"] {
        chat.says(who, "join").await;
    }
    chat.says("Ann", "say good morning").await;
    assert!(chat.direct_of("Ben").iter().any(|it| it.to_string().contains("good morning")));
    for who in ["Ann", "Ben", "Cy", "Dee"] {
        chat.says(who, "ready").await;
    }
    assert_says!(chat.only_ping("Fay"), "Eve, Fay: The match at Ann's table has begun without you");
    assert_eq!((chat.take_pings("Ben"), chat.take_pings("Eve")), (Vec::new(), Vec::new()));
}

#[tokio::test]
async fn a_late_resume_pings_once_and_an_upgrade_not_at_all() {
    for mut chat in [Chat::new().await, Chat::plain().await] {
        let who = chat.begins_slowly("10h").await;
        chat.host.stop().await;
        // A released snapshot has the time of the reminder, and no count of pings.
        let old = chat.store.peek("SELECT snapshot FROM tables").await.remove(0);
        let pings = r#""pings":{"made":1,"follow_the_hand":false},"#;
        let table: Table = serde_json::from_str(&old.replace(pings, "")).unwrap();
        assert!(old.contains(pings));
        assert_eq!(table.deadline(), Some(chat.clock.now() + Duration::from_secs(8 * HOUR)));

        chat.boot().await;
        chat.wait(9 * HOUR).await;
        chat.says(&who, "pause").await;
        chat.pings.clear();
        chat.says(&who, "resume").await;
        chat.wait(HOUR - 1).await;
        chat.only_ping(&who);
    }
}

#[tokio::test]
async fn what_an_outage_holds_up_until_the_night_pings_nobody_even_after_a_restart() {
    for mut chat in [Chat::new().await, Chat::plain().await] {
        for who in ["Ben", "Dee", "Eve", "Fay"] {
            chat.writes_dm(who, "quiet 9-19").await;
            chat.says(who, "settings whispers=anyone").await;
        }
        chat.says("Dee", "notify").await;
        chat.says("Ann", "create seats=3 clock=1d").await;
        chat.fault = Some(Box::new(|_, _| Some(Failure::Transient)));
        chat.wait(60).await;
        chat.says("Ben", "join").await;
        chat.says("Cy", "join").await;
        chat.writes_dm("Ann", "whisper Eve are you up").await;
        chat.says("Ann", "challenge Fay sheepshead slow").await;
        chat.wait(2 * HOUR).await;
        chat.restart().await;
        chat.fault = None;
        chat.pings.clear();
        chat.wait(HOUR).await;
        for (who, news) in [
            ("Ben", "enough players"),
            ("Dee", "has opened"),
            ("Eve", "are you up"),
            ("Fay", "challenges you"),
        ] {
            assert!(chat.seen_by(who).any(|it| it.to_string().contains(news)), "no {news:?}");
            assert_eq!(chat.take_pings(who), [], "{who} is woken");
        }
        assert_says!(chat.take_pings("Ann").pop().unwrap().1, "enough players");
    }
}

#[tokio::test]
async fn a_slow_table_that_is_watched_in_a_dm_does_not_ring_there_at_night() {
    let mut chat = Chat::new().await;
    chat.writes_dm("Dee", "quiet 9-19").await;
    chat.begins_slowly("1d").await;
    chat.writes_dm("Dee", &format!("watch {}", chat.committed().table.code)).await;
    chat.wait(2 * HOUR).await;
    chat.pings.clear();
    let is_verdict = |it: &Message| it.to_string().contains("Round 1 of 3 is over");
    chat.plays_until(|chat| chat.direct_of("Dee").iter().any(is_verdict)).await;
    assert_eq!(chat.take_pings("Dee"), []);
}
