//! A lock on a file, which the system frees however its process ends.

use std::fs::{File, Metadata, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::owner_only;
use crate::store::StoreError;

const CHECK_EVERY: Duration = Duration::from_millis(250);

/// Held until it is dropped. The file stays: removing it would let two processes lock one each.
pub struct FileLock {
    _held: File,
    file: FileIdentity,
}

impl FileLock {
    pub async fn take(path: &Path) -> Result<FileLock, StoreError> {
        let deadline = super::deadline();
        loop {
            if let Some(held) = lock(path).map_err(StoreError::file(path))? {
                let was = held.metadata().map_err(StoreError::file(path))?;
                let file = FileIdentity { path: path.to_owned(), was };
                return Ok(FileLock { _held: held, file });
            } else if !super::pause_before(deadline).await {
                let holder = std::fs::read_to_string(path).unwrap_or_default();
                return Err(StoreError::InUse(holder.trim().parse().ok()));
            }
        }
    }

    /// Whether a process holds the lock at `path`. It makes no file.
    pub fn is_held(path: &Path) -> bool {
        let attempt = File::open(path).map(|file| file.try_lock_shared());
        matches!(attempt, Ok(Err(TryLockError::WouldBlock)))
    }

    /// Returns when the lock is lost, with the cause.
    pub async fn keep(&self) -> String {
        watch(|| self.check()).await
    }

    /// Once the file is moved or deleted, another process can lock a new one at its path.
    pub(super) fn check(&self) -> Result<(), String> {
        self.file.check()
    }
}

/// Tells whether a path still leads to the same file.
pub(super) struct FileIdentity {
    path: PathBuf,
    was: Metadata,
}

impl FileIdentity {
    pub(super) fn at(path: PathBuf) -> Result<FileIdentity, StoreError> {
        Ok(FileIdentity { was: path.metadata().map_err(StoreError::file(&path))?, path })
    }

    pub(super) fn check(&self) -> Result<(), String> {
        match self.path.metadata() {
            Ok(is) if is_same(&self.was, &is) => Ok(()),
            _ => Err(format!("{} was moved, deleted or replaced", self.path.display())),
        }
    }
}

/// `None` if another process holds it.
fn lock(path: &Path) -> io::Result<Option<File>> {
    let mut options = OpenOptions::new();
    // Others may read and write it, but not delete or replace it.
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0b11);
    let mut file = owner_only::file(options.write(true).create(true).truncate(false)).open(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(None),
        Err(TryLockError::Error(error)) => return Err(error),
    }
    // The id only goes into the next process's error message, so a failed write does not matter.
    file.set_len(0).and_then(|()| writeln!(file, "{}", std::process::id())).ok();
    Ok(Some(file))
}

/// Returns the first fault that `check` finds.
pub(super) async fn watch(check: impl Fn() -> Result<(), String>) -> String {
    loop {
        match check() {
            Ok(()) => tokio::time::sleep(CHECK_EVERY).await,
            Err(cause) => return cause,
        }
    }
}

#[cfg(unix)]
fn is_same(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

/// Windows lets nobody replace these files while they are open.
#[cfg(not(unix))]
fn is_same(_: &Metadata, _: &Metadata) -> bool {
    true
}
