//! Whispers that have to wait, and replies to old messages.

use std::time::Duration;

use bettler_testkit::matrix::{Privacy, Synapse};

use super::home::{Home, wait_for_requests};

const UNDELIVERED: &str = "could not be delivered";

#[tokio::test]
async fn whispers_wait_for_the_invitation_to_be_accepted_even_over_a_restart() {
    let (home, mut bot) = Home::open().await;
    let ([ann, bob], _, anns) = home.acquaintances().await;
    home.ask(&ann, &anns, "whisper Bob one", "To Bob").await;
    let bobs = bob.wait_for_invite(&home.account.id).await;
    bot.kill();
    bot.start_again();
    home.ask(&ann, &anns, "whisper Bob two", "two").await;

    bob.accept_invites(true).await;
    bob.wait_for_text(&bobs, "whispers: two").await;
    let heard = home.said(&bob, &bobs);
    assert!(heard.len() == 2 && heard[0].body().contains("whispers: one"), "{}", bob.transcript());
    assert_eq!(bob.invites_from(&home.account.id), [bobs]);
    assert_eq!(home.times_said(&ann, &anns, UNDELIVERED), 0);
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_whisper_comes_back_when_the_invitation_is_declined_even_while_the_bot_is_down() {
    let (home, mut bot) = Home::open().await;
    let ([ann, bob], room, anns) = home.acquaintances().await;
    let invitation = async |number: usize| {
        let look = || bob.invites_from(&home.account.id).into_iter().nth(number);
        bob.wait_for("an invitation", look).await
    };
    let returned = async |count: usize| {
        let look = || (home.times_said(&ann, &anns, UNDELIVERED) == count).then_some(());
        ann.wait_for("the whisper to come back", look).await;
    };
    home.ask(&ann, &anns, "whisper Bob one", "To Bob").await;
    let first = invitation(0).await;
    home.ask(&ann, &anns, "rules", "How to play").await;
    returned(0).await;
    bob.leave(&first).await;
    returned(1).await;

    home.ask(&bob, &room, "!rules", "How to play").await;
    home.ask(&ann, &anns, "whisper Bob two", "To Bob").await;
    let second = invitation(1).await;
    bot.kill();
    bob.leave(&second).await;
    bot.start_again();
    returned(2).await;
    assert_eq!(bob.invites_from(&home.account.id).len(), 2);
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_reply_is_a_move_only_if_what_it_answers_is_known_to_be_recent() {
    let home = Home::on(Synapse::start().unwrap()).await;
    let line = home.synapse.proxy().unwrap();
    let bot = home.start(&home.settings_via(&line.url())).await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let dm = home.direct(Privacy::Encrypted, ann).await;
    let old = ann.wait_for_text(&dm, "Your cards will come here").await;
    home.synapse.set_clock_ahead(Duration::from_secs(8 * 24 * 60 * 60)).unwrap();
    let game = home.seat_at(&dm, &people, "create auto-skip=off").await;
    let turn = game.turn().await;

    ann.reply(&old, &turn.best()).await;
    ann.wait_for_text(&dm, "too old for me to know").await;

    line.lose_requests("/event/");
    ann.reply(&turn.prompt, &turn.best()).await;
    wait_for_requests(&line, "/event/", 3).await;
    line.restore();
    let next = || game.turn_of(ann).filter(|it| it.prompt.id != turn.prompt.id);
    ann.wait_for("the next turn", next).await;
    assert_eq!(home.times_said(ann, &dm, "too old for me to know"), 1);
    home.assert_log_clean(&bot);
}
