//! Whether the database answers, and whether it takes writes.

use std::time::Duration;

use sqlx::Executor;

use super::{Store, StoreError};
use crate::metrics::METRICS;

/// A failed write counts for at least this long, since the trial write may succeed where others
/// still fail.
const FAILURE_COUNTS_FOR: Duration = Duration::from_secs(10);
/// Far more than a move writes, so that the trial does not fit where a move would not.
const TRIAL_ROWS: usize = 32;
const TRIAL_ROW_BYTES: usize = 1000;

impl Store {
    /// Whether the database answers.
    pub async fn ping(&self) -> Result<(), StoreError> {
        self.reader.execute("SELECT version FROM _sqlx_migrations").await?;
        Ok(())
    }

    /// False from any failed write until a trial write has succeeded, which this call makes. A
    /// full disk shows in this way alone: the database still answers.
    pub async fn takes_writes(&self) -> bool {
        if let Some(failed) = METRICS.failed_write()
            && failed.elapsed() >= FAILURE_COUNTS_FOR
        {
            let store = self.clone();
            // Spawned so that it outlives a caller who times out, or a slow disk would never pass.
            let trial = tokio::spawn(async move {
                match store.try_writing().await {
                    Ok(()) => METRICS.clear_failed_write(failed),
                    Err(error) => {
                        tracing::warn!(%error, "writes still fail");
                        METRICS.write_failed();
                    }
                }
            });
            trial.await.ok();
        }
        METRICS.failed_write().is_none()
    }

    /// Takes room on the disk, and leaves no row.
    async fn try_writing(&self) -> Result<(), StoreError> {
        let mut transaction = self.writer.begin().await?;
        for _ in 0..TRIAL_ROWS {
            let add = sqlx::query("INSERT INTO events (platform, event, at) VALUES ('', $1, 0)");
            let noise = hex::encode(rand::random::<[u8; TRIAL_ROW_BYTES]>());
            add.bind(noise).execute(&mut *transaction).await?;
        }
        transaction.execute("DELETE FROM events WHERE platform = ''").await?;
        transaction.commit().await?;
        self.update_forgotten_list().await
    }
}
