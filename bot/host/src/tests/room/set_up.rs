//! What a new table starts with: its host's last options, and where the server shows hands.

use bettler_core::message::Address;

use super::{ROOM, ZOE};
use crate::Answer;
use crate::tests::{Chat, TRIO, assert_says, on_both};

on_both!(a_hosts_last_options_are_one_tap_away_until_they_are_forgotten);

async fn a_hosts_last_options_are_one_tap_away_until_they_are_forgotten(url: &str) {
    let mut chat = Chat::open(url).await;
    let form = chat.says("Ann", "sheepshead create seats=4 name=Fridays public password").await;
    chat.fills_in("Ann", &form, "sesame").await;
    chat.says("Ann", "options rules=spitz clock=5m").await;
    chat.says("Ann", "close").await;
    chat.restart().await;
    for (who, line) in [("Ann", "bettler create"), ("Ben", "sheepshead create")] {
        assert!(chat.says(who, line).await.content.actions.is_empty());
        chat.says(who, "close").await;
    }

    let offer = chat.says("Ann", "sheepshead create").await;
    assert_says!(offer, "Last time you chose House rules: spitz · Seats: 4 · Clock: 5 min.");
    assert_says!(chat.table(), "Seats: 5");
    chat.follows("Ann", &offer, "Same as last time").await;
    let lobby = chat.table().to_string();
    assert!(["Seats: 4", "spitz", "5 min"].iter().all(|it| lobby.contains(it)), "{lobby}");
    assert!(!lobby.contains("Fridays") && !lobby.contains("assword"), "{lobby}");

    chat.says("Ann", "close").await;
    chat.says("Ann", "forget confirm").await;
    assert!(!chat.store.peek("SELECT preferences FROM players").await.concat().contains("spitz"));
    assert_says!(chat.says("Ann", "sheepshead create last").await, "no earlier options");
}

#[tokio::test]
async fn without_buttons_one_word_sets_them_and_other_options_go_on_top() {
    let mut chat = Chat::open("sqlite::memory:").await;
    for line in ["create seats=3 level=easy", "close"] {
        chat.says_in(ZOE, ROOM, line).await;
    }
    let offer = chat.says_in(ZOE, ROOM, "create").await;
    assert!(matches!(offer.answer, Answer::Note(_)));
    assert_says!(offer, "Seats: 3 · Computers: easy. !options last sets that again.");
    chat.says_in(ZOE, ROOM, "options last").await;
    assert_says!(chat.table_in(ROOM).unwrap(), "Computers: easy");
    for line in ["close", "create last level=hard name=The last hand"] {
        chat.says_in(ZOE, ROOM, line).await;
    }
    for words in ["Seats: 3", "Computers: hard", "The last hand"] {
        assert_says!(chat.table_in(ROOM).unwrap(), words);
    }
}

#[tokio::test]
async fn last_options_lie_on_the_servers_defaults_and_do_without_a_rule_set_that_is_gone() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "house import\nname = \"ours\"").await;
    chat.says("Mod", "defaults sheepshead level=hard clock=5m").await;
    for line in ["sheepshead create rules=ours seats=3 level=normal", "close", "house delete ours"]
    {
        chat.says("Ann", line).await;
    }
    chat.says("Mod", "defaults sheepshead level=hard clock=1d").await;
    let answer = chat.runs("Ann", "sheepshead create last:true").await;
    assert_says!(answer, "cannot be had here: House rules: ours.");
    assert!(answer.content.actions.is_empty());
    for words in ["Seats: 3", "Computers: normal", "Clock: 1 day"] {
        assert_says!(chat.table(), words);
    }
    assert_says!(chat.says("Ben", "options last").await, "no earlier options");
}

impl Chat {
    fn has_a_hand_by_dm(&self, who: &str) -> bool {
        self.seen_by(who).any(|it| matches!(it.address, Address::Direct(_)))
    }
}

#[tokio::test]
async fn a_moderator_has_hands_shown_in_the_channel_unless_a_player_chooses_the_dm() {
    let mut chat = Chat::open("sqlite::memory:").await;
    assert_says!(chat.says("Ann", "default-hand channel").await, "Only a moderator");
    assert_says!(chat.says("Mod", "policy").await, "Hands: by DM");
    assert_says!(chat.says("Mod", "default-hand channel").await, "Hands: in the channel");
    assert_says!(chat.says("Ben", "settings hand=dm").await, "Hand: by DM");
    chat.says("Cy", "settings hand=dm").await;
    assert_says!(chat.says("Cy", "settings hand=auto").await, "Hand: automatic");
    chat.begins(&TRIO, "seats=3").await;
    assert_eq!(TRIO.map(|who| chat.has_a_hand_by_dm(who)), [false, true, false]);
    assert_says!(chat.presses("Ann", "My hand").await, "Your cards");

    for line in ["create", "start"] {
        chat.says_in("Dee", "hall@far", line).await;
    }
    assert!(chat.has_a_hand_by_dm("Dee"));
    assert_says!(chat.says_in("plain/Mod", ROOM, "default-hand channel").await, "only come in");
    for line in ["policy", "help mod"] {
        assert!(!chat.says_in("plain/Mod", ROOM, line).await.to_string().contains("ands"));
    }
}

#[tokio::test]
async fn preferences_of_earlier_releases_keep_their_hands_where_they_were() {
    let mut chat = Chat::new().await;
    for (who, stored) in [("Ann", true), ("Ben", false)] {
        chat.says(who, "list").await;
        let set = format!(r#"preferences = '{{"hand_in_channel":{stored}}}' WHERE name = '{who}'"#);
        chat.store.tamper(&format!("UPDATE players SET {set}")).await;
    }
    chat.begins(&["Ann", "Ben"], "seats=3").await;
    assert_eq!(["Ann", "Ben"].map(|who| chat.has_a_hand_by_dm(who)), [false, true]);
}
