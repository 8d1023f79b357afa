//! Where a hand is shown, and presses that should change nothing.

use std::time::Duration;

use bettler_testkit::discord::{Callback, EventFault, Fault, Message, Request, Route, User};

use crate::room::{Match, Room, Turn, is_hand, no_rate_limits, whole_text};

/// Someone who is not on turn.
fn waiting(game: &Match, turn: &Turn) -> User {
    game.people.iter().find(|person| person.id() != turn.player.id()).unwrap().clone()
}

#[tokio::test]
async fn a_double_tap_makes_one_move_and_gets_the_current_hand() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let turn = game.turn().await;
    let taps = [0, 1].map(|index| turn.player.press(&turn.hand, &turn.moves()[index].id));
    let mut stale = 0;
    for tap in taps {
        let hand = tap.reply().await;
        assert_eq!(hand.content.matches(" plays ").count(), 1, "{hand}");
        stale += usize::from(hand.content.contains("earlier turn"));
    }
    assert_eq!(stale, 1);
    room.assert_clean();
}

#[tokio::test]
async fn an_outsider_and_a_closed_table_get_private_reasons() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let (table, turn) = (game.table().await, game.turn().await);
    let refusal = room.discord.user("Zed").press(&table, "My hand").reply().await;
    assert!(refusal.ephemeral && refusal.content.contains("no seat at this table"), "{refusal}");

    let moderator = room.discord.user("Mod");
    moderator.make_moderator(room.guild);
    moderator.run(room.channel, "/cards table close").reply().await;
    let refusal = turn.player.press(&turn.hand, &turn.first().id).reply().await;
    assert!(refusal.ephemeral && refusal.content.contains("has closed"), "{refusal}");
    room.assert_clean();
}

#[tokio::test]
async fn an_event_that_comes_twice_is_answered_once() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let ann = game.people[0].clone();
    room.discord.disturb("INTERACTION_CREATE", 3, EventFault::Duplicate);
    room.discord.disturb("MESSAGE_CREATE", 100, EventFault::Duplicate);
    ann.say(ann.dm(), "help");
    ann.wait_for_text(ann.dm(), "At the table").await;
    game.play(4).await;

    let is_help = |it: &&Request| it.body.to_string().contains("At the table");
    assert_eq!(room.discord.requests().iter().filter(is_help).count(), 1);
    room.assert_clean();
}

#[tokio::test]
async fn the_hand_that_was_used_last_is_kept_current_and_the_other_points_to_it() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let bob = waiting(&game, &game.turn().await);
    let panel = bob.press(&game.table().await, "My hand").reply().await;
    assert!(panel.ephemeral && is_hand(&panel) && panel.attachments.len() == 1, "{panel}");
    let pointer = bob.wait_for_text(bob.dm(), &format!("now in <#{}>", room.channel)).await;

    game.lead().await;
    bob.wait_for_message(room.channel, |it| it.id == panel.id && it.content.contains(" plays "))
        .await;

    let hand = bob.press(&pointer, "Play here").reply().await;
    assert!(hand.id == pointer.id && is_hand(&hand), "{hand}");
    assert_eq!(bob.wait_for_text(room.channel, "now in our DM").await.id, panel.id);
    room.assert_clean();
}

#[tokio::test]
async fn one_press_brings_back_a_hand_that_was_dismissed_or_has_expired() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let (table, bob) = (game.table().await, waiting(&game, &game.turn().await));
    let dismissed = bob.press(&table, "My hand").reply().await;
    bob.dismiss(&dismissed);
    let second = bob.press(&table, "My hand").reply().await;
    assert!(second.id != dismissed.id && is_hand(&second), "{second}");

    room.discord.skip(Duration::from_secs(16 * 60));
    let table = game.lead().await;
    let expired = || room.discord.refusals().iter().any(|it| it.route == Route::EditOriginal);
    room.discord.wait_until("an edit with the expired token", expired).await;
    let third = bob.press(&table, "My hand").reply().await;
    assert!(third.ephemeral && third.content.contains(" plays "), "{third}");
    room.assert_refused_only(&[50027]);
}

