//! The prefix and mentions, as keyboards and clients write them.

use bettler_testkit::matrix::{Account, Privacy};

use super::home::Home;
use crate::card_room::talk_is_settled;

const LIST: &str = "There is no table to list";

#[tokio::test]
async fn the_prefix_of_any_keyboard_works_and_exclamations_get_no_answer() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let room = home.room(Privacy::Plain, &people).await;
    for typed in
        ["! list", "！list", "¡List!", "!\u{a0}list", "\u{200f}!\u{200b}list", "❗\u{fe0f} list"]
    {
        home.ask(ann, &room, typed, LIST).await;
    }
    ann.mention(&room, &home.account, "! rules").await;
    ann.wait_for_text(&room, "How to play").await;

    let long = format!("¡Qué {}!", "suerte ".repeat(40));
    let chat_gets_no_answer = async || {
        let answers = || {
            let mut events = ann.all_events();
            events.retain(|it| it.sender == home.account.id && it.state_key.is_none());
            events.retain(|it| it.room != room || it.replies_to().is_some());
            events.len()
        };
        let before = answers();
        for chat in ["! that was close", "!!!", "!", "! wow", "¡Qué suerte!", &long] {
            ann.say(&room, chat).await;
        }
        home.ask(ann, &room, "!highscores", "No match has counted").await;
        assert_eq!(answers(), before + 1, "{}", ann.transcript());
    };
    chat_gets_no_answer().await;
    let game = home.seat_at(&room, &people, "!bettler create auto-skip=off").await;
    game.turn().await;
    chat_gets_no_answer().await;
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn a_mention_in_any_form_names_the_player_and_reads_as_a_name_in_talk() {
    const RECORD: &str = "The record of Bob";

    let (home, bot) = Home::open().await;
    let ([ann, bob], room, anns) = home.acquaintances().await;
    let (id, encoded) = (&bob.id, bob.id.replace('@', "%40").replace(':', "%3A"));
    // Without its id, the name in a pill would mean nobody.
    let mut pill = Account::clone(&bob);
    pill.name = "Old Bob".to_owned();
    ann.say_with_pill(&room, "!stats ", &pill, ": ").await;
    ann.wait_for_text(&room, RECORD).await;
    for form in [
        format!("[{id}](https://matrix.to/#/{id})"),
        format!("https://matrix.to/#/{encoded}"),
        format!("matrix:u/{}:", &id[1..]),
    ] {
        home.ask(&ann, &room, &format!("!stats {form}"), RECORD).await;
    }

    bob.accept_invites(true).await;
    ann.say_with_pill(&anns, "w ", &pill, ": ¡hola!").await;
    let bobs = bob.wait_for_invite(&home.account.id).await;
    let whisper = bob.wait_for_text(&bobs, "whispers: ¡hola!").await;
    talk_is_settled(&bot).await;
    bob.reply(&whisper, "¡Buenas!").await;
    ann.wait_for_text(&anns, "whispers: ¡Buenas!").await;

    home.lobby(&ann, &room, "!bettler create").await;
    let other = home.room(Privacy::Plain, &[bob.clone(), ann.clone()]).await;
    let list = home.ask(&ann, &room, "!list", "Ann's table").await;
    let code = list.formatted_body().unwrap().split("<code>").nth(1).unwrap().split('<').next();
    home.ask(&bob, &other, &format!("!join {}", code.unwrap()), "Ann's table").await;
    ann.say(&room, &format!("!say [{id}](https://matrix.to/#/{id}): good luck")).await;
    bob.wait_for_text(&other, ": Bob: good luck").await;
    ann.wait_for_text(&room, ". Bob ").await;
    ann.say(&room, &format!("!kick [{id}](https://matrix.to/#/{id})")).await;
    let is_seated = || ann.find(&room, |it| it.body().contains(". Bob ")).is_some();
    ann.wait_for("Bob to lose his seat", || (!is_seated()).then_some(())).await;
    home.assert_log_clean(&bot);
}
