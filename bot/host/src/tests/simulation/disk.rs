//! A SQLite file that fails on demand. SQLite itself raises the errors, from triggers that only the
//! host's writing connection has.

use std::cell::Cell;
use std::fmt::Write;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::store::Store;

/// Every commit of a table, a player or a whisper adds a row to one of these.
const COMMITS: [&str; 11] = [
    "INSERT ON log",
    "INSERT ON tables",
    "UPDATE ON tables",
    "INSERT ON events",
    "INSERT ON players",
    "INSERT ON accounts",
    "INSERT ON members",
    "INSERT ON places",
    "INSERT ON results",
    "INSERT ON totals",
    "INSERT ON post",
];
/// What is written in the background, once a message is sent.
const SAVES: [&str; 5] = [
    "INSERT ON messages",
    "UPDATE ON messages",
    "DELETE ON messages",
    "DELETE ON letters",
    "DELETE ON post",
];
/// Tables that the host reads and the ledger does not.
pub(super) const READ: [&str; 5] = ["events", "places", "members", "policies", "accounts"];

thread_local! {
    pub(super) static LINE: Cell<Option<Trouble>> = const { Cell::new(None) };
}

/// What the store hears of a commit that has taken effect. A connection can break just then.
pub(crate) fn receipt() -> Result<(), sqlx::Error> {
    LINE.get().map_or(Ok(()), |_| Err(sqlx::Error::PoolClosed))
}

/// Whether the store can read back what it may have committed.
pub(crate) fn reading_back() -> Result<(), sqlx::Error> {
    if matches!(LINE.get(), Some(Trouble::Outage)) { Err(sqlx::Error::PoolClosed) } else { Ok(()) }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    /// The statement fails.
    Statement,
    /// SQLite rolls the transaction back by itself, as after an I/O error.
    Rollback,
    Full,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Trouble {
    /// Commits fail after so many more rows, and saves fail too if that is set.
    Writes {
        how: Refusal,
        rows: u32,
        saves: bool,
    },
    Saves,
    Reads(&'static str),
    /// Commits take effect, and are reported as failed.
    Receipts,
    /// The same, and a table cannot be read back to find out.
    Outage,
}

pub(super) struct Disk {
    folder: TempDir,
    pub(super) store: Store,
    trouble: Option<Trouble>,
}

impl Disk {
    pub(super) async fn new() -> Disk {
        LINE.set(None);
        let folder = tempfile::tempdir().unwrap();
        Disk { store: open(&folder).await, folder, trouble: None }
    }

    pub(super) fn file(&self) -> PathBuf {
        file(&self.folder)
    }

    /// New connections, as a new process has: what the old ones had not committed is gone.
    pub(super) async fn reopen(&mut self) {
        if let Some(Trouble::Reads(_) | Trouble::Receipts | Trouble::Outage) = self.trouble {
            self.mend().await;
        }
        (self.store, self.trouble) = (open(&self.folder).await, None);
    }

    pub(super) fn is_sound(&self) -> bool {
        self.trouble.is_none()
    }

    pub(super) async fn suffer(&mut self, trouble: Trouble) {
        self.mend().await;
        self.trouble = Some(trouble);
        let (how, rows, saves) = match trouble {
            Trouble::Receipts | Trouble::Outage => return LINE.set(Some(trouble)),
            Trouble::Reads(table) => {
                return self.store.tamper(&format!("ALTER TABLE {table} RENAME TO lost")).await;
            }
            Trouble::Saves => (Refusal::Statement, None, true),
            Trouble::Writes { how, rows, saves } => (how, Some(rows), saves),
        };
        let mut sql = format!("CREATE TEMP TABLE fuse AS SELECT {} AS n;", rows.unwrap_or(0));
        let fail = match how {
            Refusal::Statement => "SELECT RAISE(ABORT, 'broken')",
            Refusal::Rollback => "SELECT RAISE(ROLLBACK, 'broken')",
            Refusal::Full => {
                sql += "CREATE TEMP TABLE ballast (it); PRAGMA temp.max_page_count = 50;";
                "INSERT INTO ballast SELECT zeroblob(500000)"
            }
        };
        for (index, write) in COMMITS.iter().enumerate().filter(|_| rows.is_some()) {
            let body = format!("{fail} FROM fuse WHERE n = 0; UPDATE fuse SET n = n - 1");
            write!(sql, "CREATE TEMP TRIGGER c{index} BEFORE {write} BEGIN {body}; END;").unwrap();
        }
        for (index, write) in SAVES.iter().enumerate().filter(|_| saves) {
            write!(sql, "CREATE TEMP TRIGGER s{index} BEFORE {write} BEGIN {fail}; END;").unwrap();
        }
        self.store.tamper(&sql).await;
    }

    pub(super) async fn mend(&mut self) {
        let sql = match self.trouble.take() {
            None => return,
            Some(Trouble::Receipts | Trouble::Outage) => return LINE.set(None),
            Some(Trouble::Reads(table)) => format!("ALTER TABLE lost RENAME TO {table}"),
            Some(Trouble::Writes { .. } | Trouble::Saves) => {
                let commits = (0..COMMITS.len()).map(|index| format!("c{index}"));
                let triggers = commits.chain((0..SAVES.len()).map(|index| format!("s{index}")));
                let drops = triggers.map(|name| format!("DROP TRIGGER IF EXISTS {name};"));
                drops.collect::<String>() + "DROP TABLE fuse; DROP TABLE IF EXISTS ballast"
            }
        };
        self.store.tamper(&sql).await;
    }
}

fn file(folder: &TempDir) -> PathBuf {
    folder.path().join("bettler.db")
}

async fn open(folder: &TempDir) -> Store {
    let store = Store::open_file(&file(folder)).await.unwrap();
    // Processes die here, never the machine.
    store.tamper("PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY").await;
    store
}
