//! Sheepshead on Matrix.

use bettler_testkit::matrix::{Event, Privacy};

use super::game::{Match, Turn};
use super::home::Home;
use crate::samples;

/// Types the example in the picker's next prompts, up to and including the bury.
async fn bury_by_typing(game: &mut Match) {
    loop {
        let turn = game.turn().await;
        let example = turn.example().unwrap_or_else(|| panic!("no example: {}", turn.prompt));
        game.answer(&turn, &example).await;
        if example.contains("bury") {
            return;
        }
    }
}

/// Answers turns up to the next that asks for a call.
async fn play_to_the_call(game: &mut Match) -> Turn {
    loop {
        let turn = game.turn().await;
        if turn.prompt.body().contains("Call your partner") {
            return turn;
        }
        game.answer(&turn, &turn.moves()[0]).await;
    }
}

#[tokio::test]
async fn five_finish_a_sitting_with_one_bury_typed_and_one_tapped_in_polls() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob", "Cy", "Di", "Eve"]).await;
    let room = home.room(Privacy::Encrypted, &people).await;
    let import = "!house import\n```toml\nname = \"short\"\n[options]\nhands = 2\n```";
    home.ask(&people[0], &room, import, "is saved").await;
    let mut game =
        home.seat_at(&room, &people, "!sheepshead create rules=short auto-skip=off").await;

    let call = play_to_the_call(&mut game).await;
    game.answer(&call, &call.moves()[0]).await;
    bury_by_typing(&mut game).await;

    let Turn { player: picker, prompt } = play_to_the_call(&mut game).await;
    picker.say(&prompt.room, "polls on").await;
    picker.wait_for_message(&prompt.room, |it| it.poll().is_some()).await;
    let untapped = |turn: &Turn| turn.moves().into_iter().find(|it| !it.starts_with('✓')).unwrap();
    game.play_out_with(untapped).await;
    samples::save_from_matrix("sheepshead-matrix", &picker).await;

    let record = game.record().await;
    let moves = record["moves"].as_array().unwrap().iter().map(|it| it["move"].as_str().unwrap());
    assert_eq!(moves.filter(|it| it.starts_with("bury ")).count(), 2);
    let polls = picker.events(&prompt.room).into_iter().filter_map(|it| it.poll());
    assert_eq!(polls.filter(|poll| poll.question.contains("Bury 2 cards")).count(), 2);
    for event in people[0].events(&room) {
        assert!(!event.body().contains("Trump: ") && !event.body().contains("Fail: "), "{event}");
    }
    people[0].wait_for_text(&room, "Hand 2 of 2 is over").await;
    home.ask(&people[1], &room, "!house export short", "To make your own").await;
    let is_the_set = |it: &Event| it.has_attachment() && it.body().contains("short.toml");
    let export = people[1].wait_for_message(&room, is_the_set).await;
    assert!(people[1].download(&export).await.bytes.ends_with(b"hands = 2\n"));
    home.assert_clean(&bot, &game);
}
