//! What an operator does and relies on: locks, backups, checks, stopping, monitoring and the log.

mod backup;
mod doctor;
mod forgetting;
mod hosted;
mod lock;
mod matrix_keys;
mod monitoring;
mod releases;
mod secrets;
#[cfg(target_os = "linux")]
mod standby;
mod stopping;

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use bettler_testkit::Postgres;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{Connection, SqliteConnection};

use crate::process::Ended;

/// Each test has a database of its own on it.
static POSTGRES: LazyLock<Postgres> = LazyLock::new(|| Postgres::start().unwrap());

const TRY_AGAIN: i32 = 75;

fn database_at(url: &str) -> String {
    format!("[database]\nurl = '{url}'\n")
}

fn postgres_tool(tool: &str, arguments: &[&str]) -> String {
    let output = Command::new(POSTGRES.programs().join(tool)).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn psql(url: &str, sql: &str) -> String {
    postgres_tool("psql", &["-XAt", "-c", sql, "-d", url]).trim().to_owned()
}

/// The number in the first row, if there is one.
async fn sqlite(file: &Path, sql: &'static str) -> Option<i64> {
    let options = SqliteConnectOptions::new().filename(file);
    let mut connection = SqliteConnection::connect_with(&options).await.unwrap();
    let rows: Vec<i64> = sqlx::query_scalar(sql).fetch_all(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    rows.first().copied()
}

impl Ended {
    #[track_caller]
    pub(crate) fn assert_says(&self, code: i32, texts: &[&str]) {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.code, Some(code), "{said}");
        for text in texts {
            assert!(said.contains(text), "no {text:?} in:\n{said}");
        }
    }
}
