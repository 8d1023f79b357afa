//! A full lobby: waiting for a seat, and the switch to a game with more of them.

use bettler_core::message::Purpose;
use bettler_core::port::{Abilities, Answer, Span};

use super::chat::{account, check_bounds, plain_platform, platform, settings};
use super::{CHANNEL, Chat, EIGHT, Message, TRIO, assert_says, on_both};

const SWITCH: &str = "Switch to President";

on_both!(a_switch_is_stored_and_its_match_counts_for_the_larger_game);

/// Ann, Ben, Cy and Dee in a lobby of Bettler, and Eve waiting.
async fn eve_waits() -> Chat {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..5], "create").await;
    chat
}

impl Chat {
    fn offers_to(&self, host: &str) -> Vec<Message> {
        let mut offers = self.direct_of(host);
        offers.retain(|it| it.button(SWITCH).is_some());
        offers
    }

    fn waiting(&self) -> usize {
        self.committed().table.waiting.len()
    }
}

fn mentioned(message: &Message) -> Vec<String> {
    let names = message.content.text().0.into_iter().filter_map(|span| match span {
        Span::Mention { name, .. } => Some(name),
        _ => None,
    });
    names.collect()
}

#[tokio::test]
async fn one_tap_seats_the_fifth_at_the_same_table_and_the_others_are_ready_again() {
    let mut chat = Chat::new().await;
    chat.says("Mod", "defaults president jokers rounds=5 seats=4").await;
    chat.gathers(&EIGHT[..4], "create name Friday skip-locks level=hard clock=5m").await;
    chat.all_say(&TRIO, "ready").await;
    let (code, told) = (chat.code(), chat.presses("Eve", "Join").await);
    let (lobby, offer) = (chat.table(), chat.offers_to("Ann").pop().unwrap());
    assert_says!(chat.presses_on("Ben", &lobby, SWITCH).await, "Only the table's host");
    assert_says!(chat.presses_on("Eve", &lobby, SWITCH).await, "Only the table's host");

    let done = chat.presses_on("Ann", &offer, SWITCH).await;
    let news = chat.announced().pop().unwrap();
    insta::assert_snapshot!(format!(
        "{told}\n---\n{lobby}\n---\n{offer}\n---\n{done}\n---\n{news}\n---\n{}",
        chat.table()
    ));
    assert_eq!(mentioned(&news), EIGHT[1..5]);
    assert_eq!((chat.code(), chat.table().id), (code, lobby.id));
    assert_says!(chat.presses_on("Ann", &offer, SWITCH).await, "This table plays President");
    chat.all_say(&EIGHT[1..5], "ready").await;
    assert!(chat.has_begun());
}

async fn a_switch_is_stored_and_its_match_counts_for_the_larger_game(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.gathers(&EIGHT[..5], "create rounds=1").await;
    chat.restart().await;
    chat.presses("Ann", SWITCH).await;
    assert_eq!(chat.store.peek("SELECT game FROM tables").await, ["president"]);
    chat.restart().await;
    chat.all_say(&EIGHT[..5], "ready").await;
    let record = chat.finishes().await;
    assert_eq!((&*record.game, &record.options["seats"]), ("president", &5.into()));
    assert_eq!(chat.store.peek("SELECT game FROM results").await, ["president"; 5]);
}

#[tokio::test]
async fn where_commands_are_typed_the_host_is_told_what_to_type() {
    let mut chat = Chat::plain().await;
    chat.gathers(&EIGHT[..4], "create").await;
    assert_says!(chat.says("Eve", "ready").await, "!switch does that");
    assert_says!(chat.direct_of("Ann").pop().unwrap(), "Eve wants to play too");
    assert_says!(chat.says("Ann", "switch to karuta").await, "can only switch to President");
    assert_says!(chat.writes_dm("Ann", "switch to President").await, "now plays President");
    assert_says!(chat.announced().pop().unwrap(), "Type !ready to play");
    assert_eq!(chat.company(), (5, 0));
}

#[tokio::test]
async fn as_many_can_wait_as_the_larger_game_seats_and_long_names_fit() {
    let names = EIGHT.map(|name| format!("{name:-<32}"));
    let names = names.each_ref().map(String::as_str);
    for abilities in [platform("chat"), plain_platform("chat")] {
        let mut chat = Chat::with(settings(1), vec![abilities]).await;
        chat.says("Mod", "language de").await;
        chat.gathers(&names, "create seats=3").await;
        assert_eq!(chat.says("Ida", "join").await.to_string(), "Alle Plätze sind besetzt.");
        check_bounds(&chat.says(names[0], "options").await.content);
        chat.says(names[0], "switch").await;
        assert_eq!(chat.company(), (8, 0));
    }
}

