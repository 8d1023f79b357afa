//! Discord's limits on DMs.

use bettler_testkit::discord::{ALWAYS, Fault, Limits, Rate, Request, Route, User};

use crate::room::{Room, is_hand};

fn openings(room: &Room) -> usize {
    room.discord.requests().iter().filter(|it| it.route == Route::OpenDm).count()
}

async fn assert_plays_in_the_channel(room: &Room, person: &User) {
    let notice = person.wait_for_message(room.channel, |it| it.pinged == [person.id()]).await;
    assert!(is_hand(&person.press(&notice, "My hand").reply().await));
}

#[tokio::test]
async fn a_bot_in_quarantine_sends_its_players_to_the_panel_and_tells_the_operator() {
    let room = Room::open().await;
    room.discord.quarantine_bot();
    let people = room.people(["Ann", "Bob", "Cy"]);
    let mut game = room.seat(&people, "").await;
    for person in &people {
        assert_plays_in_the_channel(&room, person).await;
    }
    game.play(2).await;
    room.bot.wait_for_log("Discord objects to new DMs").await;
    room.assert_refused_only(&[20026]);
}

#[tokio::test]
async fn a_dm_that_is_refused_for_an_unheard_of_reason_falls_back_to_the_panel() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    let dm = people[1].dm();
    room.discord.fail_when(move |it| it.channel == Some(dm), ALWAYS, Fault::Code(340_002));
    room.seat(&people, "").await;
    assert_plays_in_the_channel(&room, &people[1]).await;
    room.assert_clean();
}

#[tokio::test]
async fn once_throttled_the_bot_opens_no_more_dms() {
    let room = Room::open().await;
    let opened_dms = Some(Rate::per_seconds(0, 3600));
    room.discord.set_limits(Limits { opened_dms, ..Limits::lifted() });
    let people = room.people(["Ann", "Bob", "Cy", "Di"]);
    room.seat(&people, "").await;
    for person in &people {
        assert_plays_in_the_channel(&room, person).await;
    }
    assert_eq!(openings(&room), 1);
    room.assert_refused_only(&[40003]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_restart_opens_no_dm_again_but_for_one_that_is_not_the_bots_any_more() {
    let mut room = Room::open().await;
    let game = room.match_of_three().await;
    let mut hands = Vec::new();
    for person in &game.people {
        hands.push(person.wait_for_message(person.dm(), is_hand).await);
    }
    room.bot.signal("TERM");
    room.bot.exit().await;
    let dm = game.people[0].dm();
    let posts_there =
        move |it: &Request| it.route == Route::CreateMessage && it.channel == Some(dm);
    room.discord.fail_when(posts_there, 1, Fault::Code(50001));
    room.start_again().await;

    for (person, hand) in game.people.iter().zip(&hands) {
        room.discord.delete_message(hand);
        person.wait_for_message(person.dm(), is_hand).await;
    }
    assert_eq!(openings(&room), 3 + 1);
    room.assert_refused_only(&[10008]);
}
