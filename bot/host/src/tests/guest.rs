//! Tables in a place where the bot is only a guest.

use bettler_core::message::{Address, Purpose};
use bettler_core::port::MessageId;
use bettler_engine::sheepshead::{Phase, Sheepshead};
use bettler_engine::{Game, Viewer};

use super::chat::{account, place};
use super::{CHANNEL, Chat, Message, TRIO, assert_says, on_both};
use crate::outbox::{Failure, SendKind};
use crate::threads::lock;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

on_both!(a_chat_is_kept_for_a_year_after_its_last_use_unless_the_bot_joins_and_is_removed);

impl Chat {
    async fn as_guest() -> Chat {
        Chat { guest_in: vec![place(CHANNEL)], ..Chat::new().await }
    }

    /// Ann, Ben and Cy on a clock of five minutes, each with their hand open.
    async fn guest_trio() -> Chat {
        let mut chat = Chat::as_guest().await;
        chat.begins(&TRIO, "seats=3 clock=5m auto-skip=off").await;
        for who in TRIO {
            chat.presses(who, "My hand").await;
        }
        chat.moves_on().await;
        chat
    }

    async fn rests_for(&mut self, seconds: u64) {
        self.host.outbox().out_of_reach(&place(CHANNEL));
        self.wait(seconds).await;
    }

    async fn comes_into_reach(&mut self) {
        self.host.outbox().in_reach(&place(CHANNEL));
        self.settle().await;
    }

    #[track_caller]
    fn assert_no_dm_was_sent(&self) {
        let direct = self.sent.iter().find(|it| matches!(it.address, Address::Direct(_)));
        assert_eq!(direct, None);
    }
}

#[tokio::test]
async fn a_sitting_with_a_newcomer_a_vote_and_a_rematch_needs_no_dm() {
    let mut chat = Chat::as_guest().await;
    chat.says("Ann", "sheepshead create seats=3 hands=3").await;
    assert!(!chat.table().to_string().contains("DM") && !chat.table().to_string().contains("code"));
    chat.presses("Ben", "Join").await;
    chat.presses("Ben", "Ready").await;
    chat.presses("Ann", "Start").await;
    chat.presses("Cy", "Join").await;
    for who in ["Ann", "Ben"] {
        chat.says(who, "hand").await;
    }
    chat.plays_to_hand(2).await;
    chat.wait(20).await;
    chat.assert_no_dm_was_sent();
    chat.says("Cy", "hand").await;

    chat.says("Ann", "stop").await;
    let asked = chat.announced().into_iter().filter(|it| it.button("Agree").is_some());
    assert_eq!(asked.count(), 1);
    for who in ["Ben", "Cy"] {
        chat.presses(who, "Agree").await;
    }
    while chat.moves_on().await {}
    for who in TRIO {
        chat.says(who, "rematch").await;
    }
    chat.wait(20).await;
    assert!(chat.committed().table.ongoing().is_some(), "{}", chat.table());
    chat.assert_no_dm_was_sent();
}

#[tokio::test]
async fn nothing_happens_during_a_rest_and_whoever_is_back_first_does_not_win_on_time() {
    let mut chat = Chat::guest_trio().await;
    chat.wait(4 * MINUTE).await;
    chat.rests_for(8 * HOUR).await;
    assert_says!(chat.table(), "Press any button to play on");
    assert_eq!(chat.having(Purpose::Reminder), []);
    chat.comes_into_reach().await;
    chat.wait(14 * MINUTE).await;
    assert_eq!(chat.moves_made().await, 1);
    assert_says!(chat.having(Purpose::Reminder)[0], chat.asked().unwrap());
    chat.finishes().await;
    chat.assert_nobody_gave_up();
}

#[tokio::test]
async fn a_match_rests_also_while_its_deleted_messages_wait_to_be_posted_again() {
    let mut chat = Chat::guest_trio().await;
    while !chat.messages.is_empty() {
        for message in std::mem::take(&mut chat.messages) {
            chat.host.outbox().message_deleted(&message.id);
        }
        chat.settle().await;
    }
    chat.rests_for(HOUR).await;
    assert_eq!(chat.moves_made().await, 1);
}

#[tokio::test]
async fn someone_who_stops_pressing_is_waited_for_after_one_rest_only() {
    let mut chat = Chat::guest_trio().await;
    for moves in [1, 2] {
        chat.rests_for(HOUR).await;
        chat.comes_into_reach().await;
        chat.wait(6 * MINUTE).await;
        assert_eq!(chat.moves_made().await, moves);
    }
}

#[tokio::test]
async fn after_a_restart_a_match_rests_and_after_a_day_it_is_called_off_unrated() {
    let mut chat = Chat::guest_trio().await;
    chat.restart().await;
    chat.wait(23 * HOUR).await;
    assert!(chat.committed().table.ongoing().is_some());
    chat.wait(2 * HOUR).await;
    assert_eq!((chat.tables().len(), chat.moves_made().await), (0, 1));
    assert_says!(chat.announcement(), "is not rated");
}

