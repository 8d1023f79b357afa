//! Group commit: writes that wait for the database share one transaction, and so one flush to disk.
//!
//! Each write still takes effect whole or not at all, and its caller hears so only once it is durable.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use bettler_core::table::{Ending, Table};
use bettler_engine::Time;
use futures::FutureExt;
use sqlx::{AnyConnection, AnyPool};
use tokio::sync::oneshot;

use super::{CommitError, Store, StoreError, WAIT_FOR_CONNECTION};
use crate::metrics::METRICS;

const MOST_WRITES: usize = 64;

/// A statement with its values, which can be run again if its transaction is rolled back.
pub(super) struct Statement {
    sql: &'static str,
    values: Vec<Value>,
    if_duplicate: Option<fn() -> CommitError>,
    if_no_row: Option<fn() -> CommitError>,
}

pub(super) enum Value {
    Number(i64),
    Text(Option<String>),
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value::Number(number)
    }
}

impl From<Option<String>> for Value {
    fn from(text: Option<String>) -> Value {
        Value::Text(text)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Some(text).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        text.to_owned().into()
    }
}

impl From<&String> for Value {
    fn from(text: &String) -> Value {
        text.clone().into()
    }
}

impl Statement {
    pub(super) fn new(sql: &'static str) -> Statement {
        Statement { sql, values: Vec::new(), if_duplicate: None, if_no_row: None }
    }

    pub(super) fn bind(mut self, value: impl Into<Value>) -> Statement {
        self.values.push(value.into());
        self
    }

    /// Takes a broken unique constraint to mean `conflict`.
    pub(super) fn if_duplicate(self, conflict: fn() -> CommitError) -> Statement {
        Statement { if_duplicate: Some(conflict), ..self }
    }

    pub(super) fn if_no_row(self, conflict: fn() -> CommitError) -> Statement {
        Statement { if_no_row: Some(conflict), ..self }
    }

    async fn run(&self, connection: &mut AnyConnection) -> Result<(), CommitError> {
        let query = self.values.iter().fold(sqlx::query(self.sql), |query, value| match value {
            Value::Number(number) => query.bind(*number),
            Value::Text(text) => query.bind(text.clone()),
        });
        let result = query.execute(connection).await;
        let conflict = match self.if_duplicate.filter(|_| super::is_duplicate(&result)) {
            None if result?.rows_affected() == 0 => self.if_no_row,
            conflict => conflict,
        };
        conflict.map_or(Ok(()), |conflict| Err(conflict()))
    }
}

/// What has to take effect together.
pub(super) struct Write {
    pub(super) statements: Vec<Statement>,
    /// Results depend on what is stored, so they are worked out inside the transaction.
    pub(super) ending: Option<Box<(Table, Ending, Time)>>,
}

impl Write {
    async fn run(&self, connection: &mut AnyConnection) -> Result<(), CommitError> {
        for statement in &self.statements {
            statement.run(connection).await?;
        }
        if let Some((table, ending, now)) = self.ending.as_deref() {
            super::results::write_ending(connection, table, ending, *now).await?;
        }
        Ok(())
    }
}

struct Waiting {
    write: Write,
    since: Instant,
    outcome: oneshot::Sender<Result<(), CommitError>>,
}

impl Waiting {
    fn tell(self, outcome: Result<(), CommitError>) {
        METRICS.committed(self.since, matches!(outcome, Err(CommitError::Fault(_))));
        self.outcome.send(outcome).ok();
    }
}

/// The writes that wait. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Batches(Arc<Mutex<Line>>);

#[derive(Default)]
struct Line {
    waiting: VecDeque<Waiting>,
    writers: u32,
}

impl std::fmt::Debug for Batches {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Batches").finish_non_exhaustive()
    }
}

impl Store {
    /// Runs `statements` in one transaction, perhaps along with other writes.
    pub(super) async fn batched(&self, statements: Vec<Statement>) -> Result<(), StoreError> {
        self.write(Write { statements, ending: None }).await.map_err(|error| match error {
            CommitError::Fault(error) => error,
            conflict => fault(format!("{conflict:?}")),
        })
    }

    /// If this is cancelled, `write` may or may not take effect.
    pub(super) async fn write(&self, write: Write) -> Result<(), CommitError> {
        let (outcome, told) = oneshot::channel();
        {
            let mut line = self.batches.line();
            line.waiting.push_back(Waiting { write, since: Instant::now(), outcome });
            // Postgres reads through the same pool.
            if line.writers < self.writer.options().get_max_connections().div_ceil(2) {
                line.writers += 1;
                tokio::spawn(self.batches.clone().write_all(self.writer.clone()));
            }
        }
        told.await.unwrap_or_else(|_| Err(fault("a write was left unfinished".into()).into()))
    }
}

impl Batches {
    fn line(&self) -> MutexGuard<'_, Line> {
        crate::threads::lock(&self.0)
    }

    /// `None` ends a writer.
    fn next_batch(&self) -> Option<Vec<Waiting>> {
        let mut line = self.line();
        let count = line.waiting.len().min(MOST_WRITES);
        line.writers -= u32::from(count == 0);
        (count > 0).then(|| line.waiting.drain(..count).collect())
    }

    async fn write_all(self, pool: AnyPool) {
        while let Some(batch) = self.next_batch() {
            let mut batches = vec![batch];
            while let Some(batch) = batches.pop() {
                // After a panic those in the batch hear of a fault, and the line goes on.
                let attempt = std::panic::AssertUnwindSafe(attempt(&pool, batch));
                batches.extend(attempt.catch_unwind().await.unwrap_or_default());
            }
        }
    }
}

/// Writes `batch` in one transaction. A write that fails among others may have failed because of
/// them, so the batch is rolled back and returned in two: that write alone, and the rest.
async fn attempt(pool: &AnyPool, mut batch: Vec<Waiting>) -> Vec<Vec<Waiting>> {
    batch.retain(|it| !it.outcome.is_closed());
    for late in batch.extract_if(.., |it| it.since.elapsed() > WAIT_FOR_CONNECTION) {
        late.tell(Err(sqlx::Error::PoolTimedOut.into()));
    }
    if batch.is_empty() {
        return Vec::new();
    }
    let outcome = match pool.begin().await {
        Err(error) => Err(error),
        Ok(mut transaction) => {
            for index in 0..batch.len() {
                if let Err(error) = batch[index].write.run(&mut transaction).await {
                    let failed = batch.remove(index);
                    if batch.is_empty() {
                        failed.tell(Err(error));
                        return Vec::new();
                    }
                    return vec![vec![failed], batch];
                }
            }
            transaction.commit().await
        }
    };
    let first = batch.remove(0);
    let said = outcome.as_ref().err().map(ToString::to_string);
    first.tell(outcome.map_err(CommitError::from));
    for waiting in batch {
        waiting.tell(said.clone().map_or(Ok(()), |said| Err(fault(said).into())));
    }
    Vec::new()
}

fn fault(said: String) -> StoreError {
    StoreError::Database(sqlx::Error::AnyDriverError(said.into()))
}
