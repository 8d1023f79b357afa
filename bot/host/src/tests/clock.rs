//! Nobody can block a table.

use bettler_core::message::Purpose;
use bettler_core::port::Span;

use super::{Chat, TRIO, assert_says};

#[tokio::test]
async fn a_computer_moves_when_the_clock_runs_out() {
    let mut chat = Chat::trio().await;
    let idle = chat.asked().unwrap();
    chat.wait(89).await;
    assert_eq!(chat.moves_made().await, 0);
    chat.wait(1).await;
    assert_eq!(chat.moves_made().await, 1);
    assert_says!(chat.hand(&idle), "Your time ran out, so a computer made your last move");
}

#[tokio::test]
async fn the_clock_runs_from_delivery_however_long_our_queue_takes() {
    let mut chat = Chat::trio().await;
    chat.stalled = true;
    chat.moves_on().await;
    chat.wait(600).await;
    chat.stalled = false;
    chat.wait(89).await;
    assert_eq!(chat.moves_made().await, 1);
    chat.wait(1).await;
    assert_eq!(chat.moves_made().await, 2);
}

#[tokio::test]
async fn two_timeouts_in_a_row_hand_the_seat_to_a_computer_until_its_player_is_back() {
    let mut chat = Chat::trio().await;
    for _ in 0..2 {
        chat.plays_until_turn_of("Ann").await;
        chat.wait(90).await;
    }
    assert_says!(chat.hand("Ann"), "Your time ran out twice");
    assert_says!(chat.table(), "Ben's table");
    for _ in 0..6 {
        assert_ne!(chat.next_turn().await.unwrap(), "Ann");
        chat.moves_on().await;
    }
    chat.presses_on("Ann", &chat.hand("Ann"), "I'm back").await;
    chat.plays_until_turn_of("Ann").await;
    chat.wait(90).await;
    assert_says!(chat.hand("Ann"), "a computer made your last move");
}

#[tokio::test]
async fn a_move_between_two_timeouts_keeps_the_seat() {
    let mut chat = Chat::trio().await;
    for _ in 0..2 {
        chat.plays_until_turn_of("Ann").await;
        chat.wait(90).await;
        chat.plays_until_turn_of("Ann").await;
        chat.moves_on().await;
    }
    assert!(chat.hand("Ann").button("I'm back").is_none());
}

#[tokio::test]
async fn when_everyone_vanishes_the_table_pauses_then_closes() {
    let mut chat = Chat::trio().await;
    chat.wait(15 * 60).await;
    assert_says!(chat.table(), "nobody is playing");
    let made = chat.moves_made().await;
    chat.wait(40 * 60).await;
    assert_says!(chat.table(), "Everyone has left");
    assert_eq!(chat.moves_made().await, made);
    chat.begins(&TRIO, "seats=3").await;
    assert_says!(chat.table(), "Round 1 of 3");
}

#[tokio::test]
async fn a_slow_player_gets_one_reminder_which_goes_when_they_move() {
    let mut chat = Chat::trio().await;
    let slow = chat.asked().unwrap();
    chat.wait(14).await;
    assert!(chat.having(Purpose::Reminder).is_empty());
    chat.wait(60).await;
    let mentions: Vec<_> = chat
        .sent
        .iter()
        .filter(|sent| sent.content.text().0.iter().any(|it| matches!(it, Span::Mention { .. })))
        .collect();
    assert_eq!(mentions.len(), 1);
    assert_eq!(mentions[0].id.place.id, format!("dm-{slow}"));
    chat.moves_on().await;
    assert!(chat.having(Purpose::Reminder).is_empty());
}

#[tokio::test]
async fn who_needed_a_reminder_gets_the_next_at_once_until_they_are_seen_to_be_watching() {
    let mut chat = Chat::trio().await;
    let slow = chat.asked().unwrap();
    for (wait, next_at_once) in [(20, true), (10, true), (2, false)] {
        chat.wait(wait).await;
        chat.moves_on().await;
        chat.plays_until_turn_of(&slow).await;
        assert_eq!(
            chat.having(Purpose::Reminder).len(),
            usize::from(next_at_once),
            "after {wait} s"
        );
    }
}

#[tokio::test]
async fn a_pause_stops_the_clock_and_resuming_gives_a_full_one() {
    let mut chat = Chat::trio().await;
    chat.wait(80).await;
    assert_says!(chat.says("Dee", "pause").await, "You have no seat");
    chat.says("Ann", "pause").await;
    assert!(chat.having(Purpose::Reminder).is_empty());
    let who = chat.asked().unwrap();
    let hand = chat.hand(&who);
    assert_says!(chat.presses_on(&who, &hand, &hand.moves()[0]).await, "The match is paused");
    chat.wait(299).await;
    assert_says!(chat.presses("Ben", "Resume").await, "after five minutes, any player can");
    chat.presses("Ann", "Resume").await;
    chat.wait(89).await;
    assert_eq!((chat.moves_made().await, chat.having(Purpose::Reminder).len()), (0, 1));
    chat.wait(1).await;
    assert_eq!(chat.moves_made().await, 1);
}

#[tokio::test]
async fn a_host_who_pauses_and_vanishes_blocks_nobody() {
    let mut chat = Chat::trio().await;
    chat.says("Ann", "pause").await;
    chat.wait(600).await;
    chat.presses("Ben", "Resume").await;
    assert!(chat.moves_on().await);
    assert_eq!(chat.moves_made().await, 1);
    chat.says("Ann", "pause").await;
    chat.wait(24 * 3600).await;
    assert_says!(chat.table(), "Nothing happened here for too long");
}

#[tokio::test]
async fn a_days_clock_waits_a_day() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 clock=day").await;
    chat.wait(24 * 3600 - 1).await;
    assert_eq!(chat.moves_made().await, 0);
    chat.wait(1).await;
    assert_eq!(chat.moves_made().await, 1);
}

#[tokio::test]
async fn a_solo_game_has_no_clock_and_keeps_for_a_week() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "").await;
    chat.next_turn().await;
    let made = chat.moves_made().await;
    chat.wait(7 * 24 * 3600 - 60).await;
    assert_eq!((chat.moves_made().await, chat.having(Purpose::Reminder).len()), (made, 0));
    assert!(chat.moves_on().await);
    chat.wait(7 * 24 * 3600).await;
    assert_says!(chat.table(), "Nothing happened here for too long");
}
