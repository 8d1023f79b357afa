//! Reports of abuse, kept for moderators and the operator to read.

use bettler_core::ids::PlayerId;
use bettler_engine::Time;
use sqlx::{AssertSqlSafe, Connection};
use time::OffsetDateTime;

use super::{Database, Store, StoreError, in_utc, schema};

/// What a player has reported.
#[derive(Clone, Debug)]
pub struct AbuseReport {
    pub at: Time,
    /// The reporter's name, with their tag.
    pub reporter: String,
    /// Such as `discord:123`; `None` if it was made in a DM.
    pub server: Option<String>,
    /// Otherwise it is for the operator alone.
    pub to_moderators: bool,
    pub text: String,
}

pub(crate) struct NewReport<'a> {
    pub(crate) id: i64,
    pub(crate) at: Time,
    pub(crate) reporter: PlayerId,
    pub(crate) server: Option<&'a str>,
    pub(crate) to_moderators: bool,
    pub(crate) text: &'a str,
}

impl AbuseReport {
    /// Such as `2027-01-31 04:00 UTC`.
    pub fn when(&self) -> String {
        in_utc(OffsetDateTime::UNIX_EPOCH + time::Duration::milliseconds(self.at.0))
    }
}

impl Store {
    /// Only the latest `most` of each reporter are kept, so that nobody can crowd out another's.
    pub(crate) async fn add_report(
        &self,
        report: NewReport<'_>,
        most: i64,
    ) -> Result<(), StoreError> {
        let mut transaction = self.writer.begin().await?;
        sqlx::query(
            "INSERT INTO reports (id, at, reporter, server, to_moderators, body) VALUES ($1, $2, $3, $4, $5, $6)",
        )
        .bind(report.id)
        .bind(report.at.0)
        .bind(report.reporter.0)
        .bind(report.server.unwrap_or_default())
        .bind(i64::from(report.to_moderators))
        .bind(report.text)
        .execute(&mut *transaction)
        .await?;
        let trim = sqlx::query(
            "DELETE FROM reports WHERE reporter = $1 AND id NOT IN
                 (SELECT id FROM reports WHERE reporter = $1 ORDER BY at DESC, id LIMIT $2)",
        );
        trim.bind(report.reporter.0).bind(most).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Those for the moderators of `server`, the latest first.
    pub(crate) async fn reports_in(&self, server: &str) -> Result<Vec<AbuseReport>, StoreError> {
        read(&self.reader, "server = $1 AND to_moderators = 1", server).await
    }

    pub(crate) async fn forget_reports_before(&self, time: Time) -> Result<(), StoreError> {
        self.delete_before("DELETE FROM reports WHERE at < $1", time).await
    }
}

impl Database {
    /// All of them, the latest first. It is safe beside a running bot.
    pub async fn reports(&self) -> Result<Vec<AbuseReport>, StoreError> {
        let Some(mut connection) = self.begin_read_only().await? else { return Ok(Vec::new()) };
        let reports = match schema::has_table(&mut connection, "reports").await? {
            true => read(&mut connection, "$1 = ''", "").await?,
            false => Vec::new(),
        };
        connection.close().await?;
        Ok(reports)
    }
}

async fn read<'a>(
    executor: impl sqlx::Executor<'a, Database = sqlx::Any>,
    condition: &str,
    server: &str,
) -> Result<Vec<AbuseReport>, StoreError> {
    type Row = (i64, i64, String, String, i64, String);
    let rows = sqlx::query_as(AssertSqlSafe(format!(
        "SELECT at, reporter, name, server, to_moderators, body FROM reports JOIN players ON players.id = reporter
         WHERE {condition} ORDER BY at DESC, reports.id"
    )));
    let report = |(at, reporter, name, server, to_moderators, text): Row| {
        let reporter = PlayerId(reporter);
        AbuseReport {
            at: Time(at),
            reporter: format!("{} #{}", reporter.untag(&name), reporter.tag()),
            server: Some(server).filter(|server| !server.is_empty()),
            to_moderators: to_moderators == 1,
            text,
        }
    };
    Ok(rows.bind(server).fetch_all(executor).await?.into_iter().map(report).collect())
}
