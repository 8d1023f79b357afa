//! What `bettler run` says when it cannot start.

use bettler_testkit::discord::Discord;

use crate::process::{Bot, complete};

#[test]
fn without_a_platform_it_says_how_to_set_one_up_and_points_to_play() {
    let ended = complete(&["run"], "");
    assert_eq!(ended.code, Some(1));
    for advice in ["DISCORD_TOKEN=", "developers/applications", "bettler play"] {
        assert!(ended.stderr.contains(advice), "{}", ended.stderr);
    }
}

#[test]
fn a_misspelt_key_gets_one_line_with_its_place_and_the_nearest_real_key() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.toml");
    std::fs::write(&path, "\u{feff}# Mine\r\n[play]\r\nturn_secnods = 30\r\n").unwrap();
    let ended = complete(&["run", "--config", path.to_str().unwrap()], "");
    let expected = format!(
        "error: {}, line 3: there is no key `turn_secnods` under [play]; \
         did you mean `turn_seconds` under [play]?\n",
        path.display()
    );
    assert_eq!((ended.code, ended.stderr), (Some(1), expected));
}

#[test]
fn a_wrong_value_gets_its_key_line_and_cause_however_the_file_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.toml");
    let plain = "[play]\n\nturn_seconds = \"soon\"\n";
    let expected = format!(
        "error: {}, line 3: `turn_seconds` under [play] must be a whole number from 1 to 86400, \
         without quotes\n",
        path.display()
    );
    for file in [plain.to_owned(), format!("\u{feff}{plain}"), plain.replace('\n', "\r\n")] {
        std::fs::write(&path, file).unwrap();
        let ended = complete(&["run", "--config", path.to_str().unwrap()], "");
        assert_eq!((ended.code, &ended.stderr), (Some(1), &expected));
    }
}

#[test]
fn a_missing_file_is_named() {
    let ended = complete(&["run", "--config", "no-such.toml"], "");
    assert_eq!(ended.code, Some(1));
    assert!(ended.stderr.starts_with("error: cannot read no-such.toml: "), "{}", ended.stderr);
}

#[tokio::test]
async fn a_database_that_cannot_be_opened_ends_the_run_without_showing_its_password() {
    let discord = Discord::start().unwrap();
    // The stand-in answers on this port, but it is no Postgres.
    let address = discord.api_url().replace("http://", "");
    let database = format!("[database]\nurl = 'postgres://me:hunter2@{address}/cards'");
    let mut bot = Bot::start(&discord.api_url(), discord.token(), &database);
    assert_eq!(bot.exit().await.code(), Some(1));
    let log = bot.log();
    assert!(
        log.contains("error: cannot open the Postgres database cards") && !log.contains("hunter2")
    );
}
