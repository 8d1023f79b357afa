//! When the process was last known to run, so that a restart can tell how long it was down.

use bettler_engine::Time;

use super::batch::Statement;
use super::{Store, StoreError};

impl Store {
    pub(crate) async fn heartbeat(&self, now: Time) -> Result<(), StoreError> {
        let sql =
            "INSERT INTO heartbeat (id, at) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET at = $1";
        self.batched(vec![Statement::new(sql).bind(now.0)]).await
    }

    pub(crate) async fn last_heartbeat(&self) -> Result<Option<Time>, StoreError> {
        let at = sqlx::query_scalar("SELECT at FROM heartbeat");
        Ok(at.fetch_optional(&self.reader).await?.map(Time))
    }
}
