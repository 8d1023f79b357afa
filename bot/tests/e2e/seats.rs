//! People who leave, are removed or come back in the middle of a match.

use bettler_testkit::discord::Message;

use crate::room::{Room, is_hand, is_table, whole_text};

#[tokio::test]
async fn the_match_is_played_out_after_the_player_on_turn_leaves_and_another_is_kicked() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let mut game = room.seat(&people, "rounds:2").await;
    let leaver = game.turn().await.player;
    game.people.retain(|it| it.id() != leaver.id());
    let (kicked, moderator) = (game.people.remove(0), room.discord.user("Mod"));
    let answer = leaver.run(room.channel, "/bettler leave").reply().await;
    assert!(answer.content.contains("A computer holds your seat"), "{answer}");

    moderator.make_moderator(room.guild);
    let kick = format!("/cards table kick player:{}", kicked.mention());
    assert!(moderator.run(room.channel, &kick).reply().await.content.contains("removed"));
    let hand = kicked.wait_for_text(kicked.dm(), "You were removed").await;
    assert!(hand.attachments.is_empty() && hand.buttons.is_empty(), "{hand}");
    let refusal = kicked.press(&game.table().await, "My hand").reply().await;
    assert!(refusal.ephemeral && !is_hand(&refusal), "{refusal}");

    game.play_out().await;
    let record = game.record().await;
    assert_eq!(record["deals"].as_array().unwrap().len(), 2);
    room.assert_clean();
}

#[tokio::test]
async fn computers_wait_for_the_last_person_and_the_channel_is_free_meanwhile() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    ann.press(&room.lobby(&ann, "/bettler create").await, "Start");
    let mut game = room.watch(room.channel, std::slice::from_ref(&ann));
    let cards = |hand: &Message| {
        hand.content.lines().find(|line| line.starts_with("Your cards")).unwrap().to_owned()
    };
    let before = game.turn().await;
    ann.run(room.channel, "/bettler leave").reply().await;
    let paused = |it: &Message| is_table(it) && it.content.contains("nobody is playing");
    let table = ann.wait_for_message(room.channel, paused).await;

    let hand = ann.press(&table, "I'm back").reply().await;
    assert_eq!(cards(&hand), cards(&before.hand), "a computer has played on");
    game.play(1).await;

    ann.run(room.channel, "/bettler leave").reply().await;
    let answer = bob.run(room.channel, "/bettler create").reply().await;
    assert!(answer.content.starts_with("Your table is open"), "{answer}");
    room.assert_clean();
}

#[tokio::test]
async fn a_button_from_the_last_match_makes_no_move_in_the_rematch() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    ann.press(&room.lobby(&ann, "/bettler create seats:3 rounds:1").await, "Start");
    let mut game = room.watch(room.channel, std::slice::from_ref(&ann));
    let old = game.turn().await;
    game.play_out().await;
    ann.press(&ann.wait_for_button(room.channel, "Rematch").await, "Rematch");
    let fresh = |it: &Message| is_hand(it) && it.id != old.hand.id;
    ann.wait_for_message(ann.dm(), fresh).await;

    ann.press(&old.hand, &old.first().id).acknowledged().await;
    let hand = ann.wait_for_text(ann.dm(), "for an earlier turn").await;
    assert!(whole_text(&hand).contains("Ann: 12 cards"), "{hand}");
    room.assert_clean();
}
