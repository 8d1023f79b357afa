//! A gateway that stalls or is down, and events that are hard to read.

use std::net::TcpListener;
use std::time::{Duration, Instant};

use bettler_testkit::discord::{ChannelId, Config, User};
use serde_json::json;

use crate::karuta::begin;
use crate::process::TIMEOUT;
use crate::racer::Racer;
use crate::room::{Room, no_rate_limits};

async fn monitored(discord: Config) -> Room {
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let room = Room::open_with(discord, &format!("[monitoring]\nport = {port}")).await;
    wait_for_health(&room, "discord: ok").await;
    room
}

async fn wait_for_health(room: &Room, line: &str) {
    let began = Instant::now();
    while !room.bot.command(&["health"]).stdout.contains(line) {
        assert!(began.elapsed() < TIMEOUT, "the health never said {line:?}");
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}

#[tokio::test]
async fn a_stalled_connection_and_a_stalled_handshake_are_reported_and_replaced() {
    let heartbeat_interval = Duration::from_secs(4);
    let room = monitored(Config { heartbeat_interval, ..no_rate_limits() }).await;
    let (discord, [ann]) = (&room.discord, room.people(["Ann"]));
    discord.stall_handshakes(true);
    discord.stall_connections();
    ann.say(ann.dm(), "help");
    wait_for_health(&room, "discord: not connected").await;
    discord.wait_until("a new connection", || discord.gateway().stalled_handshakes > 0).await;

    discord.stall_handshakes(false);
    ann.wait_for_text(ann.dm(), "/bettler create").await;
    wait_for_health(&room, "discord: ok").await;
    assert_eq!((discord.gateway().identifies, discord.gateway().resumes), (1, 1));
    room.assert_clean();
}

#[tokio::test]
async fn after_an_outage_that_ends_the_session_the_match_goes_on() {
    let room = monitored(no_rate_limits()).await;
    let mut game = room.match_of_three().await;
    room.discord.begin_outage();
    wait_for_health(&room, "discord: not connected").await;
    room.discord.skip(Duration::from_secs(5 * 60));
    room.discord.end_outage();
    wait_for_health(&room, "discord: ok").await;
    game.play(3).await;
    assert_eq!(room.discord.gateway().identifies, 2);
    room.assert_clean();
}

#[tokio::test]
async fn someone_whose_avatar_decoration_has_no_sku_can_play() {
    let room = Room::open().await;
    let people = room.people(["Ann", "Bob", "Cy"]);
    people.iter().for_each(User::decorate_avatar);
    people[0].say(people[0].dm(), "help");
    people[0].run(room.channel, "/cards help").reply().await;
    people[0].wait_for_text(people[0].dm(), "/bettler create").await;
    room.seat(&people, "").await.play(3).await;
    room.assert_clean();
}

#[tokio::test]
async fn an_event_that_cannot_be_read_voids_a_reading_in_its_own_channel_only() {
    let room = Room::open().await;
    let [mut ann, _bob] = begin(&room, room.channel, ["Ann", "Bob"], "cards:25").await;
    let garble_in = |channel: ChannelId| {
        let event = json!({"id": "1", "channel_id": channel.to_string()});
        room.discord.send_event("INTERACTION_CREATE", event);
    };
    for (channel, is_void) in [(room.channel, false), (ann.place, true)] {
        let spot = ann.find_live().await;
        // The table has to hear first that its reveal has arrived.
        tokio::time::sleep(Duration::from_millis(300)).await;
        garble_in(channel);
        ann.claim(&spot).await;
        let ends = ["takes {}", "steals {}", "{} is void"].map(|it| it.replace("{}", &spot.card));
        let verdict = ann.told(&ends).await;
        assert_eq!(verdict.content.contains(&ends[2]), is_void, "{verdict}");
    }
}
