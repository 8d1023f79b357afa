use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bettler_testkit::{PgBouncer, Postgres};

/// Set for a copy of this test program that holds a server until it is killed.
const HOLDER: &str = "BETTLER_TEST_HOLD_POSTGRES";
const KILL_TEST: &str = "postgres::a_killed_test_leaves_no_server_behind";

fn query(programs: &std::path::Path, url: &str, sql: &str) -> Option<String> {
    let output = Command::new(programs.join("psql")).args(["-XAtc", sql, url]).output().unwrap();
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn holder() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", KILL_TEST, "--nocapture"]).env(HOLDER, "1");
    command
}

#[test]
fn each_url_is_an_empty_database_until_the_server_is_dropped() {
    let postgres = Postgres::start().unwrap();
    let (programs, folder) = (postgres.programs().to_owned(), postgres.folder().to_owned());
    let (first, second) = (postgres.url(), postgres.url());
    let tables = "select count(*) from pg_tables where schemaname = 'public'";
    query(&programs, &first, "create table deals (id bigint)").unwrap();
    assert_eq!(query(&programs, &first, tables).as_deref(), Some("1"));
    assert_eq!(query(&programs, &second, tables).as_deref(), Some("0"));

    drop(postgres);
    assert_eq!(query(&programs, &first, tables), None);
    assert!(!folder.exists());
}

#[test]
fn pgbouncer_leads_to_the_same_database_until_it_is_dropped() {
    let postgres = Postgres::start().unwrap();
    let (pooler, direct) = (PgBouncer::start(&postgres, "").unwrap(), postgres.url());
    let (programs, pooled) = (postgres.programs(), pooler.url(&direct));
    query(programs, &direct, "create table deals as select 7").unwrap();
    assert_eq!(query(programs, &pooled, "table deals").as_deref(), Some("7"));
    drop(pooler);
    assert_eq!(query(programs, &pooled, "table deals"), None);
}

#[test]
fn a_killed_test_leaves_no_server_behind() {
    if std::env::var_os(HOLDER).is_some() {
        let postgres = Postgres::start().unwrap();
        let (programs, folder) = (postgres.programs().display(), postgres.folder().display());
        println!("\nholding\t{}\t{programs}\t{folder}", postgres.url());
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return;
    }
    let mut holder = holder().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(holder.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.starts_with("holding")).expect("the holder should start");
    let fields: Vec<&str> = line.split('\t').collect();
    let (url, programs, folder) = (fields[1], PathBuf::from(fields[2]), PathBuf::from(fields[3]));
    assert_eq!(query(&programs, url, "select 1").as_deref(), Some("1"));

    holder.kill().unwrap();
    holder.wait().unwrap();
    let deadline = Instant::now() + Duration::from_secs(60);
    while folder.exists() {
        assert!(Instant::now() < deadline, "{} was left behind", folder.display());
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(query(&programs, url, "select 1"), None);
}

#[test]
fn a_folder_without_postgres_is_named_in_the_error() {
    let empty = tempfile::tempdir().unwrap();
    let output = holder().env("BETTLER_POSTGRES_BIN", empty.path()).output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success());
    assert!(complaint.contains(&format!("BETTLER_POSTGRES_BIN names {}", empty.path().display())));
}
