//! Challenges on Discord.

use crate::card_room::{ask, turn};
use crate::room::{Room, is_hand};

const DMS_CLOSED: u32 = 50007;

#[tokio::test]
async fn a_newcomer_with_closed_dms_accepts_a_challenge_with_one_tap_after_a_crash() {
    let mut room = Room::open().await;
    let [ann, bob, cy] = room.people(["Ann", "Bob", "Cy"]);
    bob.close_dms();
    let line = format!("/match challenge people:{} {}", bob.mention(), cy.mention());
    let games = ask(&ann, room.channel, &line, "Which game?").await;
    let given = turn(&ann, &games, "Bettler, fast").await;
    let question = bob.wait_for_button(room.channel, "Accept").await;
    assert!(question.content.starts_with(&bob.mention()), "{question}");
    cy.press(&question, "Decline").acknowledged().await;
    ann.wait_for_text(room.channel, "declines your challenge").await;

    room.bot.kill();
    room.start_again().await;
    bob.press(&question, "Accept").acknowledged().await;
    ann.wait_for_text(room.channel, "accepts your challenge").await;
    ann.press(&given, "Start now").acknowledged().await;
    let table = room.watch(room.channel, std::slice::from_ref(&bob)).table().await;
    ann.wait_for_message(ann.dm(), is_hand).await;
    assert!(is_hand(&bob.press(&table, "My hand").reply().await));

    ask(&bob, room.channel, "/match seek game:sheepshead pace:slow", "Seeking").await;
    bob.wait_for_text(room.channel, "so your seek has ended").await;
    room.assert_refused_only(&[DMS_CLOSED]);
}
