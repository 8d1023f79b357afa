//! Each command is handled once, however it arrives, and nothing else is taken for one.

use bettler_testkit::matrix::{Player, Privacy, RoomId};

use super::home::Home;

const RULES: &str = "How to play Bettler";
const NO_TABLE: &str = "There is no table here";
/// More than a `/sync` of the bot's brings for one room.
const GAP: usize = 105;

async fn bury(person: &Player, room: &RoomId) {
    for line in 0..GAP {
        person.say(room, &format!("chat {line}")).await;
    }
}

#[tokio::test]
async fn of_the_moves_typed_while_the_bot_is_down_only_the_first_for_the_open_turn_counts() {
    let (home, mut bot) = Home::open().await;
    let people = home.people(["Ann", "Bob", "Cy", "Moderator"]).await;
    let (room, moderator) = (home.room(Privacy::Encrypted, &people).await, &people[3]);
    people[0].set_power(&room, &moderator.id, 50).await;
    let mut game = home.seat_at(&room, &people[..3], "!bettler create seats=3 auto-skip=off").await;
    let turn = game.turn().await;
    let dms: Vec<RoomId> =
        game.people.iter().map(|it| it.invites_from(&home.account.id).remove(0)).collect();
    // The answer shows that the prompt's delivery has been dealt with.
    home.ask(&game.people[0], &game.place, "!rules", RULES).await;
    bot.kill();

    let lead = turn.moves().remove(0);
    game.answer(&turn, &lead).await;
    for (person, dm) in game.people.iter().zip(&dms) {
        person.say(dm, "skip").await;
    }
    game.people[0].say(&game.place, "!rules").await;
    bot.start_again();
    for (person, dm) in game.people.iter().zip(&dms) {
        let refusals = ["That came before you were shown this turn", "It is not your turn"];
        person.wait_for_message(dm, |it| refusals.iter().any(|s| it.body().contains(s))).await;
    }
    home.ask(&game.people[0], &game.place, "!highscores", "No match has counted").await;

    bot.kill();
    bot.start_again();
    moderator.say(&room, "!close confirm").await;
    let moves = game.record().await["moves"].as_array().unwrap().clone();
    let [only] = &moves[..] else { panic!("not one move: {moves:?}") };
    assert!(only["move"].as_str().unwrap().starts_with(&format!("play {lead}")), "{only}");
    assert_eq!(home.times_said(&game.people[0], &game.place, RULES), 2);
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn a_command_in_a_gap_of_the_sync_is_answered_once() {
    let (home, bot, line) = Home::open_with_line().await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let room = home.room(Privacy::Plain, &people).await;
    home.ask(ann, &room, "!rules", RULES).await;

    line.cut();
    ann.say(&room, "!rules").await;
    bury(ann, &room).await;
    line.restore();
    home.ask(ann, &room, "!table", NO_TABLE).await;
    assert_eq!(home.times_said(ann, &room, RULES), 2);
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn history_edits_notices_and_chat_are_no_commands() {
    let (home, bot) = Home::open().await;
    let [ann] = home.people(["Ann"]).await;
    let room = ann.create_room(Privacy::Plain, &[]).await;
    ann.say(&room, "!bettler create").await;
    ann.invite(&room, &home.account.id).await;
    ann.wait_for_text(&room, "I deal cards").await;

    let chat = ann.say(&room, "create").await;
    ann.edit(&room, &chat, "!bettler create").await;
    ann.notice(&room, "!bettler create").await;
    ann.say(&room, "!weather tomorrow").await;
    home.ask(&ann, &room, "!table", NO_TABLE).await;
    assert_eq!(home.said(&ann, &room).len(), 2, "{}", ann.transcript());
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_late_key_is_waited_for_and_a_message_that_stays_unreadable_is_answered() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let dm = home.direct(Privacy::Encrypted, ann).await;
    let room = home.room(Privacy::Plain, &people).await;
    ann.say_without_key(&dm, "rules").await;
    // By this answer the bot has seen the message that it cannot read.
    home.ask(ann, &room, "!table", NO_TABLE).await;
    ann.share_keys().await;
    ann.wait_for_text(&dm, RULES).await;

    ann.say_without_key(&dm, "create").await;
    ann.wait_for_text(&dm, "I could not decrypt a message from Ann").await;
    home.ask(ann, &dm, "highscores", "No match has counted").await;
    assert_eq!(home.said(ann, &dm).len(), 4, "{}", ann.transcript());
    home.assert_log_clean(&bot);
}