#[tokio::test]
async fn a_deleted_hand_is_sent_again_and_the_command_brings_it_to_the_bottom() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let Turn { player, hand } = game.turn().await;
    room.discord.delete_message(&hand);
    let again = player.wait_for_message(player.dm(), is_hand).await;

    let answer = player.run(player.dm(), "/bettler hand").reply().await;
    assert_eq!(answer.content, "Your hand follows below.");
    let only_a_newer = |seen: &[_]| {
        let hands: Vec<&Message> = seen.iter().filter(|it| is_hand(it)).collect();
        matches!(hands[..], [hand] if hand.id > again.id).then_some(())
    };
    player.wait_for(player.dm(), "one hand, at the bottom", only_a_newer).await;
    room.assert_clean();
}

#[tokio::test]
async fn a_move_whose_interaction_is_lost_still_counts_and_is_shown() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let Turn { player, hand } = game.turn().await;
    room.discord.fail(Route::Callback, 1, Fault::Code(10062));
    player.press(&hand, &hand.buttons[0].id);
    let redrawn = player.wait_for_text(player.dm(), " plays ").await;
    assert_eq!(redrawn.id, hand.id);
    room.assert_sound(&[]);
}

#[tokio::test]
async fn a_hand_whose_answer_goes_unconfirmed_is_shown_once_and_kept_current() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let bob = waiting(&game, &game.turn().await);
    room.discord.fail(Route::Callback, 1, Fault::LoseReply);
    let panel = bob.press(&game.table().await, "My hand").reply().await;
    game.lead().await;
    bob.wait_for_message(room.channel, |it| it.id == panel.id && it.content.contains(" plays "))
        .await;
    assert_eq!(bob.sees(room.channel).iter().filter(|it| is_hand(it)).count(), 1);
    room.assert_refused_only(&[40060]);
}

#[tokio::test]
async fn a_move_is_shown_by_its_own_answer_and_costs_no_other_edit() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let turn = game.turn().await;
    let press = turn.player.press(&turn.hand, &turn.best().id);
    press.reply().await;
    let edits = room.discord.requests().into_iter().filter(|it| it.route == Route::EditMessage);
    let edits = edits.filter(|it| it.channel == Some(turn.player.dm())).count();
    // Only a machine so slow that the answer was deferred lets the queue go first.
    match press.acknowledged().await.kind {
        Callback::Update => assert_eq!(edits, 0),
        kind => assert_eq!(kind, Callback::DeferredUpdate),
    }
    room.assert_clean();
}

#[tokio::test]
async fn a_player_who_looks_away_is_mentioned_once_until_they_move() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let turn = game.turn().await;
    let player = &turn.player;
    let reminder = player.wait_for_text(player.dm(), "it is your turn").await;
    assert!(reminder.content.contains(":R>"), "{reminder}");

    game.press(&turn).await;
    let gone = |seen: &[Message]| seen.iter().all(|it| it.id != reminder.id).then_some(());
    player.wait_for(player.dm(), "the reminder go", gone).await;
    assert_eq!(player.pings().iter().map(|it| it.id).collect::<Vec<_>>(), [reminder.id]);
    room.assert_clean();
}

#[tokio::test]
async fn a_table_that_everyone_has_walked_away_from_pauses_until_someone_is_back() {
    let hasty = "[play]\ncomputer_pause_ms = 0\nturn_seconds = 1";
    let room = Room::configured(no_rate_limits(), hasty).await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    room.seat(&people, "").await;
    let ann = &people[0];
    let paused = ann.wait_for_text(room.channel, "nobody is playing").await;
    assert!(whole_text(&paused).contains(" plays "), "no computer has moved: {paused}");

    let away = ann.wait_for_button(ann.dm(), "I'm back").await;
    ann.press(&away, "I'm back").reply().await;
    let resumed = || {
        let mut later =
            ann.history(room.channel).into_iter().filter(|it| it.sequence > paused.sequence);
        later.any(|it| !it.content.contains("nobody is playing"))
    };
    room.discord.wait_until("the table to go on", resumed).await;
    room.assert_clean();
}
