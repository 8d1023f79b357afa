//! Two processes on one database, and a database from a newer release.

use std::fs;

use bettler_testkit::discord::{ALWAYS, Discord, Fault};

use super::{POSTGRES, TRY_AGAIN, database_at, postgres_tool, psql, sqlite};
use crate::process::Bot;
use crate::room::{Room, no_rate_limits};

const NEWER: &str = "UPDATE _sqlx_migrations SET version = 9999 WHERE version = 1";

async fn a_second_process_is_refused_until_the_first_is_killed(database: &str) {
    let mut room = Room::open_with(no_rate_limits(), database).await;
    let mut game = room.match_of_three().await;
    room.bot.command(&["run"]).assert_says(TRY_AGAIN, &["another Bettler process", "is using it"]);
    assert_eq!(room.discord.gateway().identifies, 1);
    game.play(1).await;

    game.turn().await;
    room.bot.kill();
    room.start_again().await;
    game.play(1).await;
    room.assert_sound(&[10008]);
}

#[tokio::test]
async fn on_sqlite_a_second_process_is_refused_until_the_first_is_killed() {
    a_second_process_is_refused_until_the_first_is_killed("").await;
}

#[tokio::test]
async fn on_postgres_a_second_process_is_refused_until_the_first_is_killed() {
    a_second_process_is_refused_until_the_first_is_killed(&database_at(&POSTGRES.url())).await;
}

#[tokio::test]
async fn on_sqlite_a_process_whose_lock_file_is_deleted_stores_no_more_moves_and_ends() {
    let mut room = Room::open().await;
    let turn = room.match_of_three().await.turn().await;
    let (file, events) = (room.bot.data_dir().join("bettler.db"), "SELECT COUNT(*) FROM events");
    let before = sqlite(&file, events).await;

    room.bot.signal("STOP");
    fs::remove_file(room.bot.data_dir().join("bettler.db.lock")).unwrap();
    turn.player.press(&turn.hand, &turn.best().id);
    room.bot.signal("CONT");
    assert_eq!(room.bot.exit().await.code(), Some(TRY_AGAIN));
    assert!(room.bot.log().contains("has lost its lock"));
    assert_eq!(sqlite(&file, events).await, before);
}

#[tokio::test]
async fn on_postgres_a_process_that_wakes_up_after_a_takeover_stores_no_more_moves_and_ends() {
    let url = POSTGRES.url();
    let mut room = Room::open_with(no_rate_limits(), &database_at(&url)).await;
    let turn = room.match_of_three().await.turn().await;
    let before = psql(&url, "SELECT COUNT(*) FROM events");

    room.bot.signal("STOP");
    let end_its_session =
        "SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_database ON oid = database
        WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND datname = current_database()";
    psql(&url, end_its_session);
    let silent = Discord::start().unwrap();
    silent.fail_when(|_| true, ALWAYS, Fault::Hang);
    let _heir = Bot::start(&silent.api_url(), silent.token(), &database_at(&url));
    silent.wait_until("the second process", || !silent.requests().is_empty()).await;

    turn.player.press(&turn.hand, &turn.best().id);
    room.bot.signal("CONT");
    assert_eq!(room.bot.exit().await.code(), Some(TRY_AGAIN));
    assert!(room.bot.log().contains("has lost its lock"));
    assert_eq!(psql(&url, "SELECT COUNT(*) FROM events"), before);
}

/// Leaves `own.backup`, and the bot killed with a lobby open.
async fn killed_after_a_backup(database: &str) -> Room {
    let mut room = Room::open_with(no_rate_limits(), database).await;
    room.lobby(&room.discord.user("Ann"), "/bettler create").await;
    room.bot.command(&["backup", "own.backup"]).assert_says(0, &[]);
    room.bot.kill();
    room
}

fn every_command_refuses(bot: &Bot) {
    for command in [&["run"][..], &["doctor"], &["backup", "new"], &["restore", "own.backup"]] {
        bot.command(command).assert_says(1, &["a newer release of Bettler", "upgrade"]);
    }
}

#[tokio::test]
async fn an_sqlite_file_from_a_newer_release_is_refused_and_keeps_every_byte() {
    let room = killed_after_a_backup("").await;
    let folder = room.bot.data_dir();
    fs::remove_file(folder.join("bettler.db.lock")).unwrap();
    let files = || {
        let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (fs::read(&path).unwrap(), path)).collect::<Vec<_>>()
    };
    for change in ["UPDATE tables SET format = 9999", NEWER] {
        sqlite(&folder.join("bettler.db"), change).await;
        let before = files();
        every_command_refuses(&room.bot);
        assert!(files() == before, "after {change}");
    }
}

#[tokio::test]
async fn a_postgres_database_from_a_newer_release_is_refused_and_keeps_every_row() {
    let url = POSTGRES.url();
    let room = killed_after_a_backup(&database_at(&url)).await;
    psql(&url, NEWER);
    // Newer versions of pg_dump put a random key in lines of their own.
    let dump = || {
        let dump = postgres_tool("pg_dump", &["-d", &url]);
        dump.lines().filter(|line| !line.starts_with('\\')).collect::<String>()
    };
    let before = dump();
    every_command_refuses(&room.bot);
    assert!(dump() == before);
}

#[tokio::test]
async fn a_standby_needs_postgres_and_is_healthy_while_it_waits_and_keeps_off_discord() {
    let room = Room::open().await;
    room.bot.command(&["run", "--standby"]).assert_says(1, &["--standby needs Postgres"]);

    let database = database_at(&POSTGRES.url());
    let mut room = Room::open_with(no_rate_limits(), &database).await;
    let settings = format!("{database}[monitoring]\nport = {}\n", super::monitoring::free_port());
    let mut standby = Bot::stand_by(&room.discord.api_url(), room.discord.token(), &settings);
    standby.wait_for_log("standing by").await;
    standby.command(&["health"]).assert_says(0, &["database: ok", "process: standing by"]);
    assert_eq!(room.discord.gateway().identifies, 1);
    room.bot.kill();
    standby.wait_for_log("connected to Discord").await;
    standby.command(&["health"]).assert_says(0, &["discord: ok"]);
    standby.signal("TERM");
    assert_eq!(standby.exit().await.code(), Some(0));
}
