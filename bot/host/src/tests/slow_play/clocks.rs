//! Choosing a clock, and what stops a slow one.

use std::time::Duration;

use super::{DAY, HOUR};
use crate::live::TaskMessage;
use crate::tests::chat::{platform, settings};
use crate::tests::{Chat, EIGHT, assert_says};
use crate::{HostSettings, Platform};

#[tokio::test]
async fn any_clock_in_the_range_can_be_typed_and_the_operators_stays_choosable() {
    let settings = HostSettings { turn: Duration::from_secs(10), ..settings(1) };
    let mut chat = Chat::with(settings, vec![platform("chat")]).await;
    chat.says("Ann", "create").await;
    for (typed, shown) in [
        ("clock=30", "30 s"),
        ("Clock: 36 h.", "36 h"),
        ("clock 1.5h", "90 min"),
        ("clock 2 h 30 min 3 seats", "2 h 30 min"),
        ("clock 1h30m", "90 min"),
        ("clock 3 days 4", "3 days"),
        ("clock a week", "7 days"),
        ("clock 2 Stunden, rounds 2", "2 h"),
        ("clock=10s", "10 s"),
    ] {
        assert_says!(chat.says("Ann", &format!("options {typed}")).await, "options are changed");
        assert_says!(chat.table(), format!("Clock: {shown}\n"));
    }
    for bad in ["29s", "8 days", "1 week 1 s", "soon", "0", "-2h", "99999999999999999999999d"] {
        let answer = chat.says("Ann", &format!("options clock={bad}")).await;
        assert_says!(answer, "from 30 s to 7 days");
    }
    chat.says("Ann", "options clock=3h").await;
    let menu = chat.presses("Ann", "Options").await;
    chat.follows("Ann", &menu, "Clock: 3 h").await;
    assert_says!(chat.table(), "Clock: 12 h");

    chat.says("Ann", "options clock=1h45").await;
    chat.says("Mod", "defaults bettler clock 1.5 days").await;
    for (who, line, shown) in [("Ann", "create last", "1 h 45 min"), ("Ben", "create", "36 h")] {
        chat.says_in(who, who, line).await;
        assert_says!(chat.table_in(who).unwrap(), format!("Clock: {shown}"));
    }
}

#[tokio::test]
async fn a_restart_and_an_outage_give_back_what_they_took_and_ping_nobody() {
    for mut chat in [Chat::new().await, Chat::plain().await] {
        let who = chat.begins_slowly("3d").await;
        assert_eq!(chat.take_pings(&who).len(), 1);
        chat.wait(DAY).await;
        chat.restart().await;
        assert_eq!(chat.time_left(), 2 * DAY);

        chat.host.stop().await;
        chat.clock.advance_to(chat.clock.now() + Duration::from_secs(5 * DAY));
        chat.boot().await;
        chat.wait(HOUR).await;
        chat.restart().await;
        assert_eq!(chat.time_left(), 2 * DAY - HOUR);
        chat.outage("chat", 9 * HOUR).await;
        assert_eq!(chat.time_left(), 2 * DAY - HOUR);
        assert_eq!(chat.take_pings(&who), []);

        chat.wait(2 * DAY - HOUR - 5).await;
        chat.restart().await;
        assert_eq!((chat.time_left(), chat.take_pings(&who).len()), (10 * 60, 1));
    }
}

#[tokio::test]
async fn a_short_outage_elsewhere_is_no_way_out_of_a_slow_match() {
    let mut chat = Chat::with(settings(1), vec![platform("chat"), platform("other")]).await;
    chat.says("Ann", "create seats=3 clock=2h").await;
    chat.says_in("other/Ben", "other/room", &format!("join {}", chat.code())).await;
    chat.says_in("other/Ben", "other/room", "ready").await;
    chat.says("Ann", "start").await;
    chat.next_turn().await;
    chat.take_pings("Ann");
    chat.host.set_connected(&Platform("other".to_owned()), false);
    chat.wait(DAY - 1).await;
    assert_says!(chat.says("Ann", "stop").await, "or a day at a slow table");
    assert_eq!(chat.take_pings("Ann"), []);
    chat.wait(1).await;
    chat.says("Ann", "stop").await;
    assert_says!(chat.table(), "closed");
}

#[tokio::test]
async fn a_pause_gives_no_new_clock_and_a_players_own_ends_by_itself() {
    let mut chat = Chat::new().await;
    let who = chat.begins_slowly("3d").await;
    chat.wait(DAY).await;
    chat.says(&who, "pause").await;
    chat.says(&who, "resume").await;
    assert_eq!(chat.time_left(), 2 * DAY);
    chat.says(&who, "pause").await;
    assert_says!(chat.table(), "ends by itself within an hour");
    chat.wait(2 * HOUR).await;
    assert_eq!(chat.time_left(), 2 * DAY - HOUR);

    // A third takes everyone, and lasts until one of them ends it.
    for who in [who.as_str(), "Ann", "Ben", "Cy"] {
        chat.says(who, "pause").await;
    }
    chat.wait(3 * DAY).await;
    chat.outage("chat", DAY).await;
    chat.says("Ben", "resume").await;
    assert_eq!(chat.time_left(), 2 * DAY - HOUR);
}

#[tokio::test]
async fn a_slow_window_lasts_a_whole_clock_with_its_two_pings_and_costs_no_timeout() {
    let mut chat = Chat::new().await;
    chat.begins(&EIGHT[..5], "sheepshead crack clock=10h").await;
    let picker = chat.next_turn().await.unwrap();
    chat.presses(&picker, "Pick").await;
    chat.plays_until(|chat| chat.asked() != Some(picker.clone())).await;
    let others: Vec<_> = EIGHT[..5].iter().filter(|who| **who != picker).collect();
    chat.presses(others[0], "No").await;
    chat.writes_dm(others[1], "away 1").await;
    chat.presses(others[1], "No").await;
    // Whether someone has answered is not given away.
    assert_says!(chat.table(), format!("stands still for {}", others[1]));

    chat.pings.clear();
    let made = chat.moves_made().await;
    chat.wait(10 * HOUR - 1).await;
    assert_says!(chat.only_ping(others[2]), "Your silence declines in 2 h");
    assert_eq!((chat.take_pings(others[0]), chat.moves_made().await), (Vec::new(), made));
    chat.wait(1).await;
    assert!(chat.moves_made().await > made);
    assert!(!chat.hand(others[2]).to_string().contains("time ran out"));
}

#[tokio::test]
async fn days_away_stop_a_clock_although_the_database_failed_just_after_they_were_stored() {
    let mut chat = Chat::new().await;
    let who = chat.begins_slowly("2h").await;
    let current = chat.committed();
    let mut profile = current.profiles.iter().find(|it| it.name == who).unwrap().clone();
    profile.preferences.schedule.set_away(Duration::from_secs(DAY), chat.clock.now());
    chat.store.save_player(&profile).await.unwrap();
    chat.store.tamper("ALTER TABLE accounts RENAME TO lost").await;
    chat.host.state.tables.awake()[0].tell(TaskMessage::ReloadProfiles).await;
    chat.wait(1).await;
    chat.store.tamper("ALTER TABLE lost RENAME TO accounts").await;
    chat.wait(DAY).await;
    assert_eq!(chat.moves_made().await, 0);
    chat.wait(2 * HOUR + 5).await;
    assert_eq!(chat.moves_made().await, 1);
}
