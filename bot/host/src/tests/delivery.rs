//! Where hands go, and what happens when a send does not get there.

use std::time::Duration;

use bettler_core::message::{Address, Purpose};
use bettler_core::port::Abilities;

use super::chat::{account, place, platform, settings};
use super::{CHANNEL, Chat, TRIO, assert_says};
use crate::outbox::{Failure, Readiness, SendKind, Shortage};

fn close_dms(chat: &mut Chat, who: &'static str) {
    chat.fault = Some(Box::new(|pending, _| {
        (pending.address == Address::Direct(account(who))).then_some(Failure::DirectClosed)
    }));
}

#[tokio::test]
async fn an_adapter_that_has_had_enough_is_offered_nothing_less_urgent() {
    let mut chat = Chat::trio().await;
    chat.stalled = true;
    chat.moves_on().await;
    let mut offered = Vec::new();
    let taken = chat.host.outbox().next_within(&chat.platforms[0].platform, &[], |pending| {
        offered.push(pending.purpose);
        if pending.purpose == Purpose::Hand { Readiness::Enough } else { Readiness::Later }
    });
    assert!(taken.is_none());
    assert_eq!(offered, [Purpose::Prompt, Purpose::Table, Purpose::Hand]);
}

#[tokio::test]
async fn sends_that_wait_for_a_new_dm_are_offered_once_until_theirs_is_opened() {
    let mut chat = Chat::new().await;
    // Ben is owed his hand, and the news that the slow match has begun.
    chat.stalled = true;
    chat.begins_typing(&TRIO, "create seats=3 auto-skip=off clock=1d").await;
    let (outbox, platform) = (chat.host.outbox(), &chat.platforms[0].platform);
    let offered_in_dms = || {
        let mut offered = Vec::new();
        outbox.next_within(platform, &[Shortage::NewDirects], |pending| match pending.address {
            Address::Direct(_) => {
                offered.push(pending.address.clone());
                Readiness::After(Shortage::NewDirects)
            }
            _ => Readiness::Later,
        });
        offered
    };
    let mut waiting = offered_in_dms();
    assert_eq!(offered_in_dms(), []);

    let opened = Address::Direct(account("Ben"));
    drop(outbox.next(platform, |it| it.address == opened).expect("the shortage is over"));
    waiting.retain(|address| *address == opened);
    assert!(waiting.len() > 1, "{waiting:?}");
    assert_eq!(offered_in_dms(), waiting);
}

#[tokio::test]
async fn closed_dms_get_one_notice_and_play_goes_on_through_my_hand() {
    for from_the_start in [true, false] {
        let mut chat = Chat::new().await;
        if from_the_start {
            close_dms(&mut chat, "Ben");
        }
        chat.begins(&TRIO, "seats=3").await;
        if !from_the_start {
            close_dms(&mut chat, "Ben");
            chat.moves_on().await;
            chat.messages.retain(|message| message.address != Address::Direct(account("Ben")));
        }
        chat.presses("Ben", "My hand").await;
        chat.finishes().await;
        assert_eq!(
            chat.sent
                .iter()
                .filter(|sent| sent.to_string().contains("I cannot send you DMs"))
                .count(),
            1
        );
        let public = chat.sent.iter().filter(|sent| matches!(sent.address, Address::Place(_)));
        assert!(public.into_iter().all(|sent| !sent.to_string().contains("Your cards")));
    }
}

#[tokio::test]
async fn a_prompt_that_cannot_be_delivered_starts_the_clock_and_is_announced_in_the_channel() {
    let mut chat = Chat::new().await;
    close_dms(&mut chat, "Ben");
    chat.begins(&TRIO, "seats=3").await;
    while chat.moves_on().await {}
    let made = chat.moves_made().await;
    chat.wait(15).await;
    let reminder = &chat.having(Purpose::Reminder)[0];
    assert!(reminder.id.place == place(CHANNEL) && reminder.button("My hand").is_some());
    chat.wait(75).await;
    assert_eq!(chat.moves_made().await, made + 1);
}

#[tokio::test]
async fn the_hand_used_last_is_kept_current_and_the_other_says_where_to_go_on() {
    let mut chat = Chat::trio().await;
    let in_direct = chat.hand("Ann").id;
    chat.presses("Ann", "My hand").await;
    let find =
        |chat: &Chat, id| chat.messages.iter().find(|message| message.id == id).unwrap().clone();
    assert_says!(find(&chat, in_direct.clone()), "Your hand is now in lounge");
    chat.plays_until_turn_of("Ann").await;
    let panel = chat.hand("Ann");
    assert_eq!(panel.address, Address::Panel(account("Ann")));
    chat.presses("Ann", "Play here").await;
    assert_says!(find(&chat, panel.id), "Your hand is now in our DM");
    assert_eq!(
        find(&chat, in_direct).moves(),
        panel
            .content
            .actions
            .iter()
            .flatten()
            .filter(|it| it.enabled && !["Say", "More"].contains(&it.label.as_str()))
            .map(|it| it.label.clone())
            .collect::<Vec<_>>()
    );
}

