//! What the database holds, to compare with what people were told.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use sqlx::{AnyConnection, Connection};

use crate::presses::{Answer, Press};

pub(crate) struct Ledger {
    pub(crate) url: String,
}

impl Ledger {
    pub(crate) async fn connect(&self) -> Result<AnyConnection> {
        sqlx::any::install_default_drivers();
        Ok(AnyConnection::connect(&self.url).await?)
    }

    /// The commits so far that hold a move, a person's or a computer's, and all commits.
    pub(crate) async fn moves_and_commits(&self) -> Result<(i64, i64)> {
        let count =
            "SELECT COUNT(CASE WHEN entries LIKE '%Move\":%' THEN 1 END), COUNT(*) FROM log";
        Ok(sqlx::query_as(count).fetch_one(&mut self.connect().await?).await?)
    }

    pub(crate) async fn tables_in_play(&self) -> Result<i64> {
        self.count("SELECT COUNT(*) FROM tables WHERE state = 'ongoing'").await
    }

    pub(crate) async fn count(&self, sql: &'static str) -> Result<i64> {
        Ok(sqlx::query_scalar(sql).fetch_one(&mut self.connect().await?).await?)
    }

    /// Fails unless every press that was shown as made is stored, and none that was turned away.
    pub(crate) async fn check(&self, presses: &[Press]) -> Result<()> {
        let events = sqlx::query_scalar::<_, String>("SELECT event FROM events");
        let stored: HashSet<_> =
            events.fetch_all(&mut self.connect().await?).await?.into_iter().collect();
        for Press { id, answer, .. } in presses {
            let is_stored = stored.contains(&id.to_string());
            ensure!(is_stored || *answer != Answer::Made, "press {id} was shown but is lost");
            ensure!(!is_stored || *answer != Answer::Busy, "press {id} was turned away but made");
        }
        Ok(())
    }
}