#[tokio::test]
async fn at_three_seats_the_host_can_add_the_fourth_instead() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..5], "create seats=3").await;
    chat.presses("Ben", "Ready").await;
    assert_says!(chat.table(), "Dee, Eve want to play too. The host can add a seat, or switch");
    assert_says!(chat.presses("Ben", "Add a seat for Dee").await, "Only the table's host");
    chat.presses("Ann", "Add a seat for Eve").await;
    assert_says!(chat.table(), "Bettler · Ann's table · 0 of 4 ready");
    assert_says!(chat.table(), "4. Eve");
    assert!(chat.table().button("Add a seat for Dee").is_none());
    assert_says!(chat.says("Ann", "admit Dee").await, "This game has no more seats");
}

#[tokio::test]
async fn a_seat_that_comes_free_goes_to_whoever_has_waited_longest() {
    let mut chat = eve_waits().await;
    chat.presses("Fay", "Ready").await;
    chat.all_say(&TRIO, "ready").await;
    chat.presses("Dee", "Leave").await;
    assert_says!(chat.table(), "4. Eve – not ready");
    assert_says!(chat.announced().pop().unwrap(), "Eve: You now have a seat");

    chat.presses("Eve", "Ready").await;
    assert!(chat.has_begun());
    assert_says!(
        chat.announced().pop().unwrap(),
        "Fay: The match at Ann's table has begun without"
    );
    assert_says!(chat.writes_dm("Fay", "create").await, "Your table is open");
}

#[tokio::test]
async fn someone_who_asked_from_a_place_without_the_table_hears_by_dm() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..4], "create").await;
    chat.says_in("Mod", "attic", "games off").await;
    chat.says_in("Eve", "attic", &format!("join {}", chat.code())).await;
    chat.presses("Ann", SWITCH).await;
    let news = chat.direct_of("Eve").pop().unwrap();
    assert_says!(news, chat.committed().table.seed.hash());
    chat.presses_on("Eve", &news, "Ready").await;
    assert_says!(chat.table(), "5. Eve – ✅ ready");
    assert!(chat.table_in("attic").is_none());
}

#[tokio::test]
async fn the_password_is_asked_first_and_stays_and_a_new_one_ends_the_wait() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..4], "create").await;
    let form = chat.says("Ann", "password").await;
    chat.fills_in("Ann", &form, "swordfish").await;
    let question = chat.presses("Eve", "Join").await;
    assert_says!(chat.fills_in("Eve", &question, "tuna").await, "That is not the password");
    assert!(chat.waiting() == 0 && chat.offers_to("Ann").is_empty());
    assert_says!(chat.fills_in("Eve", &question, "swordfish").await, "so you wait");

    chat.fills_in("Ann", &form, "marlin").await;
    assert_says!(chat.announced().pop().unwrap(), "Eve: Ann's table has a new password");
    chat.says("Ann", "switch").await;
    assert_eq!(chat.company(), (4, 0));
    assert!(matches!(chat.presses("Eve", "Join").await.answer, Answer::Form(_)));
}

#[tokio::test]
async fn whoever_leaves_or_is_turned_away_or_banned_gets_no_seat() {
    for (who, line, then) in [
        ("Eve", "leave", "You have a seat"),
        ("Ann", "kick Eve", "You were removed"),
        ("Mod", "ban Eve", "You were removed"),
    ] {
        let mut chat = eve_waits().await;
        chat.says(who, line).await;
        assert!(chat.table().button(SWITCH).is_none());
        assert_says!(chat.presses("Ann", SWITCH).await, "Nobody is waiting for a seat any more");
        assert_says!(chat.table(), "Bettler");
        chat.says("Ann", "switch").await;
        assert_eq!(chat.company(), (4, 0));
        assert_says!(chat.presses("Eve", "Join").await, then);
    }
}

#[tokio::test]
async fn nobody_waits_who_could_not_join() {
    let mut chat = eve_waits().await;
    chat.presses("Ann", "Turn Eve away").await;
    assert_says!(chat.presses("Eve", "Join").await, "You were removed");
    chat.says("Fay", "list").await;
    chat.says("Mod", "ban Fay").await;
    assert_says!(chat.presses("Fay", "Join").await, "has banned you");
    chat.says_in("Gus", "attic", "create").await;
    chat.says_in("Hal", "attic", "join").await;
    assert_says!(chat.says("Gus", "join").await, "You already sit at a fast table");
    assert!(chat.table().button(SWITCH).is_none());
}

#[tokio::test]
async fn whoever_waits_is_bound_to_the_table() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..4], "create").await;
    chat.writes_dm("Eve", "create").await;
    chat.writes_dm("Eve", "start").await;
    assert_says!(chat.says("Eve", "join").await, "so you wait");
    assert_says!(chat.says("Eve", "ready").await, "You are waiting for a seat");
    chat.says_in("Fay", "attic", "create").await;
    assert_says!(chat.says_in("Eve", "attic", "join").await, "You already sit at a fast table");
    assert_says!(chat.writes_dm("Eve", "forget confirm").await, "Leave it first");
}

