//! The tables that events have opened, and how an event hears that a match has ended.

use bettler_core::ids::TableId;
use bettler_core::table::Ending;
use bettler_engine::Time;
use sqlx::AnyConnection;

use super::batch::Statement;
use super::{Changes, CommitError, Job, Store, StoreError};

/// What an event wants of the table that is opened along with some [`Changes`].
#[derive(Clone)]
pub(super) struct Following {
    event: String,
    slot: String,
    job: String,
    withheld_until: Time,
}

impl Following {
    pub(super) fn statement(&self, table: TableId) -> Statement {
        let add = Statement::new(
            "INSERT INTO event_tables (table_id, event, slot, job, withheld_until) VALUES ($1, $2, $3, $4, $5)",
        );
        let add = add.bind(table.0).bind(&self.event).bind(&self.slot).bind(&self.job);
        add.bind(self.withheld_until.0).if_duplicate(|| CommitError::Outdated)
    }
}

impl Changes {
    /// Makes the table that is opened with these changes the one in `slot` of `event`. If that has
    /// one, they fail as [`CommitError::Outdated`]. The transaction that ends its match adds `job`.
    /// Before `withheld_until` only its own players see the match, in private, and nobody its seed.
    pub(crate) fn follow_table(
        &mut self,
        event: &str,
        slot: &str,
        job: &Job,
        withheld_until: Time,
    ) {
        let job = serde_json::to_string(job).expect("a job is plain data");
        let (event, slot) = (event.to_owned(), slot.to_owned());
        self.following = Some(Following { event, slot, job, withheld_until });
    }

    /// Ends the withholding of all matches that `event` has had so far.
    pub(crate) fn release_matches(&mut self, event: &str) {
        let sql =
            "UPDATE event_tables SET withheld_until = 0 WHERE event = $1 AND withheld_until > 0";
        self.add(Statement::new(sql).bind(event));
    }
}

/// In the transaction that ends the match of `table`.
pub(super) async fn tell_event(
    connection: &mut AnyConnection,
    table: TableId,
    now: Time,
) -> Result<(), StoreError> {
    let add = sqlx::query(
        "INSERT INTO jobs (name, due, body) SELECT 'ended:' || table_id, $2, job FROM event_tables
         WHERE table_id = $1 ON CONFLICT DO NOTHING",
    );
    add.bind(table.0).bind(now.0).execute(connection).await?;
    Ok(())
}

impl Store {
    pub(crate) async fn event_table(
        &self,
        event: &str,
        slot: &str,
    ) -> Result<Option<TableId>, StoreError> {
        let id =
            sqlx::query_scalar("SELECT table_id FROM event_tables WHERE event = $1 AND slot = $2");
        Ok(id.bind(event).bind(slot).fetch_optional(&self.reader).await?.map(TableId))
    }

    /// `None` until the match of that table has ended.
    pub(crate) async fn event_match(
        &self,
        event: &str,
        slot: &str,
    ) -> Result<Option<Ending>, StoreError> {
        Ok(self.event_ending(event, slot).await?.map(|(ending, _)| ending))
    }

    /// Like [`event_match`](Self::event_match), with when it ended.
    pub(crate) async fn event_ending(
        &self,
        event: &str,
        slot: &str,
    ) -> Result<Option<(Ending, Time)>, StoreError> {
        let ending = sqlx::query_as::<_, (String, i64)>(
            "SELECT ending, ended_at FROM event_tables JOIN matches USING (table_id) WHERE event = $1 AND slot = $2",
        );
        let ending = ending.bind(event).bind(slot).fetch_optional(&self.reader).await?;
        ending.map(|(it, at)| Ok((serde_json::from_str(&it)?, Time(at)))).transpose()
    }
}
