//! Signing in, staying connected, and giving up.

use std::time::Duration;

use bettler_testkit::discord::{ALWAYS, Config, Discord, Fault, Route};
use serde_json::json;

use crate::process::Bot;
use crate::room::{Room, no_rate_limits};

fn assert_blames_the_token(bot: &Bot, token: &str) {
    let log = bot.log();
    let last = log.lines().last().unwrap();
    assert!(last.starts_with("error: Discord does not accept the bot token"));
    assert!(last.contains("https://discord.com/developers/applications"));
    assert!(!log.contains(token));
}

#[tokio::test]
async fn it_registers_its_commands_logs_the_invite_link_and_asks_for_no_privileged_intent() {
    let room = Room::open().await;
    let link = format!(
        "https://discord.com/oauth2/authorize?client_id={}\
         &scope=bot+applications.commands&permissions=309237763072",
        room.discord.bot_id()
    );
    room.bot.wait_for_log(&link).await;
    let commands = room.discord.commands();
    let names: Vec<_> = commands.iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert!(names.contains(&"bettler") && names.contains(&"cards"), "{names:?}");
    for command in &commands {
        assert_eq!(command["integration_types"], json!([0]));
        assert_eq!(command["contexts"], json!([0, 1]));
    }
    assert_eq!(room.discord.gateway().intents, 1 | 512 | 4096);
    room.assert_clean();
}

#[cfg(unix)]
#[tokio::test]
async fn a_token_is_all_that_a_first_game_needs() {
    let discord = Discord::start().unwrap();
    let (ann, channel) = (discord.user("Ann"), discord.channel(discord.guild("Friends"), "cards"));
    let bot = Bot::start_bare(&discord.api_url(), discord.token());
    discord.wait_for_bot().await;
    ann.run(channel, "/bettler create");
    ann.press(&ann.wait_for_button(channel, "Start").await, "Start");
    ann.wait_for_text(ann.dm(), "Your cards").await;

    let log = bot.log();
    let file = log.lines().find_map(|line| line.split_once("keeping data in ")).unwrap().1;
    let file = std::path::Path::new(file);
    assert!(file.is_file() && file.starts_with(bot.home()), "{file:?}");
    discord.assert_clean();
}

#[tokio::test]
async fn a_bad_token_ends_the_process_after_one_request() {
    let discord = Discord::start().unwrap();
    let mut bot = Bot::start(&discord.api_url(), "not.the.token", "");
    assert_eq!(bot.exit().await.code(), Some(1));
    assert_blames_the_token(&bot, "not.the.token");
    assert_eq!(discord.requests().len(), 1);
}

#[tokio::test]
async fn a_token_that_is_reset_in_mid_run_ends_the_process() {
    let mut room = Room::open().await;
    room.discord.fail(Route::CreateMessage, ALWAYS, Fault::Status(401));
    room.discord.user("Ann").run(room.channel, "/bettler create");
    assert_eq!(room.bot.exit().await.code(), Some(1));
    assert_blames_the_token(&room.bot, room.discord.token());
}

#[tokio::test]
async fn every_close_code_that_says_stop_ends_the_process_even_with_the_log_off() {
    for code in [4004, 4010, 4011, 4012, 4013, 4014] {
        let discord = Discord::start().unwrap();
        let mut bot = Bot::start_logging("off", &discord.api_url(), discord.token(), "");
        discord.wait_for_bot().await;
        discord.close_connections(code);
        let restart_helps = matches!(code, 4010 | 4011);
        assert_eq!(bot.exit().await.code(), Some(if restart_helps { 75 } else { 1 }));
        assert_eq!(bot.log().lines().count(), 1);
        match code {
            4004 => assert_blames_the_token(&bot, discord.token()),
            _ => assert!(bot.log().contains(&format!("for good with code {code}"))),
        }
    }
}

#[tokio::test]
async fn an_event_that_cannot_be_read_is_logged_as_an_error_without_its_content() {
    let room = Room::open().await;
    room.discord.send_event("INTERACTION_CREATE", json!({"id": "1", "token": "its-secret"}));
    room.bot.wait_for_log("could not be read kind=\"INTERACTION_CREATE\"").await;
    assert!(room.bot.log().contains(" ERROR ") && !room.bot.log().contains("its-secret"));
    room.discord.user("Ann").run(room.channel, "/cards help").reply().await;
}

#[tokio::test]
async fn an_outage_at_start_is_logged_and_waited_out() {
    let discord = Discord::start().unwrap();
    discord.fail(Route::OAuthApplication, 2, Fault::Status(502));
    let retry_after = Duration::from_millis(300);
    discord.fail(Route::PutCommands, 1, Fault::RateLimited { retry_after, global: true });
    discord.fail(Route::GatewayBot, 1, Fault::Status(500));
    let bot = Bot::start(&discord.api_url(), discord.token(), "");
    discord.wait_for_bot().await;
    for line in ["502 Bad Gateway; trying again in 1s", "cannot find Discord's gateway"] {
        assert!(bot.log().contains(line), "{line}");
    }
    discord.assert_clean();
}

#[tokio::test]
async fn a_broken_connection_is_resumed_with_what_it_missed() {
    let room = Room::open().await;
    let ann = room.discord.user("Ann");
    let breaks: [fn(&Discord); 3] =
        [Discord::ask_to_reconnect, Discord::drop_connections, |discord| {
            discord.close_connections(4000)
        }];
    for (count, break_it) in (1..).zip(breaks) {
        break_it(&room.discord);
        let question = ann.say(ann.dm(), "help");
        ann.wait_for_message(ann.dm(), |answer| answer.id > question.id).await;
        let gateway = room.discord.gateway();
        assert_eq!((gateway.identifies, gateway.resumes, gateway.at_resume_url), (1, count, count));
    }
    room.assert_clean();
}

#[tokio::test]
async fn a_session_that_cannot_be_resumed_is_replaced() {
    let room = Room::open().await;
    room.discord.invalidate_sessions(false);
    room.discord.wait_until("a new session", || room.discord.gateway().identifies == 2).await;
    room.discord.user("Ann").run(room.channel, "/cards help").reply().await;
    room.assert_clean();
}

#[tokio::test]
async fn it_runs_as_many_shards_as_discord_recommends() {
    let config = Config { shards: 2, ..no_rate_limits() };
    let room = Room::open_with(config, "").await;
    assert_eq!(room.discord.gateway().connected, [0, 1]);
    let on_second_shard = room.discord.channel(room.discord.guild("Others"), "games");
    for channel in [room.channel, on_second_shard] {
        let host = room.discord.user("Ann");
        host.run(channel, "/bettler create");
        host.wait_for_button(channel, "Join").await;
    }
    room.assert_clean();
}

#[cfg(unix)]
#[tokio::test]
async fn a_signal_stops_it_cleanly_and_its_data_is_private() {
    use std::os::unix::fs::PermissionsExt;

    let mut room = Room::open().await;
    let [ann, bob] = room.people(["Ann", "Bob"]);
    let lobby = room.lobby(&ann, "/bettler create").await;
    for signal in ["TERM", "INT"] {
        room.bot.signal(signal);
        assert_eq!(room.bot.exit().await.code(), Some(0));
        room.start_again().await;
    }
    bob.press(&lobby, "Join");
    let joined = ann.wait_for_text(room.channel, "Bob").await;
    assert_eq!(joined.id, lobby.id);

    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let folder = room.bot.data_dir();
    assert_eq!((mode(&folder), mode(&folder.join("bettler.db"))), (0o700, 0o600));
    room.assert_clean();
}
