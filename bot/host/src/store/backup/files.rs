//! Files that a backup carries along with the rows, in pieces, so that none has to fit in memory.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Component, Path};

use futures::TryStreamExt;
use sqlx::{AnyConnection, Connection, Executor};

use super::rows::Checksum;
use super::{BackupError, temp_file_in};
use crate::owner_only;
use crate::store::{Database, StoreError};

const PIECE_BYTES: u64 = 1 << 20;
const SQLITE_HEADER: &[u8] = b"SQLite format 3\0";

/// Files of one folder, by their paths within it, with `/` between the parts.
#[derive(Clone, Copy)]
pub struct BackupFiles<'a> {
    pub folder: &'a Path,
    pub names: &'a [String],
}

/// Copies `files` into the backup. An SQLite file may be in use, and is copied as of one moment.
pub(super) async fn pack(
    files: BackupFiles<'_>,
    scratch: &Path,
    target: &mut AnyConnection,
    checksum: &mut Checksum,
) -> Result<(), StoreError> {
    let create = "CREATE TABLE _bettler_files (
        name TEXT NOT NULL, piece BIGINT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (name, piece))";
    target.execute(create).await?;
    for name in files.names {
        let path = files.folder.join(name);
        let copy = match is_sqlite_file(&path)? {
            true => Some(snapshot(&path, scratch).await?),
            false => None,
        };
        let source = File::open(copy.as_deref().unwrap_or(&path));
        let mut source = source.map_err(StoreError::file(&path))?;
        for piece in 0.. {
            let mut bytes = Vec::new();
            let read = Read::take(&mut source, PIECE_BYTES).read_to_end(&mut bytes);
            let is_last = read.map_err(StoreError::file(&path))? < PIECE_BYTES as usize;
            checksum.add_piece(name, piece, &bytes);
            let add = sqlx::query("INSERT INTO _bettler_files VALUES ($1, $2, $3)");
            add.bind(name).bind(piece).bind(bytes).execute(&mut *target).await?;
            if is_last {
                break;
            }
        }
    }
    Ok(())
}

/// Reads every piece, and writes the files into `folder` if there is one.
pub(super) async fn unpack(
    source: &mut AnyConnection,
    folder: Option<&Path>,
    checksum: &mut Checksum,
) -> Result<(), BackupError> {
    let pieces = "SELECT name, piece, bytes FROM _bettler_files ORDER BY name, piece";
    let mut pieces = sqlx::query_as::<_, (String, i64, Vec<u8>)>(pieces).fetch(source);
    while let Some((name, piece, bytes)) = pieces.try_next().await? {
        checksum.add_piece(&name, piece, &bytes);
        if !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(BackupError::Damaged("a file in it would land outside its folder".into()));
        } else if let Some(path) = folder.map(|folder| folder.join(&name)) {
            append(&path, &bytes).map_err(StoreError::file(&path))?;
        }
    }
    Ok(())
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), owner_only::create_folder)?;
    let mut file = owner_only::file(OpenOptions::new().create(true).append(true)).open(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

pub(super) fn is_sqlite_file(path: &Path) -> Result<bool, StoreError> {
    let mut header = Vec::new();
    let start = File::open(path).map(|file| file.take(SQLITE_HEADER.len() as u64));
    start.and_then(|mut it| it.read_to_end(&mut header)).map_err(StoreError::file(path))?;
    Ok(header == SQLITE_HEADER)
}

async fn snapshot(path: &Path, scratch: &Path) -> Result<tempfile::TempPath, StoreError> {
    let copy = temp_file_in(scratch)?.into_temp_path();
    let mut source = Database::in_file(path).connect_to_read().await?;
    let mode: String = sqlx::query_scalar("PRAGMA journal_mode").fetch_one(&mut source).await?;
    let vacuum = sqlx::query("VACUUM INTO $1").bind(copy.to_string_lossy().into_owned());
    let copied = vacuum.execute(&mut source).await;
    source.close().await?;
    copied?;
    // `VACUUM INTO` drops the journal mode, and the file's owner may set it only in a new file.
    if mode == "wal" {
        let mut copy = Database::in_file(&copy).connect().await?;
        copy.execute("PRAGMA journal_mode = WAL").await?;
        copy.close().await?;
    }
    Ok(copy)
}
