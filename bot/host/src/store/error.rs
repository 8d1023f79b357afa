//! What can go wrong with a database. No message holds a password or a card.

use std::io::ErrorKind;
use std::path::Path;

use sqlx::migrate::MigrateError;

use super::TlsError;

/// PgBouncer gives every refusal the code of a protocol error, so only its words tell them apart.
const POOLER_REFUSALS: [&str; 4] =
    ["authentication failed", "no such database", "no such user", "unsupported startup parameter"];

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database URL must start with postgres://, postgresql:// or sqlite:")]
    Scheme,
    #[error(
        "it has an @ after its host; in a password or a name, write / as %2F, \
         ? as %3F, # as %23 and @ as %40"
    )]
    Unescaped,
    #[error(
        "it cannot be read ({0}); write it as postgres://user:password@host:5432/name or sqlite:path"
    )]
    Url(String),
    /// The cause names the parameter of the URL.
    #[error("{0}")]
    Parameter(String),
    #[error("{path}: {cause}")]
    File { path: String, cause: std::io::Error },
    #[error(
        "the database was written by a newer release of Bettler (schema {0}); upgrade to use it"
    )]
    Newer(i64),
    #[error(
        "the database was written by a newer release of Bettler (snapshot format {0}); upgrade to use it"
    )]
    NewerSnapshot(i64),
    #[error(
        "another Bettler process{} is using it; stop that one first",
        .0.map(|id| format!(" (id {id})")).unwrap_or_default()
    )]
    InUse(Option<u32>),
    #[error("the database server does not answer")]
    Silent,
    #[error(transparent)]
    Tls(TlsError),
    #[error(
        "the URL leads to a pooler in transaction mode, where the bot cannot hold its lock; use \
         your provider's direct or session-mode address, or PgBouncer with pool_mode = session"
    )]
    TransactionPooler,
    #[error(
        "the server is read-only; name the primary server and not a replica, or ask its provider \
         whether its disk is full"
    )]
    ReadOnly,
    #[error("the database could not be migrated: {0}")]
    Migration(MigrateError),
    #[error("{}", describe(.0))]
    Database(sqlx::Error),
    #[error("stored data cannot be read: {0}")]
    Unreadable(String),
    #[error("the bot is stopping")]
    Stopping,
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        match (TlsError::behind(&error), error) {
            (Some(cause), _) => StoreError::Tls(cause),
            (_, sqlx::Error::Io(error)) if error.kind() == ErrorKind::TimedOut => {
                StoreError::Silent
            }
            (_, error) => StoreError::Database(error),
        }
    }
}

impl From<serde_json::Error> for StoreError {
    /// The message of the error is left out, since it may quote cards.
    fn from(error: serde_json::Error) -> StoreError {
        StoreError::Unreadable(format!("{:?} error at byte {}", error.classify(), error.column()))
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> StoreError {
        match error {
            MigrateError::VersionMissing(version) => StoreError::Newer(version),
            error => StoreError::Migration(error),
        }
    }
}

impl StoreError {
    /// Whether a later try may succeed with nothing changed on this side.
    pub fn is_transient(&self) -> bool {
        match self {
            StoreError::InUse(_) | StoreError::Silent | StoreError::ReadOnly => true,
            StoreError::Tls(cause) => matches!(cause, TlsError::OutOfDate),
            StoreError::File { cause, .. } => cause.kind() == ErrorKind::StorageFull,
            StoreError::Database(error)
            | StoreError::Migration(
                MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _),
            ) => is_transient(error),
            _ => false,
        }
    }

    /// How to mend a failure to reach Postgres or to sign in. `None` if the message says that too.
    pub fn postgres_remedy(&self) -> Option<&'static str> {
        const ACCOUNT: &str = "check the user, password, port and name in the URL; a new database \
                               is made with `createdb --owner USER NAME`";
        let error = match self {
            StoreError::Database(error) => error,
            StoreError::Silent => {
                return Some("check the host and port in the URL, and that no firewall is between");
            }
            _ => return None,
        };
        // Postgres and PgBouncer give these causes no codes of their own.
        let says = |words| error.as_database_error().is_some_and(|it| it.message().contains(words));
        Some(match error {
            sqlx::Error::Io(error) => match error.kind() {
                ErrorKind::ConnectionRefused | ErrorKind::NotFound => {
                    "start Postgres, or correct the host and port in the URL"
                }
                _ => "correct the host and port in the URL, or check the network",
            },
            sqlx::Error::Protocol(_) => "check that it is Postgres that listens on that port",
            sqlx::Error::Configuration(_) => {
                "`sslcert` and `sslkey` name the bot's own certificate and its key, in PEM with no \
                 passphrase; that of the server's CA goes in `sslrootcert`"
            }
            _ if says("startup parameter") => "take it out of the URL, since the pooler refuses it",
            _ if says("no encryption") || says("SSL") => "set sslmode=verify-full in the URL",
            _ if says("pg_hba.conf") => "have the server's administrator admit this machine",
            _ if is_transient(error) => "the server runs, but cannot serve now; its log has more",
            _ => ACCOUNT,
        })
    }

    pub(super) fn url(error: sqlx::Error) -> StoreError {
        match error {
            sqlx::Error::Configuration(cause) => StoreError::Url(cause.to_string()),
            error => error.into(),
        }
    }

    pub(super) fn file(path: &Path) -> impl FnOnce(std::io::Error) -> StoreError {
        move |cause| StoreError::File { path: path.display().to_string(), cause }
    }
}

/// sqlx appends a line number of Postgres's source, which a reader would take for one of their own.
fn describe(error: &sqlx::Error) -> String {
    match error.as_database_error() {
        Some(refusal) => format!("the database says: {}", refusal.message()),
        None => error.to_string(),
    }
}

fn is_transient(error: &sqlx::Error) -> bool {
    /// Connections, resources, locks, shutdowns and the system.
    const POSTGRES_CLASSES: [&str; 6] = ["08", "40", "53", "55", "57", "58"];
    /// Busy, locked, out of memory, I/O and a full disk.
    const SQLITE_CODES: [u32; 5] = [5, 6, 7, 10, 13];
    let Some(code) = error.as_database_error().and_then(|it| it.code()) else {
        return matches!(error, sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut);
    };
    match code.len() {
        _ if POOLER_REFUSALS.iter().any(|refusal| describe(error).contains(refusal)) => false,
        5 => POSTGRES_CLASSES.iter().any(|class| code.starts_with(class)),
        _ => code.parse::<u32>().is_ok_and(|code| SQLITE_CODES.contains(&(code & 0xff))),
    }
}
