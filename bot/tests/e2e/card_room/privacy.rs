//! `forget` and `report`.

use super::{ask, assert_says, on_disk, talk_is_settled, turn};
use crate::room::Room;

#[tokio::test]
async fn forget_leaves_no_id_name_or_whisper_in_the_database_file_and_the_others_their_match() {
    let room = Room::open().await;
    let people = room.people(["Quetzal", "Bob", "Cy"]);
    let ([gone, bob, _], here) = (&people, room.channel);
    let mut game = room.seat(&people, "rounds:1").await;
    ask(gone, here, "/cards name own-name:Xanthe", "yours alone").await;
    ask(gone, here, "/cards whisper person:Bob text:xyzzy", "To Bob").await;
    ask(gone, here, "/cards forget", "Leave it first").await;
    game.play_out().await;
    talk_is_settled(&room.bot).await;
    let (id, before) = (gone.id().to_string(), bob.run(here, "/cards stats").reply().await);
    let traces = [id.as_str(), "Quetzal", "quetzal", "Xanthe", "xanthe", "xyzzy"];
    assert_eq!(on_disk(&room.bot, &[&id, "Xanthe"]).len(), 2);

    let question = ask(gone, here, "/cards forget", "cannot be undone").await;
    assert_says(&turn(gone, &question, "Forget me for good").await, "I have forgotten you");
    assert_eq!(on_disk(&room.bot, &traces), [""; 0]);

    ask(bob, here, "/cards stats", &before.content).await;
    ask(bob, here, "/cards history", "Former player, Bob, Cy").await;
    ask(bob, here, "/cards verify", "dealt fairly").await;
    let export = ask(bob, here, "/cards replay match:1 export", "bettler replay").await;
    assert!(!String::from_utf8_lossy(&export.attachments[0].bytes).contains("Xanthe"));
    room.assert_clean();
}

#[tokio::test]
async fn the_operator_reads_every_report_beside_the_running_bot() {
    let room = Room::open().await;
    let ([ann, bob], here) = (&room.people(["Ann", "Bob"]), room.channel);
    room.bot.command(&["reports"]).assert_says(0, &["Nothing has been reported."]);
    ask(ann, here, "/cards report text:insults at table two", "moderators").await;
    ask(bob, here, "/cards report text:operator a moderator cheats", "kept for whoever runs me")
        .await;
    room.bot.command(&["reports"]).assert_says(
        0,
        &[
            " UTC, Ann",
            "its moderators:\n  insults at table two",
            "you alone:\n  a moderator cheats",
        ],
    );
    room.assert_clean();
}
