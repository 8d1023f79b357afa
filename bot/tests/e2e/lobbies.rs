//! Opening, joining and running tables.

use bettler_testkit::discord::{Fault, Message, Route, User, permission};

use crate::process::TIMEOUT;
use crate::room::{Room, is_hand, is_table, whole_text};

const PASSWORD: &str = "correct-horse-battery";

/// Presses a button and fills in the modal, which a slow machine offers behind one more button.
async fn enter(person: &User, message: &Message, button: &str, text: &str) -> Message {
    let mut press = person.press(message, button);
    loop {
        match press.acknowledged().await.modal {
            Some(modal) => return person.submit(&modal, &[("value", text)]).reply().await,
            None => press = person.press(&press.reply().await, "Password"),
        }
    }
}

#[tokio::test]
async fn a_password_is_asked_in_a_modal_and_kept_nowhere() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    let lobby = room.lobby(&ann, "/bettler create").await;
    let options = ann.press(&lobby, "Options").reply().await;
    assert!(enter(&ann, &options, "Password", PASSWORD).await.content.contains("is set"));

    let refusal = enter(&bob, &lobby, "Join", "wrong-horse").await;
    assert!(refusal.ephemeral && refusal.content.contains("not the password"), "{refusal}");
    assert!(enter(&bob, &lobby, "Join", PASSWORD).await.content.contains("You have a seat"));

    let files = std::fs::read_dir(room.bot.data_dir()).unwrap();
    let stored = files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&stored.collect::<Vec<_>>()).into_owned();
    let sent = format!("{:?}", room.discord.requests());
    assert!([room.bot.log(), stored, sent].iter().all(|text| !text.contains("-horse")));
    room.assert_clean();
}

#[tokio::test]
async fn the_options_menu_changes_in_place_and_gives_way_to_its_outcome() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    let lobby = room.lobby(&ann, "/bettler create").await;
    let menu = ann.press(&lobby, "Options").reply().await;
    let changed = ann.press(&menu, "Seats: 4").reply().await;
    assert!(changed.id == menu.id && changed.offers("Seats: 3"), "{changed}");
    ann.wait_for_text(room.channel, "0 of 3 ready").await;

    let closed = ann.press(&changed, "Close table").reply().await;
    assert!(closed.id == menu.id && closed.buttons.is_empty(), "{closed}");
    room.assert_clean();
}

#[tokio::test]
async fn only_the_host_or_someone_with_manage_messages_closes_a_table() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    room.lobby(&ann, "/bettler create").await;
    let close = async || bob.run(room.channel, "/cards table close").reply().await.content;
    assert!(close().await.starts_with("Only the table's host"));
    bob.make_moderator(room.guild);
    assert_eq!(close().await, "The table is closed.");
    room.assert_clean();
}

#[tokio::test]
async fn a_second_table_opens_in_a_thread_that_is_reopened_when_it_gets_archived() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    room.lobby(&ann, "/bettler create").await;
    let answer = bob.run(room.channel, "/bettler create").reply().await;
    let [thread] = room.discord.threads(room.channel)[..] else { panic!("no thread: {answer}") };
    assert!(answer.content.contains(&format!("<#{thread}>")), "{answer}");
    assert_eq!(room.discord.channel_name(thread), "Bettler: Bob's table");

    bob.press(&bob.wait_for_button(thread, "Start").await, "Start");
    let mut game = room.watch(thread, std::slice::from_ref(&bob));
    let (table, turn) = (game.table().await, game.turn().await);
    room.discord.archive(thread);
    game.press(&turn).await;
    let moved =
        |it: &Message| ["Bob plays", "Bob skips"].iter().any(|line| whole_text(it).contains(line));
    let shown = || !room.discord.is_archived(thread) && bob.history(thread).iter().any(moved);
    room.discord.wait_until("the move in the reopened thread", shown).await;
    assert_eq!(game.table().await.id, table.id);
    room.assert_refused_only(&[50083]);
}

#[tokio::test]
async fn where_no_thread_can_be_made_a_second_table_is_refused() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    room.lobby(&ann, "/bettler create").await;
    let create = async || bob.run(room.channel, "/bettler create").reply().await.content;
    room.discord.fail(Route::StartThread, 1, Fault::Code(160_006));
    assert!(create().await.starts_with("There is already a table here"));
    room.discord.deny(room.channel, permission::CREATE_PUBLIC_THREADS);
    assert!(create().await.starts_with("There is already a table here"));
    assert_eq!(room.discord.threads(room.channel), []);
    room.assert_clean();
}

#[tokio::test]
async fn a_code_shows_the_table_in_a_second_server() {
    let room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    let lobby = room.lobby(&ann, "/bettler create seats:3").await;
    let line = lobby.content.split('`').find(|code| code.starts_with("/bettler join")).unwrap();
    let far = room.discord.channel(room.discord.guild("Others"), "games");
    bob.run(far, line).reply().await;
    bob.press(&bob.wait_for_button(far, "Ready").await, "Ready");
    ann.wait_for_text(room.channel, "1 of 3 ready").await;
    ann.press(&lobby, "Start");
    bob.wait_for_message(far, is_table).await;
    bob.wait_for_message(bob.dm(), is_hand).await;
    room.assert_clean();
}

#[tokio::test]
async fn a_lobby_closes_with_its_channel_its_parent_channel_or_its_server() {
    let room = Room::open().await;
    let (discord, [ann]) = (&room.discord, room.people(["Ann"]));
    let open_in = async |channel| {
        let free = async || {
            let answer = ann.run(channel, "/bettler create").reply().await;
            answer.content.starts_with("Your table is open")
        };
        // The bot may hear of the deletion and of the command in either order.
        let trying = async { while !free().await {} };
        tokio::time::timeout(TIMEOUT, trying).await.expect("Ann is still seated");
        let lobby = ann.wait_for_button(channel, "Join").await;
        ann.press(&lobby, "Add computer");
        ann.wait_for_text(channel, "🤖").await;
    };
    let [plain, parent] = ["plain", "parent"].map(|name| discord.channel(room.guild, name));
    let other_server = discord.guild("Others");
    let (thread, far) = (discord.thread(parent, "thread"), discord.channel(other_server, "far"));

    open_in(plain).await;
    discord.delete_channel(plain);
    open_in(thread).await;
    discord.delete_channel(parent);
    open_in(far).await;
    discord.kick_bot(other_server);
    open_in(room.channel).await;
    room.assert_refused_only(&[10003, 50001]);
}
