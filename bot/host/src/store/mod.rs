//! SQLite or Postgres behind one set of queries.
//!
//! The queries run on sqlx's `Any` driver. That allows only `$1` placeholders, BIGINT and TEXT
//! columns, and sums that are cast.

mod batch;
mod commit;
mod history;
mod learning;
mod merge;
mod messages;
mod moderation;
mod people;
mod players;
mod post;
mod privacy;
mod ratings;
mod results;
mod resume;
mod rule_sets;
mod scores;
mod tables;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyPool, Executor, SqlStr};

pub(crate) use commit::{Commit, CommitError};
pub(crate) use history::Played;
pub(crate) use moderation::{Mark, Policy};
pub(crate) use players::{PlayerId, Profile};
pub(crate) use post::Postcard;
pub(crate) use rule_sets::SavedRuleSet;
pub(crate) use scores::{Board, Highscore, TELLING_HANDS};
pub(crate) use tables::StoredTable;

const WAIT_FOR_CONNECTION: Duration = Duration::from_secs(20);
const POSTGRES_CONNECTIONS: u32 = 8;
const SQLITE_READERS: u32 = 2;
const SQLITE_PATIENCE: &str = "PRAGMA busy_timeout = 15000";

/// A migrated database. Clones share its connections.
#[derive(Clone, Debug)]
pub struct Store {
    writer: AnyPool,
    reader: AnyPool,
    batches: batch::Batches,
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database URL must start with postgres://, postgresql:// or sqlite:")]
    Scheme,
    #[error("cannot create {path}: {cause}")]
    File { path: String, cause: std::io::Error },
    #[error(
        "the database was written by a newer release of Bettler (schema {0}); upgrade to use it"
    )]
    Newer(i64),
    #[error("the database could not be migrated: {0}")]
    Migration(MigrateError),
    #[error("database: {0}")]
    Database(sqlx::Error),
    #[error("stored data cannot be read: {0}")]
    Unreadable(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        StoreError::Database(error)
    }
}

impl From<serde_json::Error> for StoreError {
    /// The message of the error is left out, since it may quote cards.
    fn from(error: serde_json::Error) -> StoreError {
        StoreError::Unreadable(format!("{:?} error at byte {}", error.classify(), error.column()))
    }
}

impl Store {
    /// Opens the Postgres or SQLite database at `url`, and brings its schema up to date.
    pub async fn open(url: &str) -> Result<Store, StoreError> {
        sqlx::any::install_default_drivers();
        let store = match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => {
                // A pool would hide a refused connection behind a timeout.
                let probe = <sqlx::AnyConnection as sqlx::Connection>::connect(url).await?;
                sqlx::Connection::close(probe).await?;
                let pool = pool(POSTGRES_CONNECTIONS).connect(url).await?;
                Store { writer: pool.clone(), reader: pool, batches: Default::default() }
            }
            Some(("sqlite", rest)) if rest.contains(":memory:") => {
                // The data lives as long as its one connection.
                let pool = sqlite(1).idle_timeout(None).max_lifetime(None).connect(url).await?;
                Store { writer: pool.clone(), reader: pool, batches: Default::default() }
            }
            Some(("sqlite", rest)) => {
                let joint = if rest.contains('?') { '&' } else { '?' };
                let url = if rest.contains("mode=") {
                    url.to_owned()
                } else {
                    format!("{url}{joint}mode=rwc")
                };
                let writer = sqlite(1).connect(&url).await?;
                Store {
                    writer,
                    reader: sqlite(SQLITE_READERS).connect(&url).await?,
                    batches: Default::default(),
                }
            }
            _ => return Err(StoreError::Scheme),
        };
        store.migrate().await?;
        Ok(store)
    }

    /// Opens the SQLite file at `path`. A new one is readable by its owner only.
    pub async fn open_file(path: &Path) -> Result<Store, StoreError> {
        let failed = |cause| StoreError::File { path: path.display().to_string(), cause };
        // Closing a file drops every lock that this process holds on it, so leave one that exists alone.
        if !path.exists() {
            let mut options = std::fs::OpenOptions::new();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            options.create(true).append(true).open(path).map_err(failed)?;
        }
        let escape = |byte: u8| match byte.is_ascii_alphanumeric() {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let path = std::path::absolute(path).map_err(failed)?;
        Store::open(&format!(
            "sqlite:{}",
            path.to_string_lossy().bytes().map(escape).collect::<String>()
        ))
        .await
    }

    /// A database that ends with the process.
    pub async fn in_memory() -> Result<Store, StoreError> {
        Store::open("sqlite::memory:").await
    }

    async fn migrate(&self) -> Result<(), StoreError> {
        let migrations = bettler_migrations::MIGRATIONS.iter().map(|step| {
            let sql = SqlStr::from_static(step.sql);
            Migration::new(step.version, step.name.into(), MigrationType::Simple, sql, false)
        });
        match Migrator::with_migrations(migrations.collect()).run(&self.writer).await {
            Ok(()) => Ok(()),
            Err(MigrateError::VersionMissing(version)) => Err(StoreError::Newer(version)),
            Err(error) => Err(StoreError::Migration(error)),
        }
    }

    /// Runs a statement as it is, for tests that damage or forge stored data.
    #[cfg(test)]
    pub(crate) async fn tamper(&self, sql: &str) {
        sqlx::raw_sql(sqlx::AssertSqlSafe(sql)).execute(&self.writer).await.unwrap();
    }

    /// The first column of a query's rows, for tests that look at stored data.
    #[cfg(test)]
    pub(crate) async fn peek(&self, sql: &'static str) -> Vec<String> {
        sqlx::query_scalar(sql).fetch_all(&self.reader).await.unwrap()
    }
}

fn is_duplicate<T>(result: &Result<T, sqlx::Error>) -> bool {
    matches!(result, Err(sqlx::Error::Database(error)) if error.is_unique_violation())
}

fn pool(connections: u32) -> AnyPoolOptions {
    AnyPoolOptions::new().max_connections(connections).acquire_timeout(WAIT_FOR_CONNECTION)
}

fn sqlite(connections: u32) -> AnyPoolOptions {
    // FULL makes a commit outlast a power cut, not only a crash. What is deleted is overwritten.
    const SET_UP: &str =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON";
    pool(connections).test_before_acquire(false).after_connect(|connection, _| {
        Box::pin(async move {
            connection.execute(SQLITE_PATIENCE).await?;
            connection.execute(SET_UP).await.map(drop)
        })
    })
}
