//! Postgres as it is hosted: behind TLS or a pooler, and failing over in silence.

use std::fs;

use bettler_testkit::discord::Discord;
use bettler_testkit::{PgBouncer, Postgres, Proxy};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use super::{POSTGRES, TRY_AGAIN, database_at, psql};
use crate::process::{Ended, finish, in_folder};
use crate::room::{Room, no_rate_limits};

/// Runs a command in an empty folder, on a machine that trusts only the authority `trusted`.
fn command(name: &str, url: &str, trusted: &str) -> Ended {
    let (folder, discord) = (tempfile::tempdir().unwrap(), Discord::start().unwrap());
    let config = format!("[discord]\napi_url = '{}'\n{}", discord.api_url(), database_at(url));
    fs::write(folder.path().join("config.toml"), config).unwrap();
    fs::write(folder.path().join("system.pem"), trusted).unwrap();
    // A `run` that gets past the database ends at Discord, which refuses this token.
    let token = if name == "run" { "not.the.token" } else { discord.token() };
    let mut command = in_folder(folder.path(), token, &name.split(' ').collect::<Vec<_>>());
    command.env("SSL_CERT_FILE", "system.pem").env_remove("SSL_CERT_DIR");
    finish(command)
}

#[track_caller]
fn assert_both_refuse(url: &str, trusted: &str, status_of_run: i32, cause: &str) {
    command("run", url, trusted).assert_says(status_of_run, &[cause]);
    let doctor = command("doctor", url, trusted);
    doctor.assert_says(1, &[cause]);
    assert!(!doctor.stdout.contains("start Postgres"), "{}", doctor.stdout);
}

fn authority(name: &str) -> CertifiedIssuer<'static, KeyPair> {
    let mut about = CertificateParams::default();
    about.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    about.distinguished_name.push(DnType::CommonName, name);
    CertifiedIssuer::self_signed(about, KeyPair::generate().unwrap()).unwrap()
}

#[test]
fn a_certificate_is_checked_as_the_url_asks_and_what_is_wrong_with_it_is_named() {
    let (issuer, key) = (authority("Provider"), KeyPair::generate().unwrap());
    let certificate = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let certificate = certificate.signed_by(&key, &issuer).unwrap();
    let server = Postgres::start_with_tls(&certificate.pem(), &key.serialize_pem()).unwrap();
    let (url, provider, stranger) = (server.url(), issuer.pem(), authority("Other").pem());
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, &provider).unwrap();

    let system = format!("{url}?sslmode=verify-full&sslrootcert=system");
    command("run", &system, &provider).assert_says(1, &["does not accept the bot token"]);
    command("doctor", &system, &provider).assert_says(0, &["is sound"]);
    let by_file = format!("{url}?sslmode=verify-full&sslrootcert={}", file.path().display());
    command("doctor", &by_file, &stranger).assert_says(0, &["is sound"]);
    let bound = format!("{url}?sslmode=require&channel_binding=require&sslnegotiation=direct");
    command("doctor", &bound, &provider).assert_says(0, &["is sound", "`channel_binding`"]);

    for url in [&system, &bound, &format!("{url}?sslmode=require&sslrootcert=system.pem")] {
        assert_both_refuse(url, &stranger, 1, "certificate has an unknown issuer");
    }
    let alias = system.replace("127.0.0.1", "localhost") + "&hostaddr=127.0.0.1";
    assert_both_refuse(&alias, &provider, 1, "certificate is for another host name");
    let plain = POSTGRES.url() + "?ssl=true";
    assert_both_refuse(&plain, &provider, 1, "server does not support TLS");
}

#[test]
fn parameters_without_effect_and_a_server_that_takes_no_writes_are_named() {
    let url = POSTGRES.url();
    let prisma = format!("{url}?pgbouncer=true&connect_timeout=30&schema=public");
    let unused = "has no effect: `pgbouncer`, `schema`";
    command("doctor", &prisma, "").assert_says(0, &[unused]);
    command("run", &prisma, "").assert_says(1, &[unused, "does not accept the bot token"]);
    let read_only = format!("{url}?options=-c%20default_transaction_read_only%3Don");
    assert_both_refuse(&read_only, "", TRY_AGAIN, "the server is read-only");
}

