//! The times in which people could not play.

use bettler_core::table::{Downtime, DowntimeCause};
use bettler_engine::Time;

use super::batch::Statement;
use super::{Store, StoreError};

impl Store {
    pub(crate) async fn downtimes(&self) -> Result<Vec<Downtime>, StoreError> {
        let rows = sqlx::query_as::<_, (String, i64, i64)>(
            "SELECT cause, began_at, ended_at FROM downtimes ORDER BY ended_at, began_at, cause",
        );
        let read = |(cause, from, to): (String, i64, i64)| {
            let cause: DowntimeCause = serde_json::from_str(&cause)?;
            Ok(Downtime { cause, from: Time(from), to: Time(to) })
        };
        rows.fetch_all(&self.reader).await?.into_iter().map(read).collect()
    }

    /// One that is stored already, with the same cause and beginning, gets its new end.
    pub(crate) async fn save_downtimes(&self, downtimes: &[Downtime]) -> Result<(), StoreError> {
        let mut statements = Vec::new();
        for Downtime { cause, from, to } in downtimes {
            let save = Statement::new(
                "INSERT INTO downtimes (cause, began_at, ended_at) VALUES ($1, $2, $3)
                 ON CONFLICT (cause, began_at) DO UPDATE SET ended_at = excluded.ended_at",
            );
            statements.push(save.bind(serde_json::to_string(cause)?).bind(from.0).bind(to.0));
        }
        self.batched(statements).await
    }

    pub(crate) async fn forget_downtimes_before(&self, time: Time) -> Result<(), StoreError> {
        self.delete_before("DELETE FROM downtimes WHERE ended_at < $1", time).await
    }
}
