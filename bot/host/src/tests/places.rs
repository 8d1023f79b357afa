//! One table for each place, one seat for each player, and tables in several places.

use bettler_core::message::Purpose;
use bettler_core::port::{Abilities, Answer, CommandStyle, PlaceKind, Request};

use super::chat::{place, platform, settings};
use super::{CHANNEL, Chat, assert_says};

fn other_platform() -> Abilities {
    Abilities { commands: CommandStyle::Typed("!"), panels: false, ..platform("other") }
}

#[tokio::test]
async fn a_second_table_goes_into_a_thread_where_there_can_be_one() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    assert_says!(chat.says("Ben", "create").await, "There is already a table here");
    let mut incoming = chat.incoming("Ben", place(CHANNEL), Request::Text("create".into()));
    incoming.kind = PlaceKind::Threaded;
    let asked = chat.send(incoming.clone(), None).await;
    assert!(matches!(asked.answer, Answer::Thread { name, .. } if name == "Bettler: Ben's table"));
    (incoming.place, incoming.kind) = (place("thread"), PlaceKind::Shared);
    chat.send(incoming, None).await;
    assert_says!(chat.table_in("thread").unwrap(), "Ben's table");
    assert_says!(chat.table(), "Ann's table");
}

#[tokio::test]
async fn two_joins_at_once_seat_a_player_once_and_two_creates_make_one_table() {
    let mut chat = Chat::new().await;
    let mut race =
        |who, channel, line: &str| chat.incoming(who, place(channel), Request::Text(line.into()));
    let requests =
        [race("Ann", "one", "create"), race("Ben", "one", "create"), race("Cy", "two", "create")];
    let joins = [race("Dee", "one", "join"), race("Dee", "two", "join")];
    futures::future::join_all(requests.map(|incoming| chat.host.handle(incoming))).await;
    futures::future::join_all(joins.map(|incoming| chat.host.handle(incoming))).await;
    chat.settle().await;
    assert_eq!(chat.messages.len(), 2);
    assert_eq!(chat.messages.iter().filter(|lobby| lobby.to_string().contains("Dee")).count(), 1);
}

#[tokio::test]
async fn a_code_seats_someone_from_another_platform_and_both_places_see_the_table() {
    let mut chat = Chat::with(settings(1), vec![platform("chat"), other_platform()]).await;
    chat.says("Ann", "create seats=3 rounds=1").await;
    let code = chat.code();
    assert_says!(chat.table(), format!("To join from other: !join {code}"));
    assert_says!(
        chat.says_in("other/Ben", "other/room", "join XXXXX").await,
        "No table has that code"
    );
    chat.says_in("other/Ben", "other/room", &format!("!Join {}.", code.to_lowercase())).await;
    assert_says!(
        chat.table_in("other/room").unwrap(),
        format!("To join from chat: /bettler join code:{code}")
    );
    chat.says_in("other/Ben", "other/room", "ready").await;
    chat.presses("Ann", "Start").await;
    chat.finishes().await;
    for channel in [CHANNEL, "other/room"] {
        let notices = chat.having(Purpose::Notice);
        assert_eq!(notices.iter().filter(|notice| notice.id.place == place(channel)).count(), 2);
        assert_says!(chat.table_in(channel).unwrap(), "finished");
    }
}

#[tokio::test]
async fn a_player_whose_platform_is_switched_off_holds_nobody_up() {
    let mut chat = Chat::with(settings(1), vec![platform("chat"), other_platform()]).await;
    chat.says("Ann", "create seats=3 rounds=1").await;
    chat.says_in("other/Ben", "other/room", &format!("join {}", chat.code())).await;
    chat.says_in("other/Ben", "other/room", "ready").await;
    chat.platforms.pop();
    chat.restart().await;
    chat.presses("Ann", "Start").await;
    chat.wait(2 * 60).await;
    assert_says!(chat.table(), "I cannot reach Ben");
    chat.presses("Ann", "End it unrated").await;
    assert_eq!(chat.record().await.deals.len(), 1);
}

#[tokio::test]
async fn moderators_of_an_attached_place_can_only_detach_it() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.says_in("Ben", "attic", &format!("join {}", chat.code())).await;
    for line in ["close", "kick Ann"] {
        assert_says!(
            chat.says_in("Mod", "attic", line).await,
            "a moderator of the channel where it was opened"
        );
    }
    assert_says!(chat.says_in("Ben", "attic", "detach").await, "Only the table's host");
    assert_says!(chat.says("Mod", "detach").await, "The table was opened here");
    chat.says_in("Mod", "attic", "detach").await;
    assert!(chat.table_in("attic").is_none());
    assert_says!(chat.table(), "2. Ben");
    chat.says("Mod", "close").await;
    assert_says!(chat.table(), "The table was closed");
}

#[tokio::test]
async fn joining_from_a_place_that_has_its_own_table_says_where_to_look() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "create").await;
    chat.says_in("Dee", "attic", "create").await;
    let joined = chat.says_in("Ben", "attic", &format!("join {}", chat.code())).await;
    assert_says!(joined, "follow it in lounge");
    chat.follows("Ben", &joined, "Ready").await;
    assert_says!(chat.table(), "2. Ben – ✅ ready");
    assert_says!(chat.table_in("attic").unwrap(), "Dee's table");
}

#[tokio::test]
async fn a_solo_game_that_was_put_aside_is_there_after_a_match_with_friends() {
    let mut chat = Chat::new().await;
    chat.writes_dm("Ben", "create").await;
    chat.writes_dm("Ben", "start").await;
    chat.next_turn().await;
    let solo = chat.hand("Ben").content;
    chat.says("Ann", "create seats=3 rounds=1").await;
    chat.presses("Ben", "Join").await;
    chat.writes_dm("Ben", "aside").await;
    chat.presses("Ben", "Ready").await;
    chat.presses("Ann", "Start").await;
    chat.finishes().await;
    chat.wait(6 * 24 * 3600).await;
    assert_eq!(chat.writes_dm("Ben", "I'm back").await.content, solo);
    assert_eq!(chat.finishes().await.deals.len(), 3);
}

#[tokio::test]
async fn others_may_take_over_the_channel_of_an_idle_solo_game_which_goes_on_by_dm() {
    let mut chat = Chat::new().await;
    chat.begins(&["Ann"], "rounds=1").await;
    chat.wait(9 * 60).await;
    assert_says!(chat.says("Ben", "create").await, "There is already a table here");
    chat.wait(60).await;
    chat.says("Ben", "create").await;
    assert_says!(chat.table(), "Ben's table");
    chat.finishes().await;
    assert!(chat.having(Purpose::Notice).iter().all(|notice| notice.id.place.id == "dm-Ann"));
}

#[tokio::test]
async fn a_match_outlives_its_channel_and_a_lobby_does_not() {
    let mut chat = Chat::trio().await;
    chat.says_in("Dee", "attic", "create").await;
    for channel in [CHANNEL, "attic"] {
        chat.host.outbox().place_deleted(&place(channel));
    }
    chat.finishes().await;
    assert_eq!(chat.having(Purpose::Notice).len(), 3 * 4);
    assert_says!(chat.writes_dm("Dee", "table").await, "There is no table here");
}
