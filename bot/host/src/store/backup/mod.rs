//! Backups. One is an SQLite file with the schema and rows of the database that it was made from,
//! and two more tables: one with enclosed files, and one with notes and a checksum of everything.

mod files;
mod restore;
mod rows;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use sqlx::{AnyConnection, Connection, Executor};

use super::schema::number;
use super::{Database, StoreError, in_utc, postgres, schema};
use rows::Tally;

pub use files::Enclosures;
pub use restore::Backup;

const NOTES: &str = "_bettler_backup";
const FORMAT_NOTE: &str = "format";
const CHECKSUM_NOTE: &str = "checksum";
const MADE_NOTE: &str = "made";
const FORMAT: i64 = 1;

type Notes = BTreeMap<String, String>;

/// How much a backup holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents {
    pub players: i64,
    pub matches: i64,
    pub live_tables: i64,
}

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error(
        "the bot has never kept anything there; give the same --config and variables as to `run`"
    )]
    Blank,
    #[error("a file of that name exists; choose another name, or replace it with --force")]
    Exists,
    #[error("that is the database itself; name a new file")]
    Itself,
    #[error("that is a folder; name a file in it")]
    Folder,
    #[error("it is no backup of Bettler; if it is packed or compressed, unpack it first")]
    Foreign,
    #[error("it is a database and no backup; make one from it with `bettler backup`")]
    NoNotes,
    #[error("it is damaged or cut short ({0})")]
    Damaged(String),
    #[error("it was made by a newer release of Bettler; upgrade to restore it")]
    Newer,
    #[error("the database holds data already")]
    NotEmpty,
    #[error(transparent)]
    Store(StoreError),
}

impl<E: Into<StoreError>> From<E> for BackupError {
    fn from(error: E) -> BackupError {
        BackupError::Store(error.into())
    }
}

impl Database {
    /// Copies the database as of one moment, without holding up a bot that uses it. `file` appears
    /// whole or not at all, and only its owner can read it.
    pub async fn back_up(
        &self,
        file: &Path,
        enclosures: Enclosures<'_>,
        replace: bool,
    ) -> Result<Contents, BackupError> {
        if file.is_dir() {
            return Err(BackupError::Folder);
        } else if file.canonicalize().is_ok_and(|file| self.files().contains(&file)) {
            return Err(BackupError::Itself);
        } else if !replace && file.symlink_metadata().is_ok() {
            return Err(BackupError::Exists);
        }
        postgres::refuse_transaction_pooler(self).await?;
        let failed = |cause| StoreError::file(file)(cause);
        let file = std::path::absolute(file).map_err(failed)?;
        let folder = file.parent().unwrap_or(&file);
        let draft = draft_in(folder)?;
        let mut target = Database::in_file(draft.path()).connect().await?;
        let written = write(self, enclosures, folder, &mut target).await;
        target.close().await?;
        let contents = written?;
        draft.as_file().sync_all().map_err(failed)?;
        let named = if replace { draft.persist(&file) } else { draft.persist_noclobber(&file) };
        named.map_err(|error| failed(error.error))?;
        // Not every system can sync a folder.
        std::fs::File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(contents)
    }
}

fn draft_in(folder: &Path) -> Result<tempfile::NamedTempFile, StoreError> {
    // tempfile's own error would name a file that the operator has never heard of.
    folder.read_dir().map_err(StoreError::file(folder))?;
    let draft = tempfile::NamedTempFile::with_prefix_in("unfinished-backup-", folder);
    draft.map_err(|error| StoreError::file(folder)(error.kind().into()))
}

async fn write(
    database: &Database,
    enclosures: Enclosures<'_>,
    scratch: &Path,
    target: &mut AnyConnection,
) -> Result<Contents, BackupError> {
    target.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF").await?;
    let mut transaction = target.begin().await?;
    let mut tally = Tally::default();
    // These come first. An adapter that is behind the rows repeats events, which are then dropped;
    // one that is ahead would have lost some.
    files::pack(enclosures, scratch, &mut transaction, &mut tally).await?;
    let mut source = database.look().await?.ok_or(BackupError::Blank)?;
    let copied = copy_rows(&mut source, &mut transaction, &mut tally).await;
    source.close().await?;
    copied?;

    let made = in_utc(time::OffsetDateTime::now_utc());
    let notes = [(FORMAT_NOTE, FORMAT.to_string()), (MADE_NOTE, made)];
    notes.iter().for_each(|(name, value)| tally.add_note(name, value));
    let create = "CREATE TABLE _bettler_backup (name TEXT PRIMARY KEY, value TEXT NOT NULL)";
    transaction.execute(create).await?;
    for (name, value) in notes.into_iter().chain([(CHECKSUM_NOTE, tally.checksum())]) {
        let note = sqlx::query("INSERT INTO _bettler_backup (name, value) VALUES ($1, $2)");
        note.bind(name).bind(value).execute(&mut *transaction).await?;
    }
    let contents = contents(&mut transaction).await?;
    transaction.commit().await?;
    Ok(contents)
}

async fn copy_rows(
    source: &mut AnyConnection,
    target: &mut AnyConnection,
    tally: &mut Tally,
) -> Result<(), BackupError> {
    let version = schema::version(source).await?;
    if version == 0 {
        return Err(BackupError::Blank);
    }
    schema::migrator().run_to(version, &mut *target).await?;
    Ok(restore::fill(&schema::layouts(version).await?, source, target, tally).await?)
}

async fn contents(connection: &mut AnyConnection) -> Result<Contents, StoreError> {
    Ok(Contents {
        players: number(connection, "SELECT COUNT(*) FROM players WHERE name <> ''").await?,
        matches: number(connection, "SELECT COUNT(*) FROM matches").await?,
        live_tables: schema::live_tables(connection).await?,
    })
}
