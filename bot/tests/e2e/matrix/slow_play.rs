//! Slow tables on Matrix, by Synapse's own push rules.

use bettler_testkit::matrix::{Player, Privacy, RoomId};

use super::home::Home;

/// The bot's messages in `dm` that have made their phone ring.
async fn rung(home: &Home, who: &Player, dm: &RoomId) -> Vec<String> {
    let notified = who.notified_of().await;
    let said = home.said(who, dm).into_iter().filter(|it| notified.contains(&it.id));
    said.map(|it| it.body().to_owned()).collect()
}

#[tokio::test]
async fn a_subscriber_joins_a_slow_table_whose_turns_ring_only_outside_quiet_times() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "Bob"]).await;
    let [ann, bob] = &people;
    let room = home.room(Privacy::Plain, &people).await;
    let dms = [home.direct(Privacy::Plain, ann).await, home.direct(Privacy::Plain, bob).await];
    home.ask(bob, &room, "!notify", "I will ping you").await;
    home.lobby(ann, &room, "!bettler create seats=3 auto-skip=off clock 2 Stunden").await;
    let ping = bob.wait_for_text(&dms[1], "has opened a Bettler table").await;
    assert_eq!(rung(&home, bob, &dms[1]).await, [ping.body()]);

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
    let (dm, before) = (&first.prompt.room, usize::from(first.player.id == bob.id));
    assert_eq!(first.prompt.msgtype(), "m.notice");
    assert_eq!(rung(&home, &first.player, dm).await.len(), before);
    let reminder = home.ask(&first.player, dm, "away off", "it is your turn").await;
    assert!(reminder.body().contains("Ann's table"), "{reminder}");
    assert_eq!(rung(&home, &first.player, dm).await[before..], [reminder.body()]);

    // Once both are back, the hand itself is the ping.
    for (person, dm) in people.iter().zip(&dms) {
        home.ask(person, dm, "away off", "You are not away").await;
    }
    game.answer(&first, &first.best()).await;
    let next = game.turn().await;
    assert!(next.player.notified_of().await.contains(&next.prompt.id));
    assert_eq!(home.times_said(bob, &room, "Berlin"), 0);
    home.assert_clean(&bot, &game);
}
