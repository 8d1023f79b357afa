//! The schema's versions, and what each one holds.

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, Connection, SqlStr};

use super::StoreError;
use super::commit::SNAPSHOT_FORMAT;
use super::database::{Database, is_sqlite};

/// The table in which sqlx lists the migrations that it has run.
pub(super) const VERSIONS: &str = "_sqlx_migrations";

pub(super) fn migrator() -> Migrator {
    let migrations = bettler_migrations::MIGRATIONS.iter().map(|step| {
        let sql = SqlStr::from_static(step.sql);
        Migration::new(step.version, step.name.into(), MigrationType::Simple, sql, false)
    });
    Migrator::with_migrations(migrations.collect())
}

pub(super) fn latest() -> i64 {
    bettler_migrations::MIGRATIONS.last().map_or(0, |step| step.version)
}

/// The schema's version, which is 0 in a blank database. It only reads, and refuses whatever a
/// newer release has written.
pub(super) async fn version(connection: &mut AnyConnection) -> Result<i64, StoreError> {
    if !has_table(connection, VERSIONS).await? {
        return Ok(0);
    }
    let version =
        number(connection, "SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations").await?;
    if version > latest() {
        return Err(StoreError::Newer(version));
    } else if version > 0 {
        // The condition is that of an index.
        let latest = "SELECT COALESCE(MAX(format), 0) FROM tables WHERE format > 3";
        let format = number(connection, latest).await?;
        if format > SNAPSHOT_FORMAT {
            return Err(StoreError::NewerSnapshot(format));
        }
    }
    Ok(version)
}

pub(super) async fn refuse_if_newer(database: &Database) -> Result<(), StoreError> {
    let Some(mut connection) = database.begin_read_only().await? else { return Ok(()) };
    let version = version(&mut connection).await;
    connection.close().await?;
    version.map(drop)
}

pub(super) async fn has_table(
    connection: &mut AnyConnection,
    name: &str,
) -> Result<bool, StoreError> {
    let count = sqlx::query_scalar(match is_sqlite(connection) {
        true => "SELECT COUNT(*) FROM sqlite_master WHERE type = 'table' AND name = $1",
        false => "SELECT COUNT(to_regclass($1))",
    });
    let count: i64 = count.bind(name).fetch_one(connection).await?;
    Ok(count > 0)
}

pub(super) async fn number(
    connection: &mut AnyConnection,
    sql: &'static str,
) -> Result<i64, StoreError> {
    Ok(sqlx::query_scalar(sql).fetch_one(connection).await?)
}

pub(super) async fn live_tables(connection: &mut AnyConnection) -> Result<i64, StoreError> {
    number(connection, "SELECT COUNT(*) FROM tables WHERE state IN ('open', 'ongoing')").await
}

/// The first thing that SQLite finds wrong with its file. Postgres looks after its own.
pub(super) async fn damage(connection: &mut AnyConnection) -> Result<Option<String>, StoreError> {
    if !is_sqlite(connection) {
        return Ok(None);
    }
    let verdict: String =
        sqlx::query_scalar("PRAGMA integrity_check(1)").fetch_one(connection).await?;
    Ok((verdict != "ok").then(|| verdict.lines().last().unwrap_or_default().to_owned()))
}

/// One table of the schema.
pub(super) struct Layout {
    pub(super) name: String,
    pub(super) columns: Vec<(String, Type)>,
}

impl Layout {
    pub(super) fn quoted_name(&self) -> String {
        format!("\"{}\"", self.name)
    }

    /// Each name is qualified, since SQLite would take an unknown one in quotes for a string.
    pub(super) fn column_list(&self) -> String {
        let named = |(column, _): &(String, Type)| format!("{}.\"{column}\"", self.quoted_name());
        self.columns.iter().map(named).collect::<Vec<_>>().join(", ")
    }
}

/// The column types that the `Any` driver reads from both databases.
#[derive(Clone, Copy)]
pub(super) enum Type {
    Integer,
    Real,
    Text,
    Bytes,
}

/// The SQL tables of a version, found by running its migrations, so that none can be missed.
pub(super) async fn layouts(version: i64) -> Result<Vec<Layout>, StoreError> {
    let mut model = Database::at("sqlite::memory:")?.connect().await?;
    migrator().run_to(version, &mut model).await?;
    let columns = sqlx::query_as(
        "SELECT t.name, c.name, UPPER(c.type) FROM sqlite_master t JOIN pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name <> $1 AND t.name NOT LIKE 'sqlite%' ORDER BY t.rowid, c.cid",
    );
    let columns: Vec<(String, String, String)> =
        columns.bind(VERSIONS).fetch_all(&mut model).await?;
    let column = |(table, name, declared): &(String, String, String)| {
        let kind = match declared.as_str() {
            "BIGINT" => Type::Integer,
            "DOUBLE PRECISION" => Type::Real,
            "TEXT" => Type::Text,
            "BYTEA" => Type::Bytes,
            _ => return Err(StoreError::Unreadable(format!("{table}.{name} is a {declared}"))),
        };
        Ok((name.clone(), kind))
    };
    let layout = |table: &[(String, String, String)]| {
        let columns = table.iter().map(column).collect::<Result<_, _>>()?;
        Ok(Layout { name: table[0].0.clone(), columns })
    };
    columns.chunk_by(|a, b| a.0 == b.0).map(layout).collect()
}
