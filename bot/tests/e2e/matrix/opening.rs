//! The first moments of a DM.

use bettler_testkit::matrix::{Event, Privacy};
use serde_json::json;

use super::home::{Home, wait_for_requests};

const RULES: &str = "How to play";

#[tokio::test]
async fn the_first_line_of_a_dm_counts_though_it_beats_the_bots_join_and_older_ones_do_not() {
    let (home, bot, line) = Home::open_with_line().await;
    let [ann, bob, cy] = home.people(["Ann", "Bob", "Cy"]).await;
    line.stall();
    let anns = ann.create_dm(Privacy::Encrypted, &home.account.id).await;
    ann.wait_for_membership(&anns, &home.account.id, "invite").await;
    ann.say(&anns, "rules").await;

    // More than a sync brings stands between this line and the join.
    let bobs = bob.create_room(Privacy::Plain, &[]).await;
    bob.say(&bobs, "rules").await;
    let invitation = format!("rooms/{bobs}/state/m.room.member/{}", home.account.id);
    bob.request("PUT", &invitation, json!({"membership": "invite", "is_direct": true})).await;
    bob.say(&bobs, "rules").await;
    for _ in 0..100 {
        bob.notice(&bobs, "chat").await;
    }

    let shared = cy.create_room(Privacy::Plain, &[&home.account.id]).await;
    cy.say(&shared, "!rules").await;
    line.restore();

    for (person, room, answers) in [(&ann, &anns, 1), (&bob, &bobs, 1), (&cy, &shared, 0)] {
        person.wait_for_text(room, "Hello!").await;
        home.ask(person, room, "!highscores", "No match has counted").await;
        assert_eq!(home.times_said(person, room, RULES), answers, "{}", person.transcript());
    }
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_room_whose_creation_went_unanswered_is_found_and_not_made_again() {
    let (home, bot, line) = Home::open_with_line().await;
    let ([ann, bob], _, anns) = home.acquaintances().await;
    let rooms = home.account.joined_rooms().await.len();
    line.lose_answers("createRoom");
    bob.accept_invites(true).await;
    ann.say(&anns, "whisper Bob psst").await;

    let bobs = bob.wait_for_invite(&home.account.id).await;
    bob.wait_for_text(&bobs, "whispers: psst").await;
    assert_eq!(
        (line.requests("createRoom"), home.account.joined_rooms().await.len()),
        (1, rooms + 1)
    );
    let is_invitation = |it: &Event| it.membership_of(&bob.id) == Some("invite");
    assert_eq!(bob.wait_for_event(&bobs, is_invitation).await.content["is_direct"], true);
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn an_invitation_that_fails_is_tried_again_in_the_same_room_even_after_a_restart() {
    const INVITATION: &str = "/state/m.room.member/";

    let (home, mut bot, line) = Home::open_with_line().await;
    let ([ann, bob], _, anns) = home.acquaintances().await;
    // As a creation leaves it whose invitation has failed.
    let state = [
        json!({"type": "m.room.encryption", "content": {"algorithm": "m.megolm.v1.aes-sha2"}}),
        json!({"type": "bettler.made_for", "content": {"user": bob.id}}),
    ];
    let empty = json!({"preset": "private_chat", "initial_state": state});
    home.account.request("POST", "createRoom", empty).await;
    let rooms = home.account.joined_rooms().await.len();
    line.lose_requests(INVITATION);
    bob.accept_invites(true).await;
    ann.say(&anns, "whisper Bob psst").await;
    wait_for_requests(&line, INVITATION, 3).await;
    bot.kill();
    line.restore();
    bot.start_again();

    let bobs = bob.wait_for_invite(&home.account.id).await;
    bob.wait_for_text(&bobs, "whispers: psst").await;
    assert_eq!(home.account.joined_rooms().await.len(), rooms);
    home.assert_log_clean(&bot);
}
