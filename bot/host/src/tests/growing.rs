//! A lobby that takes whoever joins.

use bettler_core::port::Abilities;

use super::chat::{platform, settings};
use super::{Chat, EIGHT, assert_says};

impl Chat {
    /// A lobby that the first of `people` has opened and the others have joined.
    pub(super) async fn gathers(&mut self, people: &[&str], create: &str) {
        self.says(people[0], create).await;
        for who in &people[1..] {
            self.says(who, "join").await;
        }
    }

    pub(super) async fn all_say(&mut self, people: &[&str], line: &str) {
        for who in people {
            self.says(who, line).await;
        }
    }

    /// How many people and how many computers sit at the table.
    pub(super) fn company(&self) -> (usize, usize) {
        let table = &self.committed().table;
        (table.people().count(), table.chairs.len() - table.people().count())
    }

    pub(super) fn has_begun(&self) -> bool {
        self.committed().table.ongoing().is_some()
    }
}

#[tokio::test]
async fn the_lobby_shows_the_seats_that_start_would_fill_and_the_room_beyond_them() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..2], "president create").await;
    insta::assert_snapshot!(chat.table());
    assert_says!(chat.says("Cy", "list").await, "2 of 8 seats");
    chat.all_say(&EIGHT[2..], "join").await;
    assert_says!(chat.table(), "0 of 8 ready");
    assert!(!chat.table().to_string().contains("room for"));
    assert_eq!(chat.presses("Ida", "Join").await.to_string(), "All seats are taken.");
    assert_says!(chat.presses("Ann", "Add computer").await, "All seats are taken");
}

#[tokio::test]
async fn a_match_has_a_seat_for_each_who_joined_and_at_least_four() {
    for (people, seats) in [(1, 4), (3, 4), (4, 4), (5, 5), (8, 8)] {
        let mut chat = Chat::new().await;
        chat.begins(&EIGHT[..people], "president rounds=1").await;
        assert_eq!(chat.company(), (people, seats - people));
        assert_says!(chat.says("Ann", "options").await, format!("Seats: {seats} –"));
        assert_says!(chat.says("Ann", "list").await, format!("{people} of {seats} seats"));
        assert_eq!(chat.finishes().await.options["seats"], seats);
    }
}

#[tokio::test]
async fn the_match_does_not_begin_on_the_first_four_of_six() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "president create").await;
    chat.all_say(&EIGHT[..6], "ready").await;
    assert_says!(chat.table(), "5 of 6 ready");
    assert_says!(chat.table(), "only the host's Start is missing");
    let [told] = &chat.announced()[..] else { panic!("the host is told once") };
    assert_says!(told, "Ann: Someone has joined, so the match waits");
    chat.presses("Ann", "Start").await;
    assert!(chat.has_begun());
    assert_eq!(chat.company(), (6, 0));
}

#[tokio::test]
async fn once_all_have_joined_it_begins_when_all_are_ready_or_the_last_is_removed() {
    for last in [("Eve", "ready"), ("Eve", "leave"), ("Ann", "kick Eve")] {
        let mut chat = Chat::new().await;
        chat.gathers(&EIGHT[..5], "president create").await;
        chat.all_say(&EIGHT[..4], "ready").await;
        assert!(!chat.has_begun());
        chat.says(last.0, last.1).await;
        assert!(chat.has_begun(), "{last:?}");
    }
}

#[tokio::test]
async fn computers_that_filled_up_give_way_and_those_that_were_added_stay_while_there_is_room() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..2], "president create").await;
    assert_says!(chat.presses("Ann", "Start").await, "Still waiting for Ben");
    chat.restart().await;
    chat.presses("Cy", "Join").await;
    assert_eq!(chat.company(), (3, 1));
    assert_says!(chat.table(), "Ann (host) – ✅ ready");

    chat.presses("Ann", "Add computer").await;
    chat.says("Ann", "options rounds=1").await;
    chat.all_say(&EIGHT[3..6], "join").await;
    assert_eq!(chat.company(), (6, 2));
    chat.presses("Gus", "Join").await;
    assert_eq!(chat.company(), (7, 1));
}

#[tokio::test]
async fn alone_one_can_add_seven_computers_before_it_begins() {
    let mut chat = Chat::new().await;
    chat.says("Ann", "president create").await;
    chat.presses("Ann", "Ready").await;
    for _ in 0..7 {
        chat.presses("Ann", "Add computer").await;
    }
    chat.presses("Ann", "Start").await;
    assert_eq!(chat.company(), (1, 7));
    assert!(chat.committed().table.ongoing().unwrap().solo);
}

#[tokio::test]
async fn chosen_seats_are_exact_until_they_are_set_to_auto() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..3], "president create seats=3").await;
    assert_eq!(chat.presses("Dee", "Join").await.to_string(), "All seats are taken.");
    assert_says!(chat.says("Ann", "options seats=9").await, "a number from 3 to 8, or auto");
    chat.says("Ann", "options seats=6").await;
    chat.presses("Ann", "Start").await;
    assert_eq!(chat.company(), (3, 3));
    chat.says("Ann", "options seats auto").await;
    assert_eq!(chat.company(), (3, 1));

    chat.all_say(&EIGHT[3..7], "join").await;
    assert_says!(chat.says("Ann", "options seats=6").await, "7 people sit here");
    let mut menu = chat.presses("Ann", "Options").await;
    for label in ["Seats: 4 to 8", "Seats: 7", "Seats: 8"] {
        menu = chat.follows("Ann", &menu, label).await;
    }
    assert_says!(chat.table(), "Seats: 4 to 8");
    assert_says!(chat.says_in("Ida", "attic", "bettler create seats=auto").await, "from 3 to 4.");
}

#[tokio::test]
async fn a_rematch_has_the_size_of_those_who_play_on_or_come() {
    let mut chat = Chat::new().await;
    chat.begins(&EIGHT[..3], "president rounds=1").await;
    chat.finishes().await;
    chat.says("Ann", "rematch").await;
    chat.all_say(&EIGHT[3..6], "ready").await;
    chat.all_say(&EIGHT[..3], "ready").await;
    assert_eq!(chat.finishes().await.options["seats"], 6);

    chat.all_say(&EIGHT[..5], "rematch").await;
    chat.says("Fay", "leave").await;
    assert_eq!(chat.finishes().await.options["seats"], 5);
}

#[tokio::test]
async fn at_one_keyboard_the_lobby_names_the_seats_that_the_match_will_have() {
    let keyboard = Abilities { other_places: false, ..platform("chat") };
    for (people, seats) in [(1, 4), (6, 6)] {
        let mut chat = Chat::with(settings(1), vec![keyboard.clone()]).await;
        chat.gathers(&EIGHT[..people], "president create").await;
        assert_says!(chat.table(), format!("Seats: {seats} ·"));
    }
}

#[tokio::test]
async fn only_a_size_that_was_chosen_is_remembered() {
    let mut chat = Chat::new().await;
    chat.gathers(&EIGHT[..6], "president create").await;
    chat.says("Ann", "options jokers").await;
    chat.says("Ann", "close").await;
    let offer = chat.says("Ann", "president create").await.to_string();
    assert!(offer.contains("Last time you chose Jokers") && !offer.contains("Seats"), "{offer}");
    chat.says("Ann", "close").await;

    chat.says("Mod", "defaults president seats=5").await;
    chat.says("Ann", "president create seats=auto").await;
    chat.says("Ann", "close").await;
    assert_says!(chat.says("Ann", "president create").await, "Last time you chose Seats: 4 to 8");
    assert_says!(chat.table(), "0 of 5 ready");
}
