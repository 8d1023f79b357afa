//! From `create` to the first deal.

use bettler_core::port::{Answer, Request};
use bettler_core::settings::HostSettings;

use super::chat::{account, place, platform, settings};
use super::{CHANNEL, Chat, TRIO, assert_says};

#[tokio::test]
async fn the_lobby_shows_seats_options_and_who_is_ready() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create name Friday night clock 5 min skip-locks").await;
    chat.presses("Ben", "Join").await;
    chat.presses("Ben", "Ready").await;
    chat.presses("Ann", "Add computer").await;
    let lobby = chat.table();
    let labels: Vec<Vec<_>> =
        lobby.content.actions.iter().map(|row| row.iter().map(|it| &it.label).collect()).collect();
    insta::assert_snapshot!(format!("{lobby}\n\n{labels:?}"));
}

#[tokio::test]
async fn play_starts_when_every_seat_is_ready_and_not_before() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create 3").await;
    for who in TRIO {
        assert_says!(chat.table(), "of 3 ready");
        chat.presses(who, "Ready").await;
    }
    for who in TRIO {
        assert_says!(chat.hand(who), "Your cards:");
    }
    assert_says!(chat.says("Dee", "join").await, "already begun");
}

#[tokio::test]
async fn start_fills_the_seats_but_waits_for_people() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.presses("Ben", "Join").await;
    assert_says!(chat.presses("Ben", "Start").await, "Only the table's host");
    assert_says!(chat.presses("Ann", "Start").await, "Still waiting for Ben");
    chat.presses("Cy", "Join").await;
    assert_says!(chat.table(), "3. 🤖 ");
    assert_says!(chat.table(), " – ✅ ready\n4. Cy");
}

#[tokio::test]
async fn a_full_table_refuses_people_and_computers_and_fewer_seats() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    for who in ["Ben", "Cy", "Dee"] {
        chat.presses(who, "Join").await;
    }
    assert_says!(chat.presses("Eve", "Join").await, "All seats are taken, so you wait");
    assert_says!(chat.presses("Ann", "Add computer").await, "All seats are taken");
    assert_says!(chat.says("Ann", "options seats=3").await, "4 people sit here");
    assert_says!(chat.presses("Ben", "Join").await, "You have a seat already");
}

#[tokio::test]
async fn the_host_changes_options_by_button_and_everyone_must_be_ready_again() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.presses("Ben", "Ready").await;
    let menu = chat.presses("Ann", "Options").await;
    let next = chat.follows("Ann", &menu, "Seats: 4").await;
    assert!(matches!(next.answer, Answer::Menu(_)));
    chat.follows("Ann", &menu, "Seats: 4").await;
    chat.follows("Ann", &next, "Clock: 90 s").await;
    chat.follows("Ann", &next, "Computers: normal").await;
    assert_says!(chat.table(), "0 of 3 ready");
    assert_says!(chat.table(), "Computers: hard · Clock: 5 min");
    assert_says!(chat.follows("Ben", &next, "Rounds: 3").await, "Only the table's host");
    assert_says!(chat.presses("Ben", "Options").await, "Only the host can change them");
}

#[tokio::test]
async fn a_bad_option_is_named_and_creates_nothing() {
    let mut chat = Chat::new().await;
    assert_says!(
        chat.says("Ann", "create seats=7").await,
        "seats cannot be “7”; it takes a number from 3 to 4"
    );
    assert_says!(chat.says("Ann", "create saets=3").await, "Did you mean seats?");
    assert_says!(chat.says("Ann", "create colour red").await, "The options are seats, rounds");
    assert_says!(chat.says("Ann", "create clock=2s").await, "from 30 s to 7 days");
    assert_says!(
        chat.says("Ann", "create level").await,
        "level needs a value: one of easy, normal, hard, expert"
    );
    assert!(chat.messages.is_empty());
}

