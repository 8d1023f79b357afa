//! Where the data is kept.

use std::path::PathBuf;

use anyhow::Context;
use bettler_host::{Database, DatabaseLock, FileLock, ForgottenList, owner_only};

use super::Config;

const DATABASE_FILE: &str = "bettler.db";
const FORGOTTEN_FILE: &str = "forgotten.txt";
const MATRIX_FOLDER: &str = "matrix";
const MATRIX_LOCK: &str = "matrix.lock";

impl Config {
    pub(crate) fn data_folder(&self) -> anyhow::Result<PathBuf> {
        let folder = self.data_dir.clone().or_else(|| Some(dirs::data_dir()?.join("bettler")));
        folder.context("this user has no data directory; set BETTLER_DATA_DIR or `data_dir`")
    }

    pub(crate) fn database(&self) -> anyhow::Result<Database> {
        Ok(match &self.database_url {
            Some(url) => {
                Database::at(url).context("DATABASE_URL, or `url` under [database], is wrong")?
            }
            None => Database::in_file(&self.data_folder()?.join(DATABASE_FILE)),
        })
    }

    pub(crate) fn matrix_folder(&self) -> anyhow::Result<PathBuf> {
        Ok(self.data_folder()?.join(MATRIX_FOLDER))
    }

    pub(crate) fn forgotten_file(&self) -> anyhow::Result<PathBuf> {
        Ok(self.data_folder()?.join(FORGOTTEN_FILE))
    }

    pub(crate) fn open_forgotten_list(&self) -> anyhow::Result<ForgottenList> {
        let open = || Ok(ForgottenList::open(&make(self.data_folder()?)?.join(FORGOTTEN_FILE))?);
        let opened: anyhow::Result<_> = open();
        opened.context("cannot keep the list of forgotten players in `data_dir`")
    }

    pub(crate) async fn lock_database(&self) -> anyhow::Result<DatabaseLock> {
        let database = self.database()?;
        if self.database_url.is_none() {
            make(self.data_folder()?)?;
        }
        DatabaseLock::take(&database).await.with_context(|| format!("cannot open {database}"))
    }

    /// The database's lock is not enough: two bots with different databases could share the keys.
    pub(crate) async fn lock_matrix_folder(&self) -> anyhow::Result<FileLock> {
        let folder = make(self.matrix_folder()?)?;
        let file = folder.with_file_name(MATRIX_LOCK);
        let lock = FileLock::take(&file).await;
        let lock = lock.with_context(|| format!("cannot open {}", folder.display()))?;
        owner_only::close(&file);
        owner_only::close(&folder);
        Ok(lock)
    }

    pub(crate) fn matrix_folder_is_in_use(&self) -> bool {
        self.data_folder().is_ok_and(|folder| FileLock::is_held(&folder.join(MATRIX_LOCK)))
    }
}

/// Creates a folder that only its owner can read, since it will hold hands or keys.
fn make(folder: PathBuf) -> anyhow::Result<PathBuf> {
    owner_only::create_folder(&folder)
        .with_context(|| format!("cannot make the data directory {}", folder.display()))?;
    Ok(folder)
}
