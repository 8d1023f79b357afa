//! Forgetting a player, and what expires by itself.

use bettler_engine::Time;
use sqlx::{AnyConnection, AssertSqlSafe, Executor};

use super::{PlayerId, SQLITE_PATIENCE, Store, StoreError};

/// Leaves an id with no name, no account and nothing of its own, for other people's matches to name.
pub(super) async fn bury(
    connection: &mut AnyConnection,
    player: PlayerId,
) -> Result<(), StoreError> {
    for sql in [
        "UPDATE players SET name = '', likeness = '', shape = '', chosen = 0, listens = 0, preferences = '{}' WHERE id = $1",
        "DELETE FROM accounts WHERE player_id = $1",
        "DELETE FROM visits WHERE player_id = $1",
        "DELETE FROM totals WHERE player_id = $1",
        "DELETE FROM ratings WHERE player_id = $1",
        "DELETE FROM blocks WHERE player_id = $1",
        "DELETE FROM reports WHERE reporter = $1",
        // Those that they sent stay, or an answer would go to the whisperer before, or be a move.
        "DELETE FROM whispers WHERE recipient = $1",
        "DELETE FROM post WHERE sender = $1 OR recipient = $1",
        "DELETE FROM rule_sets WHERE server = 'player:' || CAST($1 AS BIGINT)",
    ] {
        sqlx::query(sql).bind(player.0).execute(&mut *connection).await?;
    }
    Ok(())
}

/// Empties the closed tables for which `condition` holds. Their matches and results stay.
async fn expire(
    connection: &mut AnyConnection,
    condition: &str,
    number: i64,
) -> Result<(), StoreError> {
    let tables = format!("state = 'closed' AND snapshot <> '' AND {condition}");
    let of_tables = ["log", "messages", "letters"].map(|name| {
        format!("DELETE FROM {name} WHERE table_id IN (SELECT id FROM tables WHERE {tables})")
    });
    for sql in
        of_tables.into_iter().chain([format!("UPDATE tables SET snapshot = '' WHERE {tables}")])
    {
        sqlx::query(AssertSqlSafe(sql)).bind(number).execute(&mut *connection).await?;
    }
    Ok(())
}

impl Store {
    pub(crate) async fn forget_player(&self, player: PlayerId) -> Result<(), StoreError> {
        let mut transaction = self.writer.begin().await?;
        // A snapshot may hold the id of their DM, and the name that they gave a table.
        let merged = sqlx::query_scalar("SELECT id FROM players WHERE id = $1 OR merged_into = $1");
        for id in merged.bind(player.0).fetch_all(&mut *transaction).await? {
            expire(&mut transaction, "snapshot LIKE '%' || CAST($1 AS BIGINT) || '%'", id).await?;
        }
        bury(&mut transaction, player).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn expire_tables_before(&self, time: Time) -> Result<(), StoreError> {
        let mut transaction = self.writer.begin().await?;
        expire(&mut transaction, "changed_at < $1", time.0).await?;
        transaction.commit().await?;
        self.scrub().await
    }

    /// Empties SQLite's write-ahead log, in which what was deleted can still be read. If another
    /// program is reading the database, that is left to the next time.
    pub(crate) async fn scrub(&self) -> Result<(), StoreError> {
        let mut connection = self.writer.acquire().await?;
        if connection.backend_name() == "SQLite" {
            connection.execute("PRAGMA busy_timeout = 250").await?;
            let emptied = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").await;
            connection.execute(SQLITE_PATIENCE).await?;
            emptied?;
        }
        Ok(())
    }

    pub(crate) async fn forget_whispers_before(&self, time: Time) -> Result<(), StoreError> {
        sqlx::query("DELETE FROM whispers WHERE at < $1")
            .bind(time.0)
            .execute(&self.writer)
            .await?;
        Ok(())
    }
}
