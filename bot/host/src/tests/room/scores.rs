//! Highscores, ratings and stats.

use crate::tests::{Chat, TRIO, assert_says, on_both};

on_both!(
    boards_keep_servers_and_computers_apart,
    abandoning_or_closing_a_rated_match_is_last_place,
    every_game_has_a_board_in_its_own_order,
);

impl Chat {
    pub(in crate::tests) async fn rating(&mut self, who: &str) -> Option<i32> {
        let stats = self.says(who, "stats").await.to_string();
        let course = stats.split("rating: ").nth(1)?;
        course.split(" to ").last()?.split(' ').next()?.parse().ok()
    }
}

async fn boards_keep_servers_and_computers_apart(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says("Dee", "create seats=3").await;
    assert_says!(chat.table(), "Not rated, unless a second person joins.");
    chat.presses("Dee", "Start").await;
    chat.finishes().await;
    assert_says!(chat.says("Ann", "highscores").await, "here, against computers\n1. Dee");
    chat.plays(&TRIO).await;
    chat.restart().await;

    let here = chat.says("Ann", "highscores").await;
    assert_says!(here, "here, among people");
    assert_eq!(here.to_string().matches("1 match · rating").count(), 3);
    let computers = chat.follows("Ann", &here, "Against computers").await.to_string();
    assert!(
        computers.contains("Dee") && !computers.contains("Ann") && !computers.contains("rating"),
        "{computers}"
    );
    let far = chat.says_in("Eve", "hall@far", "highscores").await;
    assert_says!(far, "No match has counted yet");
    assert_says!(chat.says_in("Eve", "hall@far", "highscores overall").await, "1. Nameless: best");
    assert_eq!(chat.rating("Dee").await, None);
}

async fn abandoning_or_closing_a_rated_match_is_last_place(url: &str) {
    let mut chat = Chat::open(url).await;
    chat.says("Ann", "create seats=3").await;
    chat.presses("Ben", "Ready").await;
    assert_says!(chat.table(), "This match is rated.");
    chat.presses("Ann", "Start").await;
    chat.moves_ten_times().await;
    chat.says("Ann", "close confirm").await;
    chat.finishes().await;
    assert!(chat.rating("Ann").await < Some(1000) && chat.rating("Ben").await > Some(1000));

    chat.begins(&["Cy", "Dee", "Eve"], "seats=3").await;
    chat.moves_ten_times().await;
    chat.says("Dee", "leave").await;
    chat.says("Mod", "kick Dee").await;
    chat.finishes().await;
    let dee = chat.rating("Dee").await.unwrap();
    assert!(dee < chat.rating("Cy").await.min(chat.rating("Eve").await).unwrap());

    chat.begins(&["Hal", "Ida"], "seats=3").await;
    chat.moves_ten_times().await;
    chat.says("Ida", "leave").await;
    chat.says("Hal", "leave").await;
    chat.wait(31 * 60).await;
    assert!(chat.rating("Ida").await.unwrap() < 1000 && chat.rating("Hal").await > Some(1000));

    chat.begins(&["Fay", "Gus"], "seats=3").await;
    chat.says("Mod", "close").await;
    assert_eq!((chat.rating("Fay").await, chat.rating("Gus").await), (None, None));
}

async fn every_game_has_a_board_in_its_own_order(url: &str) {
    let mut chat = Chat::open(url).await;
    for loser in ["Ann", "Ann", "Ben"] {
        chat.begins(&["Ann", "Ben"], "karuta").await;
        chat.resigns_in_earnest(loser).await;
    }
    assert_says!(chat.says("Cy", "karuta highscores").await, "1. Ben: 2 wins · 3 matches");
    chat.begins(&TRIO, "sheepshead seats=3 hands=1").await;
    chat.finishes().await;
    let board = chat.says("Cy", "sheepshead highscores").await.to_string();
    let ranks: Vec<_> = board.lines().skip(1).take(3).map(|line| &line[..1]).collect();
    assert!(
        ranks == ["1", "2", "2"] || ranks == ["1", "1", "3"],
        "two defenders are level: {board}"
    );
}

#[tokio::test]
async fn a_race_across_platforms_is_not_rated() {
    let mut chat = Chat::open("sqlite::memory:").await;
    chat.says("Ann", "karuta create").await;
    chat.says_in(super::ZOE, super::ROOM, &format!("join {}", chat.code())).await;
    assert_says!(chat.table(), "Not rated: it is a race across platforms.");
    chat.says_in(super::ZOE, super::ROOM, "ready").await;
    chat.says("Ann", "ready").await;
    chat.says("Ann", "resign").await;
    assert_says!(chat.says("Ann", "history").await, "American Karuta");
    assert_eq!(chat.rating("Ann").await, None);
}

#[tokio::test]
async fn highscores_and_stats_come_as_pictures_with_alt_text() {
    let mut chat = Chat::pictured().await;
    for _ in 0..2 {
        chat.begins(&["Ann", "Ben"], "karuta").await;
        chat.resigns_in_earnest("Ben").await;
    }
    for (line, alt) in
        [("karuta highscores", "1. Ann: 2 wins"), ("stats Ann", "over 2 rated matches")]
    {
        assert_says!(chat.says("Cy", line).await.content.attachment.unwrap().description, alt);
    }
}
