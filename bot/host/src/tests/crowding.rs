//! Tables among other tables, bots and changing places: nothing is stuck or misdirected.

use bettler_core::message::{Address, Purpose};
use bettler_core::port::{Answer, Incoming, PlaceKind, Request};
use bettler_core::settings::HostSettings;

use super::chat::{place, platform, settings};
use super::{CHANNEL, Chat, TRIO, assert_says};
use crate::outbox::Failure;

impl Chat {
    /// The channel takes no messages until the fault is taken away.
    async fn locks_channel(&mut self) {
        let locked = Address::Place(place(CHANNEL));
        self.fault =
            Some(Box::new(move |it, _| (it.address == locked).then_some(Failure::PlaceGone)));
        self.moves_on().await;
        self.messages.retain(|message| message.id.place != place(CHANNEL));
    }
}

#[tokio::test]
async fn a_place_that_comes_back_gets_its_table_back() {
    for line in [None, Some("table"), Some("back"), Some("join")] {
        let mut chat = Chat::trio().await;
        chat.locks_channel().await;
        chat.restart().await;
        chat.fault = None;
        match line {
            Some(line) => drop(chat.says("Ben", line).await),
            None => chat.host.place_restored(&place(CHANNEL)).await,
        }
        chat.settle().await;
        assert_says!(chat.table(), "Round 1 of 3");
        chat.finishes().await;
    }
}

#[tokio::test]
async fn a_moderator_can_close_the_table_of_a_place_that_is_still_locked() {
    let mut chat = Chat::trio().await;
    chat.locks_channel().await;
    assert_says!(chat.says("Mod", "close").await, "The table is closed");
}

#[tokio::test]
async fn a_command_in_one_tables_place_never_acts_on_another() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "sheepshead create").await;
    chat.says("Cy", "ready").await;
    chat.says_in("Ben", "thread", "sheepshead create").await;
    let lobby = chat.table().to_string();
    for line in ["start", "ready", "leave", "say hello", "close", "computer", "rematch", "hand"] {
        assert!(matches!(chat.says_in("Ann", "thread", line).await.answer, Answer::Note(_)));
        assert_eq!(chat.table().to_string(), lobby, "{line}");
    }
    chat.says("Ann", "start").await;
    chat.next_turn().await;
    let made = chat.moves_made().await;
    for line in ["pass", "leave", "pause", "stop", "close confirm"] {
        chat.says_in("Ann", "thread", line).await;
        assert_says!(chat.hand("Ann"), "Trump: ");
        assert!(!chat.table().to_string().contains("Paused") && chat.moves_made().await == made);
    }
    assert_says!(chat.says_in("Ann", "thread", "leave").await, "belongs to another table");
}

#[tokio::test]
async fn someone_who_joined_by_code_from_another_tables_place_plays_from_there() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.says_in("Ben", "attic", "create").await;
    chat.says_in("Cy", "attic", &format!("join {}", chat.code())).await;
    chat.says_in("Cy", "attic", "ready").await;
    assert_says!(chat.table(), "Cy – ✅ ready");
}

#[tokio::test]
async fn answers_name_the_commands_of_the_game_at_hand() {
    let mut chat = Chat::new().await;
    chat.begins(&TRIO, "sheepshead seats=3").await;
    let hand = chat.hand("Ann");
    for said in [
        chat.says("Ann", "forget").await,
        chat.says("Dee", "say hello").await,
        chat.presses_on("Dee", &hand, "Say").await,
        chat.writes_dm("Ben", "leave").await,
        chat.writes_dm("Ben", "pause").await,
    ] {
        assert_says!(said, "/sheepshead ");
        assert!(!said.to_string().contains("/bettler"), "{said}");
    }
}

#[tokio::test]
async fn abandoned_games_keep_nobody_from_opening_a_table() {
    let limits = HostSettings { tables_per_server: 2, ..settings(1) };
    let mut chat = Chat::with(limits, vec![platform("chat")]).await;
    for (who, channel) in [("Ann", "attic"), ("Ben", "porch")] {
        chat.says_in(who, channel, "create").await;
        chat.says_in(who, channel, "start").await;
    }
    assert_says!(chat.says("Cy", "create").await, "as many tables as I may run");
    chat.wait(11 * 60).await;
    assert_says!(chat.says("Cy", "create").await, "Your table is open");
    assert_says!(chat.says_in("Ann", "attic", "hand").await, "Your cards");
}

#[tokio::test]
async fn one_member_opens_only_a_few_threads_and_tables_at_once() {
    let limits = HostSettings { commands_per_second: Some(100), ..settings(1) };
    let mut chat = Chat::with(limits, vec![platform("chat")]).await;
    chat.says("Ann", "create").await;
    let (mut threads, mut tables) = (0, 0);
    for _ in 0..27 {
        let incoming = chat.incoming("Eve", place(CHANNEL), Request::Text("create".into()));
        let said = chat.send(Incoming { kind: PlaceKind::Threaded, ..incoming }, None).await;
        threads += usize::from(matches!(said.answer, Answer::Thread { .. }));
        tables += usize::from(matches!(
            chat.says_in("Fay", "attic", "create").await.answer,
            Answer::Done(_)
        ));
        chat.says_in("Fay", "attic", "leave").await;
    }
    assert_eq!((threads, tables), (3, 6));
    assert_says!(chat.says_in("Fay", "attic", "create").await, "Try again in 20 s");
}

#[tokio::test]
async fn the_bot_backs_off_from_another_that_deletes_every_post() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    for _ in 0..40 {
        for message in std::mem::take(&mut chat.messages) {
            chat.host.outbox().message_deleted(&message.id);
        }
        chat.wait(1).await;
    }
    assert_eq!(chat.sent.len(), 4);
    chat.says("Ann", "table").await;
    assert_eq!(chat.having(Purpose::Lobby).len(), 1, "a person can still ask for it");
}

#[tokio::test]
async fn a_cap_on_uploads_is_explained_once_and_play_goes_on_as_text() {
    let pictures = crate::Abilities { pictures: true, ..platform("chat") };
    let mut chat = Chat::with(settings(1), vec![pictures]).await;
    chat.fault = Some(Box::new(|_, it| it.attachment.as_ref().map(|_| Failure::UploadsCapped)));
    chat.begins(&["Ann"], "").await;
    for _ in 0..3 {
        chat.moves_on().await;
        chat.wait(200).await;
    }
    let told = chat.sent.iter().filter(|it| it.to_string().contains("no more pictures"));
    assert_eq!(told.count(), 2, "once in the channel and once in the DM");
}
