//! People who have used `forget` stay forgotten when the database goes back.

use std::fs;
use std::time::{Duration, Instant};

use super::{POSTGRES, database_at, postgres_tool, psql};
use crate::card_room::{ask, assert_says, on_disk, turn};
use crate::process::{Bot, TIMEOUT, poll};
use crate::room::{Room, no_rate_limits};

/// Leaves the bot killed, and the backup `old` in which Quetzal and Bob sit at a running table.
/// Returns the id of Quetzal, who has been forgotten since.
async fn forgotten_after_a_backup(room: &mut Room) -> String {
    let people = room.people(["Quetzal", "Bob", "Cy"]);
    let mut game = room.seat(&people, "rounds:1").await;
    game.play(3).await;
    room.bot.command(&["backup", "old"]).assert_says(0, &["3 players", "1 live table"]);
    game.play_out().await;
    let question = ask(&people[0], room.channel, "/cards forget", "cannot be undone").await;
    assert_says(&turn(&people[0], &question, "Forget me for good").await, "I have forgotten you");
    room.bot.kill();
    people[0].id().to_string()
}

#[tokio::test]
async fn on_sqlite_a_restore_forgets_them_again_and_elsewhere_says_which_file_it_needs() {
    let mut room = Room::open().await;
    let id = forgotten_after_a_backup(&mut room).await;
    let (data, traces) = (room.bot.data_dir(), [id.as_str(), "Quetzal", "quetzal"]);
    let list = fs::read_to_string(data.join("forgotten.txt")).unwrap();
    for name in ["bettler.db", "bettler.db-wal", "bettler.db-shm"] {
        fs::remove_file(data.join(name)).unwrap();
    }
    room.bot.command(&["restore", "old"]).assert_says(0, &["Forgot 1 player again"]);
    let restored =
        String::from_utf8_lossy(&fs::read(data.join("bettler.db")).unwrap()).into_owned();
    assert!(restored.contains("Bob") && !traces.iter().any(|it| restored.contains(it)));

    fs::remove_dir_all(&data).unwrap();
    room.bot.command(&["restore", "old"]).assert_says(0, &["forgotten.txt", "is back. Copy"]);
    fs::write(data.join("forgotten.txt"), list).unwrap();
    room.start_again().await;
    room.bot.wait_for_log("erased again what the database had brought back").await;
    assert_eq!(on_disk(&room.bot, &traces), [""; 0]);
    assert!(!room.bot.log().contains("suspended"));
}

#[tokio::test]
async fn on_postgres_a_restore_forgets_them_again_and_their_table_goes_on_without_them() {
    let (first, second) = (POSTGRES.url(), POSTGRES.url());
    let mut room = Room::open_with(no_rate_limits(), &database_at(&first)).await;
    let id = forgotten_after_a_backup(&mut room).await;
    room.bot.reconfigure(|config| config.replace(&first, &second));
    room.bot.command(&["restore", "old"]).assert_says(0, &["Forgot 1 player again"]);
    let dump = postgres_tool("pg_dump", &["-d", &second]);
    assert!(dump.contains("Bob") && !dump.contains("Quetzal") && !dump.contains(&id));

    room.start_again().await;
    let began = Instant::now();
    while psql(&second, "SELECT COUNT(*) FROM members WHERE seated = 1") != "2" {
        assert!(began.elapsed() < TIMEOUT, "they keep their seat");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    assert_eq!(psql(&second, "SELECT state FROM tables"), "ongoing");
}

#[tokio::test]
async fn a_standby_lists_whom_the_leader_forgets_before_it_takes_over() {
    let database = database_at(&POSTGRES.url());
    let room = Room::open_with(no_rate_limits(), &database).await;
    let standby = Bot::stand_by(&room.discord.api_url(), room.discord.token(), &database);
    standby.wait_for_log("standing by").await;
    let [quetzal] = room.people(["Quetzal"]);
    room.lobby(&quetzal, "/bettler create").await;
    quetzal.run(room.channel, "/bettler leave").reply().await;
    let question = ask(&quetzal, room.channel, "/cards forget", "cannot be undone").await;
    assert_says(&turn(&quetzal, &question, "Forget me for good").await, "I have forgotten you");

    let list = |bot: &Bot| fs::read_to_string(bot.data_dir().join("forgotten.txt")).unwrap();
    assert!(list(&room.bot).contains("\nforgotten "));
    poll("the standby's list", || (list(&standby) == list(&room.bot)).then_some(())).await;
    assert_eq!(standby.times_logged("taking over"), 0);
}
