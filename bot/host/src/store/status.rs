//! What can be told about a database without changing it.

use sqlx::{AnyConnection, AssertSqlSafe, Connection};

use super::database::is_sqlite;
use super::schema::number;
use super::{Database, StoreError, lock, postgres, schema};

#[derive(Debug, Default)]
pub struct DatabaseStatus {
    /// The version of its schema, or 0 if the database is blank or missing.
    pub schema: i64,
    /// The version that this release migrates to.
    pub latest: i64,
    pub damage: Option<String>,
    /// A process holds its lock.
    pub in_use: bool,
    /// The Postgres role may not create tables.
    pub lacks_rights: bool,
    pub live_tables: i64,
    pub suspended_tables: i64,
}

impl Database {
    /// Only reads, so it is safe beside a running bot.
    pub async fn examine(&self) -> Result<DatabaseStatus, StoreError> {
        postgres::refuse_transaction_pooler(self).await?;
        let mut status = DatabaseStatus { latest: schema::latest(), ..DatabaseStatus::default() };
        let Some(mut connection) = self.begin_read_only().await? else { return Ok(status) };
        status.in_use = lock::is_taken(self, &mut connection).await?;
        let examined = examine(&mut connection, &mut status).await;
        connection.close().await?;
        match examined {
            Err(StoreError::Database(error)) if is_damage(&error) => {
                status.damage = error.as_database_error().map(|it| it.message().to_owned());
            }
            examined => examined?,
        }
        Ok(status)
    }
}

async fn examine(
    connection: &mut AnyConnection,
    found: &mut DatabaseStatus,
) -> Result<(), StoreError> {
    found.schema = schema::version(connection).await?;
    found.damage = schema::damage(connection).await?;
    if !is_sqlite(connection) {
        postgres::refuse_read_only(connection).await?;
        let rights = "SELECT COUNT(*) WHERE has_schema_privilege(current_schema(), 'CREATE')";
        found.lacks_rights = number(connection, rights).await? == 0;
    }
    if found.schema == 0 || found.damage.is_some() {
        return Ok(());
    }
    for layout in schema::layouts(found.schema).await? {
        let sql = format!("SELECT {} FROM {} LIMIT 1", layout.column_list(), layout.quoted_name());
        sqlx::query(AssertSqlSafe(sql)).fetch_optional(&mut *connection).await?;
    }
    found.live_tables = schema::live_tables(connection).await?;
    let suspended = "SELECT COUNT(*) FROM tables WHERE state = 'suspended'";
    found.suspended_tables = number(connection, suspended).await?;
    Ok(())
}

/// A table or column is missing, the pages are corrupt, or the file is no database.
pub(super) fn is_damage(error: &sqlx::Error) -> bool {
    let code = error.as_database_error().and_then(|it| it.code());
    code.is_some_and(|code| ["1", "11", "26", "42P01", "42703", "XX001", "XX002"].contains(&&*code))
}
