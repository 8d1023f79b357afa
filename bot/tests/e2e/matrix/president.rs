//! President on Matrix, and the way to it from a full table of Bettler.

use bettler_testkit::matrix::Privacy;

use super::game::{Match, Turn};
use super::home::Home;
use crate::president_records::assert_highscores;
use crate::samples;

#[tokio::test]
async fn three_people_finish_a_match_of_president_by_typing_and_by_polls() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob", "Cy"]).await;
    let [ann, _, cy] = &people;
    let room = home.room(Privacy::Encrypted, &people).await;
    home.ask(ann, &room, "!president rules", "How to play President").await;
    let create = "!president create seats=3 rounds=1 equal=skips auto-skip=on";
    home.ask(cy, &room, "!settings polls=on", "Your settings").await;
    let mut game = home.seat_at(&room, &people, create).await;
    game.play_out().await;

    let record = game.record().await;
    assert_eq!(record["game"], "president");
    game.assert_plays_match(&record);
    let polls = people.each_ref().map(|it| it.all_events().iter().any(|it| it.poll().is_some()));
    assert_eq!(polls, [false, false, true]);
    let highscores = home.ask(ann, &room, "!president highscores", "among people").await;
    assert_highscores(highscores.body(), &record);
    samples::save_from_matrix("president-matrix", ann).await;
    samples::save_from_matrix("president-matrix-polls", cy).await;
    home.assert_clean(&bot, &game);
}

/// Answers turns up to the one that is `wanted`.
async fn play_until(game: &mut Match, wanted: impl Fn(&Turn) -> bool) -> Turn {
    loop {
        let turn = game.turn().await;
        if wanted(&turn) {
            return turn;
        }
        game.answer(&turn, &turn.best()).await;
    }
}

#[tokio::test]
async fn a_fifth_person_has_the_host_switch_and_the_president_gives_two_cards_in_polls() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob", "Cy", "Di", "Eve"]).await;
    let [ann, bob, .., eve] = &people;
    let room = home.room(Privacy::Plain, &people).await;
    home.lobby(ann, &room, "!bettler create auto-skip=on").await;
    for person in &people[1..4] {
        person.say(&room, "!join").await;
        ann.wait_for_text(&room, &format!(". {} – ", person.name)).await;
    }
    home.ask(eve, &room, "!join", "so you wait for one").await;
    ann.wait_for_text(&room, "Eve wants to play too").await;
    home.ask(bob, &room, "!switch", "Only the").await;
    home.ask(ann, &room, "!switch", "and you have a seat").await;
    for person in &people[1..] {
        person.say(&room, "!ready").await;
    }
    ann.say(&room, "!start").await;

    let mut game = home.watch(&room, &people);
    let gives_two = |turn: &Turn| turn.prompt.body().contains("give any two cards");
    let Turn { player: president, prompt } = play_until(&mut game, gives_two).await;
    president.say(&prompt.room, "polls on").await;
    let mut given = Vec::new();
    for _ in 0..2 {
        let poll = || game.turn_of(&president).filter(|it| it.prompt.poll().is_some());
        let turn = president.wait_for("a poll", poll).await;
        given.extend(turn.moves().into_iter().find(|it| !it.starts_with('✓')));
        game.answer(&turn, given.last().unwrap()).await;
    }
    let next = play_until(&mut game, |turn| turn.player.id == president.id).await.prompt;
    assert!(next.body().contains(&format!("gave back {}.", given.join(" "))), "{next}");
    samples::save_from_matrix("switch-matrix-host", ann).await;
    samples::save_from_matrix("switch-matrix-president", &president).await;
    home.assert_clean(&bot, &game);
}
