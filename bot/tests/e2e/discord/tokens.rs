//! What an interaction's token is used for: its own response, and nothing else.

use std::collections::HashSet;
use std::time::Duration;

use bettler_testkit::discord::{ALWAYS, Fault, Message, Request, Route, permission};

use crate::room::{Match, Room, is_hand};

/// A match in which everyone has pressed a button of their hand.
async fn well_begun(room: &Room) -> Match {
    let mut game = room.match_of_three().await;
    let mut pressers = HashSet::new();
    while pressers.len() < game.people.len() {
        let turn = game.turn().await;
        game.press(&turn).await;
        pressers.insert(turn.player.id());
    }
    game
}

#[tokio::test]
async fn a_hand_that_answered_a_press_is_kept_current_by_its_token_at_any_load() {
    let room = Room::open().await;
    let mut game = well_begun(&room).await;
    game.play(1).await;
    let since = room.discord.now_ms();
    game.play(3).await;
    let mut edits = room.discord.requests();
    edits.retain(|it| it.at_ms > since && it.channel != Some(room.channel));
    let count = |route| edits.iter().filter(|it| it.route == route).count();
    assert!(count(Route::EditOriginal) >= 2 && count(Route::EditMessage) == 0);
    room.assert_clean();
}

#[tokio::test]
async fn a_reminder_waits_for_the_rate_limit_and_goes_through_no_token() {
    let room = Room::open().await;
    let mut game = well_begun(&room).await;
    // Longer than a reminder takes to be due.
    let halt = Fault::RateLimited { retry_after: Duration::from_secs(20), global: true };
    room.discord.fail_when(|it: &Request| !it.route.is_interaction(), 1, halt);
    game.play(1).await;
    let refusal = || room.discord.refusals().into_iter().find(|it| it.status == 429);
    let halted_ms = room.discord.wait_for("the 429", refusal).await.at_ms;

    let player = game.turn().await.player;
    let reminds = |it: &Message| it.created_ms() > halted_ms && it.content.contains("your turn");
    let reminder = player.wait_for_message(player.dm(), reminds).await;
    assert!(reminder.created_ms() >= halted_ms + 20_000);
    assert!(room.discord.requests().iter().all(|it| it.route != Route::FollowUp));
    room.assert_clean();
}

#[tokio::test]
async fn no_token_keeps_a_table_current_in_a_channel_that_is_closed_to_the_bot() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    let lobby = room.lobby(&ann, "/bettler create").await;
    ann.press(&lobby, "Ready").reply().await;
    room.discord.deny(room.channel, permission::VIEW_CHANNEL);
    let limit = Fault::RateLimited { retry_after: Duration::from_secs(1), global: true };
    room.discord.fail(Route::EditMessage, 1, limit);
    ann.run(room.channel, "/cards table computer").reply().await;

    let outcome = || {
        let is_it = |it: &Request| it.route == Route::EditOriginal || it.code == 50001;
        room.discord.requests().into_iter().find(is_it)
    };
    assert_eq!(room.discord.wait_for("the next try", outcome).await.code, 50001);
}

#[tokio::test]
async fn a_hand_whose_token_is_refused_takes_the_usual_route() {
    let room = Room::open().await;
    let mut game = well_begun(&room).await;
    let hands = game.people.iter().filter_map(|it| it.find(it.dm(), is_hand));
    let before: Vec<_> = hands.map(|hand| hand.id).collect();
    for _ in 0..4 {
        let turn = game.turn().await;
        assert!(before.contains(&turn.hand.id), "the hand was posted anew: {}", turn.hand);
        let press = turn.player.press(&turn.hand, &turn.best().id);
        press.reply().await;
        game.made(&turn);
        let token = press.token();
        room.discord.fail_when(move |it| it.path.contains(&token), ALWAYS, Fault::Code(50027));
    }
    let refused = || room.discord.refusals().iter().any(|it| it.route == Route::EditOriginal);
    room.discord.wait_until("a refused token", refused).await;
    game.turn().await;
    room.assert_clean();
}
