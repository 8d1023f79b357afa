//! Forgetting a player, and what expires by itself.

use bettler_core::ids::PlayerId;
use bettler_engine::Time;
use sqlx::{AnyConnection, AssertSqlSafe, Executor};

use super::{SQLITE_BUSY_TIMEOUT, Store, StoreError};

pub(super) const EXPIRED_AT_ONCE: i64 = 100;

/// Erases a player's name, accounts and data. The id stays, for other people's matches to name.
pub(super) async fn anonymise(
    connection: &mut AnyConnection,
    player: PlayerId,
) -> Result<(), StoreError> {
    for sql in [
        super::sleepers::WAKE_TABLES_OF_PLAYER,
        "UPDATE players SET name = '', likeness = '', shape = '', chosen = 0, listens = 0, preferences = '{}' WHERE id = $1",
        "DELETE FROM seeks WHERE mark IN (SELECT mark FROM accounts WHERE player_id = $1)",
        // A challenge that has yet to reach the others names them.
        "DELETE FROM post WHERE part IN (SELECT talk FROM invitees JOIN offers ON code = offer WHERE sought = 0 AND code IN
             (SELECT offer FROM invitees own JOIN accounts ON accounts.mark = own.mark WHERE player_id = $1))",
        "DELETE FROM invitees WHERE mark IN (SELECT mark FROM accounts WHERE player_id = $1)",
        "DELETE FROM organisers WHERE mark IN (SELECT mark FROM accounts WHERE player_id = $1)",
        "DELETE FROM accounts WHERE player_id = $1",
        "DELETE FROM visits WHERE player_id = $1",
        "DELETE FROM daily_listings WHERE player_id = $1",
        "DELETE FROM totals WHERE player_id = $1",
        "DELETE FROM ratings WHERE player_id = $1",
        "UPDATE results SET review = NULL, accuracy = NULL, rating = NULL
             WHERE player_id IN (SELECT id FROM players WHERE id = $1 OR merged_into = $1)",
        "DELETE FROM blocks WHERE player_id = $1",
        "DELETE FROM notify WHERE player_id = $1",
        "DELETE FROM notified WHERE player_id = $1",
        "DELETE FROM jobs WHERE player_id = $1 OR name LIKE 'news:%:' || CAST($1 AS BIGINT)",
        "DELETE FROM reports WHERE reporter = $1",
        // Whispers that they sent stay, or a reply to one would reach someone else or count as a
        // move.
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
    let of_tables = ["log", "messages", "direct_messages", "letters"].map(|name| {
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
    /// Once this has returned, no restore brings them back.
    pub(crate) async fn forget_player(&self, player: PlayerId) -> Result<(), StoreError> {
        // Nobody is erased while the list cannot be written, and nobody is listed who was not erased.
        self.update_forgotten_list().await?;
        self.erase_player(player).await?;
        self.update_forgotten_list().await
    }

    pub(super) async fn erase_player(&self, player: PlayerId) -> Result<(), StoreError> {
        self.forget_messages_to(&self.accounts(player).await?).await?;
        // A snapshot may hold the id of their DM, and the name that they gave a table.
        let tables = self.closed_tables_naming(player).await?;
        let mut transaction = self.writer.begin().await?;
        for table in tables {
            expire(&mut transaction, "id = $1", table).await?;
        }
        for sql in [
            "INSERT INTO former_accounts (player_id, mark) SELECT DISTINCT player_id, '' FROM former_accounts
             WHERE mark IN (SELECT mark FROM accounts WHERE player_id = $1) ON CONFLICT DO NOTHING",
            "DELETE FROM former_accounts WHERE mark IN (SELECT mark FROM accounts WHERE player_id = $1)
                 OR player_id IN (SELECT id FROM players WHERE id = $1 OR merged_into = $1)",
        ] {
            sqlx::query(sql).bind(player.0).execute(&mut *transaction).await?;
        }
        anonymise(&mut transaction, player).await?;
        Ok(transaction.commit().await?)
    }

    async fn closed_tables_naming(&self, player: PlayerId) -> Result<Vec<i64>, StoreError> {
        let mut tables = Vec::new();
        for id in self.ids_of(player).await? {
            // Every table gives a row, so that a long search is not taken for a silent server.
            let search = sqlx::query_scalar(
                "SELECT CASE WHEN snapshot LIKE '%' || CAST($1 AS BIGINT) || '%' THEN id END
                 FROM tables WHERE state = 'closed' AND snapshot <> ''",
            );
            let found: Vec<Option<i64>> = search.bind(id.0).fetch_all(&self.reader).await?;
            tables.extend(found.into_iter().flatten());
        }
        Ok(tables)
    }

    pub(crate) async fn expire_tables_before(&self, time: Time) -> Result<(), StoreError> {
        // A few at a time, so that no statement outlasts its timeout however many are due.
        let due = "SELECT MAX(changed_at) FROM (SELECT changed_at FROM tables
            WHERE state = 'closed' AND snapshot <> '' AND changed_at < $1
            ORDER BY changed_at LIMIT $2) oldest";
        let due = || sqlx::query_scalar(due).bind(time.0).bind(EXPIRED_AT_ONCE);
        while let Some(until) = due().fetch_one(&self.reader).await? {
            let mut transaction = self.writer.begin().await?;
            expire(&mut transaction, "changed_at <= $1", until).await?;
            transaction.commit().await?;
        }
        self.truncate_wal().await
    }

    /// Empties SQLite's write-ahead log, in which what was deleted can still be read. If another
    /// program is reading the database, that is left to the next time.
    pub(crate) async fn truncate_wal(&self) -> Result<(), StoreError> {
        let mut connection = self.writer.acquire().await?;
        if connection.backend_name() == "SQLite" {
            connection.execute("PRAGMA busy_timeout = 250").await?;
            let emptied = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").await;
            connection.execute(SQLITE_BUSY_TIMEOUT).await?;
            emptied?;
        }
        Ok(())
    }

    pub(crate) async fn forget_whispers_before(&self, time: Time) -> Result<(), StoreError> {
        self.delete_before("DELETE FROM whispers WHERE at < $1", time).await
    }
}
