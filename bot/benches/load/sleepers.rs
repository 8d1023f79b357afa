//! Slow tables that sleep in the store. Playing a hundred thousand into being would take hours, so
//! the bot opens fifty and sends them to sleep, and their rows are copied under new ids.

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe, Executor};

use crate::ledger::Ledger;

const SERVERS_FOR_COPIES: i64 = 200;

/// Makes it an hour since anyone did anything at any table. The bot must be stopped.
pub(crate) async fn age_tables(ledger: &Ledger) -> Result<()> {
    let mut connection = ledger.connect().await?;
    let tables = sqlx::query_as::<_, (i64, String)>("SELECT id, snapshot FROM tables");
    for (id, snapshot) in tables.fetch_all(&mut connection).await? {
        let mut table: Value = serde_json::from_str(&snapshot)?;
        let active_at = table["active_at"].as_i64().context("no `active_at` in a snapshot")?;
        table["active_at"] = (active_at - 3_600_000).into();
        let update = sqlx::query("UPDATE tables SET snapshot = $2 WHERE id = $1");
        update.bind(id).bind(table.to_string()).execute(&mut connection).await?;
    }
    Ok(())
}

pub(crate) async fn wait_until_all_sleep(ledger: &Ledger) -> Result<()> {
    while ledger.count("SELECT COUNT(*) FROM tables WHERE wake_at IS NULL").await? > 0 {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    Ok(())
}

/// Copies the tables until there are `total`, each with people and a place of its own. The bot must
/// be stopped.
pub(crate) async fn copy_tables(ledger: &Ledger, total: usize) -> Result<()> {
    let mut connection = ledger.connect().await?;
    let tables: Vec<i64> =
        sqlx::query_scalar("SELECT id FROM tables").fetch_all(&mut connection).await?;
    let copies = total.div_ceil(tables.len()).saturating_sub(1);
    let numbers = format!(
        "BEGIN; CREATE TEMPORARY TABLE copies AS WITH RECURSIVE numbers (n) AS
             (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {copies}) SELECT n FROM numbers"
    );
    connection.execute(AssertSqlSafe(numbers)).await?;
    for table in tables {
        copy(&mut connection, table).await?;
    }
    Ok(connection.execute("COMMIT; ANALYZE").await.map(drop)?)
}

async fn copy(connection: &mut AnyConnection, table: i64) -> Result<()> {
    let players = sqlx::query_scalar("SELECT player_id FROM members WHERE table_id = $1");
    let players: Vec<i64> = players.bind(table).fetch_all(&mut *connection).await?;
    // Ids are random, and so lie far apart.
    let new = |id: &str| format!("({id} + n)");
    let renumbered = |text: &str| {
        players.iter().chain([&table]).fold(text.to_owned(), |text, id| {
            format!("REPLACE({text}, '{id}', CAST({} AS TEXT))", new(&id.to_string()))
        })
    };
    let (id, table_id, player_id) = (new("id"), new("table_id"), new("player_id"));
    let (snapshot, name) = (renumbered("snapshot"), renumbered("name"));
    let own = |column| format!("{column} || '-' || n");
    let spread = |column| format!("{column} || '-' || (n % {SERVERS_FOR_COPIES})");
    let [tag, account, mark, code, place] = ["tag", "account", "mark", "code", "place"].map(own);
    let (server, own_name, spread_name) = (spread("server"), own("name"), spread("name"));
    let members = format!("(SELECT player_id FROM members WHERE table_id = {table})");
    let of_table = format!("copies WHERE table_id = {table}");
    let statements = format!(
        "INSERT INTO players SELECT {id}, {tag}, name, likeness, shape, chosen, listens, preferences,
             merged_into FROM players, copies WHERE id IN {members};
         INSERT INTO accounts SELECT platform, {account}, {mark}, {player_id}, direct
             FROM accounts, copies WHERE player_id IN {members};
         INSERT INTO visits SELECT {server}, {player_id}, seen_at, nickname, likeness
             FROM visits, copies WHERE player_id IN {members};
         INSERT INTO tables SELECT {id}, game, {server}, {code}, state, seq, format, {snapshot},
             changed_at, wake_at FROM tables, copies WHERE id = {table};
         INSERT INTO members SELECT {table_id}, {player_id}, seated, fast FROM members, {of_table};
         INSERT INTO places SELECT platform, {place}, {table_id} FROM places, {of_table};
         INSERT INTO messages SELECT {table_id}, part, body FROM messages, {of_table};
         INSERT INTO sleeper_tags SELECT kind, CASE kind WHEN 'place' THEN {own_name}
             WHEN 'server' THEN {spread_name} ELSE {name} END, ordinal, {table_id}
             FROM sleeper_tags, {of_table}"
    );
    Ok(connection.execute(AssertSqlSafe(statements)).await.map(drop)?)
}
