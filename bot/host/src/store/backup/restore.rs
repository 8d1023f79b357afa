//! Checks a backup from end to end, and fills an empty database from it in one transaction.

use std::path::Path;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

use super::rows::Checksum;
use super::{
    BackupError, CHECKSUM_NOTE, Contents, FORMAT, FORMAT_NOTE, MADE_NOTE, NOTES, Notes, files, rows,
};
use crate::store::database::is_sqlite;
use crate::store::schema::{Layout, VERSIONS};
use crate::store::status::is_damage;
use crate::store::{Database, DatabaseLock, StoreError, driver, schema};

/// A backup that has been found whole.
pub struct Backup {
    connection: AnyConnection,
    version: i64,
    /// The date and time.
    pub made: String,
    pub contents: Contents,
}

impl Backup {
    pub async fn open(file: &Path) -> Result<Backup, BackupError> {
        if file.is_dir() {
            return Err(BackupError::Folder);
        } else if !files::is_sqlite_file(file)? {
            return Err(BackupError::Foreign);
        }
        Backup::verify(file).await.map_err(|error| match error {
            BackupError::Store(StoreError::Newer(_) | StoreError::NewerSnapshot(_)) => {
                BackupError::Newer
            }
            BackupError::Store(StoreError::Database(error)) => match error.as_database_error() {
                Some(refusal) if is_damage(&error) => {
                    BackupError::Damaged(refusal.message().into())
                }
                Some(_) => error.into(),
                None => BackupError::Damaged("a value cannot be read".into()),
            },
            error => error,
        })
    }

    async fn verify(file: &Path) -> Result<Backup, BackupError> {
        let mut connection =
            Database::in_file(file).begin_read_only().await?.ok_or(BackupError::Foreign)?;
        match check(&mut connection).await {
            Ok((version, made, contents)) => Ok(Backup { connection, version, made, contents }),
            Err(error) => {
                connection.close().await?;
                Err(error)
            }
        }
    }

    pub async fn has_files(&mut self) -> Result<bool, BackupError> {
        let pieces = schema::number(&mut self.connection, "SELECT COUNT(*) FROM _bettler_files");
        Ok(pieces.await? > 0)
    }

    /// Writes the files that the backup holds into an empty folder.
    pub async fn unpack(&mut self, folder: &Path) -> Result<(), BackupError> {
        files::unpack(&mut self.connection, Some(folder), &mut Checksum::default()).await
    }

    /// Refuses a database that holds any row. The backup of an older release is migrated on the way.
    pub async fn restore(mut self, lock: &DatabaseLock) -> Result<(), BackupError> {
        let mut present = 0;
        if let Some(mut connection) = lock.database.begin_read_only().await? {
            let found = version_if_empty(&mut connection).await;
            connection.close().await?;
            present = found?;
        }
        let mut target = lock.connect().await?;
        let mut transaction = target.begin().await?;
        if present > self.version {
            let cascade = if is_sqlite(&transaction) { "" } else { "CASCADE" };
            let tables = schema::layouts(present).await?;
            for table in tables.iter().rev().map(Layout::quoted_name).chain([VERSIONS.into()]) {
                transaction.execute(AssertSqlSafe(format!("DROP TABLE {table} {cascade}"))).await?;
            }
        }
        let (migrator, timeout) =
            (schema::migrator(), lock.database.for_long_work().answer_timeout());
        driver::within(timeout, migrator.run_to(self.version, &mut *transaction)).await??;
        let layouts = schema::layouts(self.version).await?;
        fill(&layouts, &mut self.connection, &mut transaction, &mut Checksum::default()).await?;
        driver::within(timeout, migrator.run(&mut *transaction)).await??;
        transaction.commit().await?;
        if !is_sqlite(&target) {
            // Until it has statistics, Postgres plans its queries for empty tables.
            target.execute("ANALYZE").await.ok();
        }
        target.close().await?;
        Ok(self.connection.close().await?)
    }
}

async fn check(connection: &mut AnyConnection) -> Result<(i64, String, Contents), BackupError> {
    if let Some(damage) = schema::damage(connection).await? {
        return Err(BackupError::Damaged(damage));
    }
    let version = schema::version(connection).await?;
    if version == 0 {
        return Err(BackupError::Foreign);
    } else if !schema::has_table(connection, NOTES).await? {
        return Err(BackupError::NoNotes);
    }
    let notes = sqlx::query_as("SELECT name, value FROM _bettler_backup");
    let mut notes: Notes = notes.fetch_all(&mut *connection).await?.into_iter().collect();
    if notes.get(FORMAT_NOTE).and_then(|it| it.parse::<i64>().ok()) > Some(FORMAT) {
        return Err(BackupError::Newer);
    }
    let expected = notes.remove(CHECKSUM_NOTE);
    let mut checksum = Checksum::default();
    rows::copy(&schema::layouts(version).await?, connection, None, &mut checksum).await?;
    files::unpack(connection, None, &mut checksum).await?;
    notes.iter().for_each(|(name, value)| checksum.add_note(name, value));
    if expected != Some(checksum.to_hex()) {
        return Err(BackupError::Damaged("its checksum does not fit".into()));
    }
    Ok((version, notes.remove(MADE_NOTE).unwrap_or_default(), super::contents(connection).await?))
}

async fn version_if_empty(connection: &mut AnyConnection) -> Result<i64, BackupError> {
    let version = schema::version(connection).await?;
    for layout in schema::layouts(version).await? {
        let any = AssertSqlSafe(format!("SELECT 1 FROM {} LIMIT 1", layout.quoted_name()));
        if sqlx::query(any).fetch_optional(&mut *connection).await?.is_some() {
            return Err(BackupError::NotEmpty);
        }
    }
    Ok(version)
}

/// Copies all rows within the target's transaction. A row may refer to one that comes later, so
/// references are checked at the end.
pub(super) async fn fill(
    layouts: &[Layout],
    source: &mut AnyConnection,
    target: &mut AnyConnection,
    checksum: &mut Checksum,
) -> sqlx::Result<()> {
    const REFERENCES: &str = "SELECT quote_ident(conname), pg_get_constraintdef(oid)
        FROM pg_constraint WHERE contype = 'f' AND conrelid = to_regclass($1)";
    let mut afterwards = Vec::new();
    if is_sqlite(target) {
        target.execute("PRAGMA defer_foreign_keys = ON").await?;
    } else {
        for table in layouts.iter().map(Layout::quoted_name) {
            let references = sqlx::query_as::<_, (String, String)>(REFERENCES).bind(&table);
            for (name, definition) in references.fetch_all(&mut *target).await? {
                let alter = format!("ALTER TABLE {table}");
                target.execute(AssertSqlSafe(format!("{alter} DROP CONSTRAINT {name}"))).await?;
                afterwards.push(format!("{alter} ADD CONSTRAINT {name} {definition}"));
            }
        }
    }
    rows::copy(layouts, source, Some(&mut *target), checksum).await?;
    for sql in afterwards {
        target.execute(AssertSqlSafe(sql)).await?;
    }
    Ok(())
}