#[tokio::test]
async fn a_password_is_asked_privately_and_stored_only_as_a_hash() {
    let mut chat = Chat::new().await;
    assert_says!(
        chat.says("Ann", "create password swordfish").await,
        "Do not type the password itself"
    );
    let form = chat.says("Ann", "create password").await;
    assert_says!(chat.presses("Ben", "Join").await, "still choosing a password");
    assert_says!(chat.fills_in("Ben", &form, "mine").await, "Only the table's host");
    chat.fills_in("Ann", &form, "swordfish").await;
    assert_says!(chat.table(), "Joining takes a password");

    assert!(matches!(chat.presses("Ben", "Ready").await.answer, Answer::Form(_)));
    let question = chat.presses("Ben", "Join").await;
    assert_says!(chat.fills_in("Ben", &question, "SWORDFISH").await, "That is not the password");
    chat.fills_in("Ben", &question, " swordfish ").await;
    assert_says!(chat.table(), "2. Ben");

    let log = chat.store.peek("SELECT input FROM log").await.concat();
    assert!(!log.contains("swordfish") && !log.contains("argon2"), "{log}");
    let snapshot = chat.store.peek("SELECT snapshot FROM tables").await.concat();
    assert!(!snapshot.contains("swordfish") && snapshot.contains("$argon2id$"));

    chat.fills_in("Ann", &form, "").await;
    chat.presses("Cy", "Join").await;
    assert_says!(chat.table(), "3. Cy");
}

#[tokio::test]
async fn hosting_passes_on_and_the_last_to_leave_closes_the_lobby() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.presses("Ann", "Add computer").await;
    chat.presses("Ben", "Join").await;
    chat.presses("Ann", "Leave").await;
    assert_says!(chat.table(), "2. Ben (host)");
    chat.presses("Ben", "Leave").await;
    assert_says!(chat.table(), "Everyone has left");
}

#[tokio::test]
async fn an_idle_lobby_closes_after_thirty_minutes_and_frees_channel_and_players() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.wait(29 * 60).await;
    chat.presses("Ben", "Join").await;
    chat.wait(30 * 60 - 1).await;
    let lobby = chat.table();
    assert_says!(lobby, "0 of 4 ready");
    chat.wait(1).await;
    assert_says!(chat.table(), "Nothing happened here for too long");
    assert_says!(chat.presses_on("Cy", &lobby, "Join").await, "That table has closed");
    chat.says("Ben", "create").await;
    assert_says!(chat.table(), "Ben's table");
}

#[tokio::test]
async fn the_host_and_moderators_kick_by_name_number_or_button() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    for who in ["Ben", "Bea", "Cy"] {
        chat.presses(who, "Join").await;
    }
    assert_says!(chat.says("Ben", "kick Cy").await, "Only the table's host");
    assert_says!(chat.says("Ann", "kick be").await, "More than one name");
    assert_says!(chat.says("Ann", "kick Zed").await, "Nobody of that name");
    let menu = chat.presses("Ann", "Options").await;
    chat.says("Mod", "kick BEN").await;
    chat.follows("Ann", &menu, "Remove Cy").await;
    assert_says!(chat.table(), "2. Bea – not ready\n3. free seat");
    assert_says!(chat.presses("Ben", "Join").await, "You were removed");
    chat.presses("Ann", "Add computer").await;
    chat.says("Ann", "kick 3").await;
    assert_says!(chat.table(), "3. free seat");
}

#[tokio::test]
async fn a_missing_permission_is_named_before_a_table_is_made() {
    let mut chat = Chat::new().await;
    let mut incoming = chat.incoming("Ann", place(CHANNEL), Request::Text("create".into()));
    incoming.missing_permissions = vec!["Send Messages".into()];
    assert_says!(chat.send(incoming, None).await, "without the permission Send Messages");
    assert!(chat.store.peek("SELECT snapshot FROM tables").await.is_empty());
}

#[tokio::test]
async fn tables_per_server_and_commands_per_second_are_bounded() {
    let limits = HostSettings { tables_per_server: 2, commands_per_second: Some(2), ..settings(1) };
    let mut chat = Chat::with(limits, vec![platform("chat")]).await;
    chat.says_in("Ann", "one", "create").await;
    chat.says_in("Ben", "two", "create").await;
    assert_says!(chat.says_in("Cy", "three", "create").await, "as many tables as I may run");
    for _ in 0..6 {
        assert_says!(chat.says("Dee", "rules").await, "How to play");
    }
    assert_says!(chat.says("Dee", "rules").await, "too much at once");
    assert_says!(chat.says("Eve", "rules").await, "How to play");
    chat.wait(1).await;
    assert_says!(chat.says("Dee", "rules").await, "How to play");
    assert_eq!(
        chat.store.find_player(&account("Dee")).await.unwrap(),
        None,
        "asking for the rules stores nobody"
    );
}
