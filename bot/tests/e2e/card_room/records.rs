//! Highscores, stats, history, replays and the fairness proof, among people with awkward names.

use bettler_testkit::discord::{Attachment, Message};
use serde_json::Value;

use super::{ask, assert_inert, assert_says, turn};
use crate::process::complete;
use crate::room::Room;

#[track_caller]
fn picture(message: &Message) -> &Attachment {
    let [file] = &message.attachments[..] else { panic!("not one picture: {message}") };
    assert!(file.bytes.starts_with(b"\x89PNG") && file.alt.is_some(), "{message}");
    file
}

#[tokio::test]
async fn a_rated_match_shows_in_highscores_stats_history_and_a_replay_and_no_name_is_live() {
    let room = Room::open().await;
    let jokers = "🃏".repeat(200);
    let people = room.people(["@everyone **x**", "[a](https://b.c)", "\u{202e}שרה <b>", &jokers]);
    let (ann, here) = (&people[0], room.channel);
    let mut game = room.seat(&people, "").await;
    game.play_out().await;
    let record = game.record().await;
    assert!(ann.history(here).iter().any(|it| it.content.contains("This match is rated")));

    let board = ask(ann, here, "/bettler highscores", "here, among people").await;
    assert_eq!(board.content.matches("1 match · rating").count(), 4, "{board}");
    let overall = turn(ann, &board, "Overall").await;
    assert_ne!(picture(&overall).bytes, picture(&board).bytes);
    let solo = turn(ann, &overall, "Against computers").await;
    assert!(solo.attachments.is_empty(), "the picture of another list stays: {solo}");
    picture(&turn(ann, &solo, "Among people").await);
    let far = room.discord.user("Far");
    let nameless = ask(&far, far.dm(), "/bettler highscores", "Nameless").await;
    assert_eq!(nameless.content.matches("Nameless").count(), 4, "{nameless}");
    crate::samples::save("highscores-to-a-stranger", &far);

    let history = ask(ann, here, "/cards history", "**Bettler**").await;
    let start = turn(ann, &history, "Replay 1").await;
    assert!(start.content.contains("step 0 of") && !start.offers("◀"), "{start}");
    let next = turn(ann, &start, "▶").await;
    assert_says(&next, " plays ");
    assert_ne!(picture(&next).bytes, picture(&start).bytes);
    let second_round = turn(ann, &next, "⏭").await;
    assert_says(&second_round, "Round 2");
    assert_eq!(picture(&turn(ann, &second_round, "⏮").await).bytes, picture(&start).bytes);

    let seal = record["fairness"]["hash"].as_str().unwrap();
    assert_says(&ann.press(&start, "Verify").reply().await, seal);
    let export = ann.press(&start, "Export").reply().await;
    let bytes = &*export.attachments[0].bytes;
    assert_eq!(serde_json::from_slice::<Value>(bytes).unwrap(), record);
    let transcript = complete(&["replay", "-"], bytes).stdout;
    assert!(transcript.contains("@everyone **x**") && !transcript.contains('\u{202e}'));

    ann.press(&ann.wait_for_button(here, "Rematch").await, "Rematch").acknowledged().await;
    for person in &people {
        ask(person, here, "/bettler ready", "ready").await;
    }
    let question = ask(ann, here, "/cards table close", "resigning").await;
    assert_says(&ann.press(&question, "Resign").reply().await, "You have resigned");
    let moderator = room.discord.user("Mod");
    moderator.make_moderator(room.guild);
    ask(&moderator, here, "/cards table close", "closed").await;
    picture(&ask(ann, here, "/cards stats", "over 2 rated matches").await);
    let settings = ask(ann, here, "/cards settings", "Your settings").await;
    assert_says(&turn(ann, &settings, "Text only: off").await, "Text only: on");
    assert_eq!(ask(ann, here, "/cards stats", "over 2 rated matches").await.attachments, []);
    people.iter().for_each(assert_inert);
    room.assert_clean();
}
