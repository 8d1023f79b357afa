//! A server that goes silent, or takes no writes.

use bettler_core::ids::TableId;
use bettler_core::port::Platform;
use bettler_engine::Time;
use bettler_testkit::{Postgres, Proxy};
use sqlx::{Connection, Executor};

use crate::store::batch::Statement;
use crate::store::{Database, DatabaseLock, Store, StoreError};

const SHORT_TIMEOUTS: &str = "?socket_timeout=2&connect_timeout=2";

/// A wait with no end fails the test, however slow the machine is.
async fn in_time<T>(work: impl Future<Output = T>) -> T {
    let limit = std::time::Duration::from_secs(100);
    tokio::time::timeout(limit, work).await.expect("the wait has no end")
}

/// A busy machine can make any one try time out.
async fn at_last<T>(attempt: impl AsyncFn() -> Result<T, StoreError>) -> T {
    in_time(async {
        loop {
            if let Ok(done) = attempt().await {
                return done;
            }
        }
    })
    .await
}

/// `sql` is the last that the server hears of `query`.
async fn fails_once<T>(
    server: &Postgres,
    sql: &str,
    query: impl AsyncFn(&Store) -> Result<T, StoreError>,
) {
    let proxy = Proxy::start(server).unwrap();
    let url = proxy.url(&server.url()) + SHORT_TIMEOUTS;
    let store = at_last(async || Store::open(&url).await).await;
    proxy.fail_over_after(&[sql]);
    let error = in_time(query(&store)).await.err();
    assert!(matches!(error, Some(StoreError::Silent)), "{sql}: {error:?}");
    at_last(async || query(&store).await).await;
}

#[tokio::test]
async fn every_kind_of_query_fails_when_its_answer_is_lost_and_then_works_again() {
    let (server, chat) = (&Postgres::start().unwrap(), Platform("chat".into()));
    let batched = || vec![Statement::new("DELETE FROM letters")];
    tokio::join!(
        fails_once(server, "FROM events", async |it| it.has_seen(&chat, "one").await),
        fails_once(server, "FROM messages", async |it| it.resumable_tables().await),
        fails_once(server, "INTO events", async |it| it.note_event(&chat, "one", Time(0)).await),
        fails_once(server, "BEGIN", async |it| it.suspend_table(TableId(1)).await),
        fails_once(server, "FROM members", async |it| it.suspend_table(TableId(1)).await),
        fails_once(server, "FROM letters", async |it| it.batched(batched()).await),
        fails_once(server, "COMMIT", async |it| it.batched(batched()).await),
    );
}

#[tokio::test]
async fn a_transaction_that_was_cut_off_frees_its_rows_though_the_server_never_hears_of_it() {
    let server = Postgres::start().unwrap();
    let proxy = Proxy::start(&server).unwrap();
    let url = proxy.url(&server.url()) + SHORT_TIMEOUTS;
    let store = at_last(async || Store::open(&url).await).await;
    let mut open = store.writer.begin().await.unwrap();
    let insert = sqlx::query("INSERT INTO events (platform, event, at) VALUES ('chat', 'one', 0)");
    insert.execute(&mut *open).await.unwrap();
    proxy.go_silent();
    proxy.resume();
    assert!(in_time(open.commit()).await.is_err());
    at_last(async || store.note_event(&Platform("chat".into()), "one", Time(1)).await).await;
    assert_eq!(store.peek("SELECT CAST(at AS TEXT) FROM events").await, ["1"]);
}

#[tokio::test]
async fn taking_the_lock_and_opening_the_store_fail_when_the_server_goes_silent() {
    let server = Postgres::start().unwrap();
    let case = async |sql: &str| {
        let proxy = Proxy::start(&server).unwrap();
        let database = Database::at(&(proxy.url(&server.url()) + SHORT_TIMEOUTS)).unwrap();
        proxy.fail_over_after(&[sql]);
        let opened = in_time(async { DatabaseLock::take(&database).await?.open().await }).await;
        assert!(matches!(opened, Err(StoreError::Silent)), "{sql}: {opened:?}");
    };
    let steps = ["client_encoding", "to_regclass", "pg_try_advisory_lock", "_bettler_owner"];
    futures::future::join_all(steps.map(case)).await;
}

#[tokio::test]
async fn a_session_that_began_while_the_database_was_read_only_is_replaced() {
    let server = Postgres::start().unwrap();
    let store = Store::open(&server.url()).await.unwrap();
    let mut session = store.writer.acquire().await.unwrap();
    session.execute("SET default_transaction_read_only = on").await.unwrap();
    session.ping().await.unwrap();
    assert!(session.execute("DELETE FROM events").await.is_err());
    // That is how the pool decides whether to keep it.
    assert!(session.ping().await.is_err());
}
