//! Checks of the connection, and which servers the bot is in.

use bettler_host::Lookup;
use futures::future::join_all;

use super::{Fixture, until};

#[tokio::test]
async fn many_checks_share_one_heartbeat() {
    let fixture = Fixture::new();
    let bot = fixture.listen().await;
    bot.catch_up().await;
    let before = fixture.discord.gateway().heartbeats;
    join_all((0..500).map(|_| bot.adapter.lookup.check_connection())).await;
    // The first may go out while the others are still being asked for.
    assert!((1..=2).contains(&(fixture.discord.gateway().heartbeats - before)));
}

#[tokio::test]
async fn a_check_finds_a_stalled_socket_and_the_session_is_resumed_on_a_new_one() {
    let fixture = Fixture::new();
    let bot = fixture.listen().await;
    fixture.discord.stall_connections();
    let missed = fixture.discord.guild("Missed");
    bot.adapter.lookup.check_connection().await;
    assert!(!bot.status.is_up(0));
    assert_eq!((bot.is_in(fixture.guild), bot.is_in(missed)), (Some(true), None));

    bot.catch_up().await;
    assert_eq!(bot.is_in(missed), Some(true));
    let seen = fixture.discord.gateway();
    assert_eq!((seen.identifies, seen.resumes, seen.at_resume_url), (1, 1, 1));
}

#[tokio::test]
async fn a_server_is_ours_until_its_shard_says_otherwise() {
    let fixture = Fixture::on_shards(2);
    let Fixture { discord, guild, .. } = &fixture;
    let [second, third, fourth] = ["Second", "Third", "Fourth"].map(|name| discord.guild(name));
    discord.kick_bot(third);
    discord.kick_bot(fourth);
    let bot = fixture.listen().await;
    let all = || [*guild, second, third, fourth].map(|it| bot.is_in(it));
    assert_eq!(all(), [Some(true), None, Some(false), None]);
    until(|| bot.status.is_up(1)).await;
    assert_eq!(all(), [true, true, false, false].map(Some));

    discord.announce_availability(*guild, false);
    discord.kick_bot(second);
    discord.add_bot(fourth);
    bot.catch_up().await;
    assert_eq!(all(), [true, false, false, true].map(Some));
}
