use bettler_core::port::Platform;
use bettler_engine::Time;
use bettler_testkit::Postgres;
use sqlx::Executor;

use super::*;

/// Long enough for a write that is going to succeed. One that is fenced off waits much longer.
const FENCED: Duration = Duration::from_millis(500);

async fn writes(store: &Store, event: &str, timeout: Duration) -> bool {
    let platform = Platform("chat".into());
    let write = store.note_event(&platform, event, Time(0));
    matches!(tokio::time::timeout(timeout, write).await, Ok(Ok(())))
}

async fn owner(database: &Database) -> (DatabaseLock, Store) {
    let lock = DatabaseLock::take(database).await.unwrap();
    let store = lock.open().await.unwrap();
    assert!(writes(&store, "first", Duration::MAX).await);
    (lock, store)
}

async fn events(database: &Database) -> Vec<String> {
    let all = sqlx::query_scalar("SELECT event FROM events ORDER BY event");
    all.fetch_all(&mut database.connect().await.unwrap()).await.unwrap()
}

/// As when the network drops the one connection that holds the lock.
async fn end_the_owners_session(database: &Database) {
    let mut connection = database.connect().await.unwrap();
    let end = "SELECT pg_terminate_backend(pid) FROM pg_locks
               WHERE locktype = 'advisory' AND mode = 'ExclusiveLock'";
    connection.execute(end).await.unwrap();
}

#[cfg(unix)]
#[tokio::test]
async fn on_sqlite_a_store_writes_nothing_once_its_lock_or_its_file_has_lost_its_name() {
    for gone in ["bettler.db.lock", "bettler.db"] {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::in_file(&folder.path().join("bettler.db"));
        let (lock, store) = owner(&database).await;
        std::fs::rename(folder.path().join(gone), folder.path().join("elsewhere")).unwrap();
        assert!(!writes(&store, "second", FENCED).await && !lock.is_held());
        assert!(lock.keep().await.ends_with(&format!("{gone} was moved, deleted or replaced")));
    }
}

#[cfg(unix)]
#[tokio::test]
async fn on_sqlite_a_link_to_the_file_leads_to_the_same_lock() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("bettler.db"), folder.path().join("link.db"));
    let _first = owner(&Database::in_file(&file)).await;
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let second = DatabaseLock::take(&Database::in_file(&link)).await;
    assert!(matches!(second, Err(StoreError::InUse(Some(id))) if id == std::process::id()));
}

#[tokio::test]
async fn on_postgres_a_lock_is_taken_back_unless_another_has_had_it_and_then_nothing_is_written() {
    let server = Postgres::start().unwrap();
    let database = Database::at(&server.url()).unwrap();
    let (lock, store) = owner(&database).await;

    end_the_owners_session(&database).await;
    let back = async {
        while !database.examine().await.unwrap().in_use || !lock.is_held() {
            tokio::time::sleep(RETRY).await;
        }
    };
    while database.examine().await.unwrap().in_use {}
    tokio::select! {
        cause = lock.keep() => panic!("{cause}"),
        () = back => {}
    }
    assert!(writes(&store, "second", Duration::MAX).await);

    // The old owner notices nothing, and is in the middle of a transaction.
    let mut open = store.writer.begin().await.unwrap();
    open.execute("INSERT INTO events (platform, event, at) VALUES ('chat', 'open', 0)")
        .await
        .unwrap();
    end_the_owners_session(&database).await;
    let (new_lock, new_store) = owner(&database).await;
    assert!(open.commit().await.is_err());
    assert!(!writes(&store, "late", FENCED).await);

    // What it holds in memory is out of date, even after the other has gone.
    new_store.close().await;
    drop((new_lock, new_store));
    assert!(lock.keep().await.contains("another process"));
    assert!(!writes(&store, "later", FENCED).await);
    assert_eq!(events(&database).await, ["first", "second"]);
}
