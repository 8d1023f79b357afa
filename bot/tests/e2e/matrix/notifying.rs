//! What makes a phone ring, by Synapse's push rules. Karuta in rooms is checked with its games.

use bettler_testkit::matrix::Privacy;
use serde_json::{Value, json};

use super::home::Home;

#[tokio::test]
async fn a_turn_that_comes_as_a_poll_notifies_and_is_one_line() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let [ann, bob] = &people;
    let dm = home.direct(Privacy::Encrypted, ann).await;
    home.ask(ann, &dm, "polls on", "polls").await;
    let game = home.seat_at(&dm, &people[..1], "create auto-skip=off").await;
    let turn = game.turn().await.prompt;
    let question = turn.poll().unwrap().question;
    assert!(!question.contains('\n') && question.ends_with(['.', '!', '?']), "{question}");
    assert!(ann.notified_of().await.contains(&turn.id));

    // The server notifies of anything encrypted, and the client then applies the same rules to what
    // it has decrypted. So the server is shown that, in a DM without encryption.
    let plain = bob.create_dm(Privacy::Plain, &ann.id).await;
    bob.wait_for_member(&plain, &ann.id).await;
    let mut content = Value::clone(&turn.content);
    let as_sent = bob.send(&plain, &turn.kind, content.clone()).await;
    content["m.mentions"] = json!({});
    let without_mention = bob.send(&plain, &turn.kind, content).await;
    let notified = ann.notified_of().await;
    assert!(notified.contains(&as_sent) && !notified.contains(&without_mention));
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn in_an_encrypted_dm_even_the_server_notifies_of_no_reading_of_karuta() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let dm = home.direct(Privacy::Encrypted, ann).await;
    home.seat_at(&dm, &people, "karuta create cards=10").await;
    let study = ann.wait_for_event(&dm, |it| it.body().contains("First card in")).await;
    ann.wait_for_event(&dm, |it| it.body().contains("Reading 2") && it.body().contains('👉')).await;
    assert_eq!((study.msgtype(), &ann.notified_of().await[0]), ("m.notice", &study.id));
    home.assert_log_clean(&bot);
}