#[tokio::test]
async fn one_press_brings_a_lost_hand_back() {
    let mut chat = Chat::trio().await;
    chat.presses("Ann", "My hand").await;
    chat.messages.retain(|message| message.address != Address::Panel(account("Ann")));
    while chat.moves_on().await {}
    assert_says!(chat.presses("Ann", "My hand").await, "Your cards");
    assert_eq!(chat.asked().unwrap(), "Ann");
}

#[tokio::test]
async fn a_deleted_message_is_posted_anew_whether_or_not_the_platform_says_so() {
    let mut chat = Chat::trio().await;
    let table = chat.table();
    chat.messages.retain(|message| *message != table);
    chat.host.outbox().message_deleted(&table.id);
    chat.settle().await;
    assert_eq!(chat.table().content, table.content);
    let mover = chat.asked().unwrap();
    chat.messages.retain(|message| message.address == Address::Direct(account(&mover)));
    chat.moves_on().await;
    assert_eq!(chat.messages.len(), 4);
}

#[tokio::test]
async fn a_message_is_posted_anew_if_word_of_its_deletion_overtakes_the_reply_to_a_send() {
    for posted in [true, false] {
        let mut chat = Chat::trio().await;
        let (outbox, mut table) = (chat.host.outbox().clone(), chat.table().id);
        if posted {
            outbox.message_deleted(&table);
            table.id = "new".into();
        }
        chat.messages.retain(|message| message.purpose != Purpose::Table);
        chat.stalled = true;
        chat.moves_on().await;
        let lease = outbox.next(&table.place.platform, |it| it.purpose == Purpose::Table).unwrap();
        assert_eq!(matches!(lease.pending().kind, SendKind::Post { .. }), posted);
        outbox.message_deleted(&table);
        lease.delivered(table, chat.clock.now());
        chat.stalled = false;
        chat.settle().await;
        assert_eq!(chat.having(Purpose::Table).len(), 1);
    }
}

#[tokio::test]
async fn a_buried_or_old_table_is_posted_anew_and_the_old_one_removed() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "seats=3 clock=1d auto-skip=off").await;
    chat.says("Dee", "table").await;
    let mut shown = chat.table().id;
    for (chatter, seconds, anew) in [(4, 0, false), (1, 0, true), (0, 3599, false), (0, 1, true)] {
        (0..chatter).for_each(|_| chat.host.outbox().chatter(&place(CHANNEL)));
        chat.wait(seconds).await;
        assert_eq!(chat.table().id, shown);
        chat.moves_on().await;
        assert_eq!(std::mem::replace(&mut shown, chat.table().id) != shown, anew);
        assert_eq!(chat.having(Purpose::Table).len(), 1);
    }
    chat.says("Dee", "table").await;
    assert_ne!(chat.table().id, shown);
}

#[tokio::test]
async fn a_refused_picture_falls_back_to_text_that_names_the_permission() {
    let mut chat =
        Chat::with(settings(1), vec![Abilities { pictures: true, ..platform("chat") }]).await;
    chat.fault = Some(Box::new(|pending, content| {
        let refused = content.attachment.is_some() && matches!(pending.address, Address::Place(_));
        refused.then(|| Failure::Attachment { missing_permission: Some("Attach Files".into()) })
    }));
    chat.begins(&TRIO, "seats=3 clock=5m").await;
    assert_says!(chat.table(), "I lack the permission Attach Files");
    assert_says!(chat.table(), "Round 1 of 3");
    assert!(chat.hand("Ann").content.attachment.is_some());
    chat.fault = None;
    chat.wait(120).await;
    chat.moves_on().await;
    assert!(chat.table().content.attachment.is_some());
}

