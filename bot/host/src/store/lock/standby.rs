//! Waiting for the lock of a Postgres database.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::{Backend, DatabaseLock, postgres, refuse_transaction_pooler};
use crate::store::{Database, ForgottenList, StoreError, forgotten, schema};

const RECONNECT_AFTER: Duration = Duration::from_secs(1);
const COPY_FORGOTTEN_EVERY: Duration = Duration::from_secs(10);

/// A process that is to take over a database from its owner.
pub struct Standby {
    database: Database,
    is_watching: AtomicBool,
}

impl Standby {
    /// `None` unless the database is on Postgres.
    pub fn of(database: &Database) -> Option<Standby> {
        database.postgres()?;
        Some(Standby { database: database.clone(), is_watching: AtomicBool::new(false) })
    }

    /// Whether it is in touch with the server, and so would notice the lock come free.
    pub fn is_watching(&self) -> bool {
        self.is_watching.load(Relaxed)
    }

    /// Returns once the owner has ended or gone silent. It outlasts any outage of the server.
    pub async fn take_over(&self) -> Result<DatabaseLock, StoreError> {
        let mut cause = String::new();
        loop {
            let outcome = self.wait().await;
            let was_watching = self.is_watching.swap(false, Relaxed);
            match outcome {
                Err(error) if !error.is_transient() => return Err(error),
                Err(error) if was_watching || error.to_string() != cause => {
                    cause = error.to_string();
                    tracing::warn!(cause, "the standby waits for the database");
                }
                Err(_) => {}
                Ok(lock) => return Ok(lock),
            }
            tokio::time::sleep(RECONNECT_AFTER).await;
        }
    }

    /// Keeps `list` up with the database, which may have been rolled back when this process leads.
    pub async fn keep_forgotten(&self, list: ForgottenList) -> Infallible {
        let (path, mut was_failing) = (list.into_path(), false);
        loop {
            tokio::time::sleep(COPY_FORGOTTEN_EVERY).await;
            let copied = forgotten::copy_to_list(&self.database, path.clone()).await;
            if let (Err(error), false) = (&copied, was_failing) {
                tracing::warn!(%error, "the standby's list of forgotten players falls behind");
            }
            was_failing = copied.is_err();
        }
    }

    async fn wait(&self) -> Result<DatabaseLock, StoreError> {
        refuse_transaction_pooler(&self.database).await?;
        schema::refuse_if_newer(&self.database).await?;
        let session = postgres::Session::wait_for(&self.database, || {
            if !self.is_watching.swap(true, Relaxed) {
                tracing::info!("standing by, while another process has the database");
            }
        });
        let backend = Backend::Postgres(session.await?).into();
        Ok(DatabaseLock { database: self.database.clone(), backend })
    }
}
