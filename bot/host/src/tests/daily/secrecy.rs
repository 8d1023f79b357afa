//! What someone who has yet to play can learn.

use super::*;
use crate::tests::assert_says;

const YAN: &str = "plain/Yan";
const LOOKS: [&str; 12] = [
    "table",
    "list",
    "players",
    "history",
    "replay",
    "replay animate",
    "review",
    "verify",
    "stats",
    "options",
    "daily results",
    "daily results share",
];

/// Has `who` try every way to look at a match in the room, and checks what all there can read.
async fn assert_room_learns_nothing(chat: &mut Chat, who: &str) {
    for line in LOOKS {
        let said = chat.asks(who, line).await;
        let text = said.to_string();
        let tells = text.contains(['♣', '♦', '♥', '♠']) || text.contains(" point");
        assert!(!tells || matches!(said.answer, Answer::Private(_)), "{line}: {text}");
        assert!(said.content.attachment.is_none(), "{line}");
    }
    assert!(chat.texts_in(ROOM).is_empty());
}

#[tokio::test]
async fn a_room_sees_no_cards_and_no_points_until_the_day_is_over() {
    let mut chat = Chat::for_dailies().await;
    assert_says!(chat.asks(ZOE, "daily").await, "Zoe, your cards for today’s Bettler come by DM.");
    chat.steps_as(ZOE, Level::Normal).await;
    let code = chat.attempt_of(ZOE).unwrap().table.code.clone();
    for verb in ["watch", "join"] {
        assert_says!(chat.asks(YAN, &format!("{verb} {code}")).await, "cannot be done");
    }
    assert_room_learns_nothing(&mut chat, ZOE).await;
    chat.plays_on_as(ZOE, Level::Normal).await;
    for who in [ZOE, YAN] {
        assert_room_learns_nothing(&mut chat, who).await;
    }
    assert_says!(chat.asks(ZOE, "daily results").await, ": Daily Bettler 2027-01-15 · ");
    assert_says!(chat.writes_dm(ZOE, "review").await, "Bettler");
    assert_says!(chat.writes_dm(ZOE, "verify").await, "still to play these cards");

    let before = chat.writes_dm(YAN, "daily results").await.to_string();
    assert!(before.contains("1. Zoe: ") && !before.contains(" point"), "{before}");
    chat.waits_until(chat.today().closes()).await;
    assert_says!(chat.asks(YAN, "daily results yesterday").await, " point");
}

#[tokio::test]
async fn a_moderator_cannot_end_an_attempt() {
    let mut chat = Chat::for_dailies().await;
    chat.asks("Ann", "daily president").await;
    for line in ["close confirm", "pause", "kick Ann", "ban Ann"] {
        chat.asks("Mod", line).await;
    }
    assert_says!(chat.writes_dm("Ann", "daily").await, "goes on where you left it");
    chat.plays_on_as("Ann", Level::Normal).await;
    assert_says!(chat.presses("Ann", "See your result").await, "You are the first");
    assert!(!chat.asks("Mod", "daily results president").await.to_string().contains("Ann"));
}
