//! Commands in threads.

use bettler_testkit::matrix::{Event, Player, Privacy, RoomId};

use super::game::{is_hand, is_table};
use super::home::Home;

/// Types `line` in the thread under `root`, and returns the answer to it that `fits`.
async fn answer(
    who: &Player,
    (room, root): (&RoomId, &str),
    line: &str,
    fits: impl Fn(&Event) -> bool,
) -> Event {
    let asked = who.say_in_thread(room, root, line).await;
    let answer = who.wait_for_message(room, |it| it.replies_to() == Some(&asked) && fits(it)).await;
    assert_eq!(answer.thread(), Some(root), "{answer}");
    assert_eq!(answer.content["m.relates_to"]["is_falling_back"], true);
    answer
}

#[tokio::test]
async fn words_pictures_and_files_come_in_the_thread_that_asked_and_a_hand_only_in_the_dm() {
    let (home, bot) = Home::open().await;
    for privacy in [Privacy::Plain, Privacy::Encrypted] {
        let people = home.people(["Ann"]).await;
        let ann = &people[0];
        let room = home.room(privacy, &people).await;
        let root = ann.say(&room, "Cards, anyone?").await;
        let thread = (&room, root.as_str());
        answer(ann, thread, "!rules", |it| it.body().contains("How to play")).await;

        // The table itself is the room's, so the thread is told of it.
        answer(ann, thread, "!bettler create auto-skip=off", |it| it.body().contains("is open"))
            .await;
        assert_eq!(ann.wait_for_text(&room, "1. Ann").await.thread(), None);
        ann.say(&room, "!start").await;
        let game = home.watch(&room, &people);
        let turn = game.turn().await.prompt;
        answer(ann, thread, "!table", is_table).await;

        ann.say_in_thread(&room, &root, "!hand").await;
        let again = ann.wait_for_message(&turn.room, |it| is_hand(it) && it.id != turn.id).await;
        assert_eq!(again.thread(), None);
        let hand = answer(ann, (&turn.room, &turn.id), "hand", is_hand).await;
        assert!(hand.has_attachment());
        answer(ann, thread, "!sheepshead house export spitz", |it| it.msgtype() == "m.file").await;
        home.assert_clean(&bot, &game);
    }
}
