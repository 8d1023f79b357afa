//! What the gateway and the terminal owe to games that run on time.

use std::time::Duration;

use bettler_testkit::discord::Message;

use crate::room::Room;
use crate::terminal::Keyboard;

#[tokio::test]
async fn a_reading_is_void_if_the_gateway_breaks_while_it_is_open() {
    let mut room = Room::open().await;
    room.channel = room.discord.thread(room.channel, "race");
    let people = room.people(["Ann", "Bob"]);
    room.seat_at(&people, "/karuta create cards:25").await;
    let after = async |earlier: Option<&Message>, words: &[&str]| {
        let fits = |it: &Message| {
            earlier.is_none_or(|earlier| it.sequence > earlier.sequence)
                && words.iter().any(|words| it.content.contains(words))
        };
        let look = || people[0].history(room.channel).into_iter().find(fits);
        room.discord.wait_for(words[0], look).await
    };
    // A dead card, of which there are two, may pass before the bot is back.
    let mut verdict = None;
    for _ in 0..3 {
        let reveal = after(verdict.as_ref(), &["👉"]).await;
        room.discord.ask_to_reconnect();
        let next = after(Some(&reveal), &["is void", "dead card"]).await;
        if next.content.contains("is void: interrupted") {
            return room.assert_clean();
        }
        verdict = Some(next);
    }
    panic!("no reading was void: {}", verdict.unwrap());
}

/// The position of the card that was read last, if it is on the field.
fn position(shown: &str) -> Option<&str> {
    let (field, reading) = shown.rsplit_once("👉 ")?;
    let card = reading.split(' ').next()?;
    let words: Vec<&str> = field.split(['`', ' ', '\n']).filter(|it| !it.is_empty()).collect();
    words.windows(2).rfind(|pair| pair[1] == card).map(|pair| pair[0])
}

#[test]
fn in_the_terminal_a_card_is_read_unasked_and_a_claim_is_timed_from_then() {
    let flags = ["karuta", "--humans", "2", "--option", "cards=25", "--seed", "1"];
    let mut keyboard = Keyboard::piped(&flags);
    let shown = keyboard.read();
    let position = position(&shown).unwrap_or_else(|| panic!("no live card: {shown}"));
    std::thread::sleep(Duration::from_millis(700));
    keyboard.enter(&format!("@2 {position}"));

    let verdict = keyboard.read_to(" s\n");
    assert!(verdict.contains("Player 2 takes") || verdict.contains("Player 2 steals"), "{verdict}");
    let seconds: f64 = verdict.split_whitespace().rev().nth(1).unwrap().parse().unwrap();
    assert!(seconds >= 0.7, "{verdict}");
}

#[test]
fn in_the_hot_seat_play_goes_on_once_everyone_has_answered_a_window() {
    let flags = "sheepshead --humans 2 --seed 1 --option crack=on --option hands=1";
    let mut keyboard = Keyboard::piped(&flags.split(' ').collect::<Vec<_>>());
    let mut shown = keyboard.read();
    for line in ["pick", "call ah", "bury 10s ks", "confirm"] {
        shown = keyboard.answer(line);
    }
    keyboard.play_out(shown);
    for words in ["silence declines", "Hand 1 of 1 is over"] {
        assert!(keyboard.printed.contains(words), "no {words:?} in {}", keyboard.printed);
    }
}
