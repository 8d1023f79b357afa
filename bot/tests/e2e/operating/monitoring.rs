//! The health and metrics endpoints, and one platform that fails beside another.

use std::net::TcpListener;
use std::time::Duration;

use bettler_testkit::Proxy;
use bettler_testkit::discord::{Discord, Fault, Route};

use super::{POSTGRES, database_at, sqlite};
use crate::matrix::Both;
use crate::process::TIMEOUT;
use crate::room::{Room, no_rate_limits};

/// `more` goes into the configuration.
async fn monitored(more: &str) -> (Room, u16) {
    let port = free_port();
    let config = format!("[monitoring]\nport = {port}\n{more}");
    let room = Room::open_with(no_rate_limits(), &config).await;
    room.bot.wait_for_log(&format!("serving http://127.0.0.1:{port}/health")).await;
    (room, port)
}

/// The status and the body, once that holds `text`.
async fn page(port: u16, path: &str, text: &str) -> (u16, String) {
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let began = std::time::Instant::now();
    loop {
        let response = client.get(format!("http://127.0.0.1:{port}{path}")).send().await.unwrap();
        let (status, body) = (response.status().as_u16(), response.text().await.unwrap());
        if body.contains(text) {
            return (status, body);
        }
        assert!(began.elapsed() < TIMEOUT, "no {text:?} in:\n{body}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

#[tokio::test]
async fn the_endpoints_follow_the_tables_the_rate_limits_and_a_database_that_takes_no_writes() {
    let (mut room, port) = monitored("").await;
    assert_eq!(
        page(port, "/health", "discord: ok").await,
        (200, "database: ok\ndiscord: ok\n".into())
    );
    room.bot.command(&["health"]).assert_says(0, &["discord: ok"]);
    room.bot.command(&["doctor"]).assert_says(0, &["is healthy"]);

    let limit = Fault::RateLimited { retry_after: Duration::from_millis(10), global: false };
    room.discord.fail(Route::CreateMessage, 1, limit);
    let mut game = room.match_of_three().await;
    game.play(1).await;
    let (_, metrics) = page(port, "/metrics", "bettler_tables{stage=\"ongoing\"} 1\n").await;
    let value = |name: &str| {
        let line = metrics.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        line.unwrap_or_else(|| panic!("no {name} in:\n{metrics}")).parse::<f64>().unwrap()
    };
    assert_eq!(value("bettler_rate_limits_total{platform=\"discord\"}"), 1.0);
    assert_eq!(value("bettler_connected{platform=\"discord\"}"), 1.0);
    assert_eq!(value("bettler_failed_commits_total"), 0.0);
    // Create, two joins, three times ready, and the move.
    assert_eq!(value("bettler_answer_seconds_count"), 7.0);
    assert!(value("bettler_commit_seconds_count") >= 7.0);
    assert!(value("bettler_sends_total{platform=\"discord\",outcome=\"delivered\"}") >= 4.0);
    assert!(value("process_resident_memory_bytes") > 1e6);

    // A write that is no table's, and that nobody tries again.
    let file = room.bot.data_dir().join("bettler.db");
    let fail = "CREATE TRIGGER fail BEFORE UPDATE ON players BEGIN SELECT RAISE(FAIL, 'no'); END";
    sqlite(&file, fail).await;
    game.people[0].run(room.channel, "/cards name own-name:Xanthe").reply().await;
    assert_eq!(page(port, "/health", "database: the last write failed").await.0, 503);

    room.bot.kill();
    room.bot.command(&["health"]).assert_says(1, &["no bot answers on port"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn health_is_bad_while_the_disk_is_full_and_good_again_with_nobody_playing() {
    let (mut room, port) = monitored("").await;
    room.bot.kill();
    room.discord.wait_for_disconnect().await;
    room.bot.start_again_to_be_limited();
    room.discord.wait_for_bot().await;
    page(port, "/health", "database: ok\ndiscord: ok").await;

    // The bot's log still fits, and no commit does.
    room.bot.limit_files("16384");
    room.discord.user("Ann").run(room.channel, "/bettler create").reply().await;
    let polling = async {
        loop {
            assert_eq!(page(port, "/health", "database: ").await.0, 503);
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    };
    tokio::select! {
        () = room.bot.wait_for_log("writes still fail") => {}
        () = polling => {}
    }
    room.bot.limit_files("unlimited");
    assert_eq!(page(port, "/health", "database: ok").await.0, 200);
    room.lobby(&room.discord.user("Bob"), "/bettler create").await;
}

#[tokio::test]
async fn on_postgres_health_is_bad_while_the_server_is_silent_and_good_again_after() {
    let proxy = Proxy::start(&POSTGRES).unwrap();
    let url = proxy.url(&POSTGRES.url()) + "?socket_timeout=5&connect_timeout=5";
    let (room, port) = monitored(&database_at(&url)).await;
    page(port, "/health", "database: ok").await;
    proxy.go_silent();
    assert_eq!(page(port, "/health", "database: does not answer").await.0, 503);
    room.bot.wait_for_log("holds the database's lock has ended").await;
    proxy.resume();
    room.bot.wait_for_log("the database's lock is back").await;
    assert_eq!(page(port, "/health", "database: ok").await.0, 200);
}

#[tokio::test]
async fn nothing_listens_unless_a_port_is_set_and_a_port_that_is_taken_is_named() {
    let mut room = Room::open().await;
    assert!(!room.bot.log().contains("/health"));
    room.bot.command(&["health"]).assert_says(1, &["monitoring is off"]);

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    room.bot.kill();
    room.bot.reconfigure(|config| format!("{config}[monitoring]\nport = {port}"));
    let cause = format!("cannot listen on port {port}");
    room.bot.command(&["run"]).assert_says(super::TRY_AGAIN, &[&cause]);
}

#[tokio::test]
async fn discord_goes_on_when_matrix_cannot_work_and_the_process_ends_with_the_last_platform() {
    let other_site = Discord::start().unwrap();
    let url = other_site.api_url();
    let matrix = format!("[matrix]\nhomeserver = '{url}'\nuser = '@a:localhost'\npassword = 'b'");
    let (mut room, port) = monitored(&matrix).await;
    room.bot.wait_for_log("going on without Matrix until the next start: there is no Matrix").await;
    room.match_of_three().await.play(1).await;
    assert_eq!(page(port, "/health", "discord: ok\nmatrix: not connected").await.0, 503);
    room.bot.command(&["health"]).assert_says(1, &["matrix: not connected"]);

    room.discord.close_connections(4004);
    assert_eq!(room.bot.exit().await.code(), Some(1));
}

#[tokio::test]
async fn matrix_goes_on_when_discord_closes_its_gateway_for_good() {
    let mut both = Both::open().await;
    both.guild.discord.close_connections(4004);
    both.guild.bot.wait_for_log("going on without Discord until the next start").await;
    both.home.lobby(&both.players[0], &both.room, "!bettler create").await;
    both.guild.bot.signal("TERM");
    assert_eq!(both.guild.bot.exit().await.code(), Some(0));
}

pub(super) fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

#[tokio::test]
async fn a_table_that_sleeps_is_not_loaded_at_a_start_and_comes_back_by_itself_at_its_time() {
    let (mut room, port) = monitored("").await;
    let mut game = room.match_of_three().await;
    game.play(1).await;
    room.bot.signal("TERM");
    assert!(room.bot.exit().await.success());
    let file = room.bot.data_dir().join("bettler.db");
    sqlite(&file, "UPDATE tables SET wake_at = (unixepoch() + 86400) * 1000").await;
    room.start_again().await;
    let (_, metrics) = page(port, "/metrics", "bettler_tables{stage=\"ongoing\"} 1\n").await;
    assert!(metrics.contains("bettler_awake_tables 0\n"), "{metrics}");

    sqlite(&file, "UPDATE tables SET wake_at = (unixepoch() + 2) * 1000").await;
    page(port, "/metrics", "bettler_awake_tables 1\n").await;
    game.play(2).await;
    assert_eq!(sqlite(&file, "SELECT COUNT(wake_at) FROM tables").await, Some(0));
}
