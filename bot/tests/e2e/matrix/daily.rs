//! The daily deal on Matrix.

use bettler_testkit::matrix::Privacy;

use super::Home;
use super::game::is_hand;
use crate::samples;

#[tokio::test]
async fn a_newcomer_asks_in_a_room_plays_in_a_new_dm_and_shares_a_line_without_spoilers() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let ([ann, bob], room) = (&people, home.room(Privacy::Encrypted, &people).await);
    home.ask(ann, &room, "!daily here 7:30 Berlin", "07:30").await;
    home.ask(bob, &room, "!daily president", "come by DM").await;
    let dm = bob.wait_for_invite(&home.account.id).await;
    let mut game = home.watch(&dm, std::slice::from_ref(bob));
    game.play_out().await;
    bob.wait_for_text(&dm, "You are the first to play these cards").await;
    home.ask(bob, &dm, "replay", "step").await;

    home.ask(bob, &room, "!daily results", "Daily President").await;
    home.ask(bob, &room, "!replay", "still to play these cards").await;
    let ranks = home.ask(ann, &room, "!daily results", "You have not played").await;
    assert!(ranks.has_attachment(), "{ranks}");
    assert!(!home.said(ann, &room).iter().any(|it| is_hand(it) || it.body().contains(" point")));
    samples::save_from_matrix("daily-matrix", bob).await;
    home.assert_log_clean(&bot);
}
