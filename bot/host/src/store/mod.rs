//! SQLite or Postgres behind one set of queries.
//!
//! The queries run on sqlx's `Any` driver. That allows only `$1` placeholders, few column types,
//! and sums that are cast.
//!
//! # A commit
//!
//! [`Store::commit`] turns a table's step into one list of statements: the event's id, the
//! snapshot, the players and places that the table holds, the log entry, and any notices and
//! results. Constraints decide every race, and come back as a [`CommitError`]: a repeated event, an
//! outdated sequence number, or a player or place that another table has. The list joins a queue,
//! and a writer task runs those that wait in one transaction ([`batch`]). The call returns once
//! that is durable. After [`CommitError::Fault`] the commit may or may not have taken effect, so
//! the caller has to load the table to find out.

mod backup;
mod batch;
mod bookmarks;
mod changes;
mod clubs;
mod commit;
mod daily;
mod daily_servers;
mod database;
mod downtimes;
mod driver;
mod error;
mod event_tables;
#[cfg(test)]
mod fail_points;
mod forgotten;
mod guest_servers;
mod health;
mod heartbeat;
mod history;
mod jobs;
mod learning;
mod lock;
mod merge;
mod messages;
mod moderation;
mod nights;
mod notify;
mod offers;
mod people;
mod period;
mod players;
mod postgres;
mod privacy;
mod ratings;
mod reports;
mod results;
mod resume;
mod reviews;
mod rule_sets;
mod schema;
mod scores;
mod seeks;
mod servers;
mod sleepers;
mod status;
mod strikes;
mod tables;
mod talk;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bettler_engine::Time;
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyPool, Executor};

use crate::owner_only;
use database::Kind;

pub use backup::{Backup, BackupError, BackupFiles, Contents};
pub(crate) use changes::Changes;
pub(crate) use commit::{Commit, CommitError};
pub(crate) use daily::{Attempt, AttemptState, DailyJob};
pub(crate) use daily_servers::MorningPost;
pub use database::Database;
pub use error::StoreError;
pub use forgotten::{ForgottenList, RepeatedErasures};
pub(crate) use history::Played;
pub(crate) use jobs::{Job, StoredJob};
pub use lock::{DatabaseLock, FileLock, Standby};
pub(crate) use messages::{NOTICE_KEY, Shown, StoredMessage};
pub(crate) use moderation::{AccountHash, Policy};
pub(crate) use nights::NightRow;
pub(crate) use notify::{Announcement, Occasion};
pub(crate) use people::Readers;
pub(crate) use period::Period;
pub(crate) use players::Asker;
pub use postgres::TlsError;
pub(crate) use ratings::ShownRating;
pub use reports::AbuseReport;
pub(crate) use reports::NewReport;
pub(crate) use resume::Resumable;
pub(crate) use rule_sets::SavedRuleSet;
pub(crate) use scores::{Board, Highscore, MIN_RANKED_HANDS, MIN_RANKED_ROUNDS};
pub(crate) use seeks::{Seek, Seeker, Seeking};
pub(crate) use sleepers::Tag;
pub use status::DatabaseStatus;
pub(crate) use tables::StoredTable;
pub(crate) use talk::TalkMessage;

const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(20);
const POSTGRES_CONNECTIONS: u32 = 8;
const SQLITE_READERS: u32 = 2;
const SQLITE_BUSY_TIMEOUT: &str = "PRAGMA busy_timeout = 15000";

/// A migrated database. Clones share its connections.
#[derive(Clone, Debug)]
pub struct Store {
    writer: AnyPool,
    reader: AnyPool,
    batches: batch::Batches,
    lock: Option<DatabaseLock>,
    /// The file of the [`ForgottenList`], if one is kept.
    forgotten_list: Option<Arc<Path>>,
    #[cfg(test)]
    pub(crate) fail_points: Arc<fail_points::FailPoints>,
}

impl Store {
    /// Opens the Postgres or SQLite database at `url`, and brings its schema up to date. It takes
    /// no lock: a bot opens its store through a [`DatabaseLock`].
    pub async fn open(url: &str) -> Result<Store, StoreError> {
        Store::open_unlocked(&Database::at(url)?).await
    }