#[tokio::test]
async fn a_player_whose_panel_is_lost_is_called_at_once_and_gets_time_to_open_it() {
    let mut chat = Chat::guest_trio().await;
    chat.fault = Some(Box::new(|pending, _| {
        let is_edit = matches!(pending.kind, SendKind::Edit(_));
        let is_lost = is_edit && pending.purpose == Purpose::Prompt;
        is_lost.then_some(Failure::MessageGone)
    }));
    chat.moves_on().await;
    assert!(chat.having(Purpose::Reminder)[0].button("My hand").is_some());
    chat.wait(7 * MINUTE - 1).await;
    assert_eq!(chat.moves_made().await, 2);
    chat.wait(2).await;
    assert_eq!(chat.moves_made().await, 3);
}

#[tokio::test]
async fn a_table_that_cannot_be_posted_anew_on_request_is_edited_and_plays_on() {
    let mut chat = Chat::guest_trio().await;
    chat.fault = Some(Box::new(|pending, _| {
        let is_post = matches!(pending.kind, SendKind::Post { .. });
        (is_post && pending.purpose == Purpose::Table).then_some(Failure::OutOfReach)
    }));
    let before = chat.table();
    chat.says("Ann", "table").await;
    chat.wait(6 * MINUTE).await;
    assert_eq!(chat.moves_made().await, 2);
    assert_eq!(chat.table().id, before.id);
    assert_ne!(chat.table().to_string(), before.to_string());
}

#[tokio::test]
async fn a_call_to_move_that_cannot_be_posted_stops_the_clock_until_the_next_request() {
    let mut chat = Chat::guest_trio().await;
    chat.fault = Some(Box::new(|pending, _| {
        matches!(pending.kind, SendKind::Post { .. }).then_some(Failure::OutOfReach)
    }));
    chat.says("Ann", "say hello").await;
    chat.says("Ann", "stop").await;
    chat.wait(3 * HOUR).await;
    assert_eq!(chat.moves_made().await, 1);

    chat.fault = None;
    chat.comes_into_reach().await;
    assert!(chat.announced().iter().any(|it| it.button("Agree").is_some()));
    assert_eq!(chat.having(Purpose::Talk), [], "talk does not wait");
    assert!(chat.committed().table.running().is_some());
}

#[tokio::test]
async fn someone_who_cannot_be_called_stops_the_clock_only_once() {
    let mut chat = Chat::guest_trio().await;
    chat.fault = Some(Box::new(|pending, _| {
        (pending.purpose == Purpose::Reminder).then_some(Failure::OutOfReach)
    }));
    chat.wait(MINUTE).await;
    assert_says!(chat.table(), "Resting");
    chat.comes_into_reach().await;
    chat.wait(5 * MINUTE).await;
    assert_eq!(chat.moves_made().await, 2);
}

#[tokio::test]
async fn a_match_that_is_played_on_in_the_bots_dm_does_not_rest() {
    let mut chat = Chat::as_guest().await;
    chat.begins(&["Ann"], "seats=3").await;
    chat.rests_for(MINUTE).await;
    chat.writes_dm("Ann", "hand").await;
    chat.moves_ten_times().await;
    assert!(!chat.hand("Ann").to_string().contains("Resting"));
}

#[tokio::test]
async fn a_window_does_not_wait_for_the_lost_panel_of_someone_who_has_declined_ahead() {
    let mut chat = Chat::as_guest().await;
    chat.begins(&TRIO, "sheepshead seats=3 blitz clock=5m").await;
    for who in TRIO {
        chat.presses(who, "My hand").await;
    }
    let first = chat.next_turn().await.unwrap();
    for who in TRIO.into_iter().filter(|who| *who != first) {
        chat.says(who, "premove decline").await;
    }
    let own = Address::Panel(account(&first));
    chat.fault = Some(Box::new(move |pending, _| {
        let is_lost = matches!(pending.address, Address::Panel(_)) && pending.address != own;
        is_lost.then_some(Failure::MessageGone)
    }));
    let phase = async |chat: &Chat| chat.game::<Sheepshead>().await.view(Viewer::Public).phase;
    while phase(&chat).await != Phase::Blitz {
        assert!(chat.moves_on().await);
    }
    chat.wait(MINUTE).await;
    assert_eq!(phase(&chat).await, Phase::Playing);
}

#[tokio::test]
async fn an_abandoned_match_gives_way_unrated_to_someone_who_does_not_play_in_it() {
    let mut chat = Chat::guest_trio().await;
    for (minutes, who) in [(29, "Dee"), (2, "Ben")] {
        chat.rests_for(minutes * MINUTE).await;
        chat.comes_into_reach().await;
        assert_says!(chat.says(who, "create").await, "already a table here");
    }
    chat.says("Dee", "create").await;
    assert_says!(chat.table(), "Dee's table");
    assert_says!(chat.announcement(), "is not rated");
}

