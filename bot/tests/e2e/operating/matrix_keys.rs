//! The Matrix session and its keys, in a backup and under a lock.

use std::fs;

use bettler_testkit::matrix::Privacy;

use super::{POSTGRES, TRY_AGAIN, database_at};
use crate::matrix::{CONNECTED, Home};
use crate::process::Bot;

/// Starts from the file `copy`, with nothing else of the bot's data left.
async fn start_from_the_copy(bot: &mut Bot) {
    bot.kill();
    fs::remove_dir_all(bot.data_dir()).unwrap();
    bot.command(&["restore", "copy"]).assert_says(0, &["The Matrix session and keys are in"]);
    fs::write(bot.home().join("log"), "").unwrap();
    bot.start_again();
    bot.wait_for_log(CONNECTED).await;
}

#[tokio::test]
async fn an_encrypted_match_moves_to_postgres_on_the_same_device_without_the_password() {
    let (home, mut bot) = Home::open().await;
    let mut game = home.match_of_three(Privacy::Encrypted, "rounds=1").await;
    game.play(3).await;
    game.turn().await;
    let identity = home.account.identity().await;

    bot.command(&["backup", "copy"]).assert_says(0, &["the Matrix session and keys"]);
    let postgres = database_at(&POSTGRES.url());
    bot.reconfigure(|config| config.replace("password =", "# password =") + &postgres);
    start_from_the_copy(&mut bot).await;
    assert!(bot.log().contains("there is no password for a new device"));
    game.play(4).await;
    game.turn().await;

    assert_eq!(home.account.identity().await, identity);
    for person in &game.people {
        assert!(person.all_events().iter().all(|it| it.is_readable()));
        assert_eq!(person.invites_from(&home.account.id).len(), 1);
    }
    home.assert_clean(&bot, &game);
}

#[tokio::test]
async fn restored_keys_are_used_only_while_they_are_the_latest_and_then_a_new_device_signs_itself()
{
    let (home, mut bot) = Home::open().await;
    let ann = home.synapse.player("Ann").await;
    let direct = home.direct(Privacy::Encrypted, &ann).await;
    let first = home.account.identity().await;
    bot.signal("TERM");
    bot.exit().await;
    bot.command(&["backup", "copy"]).assert_says(0, &[]);

    start_from_the_copy(&mut bot).await;
    home.ask(&ann, &direct, "privacy", "forget").await;
    assert_eq!(home.account.identity().await, first);

    start_from_the_copy(&mut bot).await;
    assert!(bot.log().contains("going on as the new device"));
    let second = home.account.identity().await;
    assert_eq!((&second.master_key, second.devices.len()), (&first.master_key, 2));
    assert!(second.devices.iter().all(|it| it.cross_signed));
    home.ask(&ann, &direct, "privacy", "forget").await;
    home.assert_log_clean(&bot);
}

#[tokio::test]
async fn another_database_does_not_get_at_the_keys_of_a_running_bot_and_a_restore_keeps_them() {
    let (home, mut bot) = Home::open().await;
    let identity = home.account.identity().await;
    bot.command(&["backup", "copy"]).assert_says(0, &[]);
    bot.reconfigure(|config| config + &database_at(&POSTGRES.url()));
    bot.command(&["run"]).assert_says(TRY_AGAIN, &["data/matrix: another Bettler process"]);

    bot.kill();
    bot.command(&["restore", "copy"]).assert_says(0, &["that was already here is kept"]);
    bot.start_again();
    home.direct(Privacy::Encrypted, &home.synapse.player("Ann").await).await;
    assert_eq!(home.account.identity().await, identity);
}