    /// A database that ends with the process.
    pub async fn in_memory() -> Result<Store, StoreError> {
        Store::open("sqlite::memory:").await
    }

    /// Ends all connections, which has SQLite fold its log into its file.
    pub async fn close(&self) {
        self.reader.close().await;
        self.writer.close().await;
    }

    async fn open_unlocked(database: &Database) -> Result<Store, StoreError> {
        schema::refuse_if_newer(database).await?;
        database.create()?;
        Store::connect(database, None).await
    }

    async fn connect(
        database: &Database,
        lock: Option<&DatabaseLock>,
    ) -> Result<Store, StoreError> {
        database.files().iter().for_each(|file| owner_only::close(file));
        let url = database.url()?;
        let pool = |connections, lock| pool(database, connections, lock);
        let writer = match database.0 {
            Kind::Postgres(_) => pool(POSTGRES_CONNECTIONS, lock),
            Kind::File { .. } => pool(1, lock).test_before_acquire(false),
            // The data lives as long as its one connection.
            Kind::Memory { .. } => {
                pool(1, lock).test_before_acquire(false).idle_timeout(None).max_lifetime(None)
            }
        };
        let writer = writer.connect(&url).await?;
        let reader = match database.file() {
            Some(_) => pool(SQLITE_READERS, None).test_before_acquire(false).connect(&url).await?,
            None => writer.clone(),
        };
        let timeout = database.for_long_work().answer_timeout();
        driver::within(timeout, schema::migrator().run(&writer)).await??;
        Ok(Store {
            writer,
            reader,
            batches: batch::Batches::default(),
            lock: lock.cloned(),
            forgotten_list: None,
            #[cfg(test)]
            fail_points: Arc::default(),
        })
    }

    /// False while another process may have taken the database over.
    pub(crate) fn is_sure_of_lock(&self) -> bool {
        self.lock.as_ref().is_none_or(DatabaseLock::is_sure)
    }

    /// Runs a `DELETE` whose one parameter is a time.
    async fn delete_before(&self, sql: &'static str, time: Time) -> Result<(), StoreError> {
        sqlx::query(sql).bind(time.0).execute(&self.writer).await?;
        Ok(())
    }
}

fn is_duplicate<T>(result: &Result<T, sqlx::Error>) -> bool {
    matches!(result, Err(sqlx::Error::Database(error)) if error.is_unique_violation())
}

fn pool(database: &Database, connections: u32, lock: Option<&DatabaseLock>) -> AnyPoolOptions {
    // FULL makes a commit outlast a power cut, not only a crash. What is deleted is overwritten.
    const SQLITE_SET_UP: &str =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON";
    let connect_timeout = database.postgres().map(|it| it.connect_timeout).unwrap_or_default();
    let pool = AnyPoolOptions::new().max_connections(connections);
    let pool = pool.acquire_timeout(ACQUIRE_TIMEOUT.max(connect_timeout));
    let pool = match lock {
        Some(lock) => lock.guard(pool),
        None => pool,
    };
    let (lock, answer_timeout) = (lock.cloned(), database.answer_timeout());
    pool.after_connect(move |connection, _| {
        let lock = lock.clone();
        Box::pin(async move {
            if let Some(timeout) = answer_timeout {
                postgres::set_timeouts(connection, timeout).await?;
            }
            if let Some(lock) = lock {
                lock.admit(connection).await?;
            }
            if database::is_sqlite(connection) {
                connection.execute(SQLITE_BUSY_TIMEOUT).await?;
                connection.execute(SQLITE_SET_UP).await?;
            }
            Ok(())
        })
    })
}

/// Makes a new file's name durable, on the systems that can sync a folder.
fn sync_folder(folder: &Path) {
    std::fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// Such as `2027-01-31 04:00 UTC`.
fn in_utc(time: time::OffsetDateTime) -> String {
    format!("{} {:02}:{:02} UTC", time.date(), time.hour(), time.minute())
}