#[tokio::test]
async fn a_withdrawn_permission_is_named_and_the_table_returns_with_it() {
    let mut chat = Chat::trio().await;
    chat.fault = Some(Box::new(|pending, _| {
        matches!(pending.address, Address::Place(_))
            .then(|| Failure::Forbidden { missing_permission: "Send Messages".into() })
    }));
    for _ in 0..4 {
        chat.moves_on().await;
    }
    assert_says!(chat.hand("Cy"), "without the permission Send Messages");
    let told = chat.having(Purpose::Notice);
    assert_eq!((told.len(), &told[0].address), (1, &Address::Direct(account("Ann"))));
    chat.fault = None;
    chat.wait(60).await;
    assert_eq!(chat.table().content.moves, chat.hand("Cy").content.moves);
    assert!(!chat.hand("Cy").to_string().contains("permission"));
}

#[tokio::test]
async fn failed_sends_change_no_game_and_every_screen_catches_up() {
    let mut chat = Chat::trio().await;
    chat.fault = Some(Box::new(|_, _| Some(Failure::Transient)));
    chat.moves_on().await;
    chat.wait(60).await;
    assert_eq!(chat.moves_made().await, 1);
    chat.fault = None;
    chat.wait(30).await;
    for who in TRIO {
        assert_eq!(chat.hand(who).content.moves.len(), 1);
    }
    chat.finishes().await;
}

#[tokio::test]
async fn a_version_that_the_platform_rejects_is_not_tried_again_and_blocks_nobody() {
    let mut chat = Chat::trio().await;
    let tries = std::rc::Rc::new(std::cell::Cell::new(0));
    let counted = tries.clone();
    chat.fault = Some(Box::new(move |pending, _| {
        counted.set(counted.get() + usize::from(pending.purpose == Purpose::Prompt));
        (pending.purpose == Purpose::Prompt).then_some(Failure::Rejected)
    }));
    chat.moves_on().await;
    chat.wait(89).await;
    assert_eq!((tries.get(), chat.moves_made().await), (1, 1));
    chat.wait(1).await;
    assert_eq!(chat.moves_made().await, 2);
}

#[tokio::test]
async fn under_a_backlog_frames_are_skipped_and_players_on_turn_come_first() {
    let mut chat = Chat::new().await;
    chat.stalled = true;
    for (channel, people) in [("one", ["Ann", "Ben", "Cy"]), ("two", ["Dee", "Eve", "Fay"])] {
        chat.says_in(people[0], channel, "create 3").await;
        for who in people {
            chat.says_in(who, channel, "ready").await;
        }
    }
    let outbox = chat.host.outbox();
    let leases: Vec<_> =
        std::iter::from_fn(|| outbox.next(&chat.platforms[0].platform, |_| true)).collect();
    use Purpose::{Hand, Prompt, Table};
    let purposes: Vec<_> = leases.iter().map(|lease| lease.pending().purpose).collect();
    assert_eq!(purposes, [Prompt, Prompt, Table, Table, Hand, Hand, Hand, Hand]);
    assert!(leases.iter().all(|lease| matches!(lease.pending().kind, SendKind::Post { .. })));
}

#[tokio::test]
async fn a_message_has_one_request_in_flight() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.stalled = true;
    chat.presses("Ben", "Join").await;
    let (outbox, platform) = (chat.host.outbox().clone(), chat.platforms[0].platform.clone());
    let lease = outbox.next(&platform, |_| true).unwrap();
    chat.presses("Cy", "Join").await;
    assert!(
        outbox.next(&platform, |_| true).is_none() && outbox.claim_edit(&chat.table().id).is_none()
    );
    drop(lease);
    assert_says!(outbox.claim_edit(&chat.table().id).unwrap().draw().await.text(), "3. Cy");
}

#[tokio::test]
async fn an_outbox_that_is_unsure_of_its_lock_sends_nothing_and_lets_its_adapters_wait() {
    use futures::FutureExt;

    let server = bettler_testkit::Postgres::start().unwrap();
    let database = crate::Database::at(&server.url()).unwrap();
    let lock = crate::DatabaseLock::take(&database).await.unwrap();
    let mut chat = Chat::on_store(lock.open().await.unwrap()).await;
    chat.says("Ann", "create").await;
    let (outbox, platform) = (chat.host.outbox(), crate::Platform("chat".into()));
    let a_minute_passes = || chat.clock.advance_to(chat.clock.now() + Duration::from_secs(60));
    outbox.message_deleted(&chat.table().id);
    a_minute_passes();
    outbox.next(&platform, |_| true).unwrap().failed(Failure::Transient);
    a_minute_passes();

    // The lock is confirmed once, and never again.
    assert_eq!(lock.keep().now_or_never(), None);
    while chat.host.state.services.store.is_sure_of_lock() {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    assert!(outbox.next(&platform, |_| true).is_none());
    assert_eq!(outbox.changed().now_or_never(), None);
}
