//! What is kept for a server, and its erasure once the bot has been removed from it.

use bettler_engine::Time;
use sqlx::AssertSqlSafe;

use super::{Store, StoreError};

/// The tables whose rows belong to the server in their column `server`.
const SERVER_TABLES: [&str; 15] = [
    "visits",
    "daily_listings",
    "daily_posts",
    "policies",
    "bans",
    "all_chat",
    "rule_sets",
    "reports",
    "notify",
    "seeks",
    "offers",
    "nights",
    "seasons",
    "organisers",
    "former_servers",
];
const ERASED_AT_ONCE: usize = 100;

impl Store {
    /// Every server that something is kept for, with since when the bot is known to be out of it.
    pub(crate) async fn servers(&self) -> Result<Vec<(String, Option<Time>)>, StoreError> {
        let kept = SERVER_TABLES.map(|table| format!("SELECT server FROM {table}")).join(" UNION ");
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
        // A few tables at a time, so that no statement outlasts its timeout.
        let some = format!("{CLOSED} ORDER BY id LIMIT {ERASED_AT_ONCE}");
        let of_tables = ["log", "messages", "direct_messages", "letters"]
            .map(|table| format!("DELETE FROM {table} WHERE table_id IN ({some})"));
        let unnamed = [
            format!("UPDATE results SET server = '' WHERE table_id IN ({some})"),
            format!("UPDATE tables SET server = '', snapshot = '' WHERE id IN ({some})"),
        ];
        let batch = [&of_tables[..], &unnamed].concat();
        while self.run_all(&batch, server).await? > 0 {}
        let own = SERVER_TABLES.map(|table| format!("DELETE FROM {table} WHERE server = $1"));
        let totals = [format!("DELETE FROM totals WHERE {}", super::period::OF_SERVER)];
        let of_nights = [
            ("night_players", "night_id"),
            ("night_places", "night_id"),
            ("board_messages", "board"),
        ]
        .map(|(table, id)| {
            format!("DELETE FROM {table} WHERE {id} IN (SELECT id FROM nights WHERE server = $1)")
        });
        self.run_all(&[&totals[..], &of_nights, &own].concat(), server).await.map(drop)
    }

    /// In one transaction. Returns how many rows the last statement changed.
    async fn run_all(&self, statements: &[String], server: &str) -> Result<u64, StoreError> {
        let (mut transaction, mut rows) = (self.writer.begin().await?, 0);
        for sql in statements {
            let query = sqlx::query(AssertSqlSafe(sql.clone())).bind(server);
            rows = query.execute(&mut *transaction).await?.rows_affected();
        }
        transaction.commit().await?;
        Ok(rows)
    }
}
