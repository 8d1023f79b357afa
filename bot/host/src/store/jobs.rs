//! Jobs: what is to be done once, at a time.

use bettler_core::ids::PlayerId;
use bettler_engine::Time;
use serde::{Deserialize, Serialize};

use super::batch::Statement;
use super::{Announcement, Changes, CommitError, DailyJob, Store, StoreError, TalkMessage};

/// It is stored as JSON, which later releases have to read.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Job {
    /// Something that the daily deal has to do.
    Daily(DailyJob),
    /// Send this message.
    Talk(Box<TalkMessage>),
    /// Ping those who want to hear of this.
    Notify(Box<Announcement>),
    /// Ask the next invitees of the offer with this code, or end it.
    Offer(String),
    /// Pair those who seek at this pace.
    Seeks { slow: bool, nonce: i64 },
    /// Show this club night, and do what is due for it.
    Night { id: i64, nonce: i64 },
    /// The match of this table of a club night has ended.
    NightTable { id: i64, round: usize, index: usize },
}

/// A job as it was read from the store.
pub(crate) struct StoredJob {
    pub(crate) name: String,
    pub(crate) due: Time,
    body: String,
}

impl StoredJob {
    pub(crate) fn read(&self) -> serde_json::Result<Job> {
        serde_json::from_str(&self.body)
    }

    fn statement(&self, sql: &'static str) -> Statement {
        Statement::new(sql).bind(&self.name).bind(self.due.0).bind(&self.body)
    }
}

impl Changes {
    /// They are the effect of `job`, which they end. If it was replaced or cancelled since it was
    /// read, they fail as a [`CommitError::Repeat`].
    pub(crate) fn ending(job: &StoredJob) -> Changes {
        let end = job.statement("DELETE FROM jobs WHERE name = $1 AND due = $2 AND body = $3");
        let mut changes = Changes::default();
        changes.add(end.if_no_row(|| CommitError::Repeat));
        changes
    }

    /// Takes the place of any job with this `name`. It is dropped if `owner` is forgotten, or merged
    /// into another player.
    pub(crate) fn schedule(&mut self, name: &str, due: Time, owner: Option<PlayerId>, job: &Job) {
        let add = Statement::new(
            "INSERT INTO jobs (name, due, player_id, body) VALUES ($1, $2, $3, $4) ON CONFLICT (name)
             DO UPDATE SET due = excluded.due, player_id = excluded.player_id, body = excluded.body",
        );
        let body = serde_json::to_string(job).expect("a job is plain data");
        self.add(add.bind(name).bind(due.0).bind(owner.map(|it| it.0)).bind(body));
        self.next_job = self.next_job.into_iter().chain([due]).min();
    }

    pub(crate) fn cancel(&mut self, name: &str) {
        self.add(Statement::new("DELETE FROM jobs WHERE name = $1").bind(name));
    }
}

impl Store {
    /// The job that is due first.
    pub(crate) async fn next_job(&self) -> Result<Option<StoredJob>, StoreError> {
        let row = sqlx::query_as("SELECT name, due, body FROM jobs ORDER BY due, name LIMIT 1");
        let row = row.fetch_optional(&self.reader).await?;
        Ok(row.map(|(name, due, body)| StoredJob { name, due: Time(due), body }))
    }

    /// Does nothing if `job` has ended, or was replaced.
    pub(crate) async fn postpone_job(
        &self,
        job: &StoredJob,
        until: Time,
    ) -> Result<(), StoreError> {
        let sql = "UPDATE jobs SET due = $4 WHERE name = $1 AND due = $2 AND body = $3";
        self.batched(vec![job.statement(sql).bind(until.0)]).await
    }
}
