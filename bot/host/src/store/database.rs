//! Where a database is, and a way to look into it that changes nothing.

use std::fmt;
use std::fs::OpenOptions;
use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyConnection, Connection, Executor};

use super::postgres::PostgresUrl;
use super::{SQLITE_BUSY_TIMEOUT, StoreError, driver};
use crate::finding::Finding;
use crate::owner_only;

/// The timeout of a migration, or of one step of a restore, as a multiple of a query's.
const LONG_WORK_FACTOR: u32 = 30;

/// The address of a database. It is displayed without its password, and has no `Debug`.
#[derive(Clone)]
pub struct Database(pub(super) Kind);

#[derive(Clone)]
pub(super) enum Kind {
    Postgres(Box<PostgresUrl>),
    File { path: PathBuf, options: String },
    Memory { url: String },
}

impl Database {
    /// From a `postgres://`, `postgresql://` or `sqlite:` URL.
    pub fn at(url: &str) -> Result<Database, StoreError> {
        driver::install();
        let kind = match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => {
                Kind::Postgres(Box::new(PostgresUrl::read(url, |name| std::env::var(name).ok())?))
            }
            Some(("sqlite", rest)) if rest.contains(":memory:") || rest.contains("mode=memory") => {
                Kind::Memory { url: url.to_owned() }
            }
            Some(("sqlite", rest)) => {
                let to: SqliteConnectOptions = url.parse().map_err(StoreError::url)?;
                let name = to.get_filename().to_string_lossy();
                let options = rest.split_once('?').unwrap_or_default().1.to_owned();
                Kind::File { path: name.strip_prefix("file:").unwrap_or(&name).into(), options }
            }
            _ => return Err(StoreError::Scheme),
        };
        Ok(Database(kind))
    }

    pub fn in_file(path: &Path) -> Database {
        driver::install();
        Database(Kind::File { path: path.to_owned(), options: String::new() })
    }

    /// The SQLite file, which need not exist.
    pub fn file(&self) -> Option<&Path> {
        match &self.0 {
            Kind::File { path, .. } => Some(path),
            Kind::Postgres(_) | Kind::Memory { .. } => None,
        }
    }

    /// Its data ends with the process.
    pub fn is_in_memory(&self) -> bool {
        matches!(self.0, Kind::Memory { .. })
    }

    /// The SQLite file and those of its log, index and lock files that exist, with links followed.
    pub fn files(&self) -> Vec<PathBuf> {
        let Some(Ok(file)) = self.file().map(Path::canonicalize) else { return Vec::new() };
        let all = ["", "-wal", "-shm", super::lock::SUFFIX].map(|suffix| beside(&file, suffix));
        all.into_iter().filter(|it| it.exists()).collect()
    }

    /// What the operator should know of how the parameters of its URL were taken.
    pub fn notices(&self) -> &[Finding] {
        self.postgres().map_or(&[], |address| &address.notices)
    }

    pub(super) fn postgres(&self) -> Option<&PostgresUrl> {
        match &self.0 {
            Kind::Postgres(address) => Some(address),
            Kind::File { .. } | Kind::Memory { .. } => None,
        }
    }

    /// How long a server may be silent before its connection is given up. SQLite has no server.
    pub(super) fn answer_timeout(&self) -> Option<Duration> {
        self.postgres().map(|address| address.answer_timeout)
    }

    /// The same database, with time for statements that go through all of its rows.
    pub(super) fn for_long_work(&self) -> Database {
        let mut database = self.clone();
        if let Kind::Postgres(address) = &mut database.0 {
            address.answer_timeout *= LONG_WORK_FACTOR;
        }
        database
    }

    /// Makes an SQLite file that is missing. SQLite gives its other files the same permissions.
    pub(super) fn create(&self) -> Result<(), StoreError> {
        // Closing a file drops SQLite's locks on it in this process, so leave one that exists alone.
        let Kind::File { path, options } = &self.0 else { return Ok(()) };
        if !path.exists() {
            let wanted = !options.contains("mode=") || options.contains("mode=rwc");
            let made = owner_only::file(OpenOptions::new().create(wanted).append(true)).open(path);
            made.map_err(StoreError::file(path))?;
        }
        Ok(())
    }

    pub(super) fn url(&self) -> Result<String, StoreError> {
        match &self.0 {
            Kind::Postgres(address) => Ok(address.url()),
            Kind::Memory { url } => Ok(url.clone()),
            Kind::File { path, options } => {
                let path = std::path::absolute(path).map_err(StoreError::file(path))?;
                let path = path.to_string_lossy();
                Ok(format!("sqlite:{}?{options}", utf8_percent_encode(&path, NON_ALPHANUMERIC)))
            }
        }
    }

    /// One connection. A pool would hide a refusal behind a timeout.
    pub(super) async fn connect(&self) -> Result<AnyConnection, StoreError> {
        connect(&self.url()?).await
    }

    /// A connection that cannot write, and sees the database as of one moment. `None` if there is
    /// nothing to connect to yet. Close it, so that SQLite removes the files that it has made.
    pub(super) async fn begin_read_only(&self) -> Result<Option<AnyConnection>, StoreError> {
        let begin = match &self.0 {
            Kind::Postgres(_) => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
            Kind::File { path, .. } if path.try_exists().map_err(StoreError::file(path))? => {
                "PRAGMA query_only = ON; BEGIN"
            }
            Kind::File { .. } | Kind::Memory { .. } => return Ok(None),
        };
        let mut connection = self.connect_to_read().await?;
        connection.execute(begin).await?;
        Ok(Some(connection))
    }

    /// Leaves SQLite's write-ahead log as it is. If there is one, the file is opened read-only,
    /// since the last writer to close would fold the log into it. If not, it is opened as usual,
    /// since only a writer removes the log that opening creates.
    pub(super) async fn connect_to_read(&self) -> Result<AnyConnection, StoreError> {
        let has_log = self.files().first().is_some_and(|file| beside(file, "-wal").exists());
        connect(&format!("{}{}", self.url()?, if has_log { "&mode=ro" } else { "" })).await
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Postgres(address) => write!(f, "the Postgres database {}", address.name),
            Kind::File { path, .. } => path.display().fmt(f),
            Kind::Memory { .. } => f.write_str("memory"),
        }
    }
}

async fn connect(url: &str) -> Result<AnyConnection, StoreError> {
    let mut connection = AnyConnection::connect(url).await?;
    if is_sqlite(&connection) {
        connection.execute(SQLITE_BUSY_TIMEOUT).await?;
    }
    Ok(connection)
}

pub(super) fn is_sqlite(connection: &AnyConnection) -> bool {
    connection.backend_name() == "SQLite"
}

pub(super) fn beside(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
