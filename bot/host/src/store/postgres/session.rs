//! What the bot needs of a session on Postgres.

use std::time::Duration;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, Row};

use crate::store::{Database, StoreError};

/// With these the server gives up on a machine that has vanished in half a minute, not in hours.
pub(in crate::store) const KEEP_ALIVE: &str =
    "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3";

/// The order in which the two connections are asked. A pooler that reuses the latest session is
/// found at the first turn, and a round-robin one at a repeat. The rest is for a random one.
const TURNS: [usize; 12] = [0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1];

/// The server may never hear that the bot has dropped a connection. These timeouts end its
/// transaction all the same, whose locks would hold up every later write to the same rows.
pub(in crate::store) async fn set_timeouts(
    connection: &mut AnyConnection,
    answer_timeout: Duration,
) -> sqlx::Result<()> {
    let ms = answer_timeout.as_millis() * 3 / 4;
    let sql = format!(
        "{KEEP_ALIVE}; SET lock_timeout = {ms}; SET idle_in_transaction_session_timeout = {ms}"
    );
    connection.execute(AssertSqlSafe(sql)).await.map(drop)
}

/// Locks and prepared statements belong to a session, which a pooler in transaction mode passes
/// from one client to the next. To tell, two connections each set a value and read it back.
///
/// This comes before any other query, and prepares none: a prepared statement would stay behind
/// in the pooler's sessions, where its name clashes with that of the next client's.
pub(in crate::store) async fn refuse_transaction_pooler(
    database: &Database,
) -> Result<(), StoreError> {
    if database.postgres().is_none() {
        return Ok(());
    }
    let mut sessions = [database.connect().await?, database.connect().await?];
    let values = [(); 2].map(|()| format!("{:x}", rand::random::<u64>()));
    for (session, value) in sessions.iter_mut().zip(&values) {
        session.execute(AssertSqlSafe(format!("SET bettler.session = '{value}'"))).await?;
    }
    let mut are_private = true;
    for turn in TURNS {
        let row = sessions[turn].fetch_one("SELECT current_setting('bettler.session', true)");
        are_private &= row.await?.try_get::<Option<&str>, _>(0)? == Some(&values[turn]);
    }
    for session in sessions {
        session.close().await?;
    }
    if are_private { Ok(()) } else { Err(StoreError::TransactionPooler) }
}

/// A replica grants locks too, but they keep nobody from writing to the primary.
pub(in crate::store) async fn refuse_read_only(
    connection: &mut AnyConnection,
) -> Result<(), StoreError> {
    let is_read_only = sqlx::query_scalar(
        "SELECT pg_is_in_recovery() OR current_setting('default_transaction_read_only')::boolean",
    );
    if is_read_only.fetch_one(connection).await? { Err(StoreError::ReadOnly) } else { Ok(()) }
}
