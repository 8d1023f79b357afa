//! Whether the database answers, and whether it takes writes.

use std::time::Duration;

use sqlx::Executor;

use super::{Store, StoreError};
use crate::metrics::METRICS;

/// How long a failed write counts whatever else succeeds, since the trial is of one kind only.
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
            // It goes on if the caller stops waiting, or a slow disk would never be found sound.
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
        self.list_forgotten().await
    }
}
