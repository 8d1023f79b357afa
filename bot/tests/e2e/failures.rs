//! Sends that fail. None of them changes a game.

use bettler_testkit::discord::{ALWAYS, EventFault, Fault, Message, Request, Route, permission};

use crate::room::{Room, is_hand, is_table, whole_text};

#[tokio::test]
async fn a_picture_that_cannot_be_uploaded_gives_way_to_text() {
    for fault in [Fault::Code(400_001), Fault::Status(500)] {
        let room = Room::open().await;
        room.discord.fail_when(|request| !request.files.is_empty(), ALWAYS, fault);
        let mut game = room.match_of_three().await;
        let table = game.lead().await;
        let panel = game.people[0].press(&table, "My hand").reply().await;
        assert!(is_hand(&panel) && panel.attachments.is_empty() && table.attachments.is_empty());
        game.play(3).await;
        room.assert_clean();
    }
}

#[tokio::test]
async fn without_attach_files_the_table_is_text_and_says_why() {
    let room = Room::open().await;
    room.discord.deny(room.channel, permission::ATTACH_FILES);
    let mut game = room.match_of_three().await;
    let table = game.lead().await;
    assert!(table.attachments.is_empty() && table.content.contains("Attach Files"), "{table}");
    assert!(is_hand(&game.people[0].press(&table, "My hand").reply().await));
    room.assert_refused_only(&[50013]);
}

#[tokio::test]
async fn a_deleted_table_is_posted_again_whether_or_not_the_bot_hears_of_it() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    room.discord.delete_message(&game.table().await);
    let second = game.table().await;

    room.discord.disturb("MESSAGE_DELETE", 1, EventFault::Lose);
    room.discord.delete_message(&second);
    assert!(game.lead().await.id > second.id);
    room.assert_refused_only(&[10008]);
}

#[tokio::test]
async fn no_table_is_opened_where_the_bot_cannot_post() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    room.discord.deny(room.channel, permission::VIEW_CHANNEL | permission::SEND_MESSAGES);
    let refusal = ann.run(room.channel, "/bettler create").reply().await;
    assert!(refusal.content.contains("View Channel, Send Messages"), "{refusal}");
    room.assert_clean();
}

#[tokio::test]
async fn a_withdrawn_permission_is_named_and_the_match_goes_on() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let (ann, old) = (game.people[0].clone(), game.table().await);
    room.discord.deny(room.channel, permission::VIEW_CHANNEL);
    game.play(1).await;
    ann.wait_for_text(
        ann.dm(),
        &format!("<#{}> without the permission View Channel", room.channel),
    )
    .await;
    game.play(3).await;
    assert_eq!(room.discord.refusals().len(), 1, "the channel was tried again and again");

    room.discord.allow(room.channel, permission::VIEW_CHANNEL);
    ann.press(&old, "My hand").reply().await;
    ann.wait_for_message(room.channel, |it| is_table(it) && whole_text(it).contains(" plays "))
        .await;
    room.assert_refused_only(&[50001]);
}

#[tokio::test]
async fn a_refused_picture_is_not_blamed_on_attach_files_when_all_posting_was_forbidden() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let ann = &game.people[0];
    room.discord.deny(room.channel, permission::SEND_MESSAGES);
    room.discord.delete_message(&game.table().await);
    ann.wait_for_text(ann.dm(), "without the permission Send Messages").await;

    room.discord.allow(room.channel, permission::SEND_MESSAGES);
    ann.run(room.channel, "/bettler hand").reply().await;
    let table = game.table().await;
    assert!(table.attachments.len() == 1 && !table.content.contains("Attach Files"), "{table}");
    room.assert_refused_only(&[50013]);
}

#[tokio::test]
async fn dms_that_close_in_mid_match_get_one_notice() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let turn = game.turn().await;
    turn.player.close_dms();
    room.discord.delete_message(&turn.hand);
    let notice = turn.player.wait_for_text(room.channel, "I cannot send you DMs").await;
    assert_eq!(notice.pinged, [turn.player.id()]);
    assert!(turn.player.press(&notice, "My hand").reply().await.content.contains("Your lead"));
    room.assert_refused_only(&[50007]);
}

#[tokio::test]
async fn a_post_that_goes_unconfirmed_is_not_made_twice() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    room.discord.fail(Route::CreateMessage, 1, Fault::LoseReply);
    let lobby = room.lobby(&ann, "/bettler create").await;
    ann.run(room.channel, "/cards table computer").reply().await;
    assert_eq!(ann.wait_for_text(room.channel, "🤖").await.id, lobby.id);
    let is_lobby = |it: &&Message| it.offers("Join");
    assert_eq!(ann.sees(room.channel).iter().filter(is_lobby).count(), 1);
    room.assert_clean();
}

#[tokio::test]
async fn a_table_that_is_too_old_to_edit_is_posted_anew() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    let (old, channel) = (game.table().await, room.channel);
    let edits_the_table =
        move |it: &Request| it.route == Route::EditMessage && it.channel == Some(channel);
    room.discord.fail_when(edits_the_table, 1, Fault::Code(30046));
    assert!(game.lead().await.id > old.id);
    room.assert_clean();
}
