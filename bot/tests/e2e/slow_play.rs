//! Slow tables on Discord: what pings, and what must not.

use bettler_testkit::discord::{Message, User};

use crate::card_room::ask;
use crate::room::{Room, is_hand};

/// The bot's new messages in their DM that were not sent silently.
fn rung(who: &User) -> Vec<Message> {
    let posts = who.history(who.dm()).into_iter().filter(|it| it.is_from_bot() && it.version == 0);
    posts.filter(|it| !it.is_silent()).collect()
}

#[tokio::test]
async fn a_slow_turn_pings_once_unless_its_player_is_away_and_then_when_they_are_back() {
    let mut room = Room::open().await;
    let (people, here) = (room.people(["Ann", "Bob", "Cy"]), room.channel);
    let zones = people[0].suggestions(here, "/match timezone zone:new yo").await;
    let line = format!("/match timezone zone:{}", zones[0].name);
    ask(&people[0], here, &line, "York**, where it is").await;
    let clocks = people[0].suggestions(here, "/bettler create clock:36").await;
    let values: Vec<_> = clocks.iter().map(|it| it.value.as_str()).collect();
    assert_eq!(values, ["36s", "36m", "36h"]);
    ask(&people[0], here, "/bettler create clock:8 days", "from 30 s to 7 days").await;
    for person in &people {
        ask(person, here, "/match away days:2", "You are **away**").await;
    }

    let mut game = room.seat(&people, "clock:1.5 days").await;
    let first = game.turn().await;
    let stands_still = format!("stands still for {}: away", first.player.name());
    people[0].wait_for_text(here, &stands_still).await;
    assert!(is_hand(&first.hand));
    assert!(people.iter().all(|it| it.pings().is_empty() && rung(it).is_empty()));

    ask(&first.player, here, "/match away days:off", "You are not away").await;
    let ping = first.player.wait_for_text(first.player.dm(), "it is your turn").await;
    assert!(ping.content.contains("Ann's table") && ping.content.contains("<t:"), "{ping}");
    assert_eq!((first.player.pings().len(), rung(&first.player).len()), (1, 1));

    // The next player's hand is in the channel, so that is where they are pinged.
    room.bot.kill();
    room.start_again().await;
    for other in people.iter().filter(|it| it.id() != first.player.id()) {
        other.run(here, "/bettler hand").reply().await;
        ask(other, here, "/match away days:off", "You are not away").await;
    }
    game.press(&first).await;
    let ping = people[0].wait_for_text(here, "it is your turn").await;
    let next = people.iter().find(|it| ping.pinged == [it.id()]).expect("it pings one player");
    assert!(is_hand(&next.press(&ping, "My hand").reply().await));
    assert_eq!((next.pings().len(), first.player.pings().len()), (1, 1));
    room.assert_clean();
}

#[tokio::test]
async fn a_subscriber_is_pinged_about_a_table_that_they_can_see_and_joins_with_one_tap() {
    let room = Room::open().await;
    let ([ann, bob, boss], here) = (room.people(["Ann", "Bob", "Boss"]), room.channel);
    let staff = room.discord.staff_channel(room.guild, "staff");
    boss.make_moderator(room.guild);
    ask(&bob, here, "/match notify", "I will ping you").await;
    ask(&ann, here, "/cards players", "**available**").await;
    ask(&boss, staff, "/bettler create", "is open").await;
    room.lobby(&ann, "/sheepshead create clock:1d").await;

    let ping = bob.wait_for_button(bob.dm(), "No more pings").await;
    assert!(ping.content.contains("Sheepshead") && ping.pinged == [bob.id()], "{ping}");
    bob.press(&ping, "Join");
    ann.wait_for_text(here, "Bob – not ready").await;
    let off = bob.press(&ping, "No more pings").reply().await;
    assert!(off.content.contains("no longer ping you"), "{off}");
    assert_eq!(bob.pings().len(), 1);
    room.assert_clean();
}
