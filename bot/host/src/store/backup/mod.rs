//! Backups. One is an SQLite file with the schema and rows of the database that it was made from,
//! and two more tables: one with [`BackupFiles`], and one with notes and a checksum of everything.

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
use rows::Checksum;

pub use files::BackupFiles;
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
        files: BackupFiles<'_>,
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
        let temp = temp_file_in(folder)?;
        let mut target = Database::in_file(temp.path()).connect().await?;
        let written = write(self, files, folder, &mut target).await;
        target.close().await?;
        let contents = written?;
        temp.as_file().sync_all().map_err(failed)?;
        let named = if replace { temp.persist(&file) } else { temp.persist_noclobber(&file) };
        named.map_err(|error| failed(error.error))?;
        super::sync_folder(folder);
        Ok(contents)
    }
}

fn temp_file_in(folder: &Path) -> Result<tempfile::NamedTempFile, StoreError> {
    // tempfile's own error would name a file that the operator has never heard of.
    folder.read_dir().map_err(StoreError::file(folder))?;
    let temp = tempfile::NamedTempFile::with_prefix_in("unfinished-backup-", folder);
    temp.map_err(|error| StoreError::file(folder)(error.kind().into()))
}

async fn write(
    database: &Database,
    files: BackupFiles<'_>,
    scratch: &Path,
    target: &mut AnyConnection,
) -> Result<Contents, BackupError> {
    target.execute("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF").await?;
    let mut transaction = target.begin().await?;
    let mut checksum = Checksum::default();
    // Files are copied before rows. An adapter whose files are older than the rows repeats events,
    // which are then dropped; with newer files it would lose some.
    files::pack(files, scratch, &mut transaction, &mut checksum).await?;
    let mut source = database.begin_read_only().await?.ok_or(BackupError::Blank)?;
    let copied = copy_rows(&mut source, &mut transaction, &mut checksum).await;
    source.close().await?;
    copied?;

    let made = in_utc(time::OffsetDateTime::now_utc());
    let notes = [(FORMAT_NOTE, FORMAT.to_string()), (MADE_NOTE, made)];
    notes.iter().for_each(|(name, value)| checksum.add_note(name, value));
    let create = "CREATE TABLE _bettler_backup (name TEXT PRIMARY KEY, value TEXT NOT NULL)";
    transaction.execute(create).await?;
    for (name, value) in notes.into_iter().chain([(CHECKSUM_NOTE, checksum.to_hex())]) {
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
    checksum: &mut Checksum,
) -> Result<(), BackupError> {
    let version = schema::version(source).await?;
    if version == 0 {
        return Err(BackupError::Blank);
    }
    schema::migrator().run_to(version, &mut *target).await?;
    Ok(restore::fill(&schema::layouts(version).await?, source, target, checksum).await?)
}

async fn contents(connection: &mut AnyConnection) -> Result<Contents, StoreError> {
    Ok(Contents {
        players: number(connection, "SELECT COUNT(*) FROM players WHERE name <> ''").await?,
        matches: number(connection, "SELECT COUNT(*) FROM matches").await?,
        live_tables: schema::live_tables(connection).await?,
    })
}
