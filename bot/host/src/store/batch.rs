//! Group commit: writes that wait for the database share one transaction, and so one flush to disk.
//!
//! Each write still takes effect whole or not at all, and its caller hears so only once it is durable.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use bettler_core::table::{Ending, Table};
use bettler_engine::Time;
use futures::FutureExt;
use sqlx::any::AnyArguments;
use sqlx::{
    Any, AnyConnection, AnyPool, Arguments, AssertSqlSafe, Encode, SqlSafeStr, SqlStr, Type,
};
use sqlx_core::any::AnyArgumentBuffer;
use tokio::sync::oneshot;

use super::{ACQUIRE_TIMEOUT, CommitError, Store, StoreError};
use crate::metrics::METRICS;

const MAX_BATCH_WRITES: usize = 64;
/// Few sizes, since each is a statement that stays prepared.
const ROWS_AT_ONCE: [usize; 3] = [16, 4, 1];

/// A statement with its values, which can be run again if its transaction is rolled back.
pub(super) struct Statement {
    sql: SqlStr,
    arguments: AnyArguments,
    if_duplicate: Option<fn() -> CommitError>,
    if_no_row: Option<fn() -> CommitError>,
}

/// `AnyArguments` is not `Clone`.
impl Clone for Statement {
    fn clone(&self) -> Statement {
        let arguments = AnyArguments { values: AnyArgumentBuffer(self.arguments.values.0.clone()) };
        Statement { arguments, sql: self.sql.clone(), ..*self }
    }
}

impl Statement {
    pub(super) fn new(sql: impl SqlSafeStr) -> Statement {
        let (sql, arguments) = (sql.into_sql_str(), AnyArguments::default());
        Statement { sql, arguments, if_duplicate: None, if_no_row: None }
    }

    /// Few statements for many `rows`, since each costs a round trip. In `sql`, `…` stands for one
    /// `pattern` for each row, with `separator` between them. In that, each `?` is a value of the row.
    pub(super) fn for_rows<Row>(
        [sql, pattern, separator]: [&'static str; 3],
        mut rows: &[Row],
        bind: impl Fn(Statement, &Row) -> Statement,
    ) -> Vec<Statement> {
        let mut statements = Vec::new();
        while let Some(count) = ROWS_AT_ONCE.into_iter().find(|count| *count <= rows.len()) {
            let patterns = vec![pattern; count].join(separator);
            let mut pieces = patterns.split('?');
            let start = pieces.next().unwrap_or_default().to_owned();
            let numbered = pieces.zip(1..).fold(start, |all, (it, n)| format!("{all}${n}{it}"));
            let statement =
                Statement::new(AssertSqlSafe(Arc::<str>::from(sql.replace('…', &numbered))));
            statements.push(rows[..count].iter().fold(statement, &bind));
            rows = &rows[count..];
        }
        statements
    }

    pub(super) fn bind<'v>(mut self, value: impl Encode<'v, Any> + Type<Any>) -> Statement {
        self.arguments.add(value).expect("numbers and text always encode");
        self
    }

    /// If a unique constraint fails, the write fails with `conflict`.
    pub(super) fn if_duplicate(self, conflict: fn() -> CommitError) -> Statement {
        Statement { if_duplicate: Some(conflict), ..self }
    }

    pub(super) fn if_no_row(self, conflict: fn() -> CommitError) -> Statement {
        Statement { if_no_row: Some(conflict), ..self }
    }

    pub(super) async fn run(&self, connection: &mut AnyConnection) -> Result<(), CommitError> {
        let Statement { sql, arguments, .. } = self.clone();
        let result = sqlx::query_with(sql, arguments).execute(connection).await;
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

struct QueuedWrite {
    write: Write,
    since: Instant,
    outcome: oneshot::Sender<Result<(), CommitError>>,
}

impl QueuedWrite {
    fn finish(self, outcome: Result<(), CommitError>) {
        METRICS.committed(self.since, matches!(outcome, Err(CommitError::Fault(_))));
        self.outcome.send(outcome).ok();
    }
}

/// The writes that wait. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Batches(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    waiting: VecDeque<QueuedWrite>,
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
        self.write(Write { statements, ending: None }).await.map_err(as_fault)
    }

    /// If this is cancelled, `write` may or may not take effect.
    pub(super) async fn write(&self, write: Write) -> Result<(), CommitError> {
        let (outcome, finished) = oneshot::channel();
        {
            let mut queue = self.batches.queue();
            queue.waiting.push_back(QueuedWrite { write, since: Instant::now(), outcome });
            // Postgres reads through the same pool, so writers take at most half of it.
            if queue.writers < self.writer.options().get_max_connections().div_ceil(2) {
                queue.writers += 1;
                tokio::spawn(self.batches.clone().write_all(self.writer.clone()));
            }
        }
        finished.await.unwrap_or_else(|_| Err(fault("a write was left unfinished".into()).into()))
    }
}

impl Batches {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        crate::threads::lock(&self.0)
    }

    /// With `None`, the calling writer is counted out and has to end.
    fn next_batch(&self) -> Option<Vec<QueuedWrite>> {
        let mut queue = self.queue();
        let count = queue.waiting.len().min(MAX_BATCH_WRITES);
        queue.writers -= u32::from(count == 0);
        (count > 0).then(|| queue.waiting.drain(..count).collect())
    }

    async fn write_all(self, pool: AnyPool) {
        while let Some(batch) = self.next_batch() {
            let mut batches = vec![batch];
            while let Some(batch) = batches.pop() {
                // After a panic the writes of this batch fail, and the next batch goes on.
                let attempt = std::panic::AssertUnwindSafe(attempt(&pool, batch));
                batches.extend(attempt.catch_unwind().await.unwrap_or_default());
            }
        }
    }
}

/// Writes `batch` in one transaction. A write that fails among others may have failed because of
/// them, so the batch is rolled back and returned in two: that write alone, and the rest.
async fn attempt(pool: &AnyPool, mut batch: Vec<QueuedWrite>) -> Vec<Vec<QueuedWrite>> {
    batch.retain(|it| !it.outcome.is_closed());
    for late in batch.extract_if(.., |it| it.since.elapsed() > ACQUIRE_TIMEOUT) {
        late.finish(Err(sqlx::Error::PoolTimedOut.into()));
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
                        failed.finish(Err(error));
                        return Vec::new();
                    }
                    return vec![vec![failed], batch];
                }
            }
            transaction.commit().await
        }
    };
    let first = batch.remove(0);
    let cause = outcome.as_ref().err().map(ToString::to_string);
    first.finish(outcome.map_err(CommitError::from));
    for waiting in batch {
        waiting.finish(cause.clone().map_or(Ok(()), |cause| Err(fault(cause).into())));
    }
    Vec::new()
}

/// For statements that expect no conflict.
pub(super) fn as_fault(error: CommitError) -> StoreError {
    match error {
        CommitError::Fault(error) => error,
        conflict => fault(format!("{conflict:?}")),
    }
}

fn fault(cause: String) -> StoreError {
    StoreError::Database(sqlx::Error::AnyDriverError(cause.into()))
}