#[tokio::test]
async fn the_field_of_a_race_is_posted_anew_as_a_whole_before_it_is_old_and_after_a_rest() {
    let mut chat = Chat::as_guest().await;
    chat.begins(&["Ann", "Ben"], "karuta").await;
    let field = |chat: &Chat| {
        let is_part = |it: &&Message| matches!(it.purpose, Purpose::Prompt | Purpose::Reveal);
        chat.messages.iter().filter(is_part).map(|it| it.id.clone()).collect::<Vec<_>>()
    };
    let is_renewed = |old: &[MessageId], new: &[MessageId]| {
        old.len() == new.len() && new.iter().all(|id| !old.contains(id))
    };
    let first = field(&chat);
    for minute in 1..=10 {
        chat.wait(MINUTE).await;
        // Nobody claims, so the race keeps pausing itself.
        chat.says("Ann", "resume").await;
        assert!(minute >= 8 || field(&chat) == first);
    }
    let second = field(&chat);
    assert!(is_renewed(&first, &second), "{first:?} {second:?}");

    chat.rests_for(MINUTE).await;
    chat.comes_into_reach().await;
    chat.says("Ann", "resume").await;
    assert!(is_renewed(&second, &field(&chat)));
}

#[tokio::test]
async fn what_cannot_work_for_a_guest_is_refused_with_the_reason() {
    let mut chat = Chat::as_guest().await;
    chat.says_in("Dee", "attic", "create").await;
    let elsewhere = chat.committed().table.code.clone();
    for (who, line, reason) in [
        ("Ann", "create clock=1d", "10 minutes at most"),
        ("Ann", "create public=on", "cannot be public"),
        ("Ann", &format!("join {elsewhere}"), "played elsewhere"),
        ("Ann", &format!("watch {elsewhere}"), "only a guest"),
        ("Mod", "allchat on", "only a guest"),
        ("Mod", "reports here", "only a guest"),
    ] {
        assert_says!(chat.says(who, line).await, reason);
    }
    chat.says_in("Dee", "attic", "leave").await;

    chat.says("Ann", "create").await;
    assert_says!(chat.says("Ann", "options clock=1d").await, "10 minutes at most");
    let code = chat.committed().table.code.clone();
    assert_says!(chat.writes_dm("Ben", &format!("join {code}")).await, "only in its own chat");
    chat.says_in("Ben", "attic", &format!("watch {code}")).await;
    assert_says!(chat.table_in("attic").unwrap(), "Ann");
}

#[tokio::test]
async fn a_hand_at_another_table_with_people_does_not_move_to_a_guest_place() {
    let mut chat = Chat::trio().await;
    chat.guest_in.push(place("group@group"));
    assert_says!(chat.says_in("Ann", "group@group", "hand").await, "played elsewhere");
    assert!(chat.committed().table.people().all(|person| person.panel.is_none()));
}

async fn a_chat_is_kept_for_a_year_after_its_last_use_unless_the_bot_joins_and_is_removed(
    url: &str,
) {
    let mut chat = Chat { guest_in: vec![place(CHANNEL)], ..Chat::open(url).await };
    let is_kept_after = async |chat: &mut Chat, days: u64| {
        chat.host.state.expire().await.unwrap();
        chat.wait(days * DAY).await;
        chat.host.state.expire().await.unwrap();
        !chat.store.peek("SELECT server FROM visits").await.is_empty()
    };
    lock(&chat.answers.left_servers).insert("server".into());
    for _ in 0..2 {
        chat.says("Ann", "stats").await;
        assert!(is_kept_after(&mut chat, 364).await);
    }
    assert!(!is_kept_after(&mut chat, 1).await);

    chat.says("Ann", "stats").await;
    lock(&chat.answers.left_servers).clear();
    assert!(is_kept_after(&mut chat, 1).await);
    lock(&chat.answers.left_servers).insert("server".into());
    assert!(!is_kept_after(&mut chat, 30).await);
    assert!(chat.store.peek("SELECT server FROM guest_servers").await.is_empty());
}

#[tokio::test]
async fn someone_who_has_only_buttons_can_be_forgotten() {
    let mut chat = Chat::guest_trio().await;
    let more = chat.presses("Ben", "More").await;
    let privacy = chat.follows("Ben", &more, "Privacy").await;
    chat.follows("Ben", &more, "Leave").await;
    let question = chat.follows("Ben", &privacy, "Erase my data…").await;
    assert_says!(
        chat.follows("Ben", &question, "Forget me for good").await,
        "I have forgotten you"
    );
}

#[tokio::test]
async fn a_send_that_failed_before_the_latest_request_does_not_make_the_match_rest() {
    let mut chat = Chat::guest_trio().await;
    chat.stalled = true;
    chat.writes_dm("Ben", "name Benedict").await;
    let (outbox, here) = (chat.host.outbox().clone(), place(CHANNEL));
    let late = outbox.next(&here.platform, |it| it.purpose == Purpose::Table).unwrap();
    outbox.in_reach(&here);
    late.failed(Failure::OutOfReach);
    chat.stalled = false;
    chat.settle().await;
    let table = chat.table().to_string();
    assert!(table.contains("Benedict") && !table.contains("Resting"), "{table}");
}
