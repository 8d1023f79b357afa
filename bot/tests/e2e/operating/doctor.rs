//! `bettler doctor`.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use bettler_testkit::discord::{Discord, permission};
use bettler_testkit::matrix::{Privacy, Synapse};
use serde_json::json;

use super::{POSTGRES, database_at, psql};
use crate::matrix::Home;
use crate::process::{Ended, finish, in_folder};
use crate::room::Room;

/// On a machine where the bot has never run. It must leave nothing behind.
fn doctor(config: &str, token: &str) -> Ended {
    assert!(token.is_empty() || config.contains("api_url = 'http://127.0.0.1:"));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("config.toml");
    fs::write(&file, config).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    let ended = finish(in_folder(folder.path(), token, &["doctor"]));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert!(token.is_empty() || !ended.stdout.contains(token));
    ended
}

fn at(discord: &Discord) -> String {
    format!("[discord]\napi_url = '{}'\n", discord.api_url())
}

#[test]
fn a_configuration_that_is_empty_broken_or_names_no_folder_is_a_fault_with_a_remedy() {
    doctor("", "").assert_says(1, &["FAULT    no chat platform", "to mend: set DISCORD_TOKEN"]);
    doctor("[play]\nturn_secnods = 3", "").assert_says(1, &["line 2", "`turn_seconds`"]);
    doctor("data_dir = 'config.toml/data'", "").assert_says(1, &["cannot write to", "`data_dir`"]);
    doctor(&database_at("sqlite::memory:"), "").assert_says(1, &["every restart loses"]);
    doctor(&database_at("postgres://me:a@:5/"), "").assert_says(1, &["write it as postgres://"]);
}

#[test]
fn on_discord_it_checks_the_token_and_the_permissions_and_only_reads() {
    let discord = Discord::start().unwrap();
    let check = |token| doctor(&at(&discord), token);
    check("not.the.token").assert_says(1, &["does not accept the bot token", "Reset Token"]);
    check(discord.token()).assert_says(0, &["in no server yet", "oauth2/authorize?client_id="]);
    let guild = discord.guild("Friends");
    check(discord.token()).assert_says(0, &["permissions in \"Friends\"", "Fonts", "0 faults"]);
    discord.deny_in_guild(guild, permission::ATTACH_FILES | permission::SEND_MESSAGES);
    check(discord.token())
        .assert_says(0, &["\"Friends\" the bot lacks Send Messages, Attach Files"]);
    assert!(discord.commands().is_empty() && discord.gateway().identifies == 0);
}

#[test]
fn with_discord_it_warns_until_there_is_a_privacy_policy_and_a_contact() {
    let discord = Discord::start().unwrap();
    let (policy, contact) = ("privacy_url = 'https://example.org/p'\n", "contact = 'Ann'\n");
    let missing = |keys: &str| {
        let ended = doctor(&format!("{}[privacy]\n{keys}", at(&discord)), discord.token());
        ended.assert_says(0, &[]);
        ["set `privacy_url`", "set `contact`"].map(|remedy| ended.stdout.contains(remedy))
    };
    assert_eq!([missing(""), missing(policy)], [[true, true], [false, true]]);
    assert_eq!(missing(&format!("{policy}{contact}")), [false, false]);
    assert!(!doctor("", "").stdout.contains("[privacy]"));
}

#[test]
fn on_postgres_it_names_what_is_wrong_and_never_the_password() {
    let (discord, url) = (Discord::start().unwrap(), POSTGRES.url());
    let (account, place) = url.strip_prefix("postgres://").unwrap().split_once('@').unwrap();
    psql(
        &url,
        "CREATE ROLE guest LOGIN PASSWORD 'hunter2'; REVOKE CREATE ON SCHEMA public FROM PUBLIC",
    );
    for (account, place, code, finding) in [
        (account, place, 0, "is set up at the first start"),
        (account, &format!("{place}_missing"), 1, "does not exist"),
        ("bettler:hunter2", place, 1, "password authentication failed"),
        ("bettler:12/hunter2", place, 1, "write / as %2F"),
        ("guest:hunter2", place, 1, "GRANT CREATE"),
    ] {
        let config = at(&discord) + &database_at(&format!("postgres://{account}@{place}"));
        let ended = doctor(&config, discord.token());
        ended.assert_says(code, &[finding, "chmod 600"]);
        assert!(!ended.stdout.contains(account.split_once(':').unwrap().1), "{}", ended.stdout);
    }
    assert_eq!(psql(&url, "SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'"), "0");
}

#[tokio::test]
async fn beside_a_running_bot_it_disturbs_nothing_and_in_a_damaged_file_it_finds_the_damage() {
    let mut room = Room::open().await;
    let mut game = room.match_of_three().await;
    room.bot.command(&["doctor"]).assert_says(0, &["with 1 live table", "a bot is running"]);
    game.play(1).await;
    room.assert_clean();

    room.bot.signal("TERM");
    room.bot.exit().await;
    let file = room.bot.data_dir().join("bettler.db");
    let mut bytes = fs::read(&file).unwrap();
    bytes[4096 * 8..4096 * 12].fill(7);
    fs::write(&file, bytes).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    let findings = ["is damaged", "bettler restore", "others on this machine can read"];
    room.bot.command(&["doctor"]).assert_says(1, &findings);
}

#[tokio::test]
async fn on_matrix_it_checks_the_login_the_encryption_and_the_right_to_post() {
    let home = Home::on(Synapse::shared()).await;
    let devices = async || {
        home.account.request("GET", "devices", json!(null)).await["devices"]
            .as_array()
            .unwrap()
            .len()
    };
    let (settings, before) = (home.settings(), devices().await);
    doctor(&settings, "").assert_says(0, &["is accepted", "no cross-signing keys yet", "no room"]);
    assert_eq!(devices().await, before);
    let wrong = settings.replace(&home.account.password, "hunter2");
    doctor(&wrong, "").assert_says(1, &["does not accept the password", "MATRIX_PASSWORD"]);

    let bot = home.start(&settings).await;
    let people = home.people(["Ann"]).await;
    let room = home.room(Privacy::Encrypted, &people).await;
    let sound = ["the device is cross-signed", "recovery key fits", "may post in its rooms"];
    bot.command(&["doctor"]).assert_says(0, &sound);
    let path = format!("rooms/{room}/state/m.room.power_levels/");
    people[0].request("PUT", &path, json!({"events_default": 50})).await;
    bot.command(&["doctor"]).assert_says(0, &[&format!("may not post in {room}"), "level 50"]);

    let key = fs::read_to_string(bot.data_dir().join("matrix/recovery-key.txt")).unwrap();
    let with_key = |key: &str| doctor(&format!("{settings}recovery_key = '{}'", key.trim()), "");
    with_key("").assert_says(1, &["not cross-signed and there is no recovery key"]);
    with_key("EsT0 wrong")
        .assert_says(1, &["the recovery key does not fit", "MATRIX_RECOVERY_KEY"]);
    with_key(&key).assert_says(0, &["the device signs itself"]);
}
