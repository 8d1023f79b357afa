//! Times `highscores` over a million stored results, on SQLite and on Postgres.
//!
//! `cargo bench -p bettler-host --bench highscores`

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use bettler_host::{
    Abilities, Account, Answer, Clock, CommandStyle, Host, HostSettings, Incoming, Place,
    PlaceKind, Platform, Request, Store, Time,
};
use sqlx::{AnyConnection, Connection};

const GAMES: [&str; 3] = ["bettler", "karuta", "sheepshead"];
const SERVERS: usize = 500;
/// For each game. Postgres changes to a generic plan after a statement's fifth run.
const RUNS: usize = 50;
const TARGET: Duration = Duration::from_millis(50);

#[tokio::main]
async fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    measure("SQLite", &format!("sqlite:{}", folder.path().join("bettler.db").display())).await?;
    let postgres = bettler_testkit::Postgres::start()?;
    measure("Postgres", &postgres.url()).await
}

async fn measure(database: &str, url: &str) -> Result<()> {
    let store = Store::open(url).await?;
    fill(database, url).await?;
    let settings = HostSettings { commands_per_second: None, ..HostSettings::default() };
    let platforms = vec![platform("text", false), platform("picture", true)];
    let host = Host::start(store, settings, platforms, Clock::system()).await?;
    for form in ["text", "picture"] {
        for scope in ["here", "overall", "overall 1970-01", "overall page 1000"] {
            let mut times = Vec::new();
            for run in 0..RUNS * GAMES.len() {
                let line = format!("{} highscores {scope}", GAMES[run % GAMES.len()]);
                times.push(time(&host, form, run, line).await?);
            }
            let first = times[0];
            times.sort_unstable();
            let [median, high, longest] =
                [50, 95, 100].map(|it| times[(times.len() - 1) * it / 100]);
            let verdict = if high < TARGET { "" } else { ", OVER THE TARGET" };
            println!(
                "  {form:7} {scope:17} median {median:.1?}, 95% {high:.1?}, longest {longest:.1?}, first {first:.1?}{verdict}"
            );
        }
    }
    host.stop().await;
    Ok(())
}

async fn fill(database: &str, url: &str) -> Result<()> {
    let mut connection = AnyConnection::connect(url).await?;
    if database == "SQLite" {
        sqlx::raw_sql("PRAGMA cache_size = -200000").execute(&mut connection).await?;
    }
    sqlx::raw_sql(include_str!("results.sql")).execute(&mut connection).await?;
    let began = Instant::now();
    sqlx::raw_sql(bettler_migrations::MIGRATIONS[2].sql).execute(&mut connection).await?;
    println!("{database}: months and years added up in {:.1?}", began.elapsed());
    // Autovacuum sees to this on a real server. Nothing does for SQLite.
    if database == "Postgres" {
        sqlx::raw_sql("ANALYZE").execute(&mut connection).await?;
    }
    let counts = "SELECT (SELECT COUNT(*) FROM results), (SELECT COUNT(*) FROM totals)";
    let (results, totals): (i64, i64) = sqlx::query_as(counts).fetch_one(&mut connection).await?;
    println!("{database}: {results} results, {totals} totals");
    Ok(connection.close().await?)
}

/// One request, each time from another server.
async fn time(host: &Host, form: &str, run: usize, line: String) -> Result<Duration> {
    let platform = Platform(form.to_owned());
    // The text platform has the even servers.
    let server = (2 * run + usize::from(form == "picture")) % SERVERS;
    let incoming = Incoming {
        event: format!("{line} {run}"),
        at: Time::default(),
        account: Account { platform: platform.clone(), id: "reader".to_owned() },
        name: "Reader".to_owned(),
        place: Place { platform, id: "cards".to_owned() },
        kind: PlaceKind::Shared,
        parent: None,
        server: Some(server.to_string()),
        moderator: false,
        missing_permissions: Vec::new(),
        language: None,
        nickname: None,
        replying_to: None,
        request: Request::Text(line),
    };
    let start = Instant::now();
    let answer = host.handle(incoming).await;
    let taken = start.elapsed();
    let (Answer::Note(content) | Answer::Menu(content)) = answer else { bail!("{answer:?}") };
    let text = content.text().to_string();
    ensure!(text.matches(" match").count() >= 10, "not ten players:\n{text}");
    ensure!(content.attachment.is_some() == (form == "picture"), "not in the form {form}");
    Ok(taken)
}

fn platform(name: &str, pictures: bool) -> Abilities {
    Abilities {
        platform: Platform(name.to_owned()),
        label: name.to_owned(),
        commands: CommandStyle::Slash,
        buttons: true,
        pictures,
        scenes: false,
        scripted: false,
        panels: true,
        other_places: true,
        appends: false,
        polls: false,
        invites: false,
        edit_window: None,
    }
}
