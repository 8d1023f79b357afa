//! President on Discord, and the way to it from a full table of Bettler.

use bettler_testkit::discord::{Message, User};
use serde_json::{Value, json};

use crate::card_room::{ask, assert_says};
use crate::president_records::{assert_highscores, gives};
use crate::room::{Match, Room, Turn, is_hand, is_table};
use crate::samples;

const GIVES_TWO: &str = "give any two cards to the Beggar";
const GIVES_ONE: &str = "give any one card to the Vice-Beggar";

/// Has `person` press Join, and returns the lobby once it lists them.
async fn join(room: &Room, person: &User, lobby: &Message) -> Message {
    person.press(lobby, "Join");
    let seat = format!(". {} – ", person.name());
    person
        .wait_for_message(room.channel, |it| it.id == lobby.id && it.content.contains(&seat))
        .await
}

/// Whoever is asked with these words.
async fn asked(room: &Room, game: &Match, words: &str) -> Turn {
    let turn_of = |player: &User| {
        let hand = player.find(player.dm(), |it| it.content.contains(words))?;
        Some(Turn { player: player.clone(), hand })
    };
    room.discord.wait_for(words, || game.people.iter().find_map(turn_of)).await
}

/// Presses a button, and waits until the hand shows `effect`. It may move below the verdict meanwhile.
async fn tap(room: &Room, game: &mut Match, turn: Turn, label: &str, effect: &str) -> Turn {
    game.made(&turn);
    turn.player.press(&turn.hand, label).acknowledged().await;
    let shows = |it: &Message| it.button(effect).is_some() || it.content.contains(effect);
    let look = || turn.player.find(turn.hand.channel, is_hand).filter(shows);
    Turn { hand: room.discord.wait_for(effect, look).await, ..turn }
}

/// The President taps a card and puts it back, and then taps two others, between which the
/// Vice-President gives. Returns the President's move as a record has it.
async fn trade(room: &Room, game: &mut Match) -> String {
    let (mut turn, vice) = (asked(room, game, GIVES_TWO).await, asked(room, game, GIVES_ONE).await);
    let cards: Vec<_> = turn.moves().iter().map(|it| it.label.clone()).collect();
    turn = tap(room, game, turn, &cards[2], "Choose 1 to give").await;
    turn = tap(room, game, turn, &format!("✓ {}", cards[2]), "Choose 2 to give").await;
    turn = tap(room, game, turn, &cards[0], "Choose 1 to give").await;
    assert!(turn.moves().iter().all(|it| !it.label.starts_with("Give")), "{}", turn.hand);
    let label = vice.first().label.clone();
    tap(room, game, vice, &label, "and gave back").await;

    let given = format!("{} {}", cards[0], cards[1]);
    let confirm = format!("Give {given}");
    turn = tap(room, game, turn, &cards[1], &confirm).await;
    tap(room, game, turn, &confirm, &format!("gave back {given}.")).await;
    let letters = [('♣', "C"), ('♦', "D"), ('♥', "H"), ('♠', "S")];
    letters.iter().fold(format!("give {given}"), |it, (suit, letter)| it.replace(*suit, letter))
}

#[tokio::test]
async fn six_finish_a_match_by_buttons_with_jokers_revolutions_and_both_trades() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy", "Di", "Eve", "Fay"]);
    let (ann, create) =
        (&people[0], "/president create rounds:2 jokers:true revolution:true auto-skip:false");
    let mut lobby = room.lobby(ann, create).await;
    assert_says(&lobby, "0 of 4 ready");
    for person in &people[1..] {
        lobby = join(&room, person, &lobby).await;
        person.press(&lobby, "Ready").acknowledged().await;
    }
    ann.wait_for_text(room.channel, "5 of 6 ready").await;
    ann.press(&lobby, "Start");

    let (mut game, mut tapped) = (room.watch(room.channel, &people), Vec::new());
    while let Some(turn) = game.next_turn().await {
        if turn.hand.content.contains("give any") {
            tapped.push(trade(&room, &mut game).await);
        } else {
            game.press(&turn).await;
        }
    }

    let record = game.record().await;
    assert_eq!(record["names"], json!(people.each_ref().map(User::name)));
    let options = ["seats", "jokers", "revolution"].map(|key| &record["options"][key]);
    assert_eq!(json!(options), json!([6, true, true]));
    let is_joker = |card: &&Value| *card == "XB" || *card == "XR";
    for deal in record["deals"].as_array().unwrap() {
        let cards = deal["hands"].as_array().unwrap().iter().flat_map(|it| it.as_array().unwrap());
        assert_eq!((cards.clone().count(), cards.filter(is_joker).count()), (54, 2));
    }
    assert_eq!((gives(&record, 2), gives(&record, 1).len(), tapped.len()), (tapped.clone(), 1, 1));
    let highscores = ask(ann, room.channel, "/president highscores", "among people").await;
    assert_highscores(&highscores.content, &record);
    assert!(highscores.attachments[0].alt.as_ref().is_some_and(|alt| alt.contains('%')));
    ask(ann, room.channel, "/cards stats", "of 10 points").await;
    ask(ann, room.channel, "/bettler highscores", "No match has counted yet").await;
    people.iter().for_each(|it| samples::save(&format!("president-{}", it.name()), it));
    room.assert_clean();
}

#[tokio::test]
async fn a_fifth_person_at_bettler_gets_a_seat_when_the_host_switches_with_one_tap() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy", "Di", "Eve"]);
    let [ann, bob, .., eve] = &people;
    let lobby = room.lobby(ann, "/bettler create").await;
    for person in &people[1..4] {
        join(&room, person, &lobby).await;
    }
    assert_says(&eve.press(&lobby, "Join").reply().await, "The host can switch");
    let offer = ann.wait_for_button(room.channel, "Switch to President").await;
    assert_says(&offer, "Eve wants to play too");
    ann.wait_for_button(ann.dm(), "Switch to President").await;
    let refusal = bob.press(&offer, "Switch to President").reply().await;
    assert!(refusal.ephemeral && refusal.content.contains("Only the"), "{refusal}");

    ann.press(&offer, "Switch to President").acknowledged().await;
    let switched = |it: &Message| it.id == lobby.id && it.content.contains("0 of 5 ready");
    let lobby = eve.wait_for_message(room.channel, switched).await;
    assert!(lobby.content.contains("President") && !lobby.offers("Switch to President"), "{lobby}");
    let news = eve.wait_for_text(room.channel, "now plays").await;
    assert!(news.pinged.contains(&eve.id()), "{news}");
    for person in people.iter().rev() {
        person.press(&lobby, "Ready").acknowledged().await;
    }

    let mut game = room.watch(room.channel, &people);
    assert_says(&game.turn().await.hand, "3♣");
    game.play(5).await;
    assert_says(&eve.wait_for_message(room.channel, is_table).await, "President");
    eve.wait_for_text(eve.dm(), "Your cards:").await;
    [ann, eve].iter().for_each(|it| samples::save(&format!("switch-{}", it.name()), it));
    room.assert_clean();
}