#[tokio::test]
async fn behind_a_default_pgbouncer_a_match_outlasts_a_crash_and_ratings_keep_every_bit() {
    let (pooler, direct) = (PgBouncer::start(&POSTGRES, "").unwrap(), POSTGRES.url());
    // As text, floats would come with a single digit.
    let name = direct.rsplit('/').next().unwrap();
    psql(&direct, &format!("ALTER DATABASE {name} SET extra_float_digits = -15"));
    let database = database_at(&pooler.url(&direct));
    let mut room = Room::open_with(no_rate_limits(), &database).await;
    let mut game = room.match_of_three().await;
    game.play(1).await;
    room.bot.command(&["doctor"]).assert_says(0, &["1 live table", "a bot is running"]);
    room.bot.command(&["run"]).assert_says(TRY_AGAIN, &["another Bettler process"]);
    game.turn().await;
    room.bot.kill();
    room.start_again().await;
    game.play(1).await;
    room.assert_sound(&[10008]);

    let rate = "INSERT INTO ratings (player_id, game, skill, uncertainty)
        SELECT id, 'karuta', 0.1::float8 + 0.2, sqrt(id) FROM players";
    psql(&direct, rate);
    room.bot.command(&["backup", "copy"]).assert_says(0, &[]);
    room.bot.kill();
    let second = POSTGRES.url();
    room.bot.reconfigure(|config| config.replace(&database, &database_at(&pooler.url(&second))));
    room.bot.command(&["restore", "copy"]).assert_says(0, &["3 players"]);
    let bits = "SELECT float8send(skill), float8send(uncertainty) FROM ratings ORDER BY player_id";
    assert_eq!(psql(&second, bits), psql(&direct, bits));
    assert_eq!(psql(&second, bits).matches(r"\x3fd3333333333334|").count(), 3);

    let with_options = pooler.url(&second) + "?options=-c%20work_mem%3D8MB";
    assert_both_refuse(&with_options, "", 1, "unsupported startup parameter");
}

#[test]
fn a_transaction_pooler_is_named_however_it_hands_out_its_sessions() {
    for settings in [
        "pool_mode = transaction",
        "pool_mode = transaction\ndefault_pool_size = 1",
        "pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 2",
        "pool_mode = transaction\nserver_reset_query_always = 1",
        "pool_mode = statement",
    ] {
        // Released versions needed this before they got as far as the lock.
        let settings = format!("{settings}\nignore_startup_parameters = extra_float_digits");
        let (pooler, direct) = (PgBouncer::start(&POSTGRES, &settings).unwrap(), POSTGRES.url());
        for name in ["doctor", "run", "backup copy", "doctor"] {
            command(name, &pooler.url(&direct), "").assert_says(1, &["pooler in transaction mode"]);
        }
        assert_eq!(
            psql(&direct, "SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'"),
            "0"
        );
    }
}

#[tokio::test]
async fn after_a_silent_failover_a_move_whose_commit_was_never_answered_is_shown_and_play_goes_on()
{
    let proxy = Proxy::start(&POSTGRES).unwrap();
    let url = proxy.url(&POSTGRES.url()) + "?socket_timeout=5";
    let room = Room::open_with(no_rate_limits(), &database_at(&url)).await;
    let mut game = room.match_of_three().await;
    let turn = game.turn().await;

    proxy.fail_over_after(&["play ", "COMMIT"]);
    turn.player.press(&turn.hand, &turn.best().id);
    room.bot.wait_for_log("a commit failed").await;
    room.bot.wait_for_log("the database's lock is back").await;
    game.made(&turn);
    game.play(2).await;
}
