//! Faults in SQLite, from triggers that only the host's writing connection has.

use std::fmt::Write;

use tempfile::TempDir;
use tokio::sync::OnceCell;

use super::{COMMITS, Failing, SAVES, WriteError};
use crate::store::Store;

/// A copy of an empty database, since migrating one would take a good part of a run.
pub(super) async fn create() -> (String, TempDir) {
    static EMPTY: OnceCell<Vec<u8>> = OnceCell::const_new();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bettler.db");
    let empty = EMPTY.get_or_init(async || {
        Store::open_file(&file).await.unwrap().close().await;
        std::fs::read(&file).unwrap()
    });
    std::fs::write(&file, empty.await).unwrap();
    (format!("sqlite:{}", file.display()), folder)
}

pub(super) async fn open(url: &str) -> Store {
    let store = Store::open(url).await.unwrap();
    // Only the process crashes here, never the machine, so nothing need be flushed.
    store.tamper("PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY").await;
    store
}

pub(super) fn fail(Failing { how, rows, saves }: Failing) -> String {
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
    sql
}

pub(super) fn repair() -> String {
    let commits = (0..COMMITS.len()).map(|index| format!("c{index}"));
    let triggers = commits.chain((0..SAVES.len()).map(|index| format!("s{index}")));
    let drops = triggers.map(|name| format!("DROP TRIGGER IF EXISTS {name};"));
    drops.collect::<String>() + "DROP TABLE IF EXISTS countdown; DROP TABLE IF EXISTS filler"
}
