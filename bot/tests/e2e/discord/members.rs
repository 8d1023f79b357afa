//! What a server's own rules mean for lists, talk, names and tables.

use std::time::Duration;

use bettler_testkit::discord::Message;

use crate::room::{Room, is_table};

#[tokio::test]
async fn a_table_in_a_staff_channel_is_listed_to_staff_alone() {
    let room = Room::open().await;
    let [ann, bob, eve] = room.people(["Ann", "Bob", "Eve"]);
    let staff = room.discord.staff_channel(room.guild, "staff");
    for person in [&ann, &bob] {
        person.make_moderator(room.guild);
    }
    ann.run(staff, "/bettler create name:Plans").reply().await;
    for (person, listed) in [(&bob, true), (&eve, false)] {
        let list = person.run(room.channel, "/cards list").reply().await;
        assert_eq!(list.content.contains("Plans"), listed, "{list}");
    }
    room.assert_clean();
}

#[tokio::test]
async fn a_member_who_is_timed_out_is_heard_by_the_players_but_not_in_the_channel() {
    let room = Room::open().await;
    let game = room.match_of_three().await;
    let (ann, bob) = (&game.people[0], &game.people[1]);
    bob.time_out(room.guild, Duration::from_secs(600));
    bob.say(bob.dm(), "say xyzzy");
    ann.wait_for_text(ann.dm(), "xyzzy").await;
    ann.say(ann.dm(), "say plugh");
    ann.wait_for_text(room.channel, "plugh").await;
    assert!(ann.history(room.channel).iter().all(|it| !it.content.contains("xyzzy")));
    bob.wait_for_text(bob.dm(), "not in every place").await;
    room.assert_clean();
}

#[tokio::test]
async fn people_appear_under_their_nickname_and_are_found_by_it() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    bob.set_nickname(room.guild, "Captain");
    bob.press(&room.lobby(&ann, "/bettler create").await, "Join");
    ann.wait_for_text(room.channel, "Captain").await;
    let stats = ann.run(room.channel, "/cards stats person:captain").reply().await;
    assert!(stats.content.contains("Captain"), "{stats}");
    let kick = ann.run(room.channel, "/cards table kick player:Captain").reply().await;
    assert!(kick.content.contains("removed"), "{kick}");
    room.assert_clean();
}

#[tokio::test]
async fn a_thread_that_is_unlocked_gets_its_table_back() {
    let mut room = Room::open().await;
    room.channel = room.discord.thread(room.channel, "table");
    let mut game = room.match_of_three().await;
    let before = game.table().await;
    room.discord.lock(room.channel);
    game.play(1).await;
    let refused = || room.discord.refusals().iter().any(|it| it.code == 160_005);
    room.discord.wait_until("a refused edit", refused).await;
    game.play(2).await;
    room.discord.unlock(room.channel);
    let is_new =
        |it: &Message| is_table(it) && it.id != before.id && it.content.contains(" plays ");
    game.people[0].wait_for_message(room.channel, is_new).await;

    let moderator = room.discord.user("Mod");
    moderator.make_moderator(room.guild);
    let closed = moderator.run(room.channel, "/cards table close").reply().await;
    assert_eq!(closed.content, "The table is closed.");
    room.assert_refused_only(&[50083, 160_005]);
}

#[tokio::test]
async fn a_bot_that_deletes_every_post_is_not_fought() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    room.discord.delete_bot_posts(room.channel, true);
    ann.run(room.channel, "/bettler create").reply().await;
    let path = format!("/channels/{}/messages", room.channel);
    let posts = || room.discord.requests().iter().filter(|it| it.path.ends_with(&path)).count();
    room.discord.wait_until("three posts", || posts() >= 3).await;
    tokio::time::sleep(Duration::from_secs(3)).await;
    assert_eq!(posts(), 3);
}

#[tokio::test]
async fn one_member_opens_only_three_threads_at_once() {
    let room = Room::open().await;
    let [ann, eve] = room.people(["Ann", "Eve"]);
    room.lobby(&ann, "/bettler create").await;
    for _ in 0..5 {
        eve.run(room.channel, "/bettler create").reply().await;
        let thread = *room.discord.threads(room.channel).last().unwrap();
        eve.run(thread, "/bettler leave").reply().await;
    }
    assert_eq!(room.discord.threads(room.channel).len(), 3);
    room.assert_clean();
}
