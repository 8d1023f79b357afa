//! Pings about new tables, and who is available.

use super::{DAY, HOUR};
use crate::Access;
use crate::tests::{Chat, assert_says, on_both};

on_both!(
    subscribers_hear_of_a_table_that_they_could_see_and_join,
    pings_are_bounded_and_wait_for_the_end_of_quiet_hours,
    a_subscription_follows_a_link_and_goes_with_its_player_or_server,
    players_marks_who_is_available,
    a_seek_pings_subscribers_and_shows_among_the_players,
);

impl Chat {
    /// Ann opens a table, and closes it an hour later. Returns how often Ben was pinged.
    async fn opens_for_an_hour(&mut self, create: &str) -> usize {
        self.says("Ann", create).await;
        self.wait(60).await;
        self.says("Ann", "close").await;
        self.wait(HOUR - 60).await;
        self.take_pings("Ben").len()
    }
}

async fn subscribers_hear_of_a_table_that_they_could_see_and_join(url: &str) {
    let mut chat = Chat::open(url).await;
    assert_says!(chat.writes_dm("Ben", "notify").await, "in the server");
    for who in ["Ann", "Ben", "Blind", "Blocker", "Blocked", "Banned"] {
        assert_says!(chat.says(who, "notify").await, "at most 5 times a day");
    }
    chat.says_in("Far", "hall@far", "notify on").await;
    chat.sets_access("Blind", "lounge", Access::Barred);
    chat.says("Blocker", "block Ann").await;
    chat.says("Ann", "block Blocked").await;
    chat.says("Mod", "ban Banned").await;

    assert_eq!(chat.opens_for_an_hour("create password").await, 0);
    chat.says("Ann", "create").await;
    chat.wait(10).await;
    chat.says("Ann", "start").await;
    chat.says("Ann", "close confirm").await;
    chat.wait(60).await;
    assert!(chat.talk_to("Ben").is_empty());

    chat.pings.clear();
    chat.says("Ann", "sheepshead create clock=1d").await;
    chat.restart().await;
    chat.wait(60).await;
    assert_says!(chat.only_ping("Ben"), "opened a Sheepshead table in lounge, with 1 day for each");
    assert_eq!(chat.pings, []);
    let ping = chat.talk_to("Ben").remove(0);
    chat.presses_on("Ben", &ping, "Join").await;
    assert_says!(chat.table(), "2. Ben");
    assert_says!(chat.presses_on("Ben", &ping, "No more pings").await, "no longer");
    chat.says("Ann", "close").await;
    chat.wait(HOUR).await;
    assert_eq!(chat.opens_for_an_hour("create").await, 0);
}

async fn pings_are_bounded_and_wait_for_the_end_of_quiet_hours(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says("Ben", "notify on").await;
    let mut pings = Vec::new();
    for _ in 0..5 {
        pings.push(chat.opens_for_an_hour("create").await);
    }
    chat.says("Ben", "notify off").await;
    chat.says("Ben", "notify on").await;
    chat.restart().await;
    pings.push(chat.opens_for_an_hour("create").await);
    assert_eq!(pings, [1, 1, 1, 1, 1, 0]);

    chat.wait(DAY).await;
    chat.says("Ben", "quiet 13-18").await;
    assert_eq!(chat.opens_for_an_hour("create").await, 0);
    chat.says("Ann", "create clock=1d").await;
    chat.wait(5 * HOUR).await;
    assert_eq!(chat.hours_since_pings("Ben"), [2]);
    // Of two tables in quick succession, only the first is worth a ping.
    for channel in ["attic", "cellar"] {
        chat.says_in("Cy", channel, "create").await;
        chat.wait(60).await;
    }
    assert_says!(chat.only_ping("Ben"), "attic");
}

async fn a_subscription_follows_a_link_and_goes_with_its_player_or_server(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says_in("plain/Zoe", "plain/room@far", "notify").await;
    chat.links("Ben", "plain/Zoe").await;
    chat.pings.clear();
    chat.says_in("plain/Yan", "plain/room@far", "create").await;
    chat.wait(60).await;
    let ping = chat.only_ping("plain/Zoe");
    assert_says!(ping, format!("Type !join {}", chat.committed().table.code));
    assert_eq!(chat.pings, []);

    chat.says("Cy", "notify").await;
    chat.writes_dm("Ben", "forget confirm").await;
    assert_eq!(chat.store.peek("SELECT server FROM notify").await, ["chat:server"]);
    assert!(chat.store.peek("SELECT 'a row' FROM notified").await.is_empty());
    chat.store.erase_server("chat:server").await.map_err(|it| it.to_string()).unwrap();
    assert!(chat.store.peek("SELECT server FROM notify").await.is_empty());
}

async fn a_seek_pings_subscribers_and_shows_among_the_players(url: &str) {
    let mut chat = Chat::open(url).await;
    for who in ["Ben", "Cy", "Dee"] {
        chat.says(who, "notify").await;
    }
    chat.says("Cy", "quiet 7-9").await;
    chat.says("Dee", "quiet 7-11").await;
    chat.says("Gus", "list").await;
    chat.says("Ann", "seek sheepshead slow").await;
    assert_says!(chat.only_ping("Ben"), "seeks a slow game of Sheepshead in lounge");
    assert_eq!(chat.take_pings("Cy"), []);
    chat.wait(HOUR).await;
    assert_says!(chat.only_ping("Cy"), "seeks a slow game");
    let players = chat.says("Ben", "players").await.to_string();
    assert_says!(players, "active today · seeks Sheepshead · available");
    assert!(players.lines().any(|it| it.starts_with("Gus") && !it.contains("available")));
    chat.says("Ann", "block Ben").await;
    assert!(!chat.says("Ben", "players").await.to_string().contains("seeks"));
    chat.says("Ann", "withdraw").await;
    chat.wait(3 * HOUR).await;
    assert_eq!(chat.take_pings("Dee"), []);
}

async fn players_marks_who_is_available(url: &str) {
    let mut chat = Chat::open(url).await;
    for who in ["Ben", "Cy", "Dee", "Eve", "Fay"] {
        chat.says(who, "notify").await;
    }
    chat.says("Gus", "list").await;
    chat.wait(HOUR).await;
    chat.says("Cy", "quiet 8-12").await;
    chat.says("Dee", "away 1").await;
    chat.says("Eve", "create").await;
    chat.says("Fay", "join").await;
    let list = chat.says("Ann", "players").await.to_string();
    let available = list.lines().skip(1).take_while(|line| line.ends_with("available"));
    assert_eq!(available.map(|line| &line[..3]).collect::<Vec<_>>(), ["Ann", "Ben"], "{list}");
    assert_eq!((list.lines().count(), list.matches("available").count()), (8, 2), "{list}");
}
