//! Whole matches of three rounds.

use bettler_testkit::Postgres;
use bettler_testkit::discord::{Callback, Route, User};

use crate::room::{Room, is_hand, is_table, no_rate_limits};
use crate::samples;

#[tokio::test]
async fn three_people_finish_a_match_by_buttons_alone() {
    let room = Room::open().await;
    let mut game = room.match_of_three().await;
    game.play_out().await;
    game.assert_finished().await;

    for person in &game.people {
        let pictured = person.whole_history().into_iter().filter(|it| is_hand(it) || is_table(it));
        for message in pictured {
            let [picture] = &message.attachments[..] else { panic!("not one picture: {message}") };
            assert!(picture.bytes.starts_with(b"\x89PNG") && picture.alt.is_some());
        }
    }
    let requests = room.discord.requests();
    assert_eq!(requests.iter().filter(|it| it.route == Route::OpenDm).count(), 3);
    for post in requests.iter().filter(|it| it.route == Route::CreateMessage) {
        assert_eq!((&post.body["flags"], &post.body["enforce_nonce"]), (&4.into(), &true.into()));
    }
    room.assert_clean();
}

#[tokio::test]
async fn four_people_finish_a_match_by_buttons_alone_and_ask_for_a_rematch() {
    let room = Room::open().await;
    let mut game = room.seat(&room.people(["Ann", "Bob", "Cy", "Di"]), "").await;
    game.play_out().await;
    game.assert_finished().await;
    samples::save("bettler", &game.people[0]);

    let bob = &game.people[1];
    bob.press(&bob.wait_for_button(room.channel, "Rematch").await, "Rematch");
    let lobby = bob.wait_for_button(room.channel, "Ready").await;
    assert!(lobby.content.contains("This evening"), "{lobby}");
    room.assert_clean();
}

#[tokio::test]
async fn a_match_is_finished_by_slash_commands_alone() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    people[0].run(room.channel, "/bettler create seats:3").reply().await;
    for person in &people[1..] {
        person.run(room.channel, "/bettler join").reply().await;
    }
    for person in &people {
        person.run(room.channel, "/bettler ready").reply().await;
    }
    let mut game = room.watch(room.channel, &people);
    while let Some(turn) = game.next_turn().await {
        let answer = turn.player.run(room.channel, &turn.as_command()).reply().await;
        assert!(answer.ephemeral && !answer.content.contains("nothing was played"), "{answer}");
        game.made(&turn);
    }
    game.assert_finished().await;
    room.assert_clean();
}

#[tokio::test]
async fn closed_dms_get_one_notice_each_and_the_match_is_played_in_the_channel() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    people[0].close_dms();
    people[1].close_dms();
    people[2].share_no_server();
    let mut game = room.seat(&people, "").await;
    let notice = |person: &User| format!("{}, I cannot send", person.mention());
    for person in &people {
        let notice = person.wait_for_text(room.channel, &notice(person)).await;
        assert!(person.press(&notice, "My hand").reply().await.ephemeral);
    }
    game.play_out().await;
    game.assert_finished().await;

    for person in &people {
        let pings = person.pings();
        assert_eq!(pings.iter().filter(|it| it.content.contains(&notice(person))).count(), 1);
    }
    assert_eq!(room.discord.refusals().len(), 3, "a closed DM was tried again");
    room.assert_refused_only(&[50007, 50278]);
}

#[tokio::test]
async fn a_match_on_postgres_outlives_the_process() {
    let postgres = Postgres::start().unwrap();
    let database = format!("[database]\nurl = '{}'", postgres.url());
    let mut room = Room::open_with(no_rate_limits(), &database).await;
    let mut game = room.match_of_three().await;
    game.play(5).await;
    room.bot.kill();
    room.start_again().await;
    game.play_out().await;
    game.assert_finished().await;
    assert!(!room.bot.data_dir().join("bettler.db").exists(), "SQLite was used");
    room.assert_refused_only(&[10008]);
}

#[tokio::test]
async fn one_person_plays_computers_without_leaving_the_dm() {
    let room = Room::open().await;
    let [ann] = room.people(["Ann"]);
    ann.run(ann.dm(), "/bettler create").reply().await;
    let lobby = ann.wait_for_button(ann.dm(), "Start").await;
    let start = ann.press(&lobby, "Start").acknowledged().await;
    assert!(matches!(start.kind, Callback::Update | Callback::DeferredUpdate));
    let mut game = room.watch(ann.dm(), &[ann]);
    game.play_out().await;
    game.assert_finished().await;
    assert!(game.people[0].history(room.channel).is_empty());
    room.assert_clean();
}
