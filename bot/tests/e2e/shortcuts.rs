//! Play that goes on through interaction routes while the global limit is spent.

use std::collections::HashSet;
use std::time::Duration;

use bettler_testkit::discord::{ALWAYS, Fault, Message, Request, Route};

use crate::room::{Match, Room, is_hand};

/// A match in which everyone has pressed once. Discord then halts the bot's own token for `halt`.
async fn halted_match(room: &Room, halt: Duration) -> Match {
    let mut game = room.match_of_three().await;
    let mut pressers = HashSet::new();
    while pressers.len() < game.people.len() {
        let turn = game.turn().await;
        game.press(&turn).await;
        pressers.insert(turn.player.id());
    }
    let halt = Fault::RateLimited { retry_after: halt, global: true };
    room.discord.fail_when(|it: &Request| !it.route.is_interaction(), 1, halt);
    game.play(1).await;
    room.discord.wait_until("the 429", || room.discord.traffic().limited == 1).await;
    game
}

#[tokio::test]
async fn hands_and_reminders_come_without_the_bots_own_token() {
    let room = Room::open().await;
    let mut game = halted_match(&room, Duration::from_secs(3600)).await;
    game.play(2).await;
    let before = room.discord.traffic();
    game.play(3).await;

    let turn = game.turn().await;
    let (player, dm) = (&turn.player, turn.player.dm());
    let is_reminder = |it: &Message| it.id > turn.hand.id;
    assert!(!player.wait_for_message(dm, is_reminder).await.ephemeral);
    game.press(&turn).await;
    room.discord.wait_until("its removal", || player.find(dm, is_reminder).is_none()).await;
    assert_eq!(room.discord.traffic().since(before).global, 0);
    room.assert_clean();
}

#[tokio::test]
async fn a_hand_whose_shortcut_is_refused_takes_the_usual_route() {
    let room = Room::open().await;
    room.discord.fail(Route::EditOriginal, ALWAYS, Fault::Code(50027));
    let mut game = halted_match(&room, Duration::from_secs(3)).await;
    let hands = game.people.iter().filter_map(|it| it.find(it.dm(), is_hand));
    let before: Vec<_> = hands.map(|hand| hand.id).collect();
    for _ in 0..4 {
        let turn = game.turn().await;
        assert!(before.contains(&turn.hand.id), "the hand was posted anew: {}", turn.hand);
        game.press(&turn).await;
    }
    assert!(room.discord.refusals().iter().any(|it| it.route == Route::EditOriginal));
    room.assert_clean();
}
