//! Pictures on a slow line, and pictures that have not changed.

use std::time::Duration;

use bettler_testkit::discord::{Callback, Message, permission};

use crate::room::{Room, is_hand, is_table};

#[tokio::test]
async fn with_slow_uploads_answers_are_acknowledged_in_time_and_hands_stay_private() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let (table, turn) = (game.table().await, game.turn().await);
    let others: Vec<_> = game.people.iter().filter(|it| it.id() != turn.player.id()).collect();
    room.discord.slow_uploads(Duration::from_millis(3500));

    // These find out that uploads are slow.
    let played = turn.player.press(&turn.hand, &turn.best().id);
    let pressed = others[0].press(&table, "My hand");
    assert_eq!(played.acknowledged().await.kind, Callback::DeferredUpdate);
    let hand = played.reply().await;
    assert!(hand.id == turn.hand.id && hand.content.contains(" plays "), "{hand}");
    assert_eq!(hand.attachments.len(), 1);

    let asked = others[1].run(room.channel, "/bettler hand");
    assert!(
        asked.acknowledged().await.latency < Duration::from_secs(2),
        "it tried an upload first"
    );
    for request in [pressed, asked] {
        let panel = request.reply().await;
        assert!(panel.ephemeral && is_hand(&panel) && panel.attachments.len() == 1, "{panel}");
    }
    room.assert_clean();
}

#[track_caller]
fn assert_same_upload(before: &Message, after: &Message) {
    assert!(after.id == before.id && after.content != before.content, "{after}");
    assert!(after.attachments[0].bytes == before.attachments[0].bytes, "the picture has changed");
    assert_eq!(after.attachments[0].id, before.attachments[0].id);
}

#[tokio::test]
async fn an_edit_keeps_a_picture_that_has_not_changed() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let turn = game.turn().await;
    let played = game.press(&turn).await;
    assert_ne!(played.attachments[0].bytes, turn.hand.attachments[0].bytes);
    assert_same_upload(&played, &turn.player.press(&turn.hand, &turn.best().id).reply().await);

    // This adds a warning to each hand, by an edit that answers no press.
    let next = game.turn().await;
    let shows_lead = |it: &Message| is_table(it) && it.content.contains(" plays ");
    let table = next.player.wait_for_message(room.channel, shows_lead).await;
    room.discord.deny(room.channel, permission::SEND_MESSAGES);
    room.discord.delete_message(&table);
    let warned = |it: &Message| it.id == next.hand.id && it.content.contains("Send Messages");
    assert_same_upload(&next.hand, &next.player.wait_for_message(next.player.dm(), warned).await);
    room.assert_refused_only(&[50013]);
}
