//! Backups of a running bot, and moving between the two kinds of database.

use std::fs;

use super::{POSTGRES, TRY_AGAIN, database_at, psql, sqlite};
use crate::process::finish;
use crate::room::{Match, Room};

/// Each commit changes both of these tables.
const TORN: &str = "SELECT COUNT(*) FROM tables
    WHERE seq <> (SELECT MAX(seq) FROM log WHERE table_id = tables.id)";

async fn back_up_during_play(room: &Room, game: &mut Match) {
    let command = room.bot.prepare(&["backup", "--force", "hot"]);
    let backup = tokio::task::spawn_blocking(|| finish(command));
    game.play(5).await;
    backup.await.unwrap().assert_says(0, &["3 players, 0 finished matches and 1 live table"]);
    assert_eq!(sqlite(&room.bot.home().join("hot"), TORN).await, Some(0));
}

/// Backs up the running bot, and starts it from that backup with nothing else of its data left.
async fn move_to(room: &mut Room, change: impl FnOnce(String) -> String) {
    room.bot.command(&["backup", "--force", "move"]).assert_says(0, &["Backed up"]);
    room.bot.kill();
    fs::remove_dir_all(room.bot.data_dir()).ok();
    room.bot.reconfigure(change);
    room.bot.command(&["restore", "move"]).assert_says(0, &["Restored into", "3 players"]);
    room.start_again().await;
}

#[tokio::test]
async fn a_match_moves_from_sqlite_to_postgres_and_ends_there_and_its_results_move_back() {
    let (mut room, url) = (Room::open().await, POSTGRES.url());
    let mut game = room.match_of_three().await;
    back_up_during_play(&room, &mut game).await;
    game.turn().await;
    move_to(&mut room, |config| config + &database_at(&url)).await;

    back_up_during_play(&room, &mut game).await;
    game.play_out().await;
    game.assert_finished().await;
    assert_eq!(psql(&url, "SELECT COUNT(*) FROM matches"), "1");

    move_to(&mut room, |config| config.replace(&database_at(&url), "")).await;
    game.assert_finished().await;
    let file = room.bot.data_dir().join("bettler.db");
    assert_eq!(sqlite(&file, "SELECT COUNT(*) FROM matches").await, Some(1));
    room.assert_sound(&[10008]);
}

#[tokio::test]
async fn nothing_is_overwritten_and_each_refusal_says_why() {
    let mut room = Room::open().await;
    room.lobby(&room.discord.user("Ann"), "/bettler create").await;
    room.bot.command(&["backup", "good"]).assert_says(0, &["1 player, "]);
    let good = fs::read(room.bot.home().join("good")).unwrap();
    fs::write(room.bot.home().join("half"), &good[..good.len() / 2]).unwrap();
    for (command, code, cause) in [
        (&["backup", "good"][..], 1, "--force"),
        (&["backup", "--force", "data/bettler.db"], 1, "the database itself"),
        (&["backup", "data"], 1, "is a folder"),
        (&["backup", "no/such/file"], 1, "no/such: No such file"),
        (&["backup", "-"], 1, "name a file"),
        (&["restore", "none"], 1, "error: cannot use none: No such file"),
        (&["restore", "--check", "good"], 0, "is whole: 1 player"),
        (&["restore", "good"], TRY_AGAIN, "is using it"),
        (&["restore", "half"], 1, "damaged or cut short"),
        (&["restore", "config.toml"], 1, "no backup of Bettler"),
        (&["restore", "data/bettler.db"], 1, "a database and no backup"),
    ] {
        room.bot.command(command).assert_says(code, &[cause]);
    }
    room.bot.kill();
    room.bot.command(&["restore", "good"]).assert_says(1, &["it holds data", "Move that file"]);
    assert!(fs::read(room.bot.home().join("good")).unwrap() == good);

    room.bot.reconfigure(|config| config.replace("'data'", "'elsewhere'"));
    room.bot.command(&["backup", "new"]).assert_says(1, &["never kept anything there"]);
    let mut left: Vec<_> =
        room.bot.home().read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, ["config.toml", "data", "good", "half", "log"]);
}
