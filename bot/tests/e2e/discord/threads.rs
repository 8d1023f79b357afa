//! Private threads, whose commands reach a bot that is not in them.

use bettler_testkit::discord::permission;

use crate::room::Room;

#[tokio::test]
async fn in_a_private_thread_it_asks_to_be_added_and_then_opens_the_table() {
    let mut room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    room.channel = room.discord.private_thread(room.channel, "ours", &[&ann]);
    let refusal = ann.run(room.channel, "/bettler create").reply().await;
    assert!(refusal.content.contains("Mention me here to add me"), "{refusal}");

    ann.mention_bot(room.channel, "come in");
    room.lobby(&ann, "/bettler create").await;
    room.assert_clean();
}

#[tokio::test]
async fn a_bot_that_manages_threads_need_not_be_added() {
    let mut room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    let thread = room.discord.private_thread(room.channel, "ours", &[&ann]);
    room.discord.allow(room.channel, permission::MANAGE_THREADS);
    room.channel = thread;
    room.lobby(&ann, "/bettler create").await;
    room.assert_clean();
}

#[tokio::test]
async fn removed_from_a_private_thread_in_mid_match_it_says_so_and_blames_no_permission() {
    let mut room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    room.channel = room.discord.private_thread(room.channel, "ours", &people.each_ref());
    room.discord.add_to_thread(room.channel, room.discord.bot_id());
    let mut game = room.seat(&people, "").await;
    game.table().await;
    room.discord.remove_from_thread(room.channel, room.discord.bot_id());
    game.play(1).await;

    let notice = people[0].wait_for_text(people[0].dm(), "I cannot post your table").await;
    assert!(notice.content.contains("I am not in that private thread"), "{notice}");
    game.play(2).await;
    room.assert_refused_only(&[50001]);
}
