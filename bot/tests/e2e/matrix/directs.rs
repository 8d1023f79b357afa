//! The DM: only the bot and one player are in it.

use bettler_testkit::matrix::Privacy;
use serde_json::json;

use super::game::is_hand;
use super::home::Home;

#[tokio::test]
async fn a_hand_is_withheld_from_a_dm_once_a_third_user_is_in_it() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Eve"]).await;
    let [ann, eve] = &people;
    let own = home.direct(Privacy::Encrypted, ann).await;
    let room = home.room(Privacy::Plain, &people[..1]).await;
    let mut game = home.seat_at(&room, &people[..1], "!bettler create auto-skip=off").await;
    assert_eq!(game.turn().await.prompt.room, own);

    ann.accept_invites(false).await;
    ann.invite(&own, &eve.id).await;
    ann.wait_for_member(&own, &eve.id).await;
    let hands = || ann.events(&own).into_iter().filter(is_hand).count();
    let before = hands();
    ann.say(&room, "!hand").await;
    ann.wait_for_text(&room, "please accept my invitation").await;

    ann.accept_invites(true).await;
    let new = ann.wait_for_invite(&home.account.id).await;
    assert!(ann.wait_for_message(&new, is_hand).await.encrypted);
    game.play(1).await;
    assert_eq!(game.turn().await.prompt.room, new);
    assert_eq!(hands(), before);
    assert!(!eve.all_events().iter().any(is_hand));

    let invite = json!({"user_id": eve.id});
    let refused = ann.try_request("POST", &format!("rooms/{new}/invite"), invite).await;
    assert!(refused.unwrap_err().to_string().contains(" 403 "), "the bot's DM is not locked");
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn a_player_is_ready_only_once_their_dm_works_and_gets_a_new_one_after_leaving_it() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let [ann, bob] = &people;
    let room = home.room(Privacy::Plain, &people).await;
    bob.accept_invites(false).await;
    let game = home.seat_at(&room, &people, "!bettler create seats=3").await;
    let notice = bob.wait_for_text(&room, "Bob, please accept my invitation").await;
    assert_eq!((notice.msgtype(), notice.mentions()), ("m.text", Some(vec![bob.id.clone()])));
    // The lobby can count Ann before it says what Bob is waiting for, or the other way round.
    let lines = ["2 of 3 ready", "Bob – has to accept my invitation"];
    ann.wait_for_message(&room, |it| lines.iter().all(|line| it.body().contains(line))).await;
    assert!(!ann.all_events().iter().any(is_hand));

    bob.accept_invites(true).await;
    let dm = bob.wait_for_invite(&home.account.id).await;
    bob.wait_for_message(&dm, is_hand).await;

    bob.leave(&dm).await;
    bob.say(&room, "!hand").await;
    let look = || bob.invites_from(&home.account.id).into_iter().nth(1);
    let second = bob.wait_for("another invitation", look).await;
    bob.wait_for_message(&second, is_hand).await;
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn passwords_and_refused_moves_stay_in_the_dm() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let [ann, bob] = &people;
    let room = home.room(Privacy::Plain, &people).await;
    home.lobby(ann, &room, "!bettler create seats=3 password").await;
    let anns = ann.wait_for_invite(&home.account.id).await;
    ann.wait_for_text(&anns, "Type the table's new password").await;
    home.ask(ann, &anns, "Open Sesame", "The password is set").await;

    bob.say(&room, "!join").await;
    let bobs = bob.wait_for_invite(&home.account.id).await;
    bob.wait_for_text(&bobs, "What is the table's password?").await;
    bob.say(&bobs, "Open Sesame").await;
    ann.wait_for_text(&room, "2. Bob – ").await;
    bob.say(&room, "!ready").await;
    ann.say(&room, "!start").await;

    let game = home.watch(&room, &people);
    let turn = game.turn().await;
    turn.player.say(&room, "!play 6 a").await;
    turn.player
        .wait_for_message(&turn.prompt.room, |it| {
            it.body().contains("You can type") && it.id != turn.prompt.id
        })
        .await;
    assert!(!bot.log().contains("Sesame"));
    assert!(!ann.events(&room).iter().any(|it| it.content.to_string().contains("Sesame")));
    home.assert_clean(&bot, &game);
}