#[tokio::test]
async fn someone_who_waited_and_is_forgotten_is_no_longer_named() {
    let mut chat = eve_waits().await;
    chat.says("Eve", "leave").await;
    chat.writes_dm("Eve", "forget confirm").await;
    assert!(chat.store.find_player(&account("Eve")).await.unwrap().is_none());
    chat.restart().await;
    assert!(!chat.table().to_string().contains("Eve"));
    assert_says!(chat.presses("Ann", SWITCH).await, "Nobody is waiting");
}

#[tokio::test]
async fn a_server_that_shuts_outsiders_out_ends_their_wait() {
    let mut chat = eve_waits().await;
    chat.says_in("Fay", "porch@elsewhere", &format!("join {}", chat.code())).await;
    assert_eq!(chat.waiting(), 2);
    chat.says("Mod", "outsiders off").await;
    assert_says!(chat.direct_of("Fay").pop().unwrap(), "only for people in its own server");
    assert!(chat.table_in("porch@elsewhere").is_none());
    chat.presses("Ann", SWITCH).await;
    assert_says!(chat.table(), "5. Eve – not ready\n… and room for 3 more");
}

#[tokio::test]
async fn the_host_hears_of_each_person_once_of_few_in_all_and_of_none_they_block() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..4], "create").await;
    chat.says("Fay", "list").await;
    chat.says("Ann", "block Fay").await;
    assert_says!(chat.says("Fay", "join").await, "so you wait");
    assert!(chat.offers_to("Ann").is_empty());
    for _ in 0..3 {
        chat.says("Eve", "join").await;
        chat.says("Eve", "leave").await;
        chat.restart().await;
    }
    assert_eq!(chat.offers_to("Ann").len(), 1);
    for who in (0..12).map(|number| format!("Pest{number}")) {
        chat.says(&who, "join").await;
        chat.says(&who, "leave").await;
    }
    assert_eq!(chat.having(Purpose::Notice).len(), 8);
}

#[tokio::test]
async fn an_offer_is_for_the_host_of_the_lobby_that_made_it() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..5], "create rounds=1").await;
    let offer = chat.offers_to("Ann").pop().unwrap();
    chat.all_say(&EIGHT[..4], "ready").await;
    assert_says!(chat.presses_on("Ann", &offer, SWITCH).await, "already begun");
    chat.finishes().await;
    assert_says!(chat.presses_on("Ann", &offer, SWITCH).await, "This match is over");
    chat.says("Ann", "rematch").await;
    chat.all_say(&EIGHT[4..6], "join").await;
    assert_says!(chat.presses_on("Ann", &offer, SWITCH).await, "from an earlier match");

    let offer = chat.offers_to("Ann").pop().unwrap();
    chat.says("Ann", "leave").await;
    assert_says!(chat.presses_on("Ann", &offer, SWITCH).await, "Only the table's host");
    assert_says!(chat.table(), "This evening");
    chat.presses_on("Ben", &chat.table(), SWITCH).await;
    assert_eq!(chat.company(), (5, 0));
    assert!(!chat.table().to_string().contains("This evening"));
}

#[tokio::test]
async fn results_that_are_sent_only_after_a_switch_and_a_restart_are_still_bettlers() {
    let mut chat = Chat::new().await;
    chat.begins(&EIGHT[..4], "rounds=1").await;
    chat.fault = Some(Box::new(|pending, _| {
        (pending.purpose == Purpose::Notice).then_some(crate::outbox::Failure::Transient)
    }));
    chat.finishes().await;
    chat.says("Ann", "rematch").await;
    chat.says("Ann", "switch").await;
    assert!(chat.announced().is_empty());
    chat.fault = None;
    chat.restart().await;
    let sent: Vec<_> = chat.announced().iter().map(Message::to_string).collect();
    for words in ["Citizen", "Place 1"] {
        assert_says!(sent.concat(), words);
    }
    assert!(!sent.concat().contains("Vice"), "{sent:#?}");
    assert!(chat.direct_of("Ben").iter().any(|it| it.to_string().contains("now plays President")));
}

#[tokio::test]
async fn no_switch_is_offered_or_made_where_games_are_off_or_at_one_keyboard() {
    let mut chat = eve_waits().await;
    chat.says_in("Mod", CHANNEL, "games off").await;
    assert_eq!(chat.presses("Fay", "Join").await.to_string(), "All seats are taken.");
    assert_says!(chat.writes_dm("Ann", "switch").await, "do not allow games");

    let keyboard = Abilities { other_places: false, ..platform("chat") };
    let mut chat = Chat::with(settings(1), vec![keyboard]).await;
    chat.gathers(&EIGHT[..4], "create").await;
    assert_eq!(chat.says("Eve", "join").await.to_string(), "All seats are taken.");
}

#[tokio::test]
async fn a_game_without_a_larger_one_is_simply_full() {
    let mut chat = Chat::new().await;
    chat.gathers(&TRIO, "sheepshead create seats=3").await;
    assert_eq!(chat.presses("Dee", "Join").await.to_string(), "All seats are taken.");
    assert_says!(chat.says("Ann", "switch").await, "there is no larger game");
}
