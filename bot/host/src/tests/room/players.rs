//! Names, linked accounts and settings.

use bettler_core::message::{Address, Purpose};

use super::{ROOM, ZOE};
use crate::tests::{Chat, TRIO, assert_says, on_both};

on_both!(
    a_chosen_name_is_unique_and_scores_follow_it,
    linking_takes_both_sides_and_merges_scores_bans_and_blocks,
);

async fn a_chosen_name_is_unique_and_scores_follow_it(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.plays(&TRIO).await;
    assert_says!(chat.says("Ann", "name Queen Lily").await, "You play as Queen Lily");
    assert_says!(chat.says("Ben", "highscores").await, "Queen Lily: best");
    for taken in ["queen lily", "QUEEN LILY", "Queen LiIy", "Quееn Lily", "Queen\u{200D} Lily"] {
        assert_says!(
            chat.says("Ben", &format!("name {taken}")).await,
            "Another player has that name"
        );
    }
    chat.says("Cy", "name Bob").await;
    assert_says!(chat.says("Ben", "name \u{412}ob").await, "Another player has that name");
    for bad in ["x", "a#b", "@everyone", "\u{3164}\u{3164}", "twenty-one characters"] {
        assert_says!(chat.says("Ben", &format!("name {bad}")).await, "A name has 2 to 20");
    }
    let tag = chat.tag("Queen Lily").await;
    assert_says!(
        chat.says("Queen Lily", "name").await,
        format!("You play as Queen Lily {tag}. That follows your account")
    );
    chat.says_in("Queen Lily", "attic", "create").await;
    assert_says!(chat.table_in("attic").unwrap(), format!("1. Queen Lily {tag}"));
    chat.says("Ann", "name -").await;
    assert_says!(chat.says("Ben", "name Queen Lily").await, "is yours alone");
    assert_says!(chat.says("Ben", "highscores").await, "Ann: best");
}

async fn linking_takes_both_sides_and_merges_scores_bans_and_blocks(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.plays(&TRIO).await;
    chat.says_in(ZOE, ROOM, "create seats=3").await;
    assert_says!(chat.writes_dm(ZOE, "link").await, "You have a seat");
    chat.says_in(ZOE, ROOM, "start").await;
    chat.zoe_finishes().await;
    chat.writes_dm(ZOE, "name Zed").await;
    let ben = chat.tag("Ben").await;
    chat.writes_dm(ZOE, &format!("block {ben}")).await;
    chat.says_in("Mod", "hall@far", "ban Zed").await;

    let offer = chat.writes_dm(ZOE, "link").await.to_string();
    let enter = format!("link {}", &offer["Your code is ".len()..][..8].to_lowercase());
    assert_says!(chat.writes_dm("plain/Yan", &enter).await, "one account on each platform");
    let question = chat.says("Ann", &enter).await;
    assert_says!(question, "plain account Zoe");
    assert_says!(chat.talk_to(ZOE)[0], "chat account Ann");
    assert_says!(chat.says("Ben", &enter).await, "No link has that code");
    assert_says!(chat.follows("Ann", &question, "Link them").await, "Now confirm on your other");
    assert_says!(chat.says("Ann", "name").await, "You play as Ann");
    assert_says!(chat.writes_dm(ZOE, "link yes").await, "are linked");
    assert_says!(chat.talk_to("Ann")[0], "are linked");

    chat.restart().await;
    let stats = chat.says("Ann", "stats").await.to_string();
    assert!(
        stats.contains("of Zed")
            && stats.contains("Bettler: best")
            && stats.contains("against computers: best")
            && stats.contains("· rating"),
        "{stats}"
    );
    assert_says!(chat.says("Ben", "highscores").await, "Zed: best");
    assert_says!(chat.says("Ben", "history").await, "Zed, Ben, Cy");
    assert_eq!(chat.writes_dm(ZOE, "history").await.to_string().matches("Bettler").count(), 2);
    assert_says!(chat.says("Ben", "whisper Zed hello").await, "takes no whispers");

    chat.says_in(ZOE, ROOM, "create").await;
    assert_says!(chat.says_in("Ann", "attic", "turns").await, "you are not ready yet");
    assert_says!(
        chat.says_in("Ann", "attic", "start").await,
        "You sat down at that table on plain"
    );
    assert_says!(chat.says("Ann", "unlink").await, "You have a seat");
    chat.says_in(ZOE, ROOM, "close").await;
    assert_says!(chat.writes_dm(ZOE, "unlink").await, "are parted");
    assert_says!(chat.says("Ann", "stats").await, "No match has counted yet");
    assert_says!(chat.says_in("Ann", "hall@far", "create").await, "banned you");
}

#[tokio::test]
async fn a_link_code_runs_out_and_is_spent_by_being_shown() {
    let mut chat = Chat::open("sqlite::memory:").await;
    for wait in [0, 601] {
        let offer = chat.says("Ann", "link").await;
        assert!(matches!(offer.answer, crate::Answer::Private(_)));
        let enter = format!("link {}", &offer.to_string()["Your code is ".len()..][..8]);
        chat.wait(wait).await;
        if wait == 0 {
            assert_says!(chat.says_in(ZOE, ROOM, &enter).await, "no longer works");
        }
        assert_says!(chat.writes_dm(ZOE, &enter).await, "No link has that code");
    }
    assert_says!(chat.says("Ann", "link yes").await, "No link is waiting");
}

#[tokio::test]
async fn the_look_of_the_cards_is_each_players_own_and_changes_at_once() {
    let mut chat = Chat::pictured().await;
    chat.begins(&TRIO, "seats=3").await;
    let (table, bens) = (chat.table(), chat.hand("Ben"));
    let mut seen = vec![chat.hand("Ann").content.attachment];
    for change in ["four-color", "large on", "text-only"] {
        chat.says("Ann", &format!("settings {change}")).await;
        let picture = chat.hand("Ann").content.attachment;
        assert!(!seen.contains(&picture), "{change}");
        seen.push(picture);
    }
    assert_eq!((seen.pop(), chat.table(), chat.hand("Ben")), (Some(None), table, bens));
    let classic = chat.table().content.attachment;
    chat.says("Ann", "settings back=night").await;
    assert!(chat.table().content.attachment != classic, "the table has its host's card back");
    let menu = chat.says("Ann", "settings").await;
    assert_says!(chat.follows("Ann", &menu, "Text only: on").await, "Text only: off");
    assert_says!(chat.says("Ann", "settings larg").await, "Did you mean large?");
    assert_says!(chat.says("Ann", "settings large=off back=pink").await, "one of classic, ocean");
    assert_says!(chat.says("Ann", "settings").await, "Large cards: on");
}

#[tokio::test]
async fn a_player_may_have_their_hand_in_the_channel_no_notices_and_a_second_tap() {
    let mut chat = Chat::new().await;
    for who in TRIO {
        chat.says(who, "settings hand=channel notices=off confirm").await;
    }
    chat.begins(&TRIO, "seats=3").await;
    chat.wait(30).await;
    assert!(
        chat.sent
            .iter()
            .all(|it| matches!(it.address, Address::Place(_)) && it.purpose != Purpose::Reminder)
    );
    for who in TRIO {
        chat.presses(who, "My hand").await;
    }
    let leader = chat.next_turn().await.unwrap();
    let lead = chat.hand(&leader).moves().remove(0);
    for _ in 0..2 {
        chat.presses(&leader, &lead).await;
    }
    assert_eq!(chat.moves_made().await, 0);
    chat.presses(&leader, &format!("Confirm: {lead}")).await;
    assert_eq!(chat.moves_made().await, 1);
}
