//! German beside English: whose language a message is in.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::process::bettler;
use crate::room::Room;
use crate::terminal::Keyboard;

#[tokio::test]
async fn each_player_reads_the_language_of_their_app_until_they_choose_one() {
    let room = Room::open().await;
    let [ann, jo] = room.people(["Ann", "Jo"]);
    jo.set_locale("de");
    let lobby = room.lobby(&ann, "/bettler create seats:3").await;
    let answer = jo.run(room.channel, "/bettler join").reply().await;
    assert!(answer.content.starts_with("Du hast einen Platz"), "{answer}");
    jo.press(&lobby, "Ready").acknowledged().await;
    ann.press(&lobby, "Start");
    let hand = jo.wait_for_text(jo.dm(), "Deine Karten:").await;
    assert!(hand.offers("Mehr") && hand.content.contains("Runde 1 von 3"), "{hand}");
    ann.wait_for_text(ann.dm(), "Your cards:").await;
    jo.wait_for_button(room.channel, "My hand").await;

    // A typed message has no locale.
    jo.say(jo.dm(), "rules");
    jo.wait_for_text(jo.dm(), "So geht Bettler").await;

    for (person, code, settings, cards, follows) in [
        (&jo, "en", "Your settings", "Your cards:", "Your hand follows"),
        (&ann, "de", "Deine Einstellungen", "Deine Karten:", "Deine Karten folgen"),
    ] {
        let choose = format!("/cards settings language:{code}");
        let answer = person.run(room.channel, &choose).reply().await;
        assert!(answer.content.contains(settings), "{answer}");
        person.wait_for_text(person.dm(), cards).await;
        let answer = person.run(person.dm(), "/bettler hand").reply().await;
        assert!(answer.content.starts_with(follows), "{answer}");
    }
    room.assert_clean();
}

#[tokio::test]
async fn a_table_speaks_the_language_of_its_server_or_else_of_whoever_opened_it() {
    let room = Room::open().await;
    let [ann, jo] = room.people(["Ann", "Jo"]);
    jo.set_locale("de");
    jo.run(room.channel, "/bettler create").reply().await;
    ann.wait_for_button(room.channel, "Mitspielen").await;

    let other = room.discord.channel(room.guild, "attic");
    ann.make_moderator(room.guild);
    ann.run(other, "/cards mod language choice:de").reply().await;
    let answer = ann.run(other, "/sheepshead create").reply().await;
    assert!(answer.content.starts_with("Your table is open"), "{answer}");
    let lobby = ann.wait_for_button(other, "Mitspielen").await;
    assert!(lobby.content.contains("0 von 5 bereit"), "{lobby}");
    room.assert_clean();
}

/// Returns the German of every description and choice in and below `entry`.
fn german(entry: &Value) -> Vec<&str> {
    let below = |key: &str| entry[key].as_array().into_iter().flatten();
    let choices = below("choices").map(|choice| &choice["name_localizations"]["de"]);
    assert!(entry["name_localizations"]["de"].is_null(), "{entry}");
    let own = choices.chain([&entry["description_localizations"]["de"]]);
    let own = own.map(|words| words.as_str().unwrap_or_else(|| panic!("no German in {entry}")));
    own.chain(below("options").flat_map(german)).collect()
}

#[tokio::test]
async fn every_registered_command_option_and_choice_is_described_in_german() {
    let room = Room::open().await;
    let commands = room.discord.commands();
    let words: Vec<_> = commands.iter().filter(|it| it["type"] == 1).flat_map(german).collect();
    for wanted in ["Das Kartenzimmer", "Hier einen Tisch eröffnen", "Deine Wahl", "Karo-Bube"] {
        assert!(words.contains(&wanted), "no {wanted:?} in {words:?}");
    }
    room.assert_clean();
}

#[test]
fn the_terminal_follows_the_environment() {
    let mut play = bettler();
    play.args(["play", "--seed", "1"]).env("LC_ALL", "").env_remove("LC_MESSAGES");
    play.env("LANG", "de_AT.UTF-8").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = play.spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"quit\n").unwrap();
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    for wanted in ["Werde deine Karten", "Tipp einen Zug", "Spieler: 9 Karten", "Deine Karten:"] {
        assert!(printed.contains(wanted), "no {wanted:?} in: {printed}");
    }
}

#[test]
fn the_terminal_follows_the_settings() {
    let mut keyboard = Keyboard::piped(&["--seed", "1"]);
    keyboard.read();
    keyboard.answer("settings language=de");
    for (line, wanted) in [("help", "Tipp einen Zug"), ("table", "Runde 1 von 3")] {
        let printed = keyboard.answer(line);
        assert!(printed.contains(wanted) && !printed.contains("Round"), "{printed}");
    }
}
