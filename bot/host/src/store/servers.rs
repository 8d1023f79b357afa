//! What is kept for a server, and its erasure once the bot has been removed from it.

use bettler_engine::Time;
use sqlx::AssertSqlSafe;

use super::{Store, StoreError};

/// The tables whose rows belong to the server in their column `server`.
const OF_A_SERVER: [&str; 7] =
    ["visits", "policies", "bans", "all_chat", "rule_sets", "reports", "former_servers"];

impl Store {
    /// Every server that something is kept for, with since when the bot is known to be out of it.
    pub(crate) async fn servers(&self) -> Result<Vec<(String, Option<Time>)>, StoreError> {
        let kept = OF_A_SERVER.map(|table| format!("SELECT server FROM {table}")).join(" UNION ");
        let rows = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT kept.server, COALESCE(left_at, 0)
             FROM ({kept} UNION SELECT server FROM tables WHERE state = 'closed') AS kept
             LEFT JOIN former_servers ON former_servers.server = kept.server"
        )));
        let rows: Vec<(String, i64)> = rows.fetch_all(&self.reader).await?;
        Ok(rows.into_iter().map(|(server, at)| (server, (at != 0).then_some(Time(at)))).collect())
    }

    /// `None` if the bot is back in it.
    pub(crate) async fn note_left(&self, server: &str, at: Option<Time>) -> Result<(), StoreError> {
        let query = match at {
            Some(at) => sqlx::query("INSERT INTO former_servers (server, left_at) VALUES ($1, $2)")
                .bind(server)
                .bind(at.0),
            None => sqlx::query("DELETE FROM former_servers WHERE server = $1").bind(server),
        };
        query.execute(&self.writer).await?;
        Ok(())
    }

    /// Its players keep their own matches, ratings and overall totals, with no word of the server.
    pub(crate) async fn erase_server(&self, server: &str) -> Result<(), StoreError> {
        const CLOSED: &str = "SELECT id FROM tables WHERE state = 'closed' AND server = $1";
        let own = OF_A_SERVER.map(|table| format!("DELETE FROM {table} WHERE server = $1"));
        let of_tables = ["log", "messages", "letters"]
            .map(|table| format!("DELETE FROM {table} WHERE table_id IN ({CLOSED})"));
        let rest = [
            "DELETE FROM totals WHERE scope = $1",
            "UPDATE results SET server = '' WHERE server = $1",
            "UPDATE tables SET server = '', snapshot = '' WHERE state = 'closed' AND server = $1",
        ];
        let mut transaction = self.writer.begin().await?;
        for sql in own.into_iter().chain(of_tables).chain(rest.map(str::to_owned)) {
            sqlx::query(AssertSqlSafe(sql)).bind(server).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}
