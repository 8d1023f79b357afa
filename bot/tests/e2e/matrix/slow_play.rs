//! Slow tables on Matrix, by Synapse's own push rules.

use bettler_testkit::matrix::{Event, Player, Privacy, RoomId};
use serde_json::Value;

use super::home::Home;

/// The server notifies of anything encrypted, and a client then applies the same rules to what it has
/// decrypted. So the server is shown that, by the other person in a DM without encryption.
async fn rings(event: &Event, reader: &Player, people: &[Player], plain: &RoomId) -> bool {
    let other = people.iter().find(|it| it.id != reader.id).unwrap();
    let copy = other.send(plain, &event.kind, Value::clone(&event.content)).await;
    reader.notified_of().await.contains(&copy)
}

#[tokio::test]
async fn a_subscriber_joins_a_slow_table_whose_turns_ring_only_outside_quiet_times() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let [ann, bob] = &people;
    let room = home.room(Privacy::Plain, &people).await;
    let dms =
        [home.direct(Privacy::Encrypted, ann).await, home.direct(Privacy::Encrypted, bob).await];
    let plain = bob.create_dm(Privacy::Plain, &ann.id).await;
    bob.wait_for_member(&plain, &ann.id).await;
    home.ask(bob, &room, "!notify", "I will ping you").await;
    let list = home.ask(ann, &room, "!players", "available").await;
    let is_available = |line: &str| line.contains("Bob") && line.contains("available");
    assert!(list.body().lines().any(is_available), "{}", list.body());
    home.lobby(ann, &room, "!bettler create seats=3 auto-skip=off clock 2 Stunden").await;
    let ping = bob.wait_for_text(&dms[1], "has opened a Bettler table").await;
    assert_eq!(ping.mentions(), Some(vec![bob.id.clone()]));

    // The answer about her zone goes to Ann alone.
    ann.say(&room, "!timezone Berlin").await;
    ann.wait_for_text(&dms[0], "Europe/Berlin").await;
    home.ask(ann, &dms[0], "quiet 20-7", "at most 10 h").await;
    for (person, dm) in people.iter().zip(&dms) {
        home.ask(person, dm, "away 3 days", "You are away").await;
    }
    let join = &ping.body()[ping.body().find("!join").unwrap()..][.."!join ABCDE".len()];
    home.ask(bob, &dms[1], join, "2. Bob").await;
    bob.say(&dms[1], "ready").await;
    ann.say(&room, "!start").await;

    let mut game = home.watch(&room, &people);
    let first = game.turn().await;
    let (leader, dm) = (&first.player, &first.prompt.room);
    assert!(!rings(&first.prompt, leader, &people, &plain).await, "{}", first.prompt);
    let reminder = home.ask(leader, dm, "away off", "it is your turn. A computer").await;
    assert!(reminder.body().contains("Ann's table"), "{reminder}");
    assert!(rings(&reminder, leader, &people, &plain).await);

    // Once both are back, the hand itself is the ping.
    for (person, dm) in people.iter().zip(&dms) {
        home.ask(person, dm, "away off", "You are not away").await;
    }
    game.answer(&first, &first.best()).await;
    let next = game.turn().await;
    assert!(rings(&next.prompt, &next.player, &people, &plain).await, "{}", next.prompt);
    assert_eq!(home.times_said(bob, &room, "Berlin"), 0);
    home.assert_clean(&bot, &game);
}
