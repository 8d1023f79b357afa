//! Invitations, greetings, moderators, names, links and upgrades.

use bettler_testkit::matrix::{Privacy, Synapse};

use super::game::is_table;
use super::home::Home;

#[tokio::test]
async fn only_the_invitations_of_listed_people_are_accepted_and_the_room_is_told_how_to_start() {
    let home = Home::on(Synapse::shared()).await;
    let people = home.people(["Ann", "Eve"]).await;
    let [ann, eve] = &people;
    let listed = format!("invites_from = ['{}', 'example.org']", ann.id);
    let bot = home.start(&(home.settings() + &listed)).await;
    eve.create_room(Privacy::Plain, &[&home.account.id]).await;
    let room = home.room(Privacy::Plain, &people[..1]).await;

    let [greeting] = &home.said(ann, &room)[..] else { panic!("{}", ann.transcript()) };
    assert!(greeting.body().contains("!bettler create"), "{greeting}");
    ann.mention(&room, &home.account, "").await;
    home.ask(ann, &room, "!craete", "Did you mean").await;
    assert_eq!(home.times_said(ann, &room, "I deal cards"), 2);
    assert_eq!(home.account.joined_rooms().await, [room]);
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn names_stay_text_and_the_power_to_kick_makes_a_moderator() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann", "<b>@room</b>", "Cy"]).await;
    let [ann, bold, cy] = &people;
    let room = home.room(Privacy::Plain, &people).await;
    let lobby = home.lobby(bold, &room, "!bettler create").await;
    let html = lobby.formatted_body().unwrap();
    assert!(html.contains("&lt;b&gt;") && !html.contains("<b>@"), "{html}");
    assert_eq!(lobby.mentions(), Some(Vec::new()));

    home.ask(cy, &room, "!close", "Only the table's host").await;
    ann.set_power(&room, &cy.id, 50).await;
    home.ask(cy, &room, "!close", "closed").await;
    home.ask(cy, &room, "!table", "There is no table here").await;
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_table_follows_its_room_through_an_upgrade() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let old = home.room(Privacy::Encrypted, &people).await;
    let mut game = home.seat_at(&old, &people, "!bettler create auto-skip=off").await;
    game.play(1).await;
    game.turn().await;

    game.place = ann.upgrade(&old).await;
    ann.invite(&game.place, &home.account.id).await;
    ann.wait_for_message(&game.place, is_table).await;
    game.play(1).await;
    game.turn().await;
    home.ask(ann, &game.place, "!pause", "aused").await;
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn the_bot_serves_a_room_again_after_it_was_kicked_and_invited_back() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let ann = &people[0];
    let room = home.room(Privacy::Encrypted, &people).await;
    home.kick_bot(ann, &room).await;
    ann.say(&room, "!rules").await;
    home.invite_bot_back(ann, &room).await;
    home.ask(ann, &room, "!table", "There is no table here").await;
    assert_eq!(home.times_said(ann, &room, "How to play"), 0);
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_name_that_is_used_in_one_room_is_not_used_elsewhere_and_costs_no_request_each_time() {
    let (home, bot, line) = Home::open_with_line().await;
    let ([ann, bob], room, dm) = home.acquaintances().await;
    bob.rename_in(&room, "Grandpa").await;
    home.ask(&bob, &room, "!list", "no table to list").await;
    let stats = format!("stats {}", bob.id);
    let record = home.ask(&ann, &dm, &stats, "The record of").await;
    assert!(record.body().contains("The record of Bob"), "{record}");

    let asked = line.requests("/profile/");
    home.ask(&bob, &room, "!list", "no table to list").await;
    assert_eq!(line.requests("/profile/"), asked);

    let lobby = home.lobby(&bob, &room, "!bettler create").await;
    assert!(lobby.body().contains("1. Grandpa"), "{lobby}");

    bob.rename("Robert").await;
    bob.wait_for_event(&room, |it| it.content["displayname"] == "Robert").await;
    home.ask(&bob, &room, "!stats", "The record of").await;
    home.ask(&ann, &dm, &stats, "The record of Robert").await;
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn a_link_to_a_room_names_a_server_that_is_in_it() {
    let (home, bot) = Home::open().await;
    let people = home.people(["Ann"]).await;
    let room = home.room(Privacy::Plain, &people).await;
    home.ask(&people[0], &room, "!allchat on", "All-chat: on").await;
    let policy = home.ask(&people[0], &room, "!policy", "matrix.to").await;
    let link = format!("<a href=\"https://matrix.to/#/{room}?via=localhost\">");
    assert!(policy.formatted_body().unwrap().contains(&link), "{policy}");
    home.assert_log_clean(&bot);
}
