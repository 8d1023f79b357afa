//! One process for each database. Tables live in memory, so two would each play their own game.

mod file;
mod lease;
mod postgres;
mod standby;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use sqlx::AnyConnection;
use sqlx::any::AnyPoolOptions;
use tokio::time::Instant;

use super::database::{Kind, beside};
use super::postgres::refuse_transaction_pooler;
use super::{Database, Store, StoreError, schema};

pub use file::FileLock;
pub use standby::Standby;

pub(super) const SUFFIX: &str = ".lock";
/// Long enough for a killed process's lock to be freed, and for `doctor` to release it.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(50);

/// The sole right to write to a database. It lasts until all clones and their stores are dropped.
#[derive(Clone)]
pub struct DatabaseLock {
    pub(super) database: Database,
    backend: Arc<Backend>,
}

impl std::fmt::Debug for DatabaseLock {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("DatabaseLock").finish_non_exhaustive()
    }
}

enum Backend {
    File {
        lock: FileLock,
        database: Box<file::FileIdentity>,
    },
    Postgres(postgres::Session),
    /// No other process can reach it.
    Memory,
}

impl DatabaseLock {
    /// Writes nothing to the database. For one from a newer release it does not even make a file.
    pub async fn take(database: &Database) -> Result<DatabaseLock, StoreError> {
        refuse_transaction_pooler(database).await?;
        schema::refuse_if_newer(database).await?;
        database.create()?;
        let backend = match &database.0 {
            Kind::Memory { .. } => Backend::Memory,
            Kind::Postgres(_) => Backend::Postgres(postgres::Session::take(database).await?),
            Kind::File { path, .. } => {
                let database = path.canonicalize().map_err(StoreError::file(path))?;
                let lock = FileLock::take(&beside(&database, SUFFIX)).await?;
                Backend::File { lock, database: Box::new(file::FileIdentity::at(database)?) }
            }
        };
        Ok(DatabaseLock { database: database.clone(), backend: Arc::new(backend) })
    }

    /// As [`Store::open`], but the store writes only while this lock is held.
    pub async fn open(&self) -> Result<Store, StoreError> {
        schema::refuse_if_newer(&self.database).await?;
        self.begin().await?;
        Store::connect(&self.database, Some(self)).await
    }

    /// Monitors the lock, and shows a standby that this process lives. Returns when it is lost, with the cause.
    pub async fn keep(&self) -> String {
        match &*self.backend {
            Backend::File { .. } => file::watch(|| self.check_files()).await,
            Backend::Postgres(session) => session.keep().await,
            Backend::Memory => std::future::pending().await,
        }
    }

    /// False also while it is being taken back.
    pub fn is_held(&self) -> bool {
        match &*self.backend {
            Backend::Postgres(session) => session.is_held(),
            Backend::File { .. } | Backend::Memory => self.check_files().is_ok(),
        }
    }

    pub(super) fn is_sure(&self) -> bool {
        match &*self.backend {
            Backend::Postgres(session) => session.is_sure(),
            Backend::File { .. } | Backend::Memory => true,
        }
    }

    /// A single connection for long work, in place of a store.
    pub(super) async fn connect(&self) -> Result<AnyConnection, StoreError> {
        self.begin().await?;
        let mut connection = self.database.for_long_work().connect().await?;
        self.admit(&mut connection).await?;
        Ok(connection)
    }

    /// Has a pool check the files before each use of a connection. On Postgres
    /// [`admit`](Self::admit) is enough.
    pub(super) fn guard(&self, pool: AnyPoolOptions) -> AnyPoolOptions {
        let lock = self.clone();
        pool.before_acquire(move |_, _| {
            Box::pin(std::future::ready(Ok(lock.check_files().is_ok())))
        })
    }

    /// Refuses a new connection unless the lock is held.
    pub(super) async fn admit(&self, connection: &mut AnyConnection) -> sqlx::Result<()> {
        let admitted = match &*self.backend {
            Backend::Postgres(session) => session.admits(connection).await?,
            Backend::File { .. } | Backend::Memory => self.check_files().is_ok(),
        };
        let refusal = || std::io::Error::other("this process does not hold the lock").into();
        admitted.then_some(()).ok_or_else(refusal)
    }

    async fn begin(&self) -> Result<(), StoreError> {
        match &*self.backend {
            Backend::Postgres(session) => session.begin().await,
            Backend::File { .. } | Backend::Memory => Ok(()),
        }
    }

    fn check_files(&self) -> Result<(), String> {
        let Backend::File { lock, database } = &*self.backend else { return Ok(()) };
        // Writes to a file that was moved or deleted would be lost at the next start.
        database.check()?;
        lock.check()
    }
}

/// Whether a process holds the lock of `database`, to which `connection` leads.
pub(super) async fn is_taken(
    database: &Database,
    connection: &mut AnyConnection,
) -> Result<bool, StoreError> {
    Ok(match database.files().first() {
        Some(file) => FileLock::is_held(&beside(file, SUFFIX)),
        None => postgres::is_owned(connection).await?,
    })
}

fn deadline() -> Instant {
    Instant::now() + LOCK_TIMEOUT
}

/// Waits a little, and says whether there is time for another try.
async fn pause_before(deadline: Instant) -> bool {
    let in_time = Instant::now() < deadline;
    tokio::time::sleep(RETRY).await;
    in_time
}
