//! A database that fails on demand. It raises the errors itself, from triggers.

mod postgres;
mod sqlite;

use crate::store::Store;

/// Every commit of a table, a player, a whisper, a seek or a job makes one of these writes.
const COMMITS: [&str; 20] = [
    "INSERT ON log",
    "INSERT ON tables",
    "UPDATE ON tables",
    "INSERT ON events",
    "INSERT ON players",
    "UPDATE ON players",
    "INSERT ON accounts",
    "UPDATE ON accounts",
    "DELETE ON accounts",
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
/// What is written in the background, such as once a message is sent.
const SAVES: [&str; 7] = [
    "INSERT ON messages",
    "UPDATE ON messages",
    "DELETE ON messages",
    "DELETE ON letters",
    "DELETE ON post",
    "INSERT ON heartbeat",
    "INSERT ON downtimes",
];
/// SQL tables that the host reads and the checks do not.
pub(super) const READ: [&str; 6] =
    ["events", "places", "members", "policies", "accounts", "sleeper_tags"];

#[derive(Clone, Copy, Debug)]
pub(super) enum WriteError {
    /// The statement fails.
    Statement,
    /// The transaction is gone: SQLite rolls it back by itself, and Postgres ends the connection.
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

/// Which writes fail: commits after so many `rows` if that is given, and `saves`.
#[derive(Clone, Copy)]
struct Failing {
    how: WriteError,
    rows: Option<u32>,
    saves: bool,
}

pub(super) struct Disk {
    pub(super) url: String,
    /// That of the SQLite file. There is none on Postgres.
    folder: Option<tempfile::TempDir>,
    pub(super) store: Store,
    fault: Option<DiskFault>,
}

impl Disk {
    /// A new SQLite file, or the Postgres database at this URL, which is emptied.
    pub(super) async fn new(postgres: Option<&str>) -> Disk {
        let (url, folder, store) = match postgres {
            Some(url) => (url.to_owned(), None, postgres::open_anew(url).await),
            None => {
                let (url, folder) = sqlite::create().await;
                (url.clone(), Some(folder), sqlite::open(&url).await)
            }
        };
        Disk { url, folder, store, fault: None }
    }

    fn is_sqlite(&self) -> bool {
        self.folder.is_some()
    }

    /// New connections, as a new process has: what the old ones had not committed is gone.
    pub(super) async fn reopen(&mut self) {
        self.store.close().await;
        self.store = match self.is_sqlite() {
            true => sqlite::open(&self.url).await,
            false => Store::open(&self.url).await.unwrap(),
        };
        self.repair().await;
    }

    pub(super) fn is_working(&self) -> bool {
        self.fault.is_none()
    }

    pub(super) fn can_read(&self, table: &str) -> bool {
        !matches!(self.fault, Some(DiskFault::Reads(lost)) if lost == table)
    }

    pub(super) async fn inject(&mut self, fault: DiskFault) {
        self.repair().await;
        self.fault = Some(fault);
        let failing = match fault {
            DiskFault::Unconfirmed | DiskFault::Outage => {
                return set_fail_points(&self.store, Some(fault));
            }
            DiskFault::Reads(table) => {
                return self.store.tamper(&format!("ALTER TABLE {table} RENAME TO lost")).await;
            }
            DiskFault::Saves => Failing { how: WriteError::Statement, rows: None, saves: true },
            DiskFault::Writes { how, rows, saves } => Failing { how, rows: Some(rows), saves },
        };
        let sql = if self.is_sqlite() { sqlite::fail(failing) } else { postgres::fail(failing) };
        self.store.tamper(&sql).await;
    }

    pub(super) async fn repair(&mut self) {
        let sql = match self.fault.take() {
            None => return,
            Some(DiskFault::Unconfirmed | DiskFault::Outage) => {
                return set_fail_points(&self.store, None);
            }
            Some(DiskFault::Reads(table)) => format!("ALTER TABLE lost RENAME TO {table}"),
            Some(DiskFault::Writes { .. } | DiskFault::Saves) if self.is_sqlite() => {
                sqlite::repair()
            }
            Some(DiskFault::Writes { .. } | DiskFault::Saves) => postgres::repair(),
        };
        self.store.tamper(&sql).await;
    }
}

pub(super) fn set_fail_points(store: &Store, fault: Option<DiskFault>) {
    let is_outage = matches!(fault, Some(DiskFault::Outage));
    store.fail_points.after_commit.set(is_outage || matches!(fault, Some(DiskFault::Unconfirmed)));
    store.fail_points.load_table.set(is_outage);
}
