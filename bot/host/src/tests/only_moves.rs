//! A person's only legal move, which is made for them.

use std::collections::BTreeSet;

use bettler_core::message::Purpose;

use super::{Chat, EIGHT, TRIO, assert_says};

const ANNOUNCED: &str = "It is your only move";

impl Chat {
    /// Plays on until someone is offered one move alone, and returns their name.
    async fn plays_to_only_move(&mut self) -> String {
        self.plays_until(|chat| chat.hand(&chat.asked().unwrap()).moves().len() == 1).await;
        self.asked().unwrap()
    }

    /// How many milliseconds pass before the next move is made.
    pub(super) async fn delay(&mut self) -> u128 {
        let (made, since) = (self.moves_made().await, self.clock.now());
        while self.moves_made().await == made {
            let due = self.settle().await.unwrap();
            self.clock.advance_to(due);
            self.settle().await;
        }
        self.clock.now().since(since).as_millis()
    }
}

#[tokio::test]
async fn skips_and_cards_alike_are_made_after_delays_that_differ() {
    for (people, options) in [(&TRIO[..], "seats=3"), (&EIGHT[..3], "sheepshead seats=3")] {
        let mut chat = Chat::new().await;
        chat.begins(people, options).await;
        let mut delays = BTreeSet::new();
        while delays.len() < 6 {
            let who = chat.plays_to_only_move().await;
            // The last step of a bury is no decision of its own.
            if !chat.hand(&who).to_string().contains(ANNOUNCED) {
                chat.moves_on().await;
                continue;
            }
            assert!(!chat.table().to_string().contains(ANNOUNCED));
            assert!(delays.insert(chat.delay().await));
        }
        assert!(delays.iter().all(|ms| (2000..=7000).contains(ms)), "{delays:?}");
        assert!(chat.sent.iter().all(|it| !it.to_string().contains("time ran out")));
    }
}

#[tokio::test]
async fn a_tap_makes_it_sooner_and_a_late_tap_makes_no_second_move() {
    let mut chat = Chat::trio().await;
    let who = chat.plays_to_only_move().await;
    let (made, now) = (chat.moves_made().await, chat.clock.now());
    chat.moves_on().await;
    assert_eq!((chat.moves_made().await, chat.clock.now()), (made + 1, now), "{who}");

    let who = chat.plays_to_only_move().await;
    let hand = chat.hand(&who);
    chat.delay().await;
    let made = chat.moves_made().await;
    chat.presses_on(&who, &hand, &hand.moves()[0]).await;
    assert_eq!(chat.moves_made().await, made);
}

#[tokio::test]
async fn the_setting_is_private_and_holds_at_once() {
    let mut chat = Chat::trio().await;
    let who = chat.plays_to_only_move().await;
    let table = chat.table();
    chat.writes_dm(&who, "settings auto-play=off").await;
    assert!(!chat.hand(&who).to_string().contains(ANNOUNCED));
    assert_eq!(chat.table(), table);
    assert_eq!(chat.delay().await, 90_000);
}

#[tokio::test]
async fn a_table_made_with_auto_skip_off_leaves_every_move_to_its_player() {
    for options in ["seats=3 auto-skip=off", "sheepshead seats=3 auto-skip=off"] {
        let mut chat = Chat::new().await;
        chat.begins(&TRIO, options).await;
        assert_says!(chat.sent[0], "Auto-skip: off");
        chat.plays_to_only_move().await;
        assert_eq!(chat.delay().await, 90_000);
    }
}

#[tokio::test]
async fn with_auto_skip_on_nobody_is_asked_for_an_only_card_and_the_record_is_as_ever() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=3 hands=1 auto-skip=on").await;
    assert!(!chat.finishes().await.options.contains_key("auto-skip"));
    let follows = chat.sent.iter().filter(|it| it.to_string().contains("Your turn: follow"));
    assert!(follows.map(|it| it.moves().len()).min() >= Some(2));
}

#[tokio::test]
async fn it_keeps_the_count_of_timeouts_and_needs_no_reminder() {
    let mut chat = Chat::trio().await;
    let (mut timeouts, mut made_between) = (0, 0);
    // Ann never moves. Her first timeout is the last before a move that is made for her.
    while timeouts < 2 {
        if chat.next_turn().await.unwrap() != "Ann" {
            chat.moves_on().await;
        } else if chat.hand("Ann").to_string().contains(ANNOUNCED) {
            assert_eq!(chat.having(Purpose::Reminder), []);
            made_between += timeouts;
            chat.delay().await;
        } else if timeouts == 0 || made_between > 0 {
            assert_eq!(chat.delay().await, 90_000);
            timeouts += 1;
        } else {
            timeouts = 0;
            chat.moves_on().await;
        }
    }
    assert_says!(chat.hand("Ann"), "Your time ran out twice");
}

#[tokio::test]
async fn it_waits_for_a_pause_and_goes_on_after_a_restart() {
    let mut chat = Chat::trio().await;
    chat.plays_to_only_move().await;
    let made = chat.moves_made().await;
    chat.says("Mod", "pause").await;
    chat.wait(60).await;
    assert_eq!(chat.moves_made().await, made);
    chat.says("Mod", "resume").await;
    chat.restart().await;
    assert!((2000..=7000).contains(&chat.delay().await));
}

#[tokio::test]
async fn at_a_slow_table_it_takes_minutes_and_notifies_nobody() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 clock=1d").await;
    let who = chat.plays_to_only_move().await;
    assert_says!(chat.hand(&who), ANNOUNCED);
    assert_eq!((chat.hand(&who).purpose, chat.having(Purpose::Reminder)), (Purpose::Hand, vec![]));
    assert!((20_000..=302_000).contains(&chat.delay().await));
}
