//! No turn runs out while Discord, the connection or the process is down.

use std::time::Duration;

use crate::room::{Match, Room, no_rate_limits};

const CLOCK: Duration = Duration::from_secs(6);

/// Someone's short clock is running.
async fn match_on_the_clock() -> (Room, Match) {
    let config = format!("[play]\ncomputer_pause_ms = 0\nturn_seconds = {}\n", CLOCK.as_secs());
    let room = Room::configured(no_rate_limits(), &config).await;
    let game = room.seat(&room.people(["Ann", "Bob", "Cy"]), "").await;
    game.turn().await;
    (room, game)
}

async fn assert_the_first_lead_is_still_open(room: &Room, game: &mut Match) {
    let turn = game.turn().await;
    assert!(turn.hand.content.contains("**Your lead"), "{}", turn.hand);
    game.press(&turn).await;
    let shown = turn.player.history(turn.player.dm());
    assert!(shown.iter().all(|it| !it.content.contains("Your time ran out")));
    assert!(!room.bot.log().contains("panicked"));
}

#[tokio::test]
async fn no_turn_runs_out_while_discord_is_down() {
    let (room, mut game) = match_on_the_clock().await;
    room.discord.begin_outage();
    tokio::time::sleep(CLOCK * 2).await;
    room.discord.end_outage();
    room.discord.wait_for_bot().await;
    assert_the_first_lead_is_still_open(&room, &mut game).await;
}

#[tokio::test]
async fn a_press_that_a_stalled_connection_holds_up_still_makes_its_move() {
    let (room, game) = match_on_the_clock().await;
    let turn = game.turn().await;
    room.discord.stall_connections();
    turn.player.press(&turn.hand, &turn.first().id);
    let table = turn.player.wait_for_text(room.channel, " plays ").await;
    let hand = turn.player.wait_for_text(turn.player.dm(), " plays ").await;
    assert!(!hand.content.contains("Your time ran out"), "{table}\n{hand}");
}

#[cfg(unix)]
#[tokio::test]
async fn no_turn_runs_out_while_the_process_is_frozen() {
    let (room, mut game) = match_on_the_clock().await;
    room.bot.signal("STOP");
    tokio::time::sleep(CLOCK * 2).await;
    room.bot.signal("CONT");
    // Long enough for a timeout that was due to be played.
    tokio::time::sleep(Duration::from_secs(1)).await;
    assert_the_first_lead_is_still_open(&room, &mut game).await;
}
