//! A SQLite file that fails on demand. SQLite itself raises the errors, from triggers that only the
//! host's writing connection has.

use std::fmt::Write;
use std::path::PathBuf;

use tempfile::TempDir;

use crate::store::Store;

/// Every commit of a table, a player, a whisper, a seek or a job makes one of these writes.
const COMMITS: [&str; 17] = [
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
    "INSERT ON jobs",
    "DELETE ON jobs",
    "INSERT ON seeks",
    "INSERT ON offers",
    "DELETE ON offers",
    "INSERT ON invitees",
];
/// What is written in the background, once a message is sent.
const SAVES: [&str; 5] = [
    "INSERT ON messages",
    "UPDATE ON messages",
    "DELETE ON messages",
    "DELETE ON letters",
    "DELETE ON post",
];
/// SQL tables that the host reads and the checks do not.
pub(super) const READ: [&str; 5] = ["events", "places", "members", "policies", "accounts"];

#[derive(Clone, Copy, Debug)]
pub(super) enum WriteError {
    /// The statement fails.
    Statement,
    /// SQLite rolls the transaction back by itself, as after an I/O error.
    Rollback,
    Full,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum DiskFault {
    /// Commits fail after so many more rows, and saves fail too if that is set.
    Writes {
        how: WriteError,
        rows: u32,
        saves: bool,
    },
    Saves,
    Reads(&'static str),
    /// Commits take effect, and are reported as failed.
    Unconfirmed,
    /// The same, and a table cannot be read back to find out.
    Outage,
}

pub(super) struct Disk {
    folder: TempDir,
    pub(super) store: Store,
    fault: Option<DiskFault>,
}

impl Disk {
    pub(super) async fn new() -> Disk {
        let folder = tempfile::tempdir().unwrap();
        Disk { store: open(&folder).await, folder, fault: None }
    }

    pub(super) fn file(&self) -> PathBuf {
        file(&self.folder)
    }

    /// New connections, as a new process has: what the old ones had not committed is gone.
    pub(super) async fn reopen(&mut self) {
        if let Some(DiskFault::Reads(_) | DiskFault::Unconfirmed | DiskFault::Outage) = self.fault {
            self.repair().await;
        }
        (self.store, self.fault) = (open(&self.folder).await, None);
    }

    pub(super) fn is_working(&self) -> bool {
        self.fault.is_none()
    }

    pub(super) async fn inject(&mut self, fault: DiskFault) {
        self.repair().await;
        self.fault = Some(fault);
        let (how, rows, saves) = match fault {
            DiskFault::Unconfirmed | DiskFault::Outage => {
                return set_fail_points(&self.store, Some(fault));
            }
            DiskFault::Reads(table) => {
                return self.store.tamper(&format!("ALTER TABLE {table} RENAME TO lost")).await;
            }
            DiskFault::Saves => (WriteError::Statement, None, true),
            DiskFault::Writes { how, rows, saves } => (how, Some(rows), saves),
        };
        let mut sql = format!("CREATE TEMP TABLE countdown AS SELECT {} AS n;", rows.unwrap_or(0));
        let fail = match how {
            WriteError::Statement => "SELECT RAISE(ABORT, 'broken')",
            WriteError::Rollback => "SELECT RAISE(ROLLBACK, 'broken')",
            WriteError::Full => {
                sql += "CREATE TEMP TABLE filler (it); PRAGMA temp.max_page_count = 50;";
                "INSERT INTO filler SELECT zeroblob(500000)"
            }
        };
        for (index, write) in COMMITS.iter().enumerate().filter(|_| rows.is_some()) {
            let body = format!("{fail} FROM countdown WHERE n = 0; UPDATE countdown SET n = n - 1");
            write!(sql, "CREATE TEMP TRIGGER c{index} BEFORE {write} BEGIN {body}; END;").unwrap();
        }
        for (index, write) in SAVES.iter().enumerate().filter(|_| saves) {
            write!(sql, "CREATE TEMP TRIGGER s{index} BEFORE {write} BEGIN {fail}; END;").unwrap();
        }
        self.store.tamper(&sql).await;
    }

    pub(super) async fn repair(&mut self) {
        let sql = match self.fault.take() {
            None => return,
            Some(DiskFault::Unconfirmed | DiskFault::Outage) => {
                return set_fail_points(&self.store, None);
            }
            Some(DiskFault::Reads(table)) => format!("ALTER TABLE lost RENAME TO {table}"),
            Some(DiskFault::Writes { .. } | DiskFault::Saves) => {
                let commits = (0..COMMITS.len()).map(|index| format!("c{index}"));
                let triggers = commits.chain((0..SAVES.len()).map(|index| format!("s{index}")));
                let drops = triggers.map(|name| format!("DROP TRIGGER IF EXISTS {name};"));
                drops.collect::<String>() + "DROP TABLE countdown; DROP TABLE IF EXISTS filler"
            }
        };
        self.store.tamper(&sql).await;
    }
}

pub(super) fn set_fail_points(store: &Store, fault: Option<DiskFault>) {
    let is_outage = matches!(fault, Some(DiskFault::Outage));
    store.fail_points.after_commit.set(is_outage || matches!(fault, Some(DiskFault::Unconfirmed)));
    store.fail_points.load_table.set(is_outage);
}

fn file(folder: &TempDir) -> PathBuf {
    folder.path().join("bettler.db")
}

async fn open(folder: &TempDir) -> Store {
    let store = Store::open_file(&file(folder)).await.unwrap();
    // Only the process crashes here, never the machine, so nothing need be flushed.
    store.tamper("PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY").await;
    store
}
