//! A connection on which every wait is bounded, and every failed write is counted.

use std::time::{Duration, Instant};

use futures::future::BoxFuture;
use futures::stream::BoxStream;
use futures::{FutureExt, StreamExt};
use sqlx::any::{AnyArguments, AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo};
use sqlx::migrate::Migrate;
use sqlx::{Either, SqlStr};
use sqlx_core::any::AnyConnectionBackend;

use super::{timed_out, within};
use crate::metrics::METRICS;

/// The pool pings a connection before and after each use, and replaces one that fails. That is
/// cheap, so a ping is given up sooner than a query.
const PING_TIMEOUT: Duration = Duration::from_secs(3);
/// A ping is a round trip, so it is left out this soon after an answer.
const ANSWER_COUNTS_FOR: Duration = Duration::from_secs(1);
const READ_ONLY_SESSION: &str = "25006";
/// No sign of a broken database: the batch tries both writes again.
const DEADLOCK: &str = "40P01";

#[derive(Debug)]
pub(super) struct TimedConnection {
    inner: Box<dyn AnyConnectionBackend>,
    timer: Timer,
}

#[derive(Debug)]
struct Timer {
    /// Applies to each answer, and to each row of one.
    timeout: Option<Duration>,
    /// All that is asked of the connection from now on fails at once, so that its pool drops it.
    is_given_up: bool,
    /// When the last request was answered, if that was in full and with no error.
    answered_at: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Read,
    Write,
    /// Nothing is lost if it fails.
    Maintenance,
}

impl Operation {
    fn of(sql: &SqlStr) -> Operation {
        let is_read = sql.as_str().trim_start().starts_with("SELECT");
        if is_read { Operation::Read } else { Operation::Write }
    }
}

impl Timer {
    async fn wait<T>(
        &mut self,
        operation: Operation,
        answer: impl Future<Output = sqlx::Result<T>>,
    ) -> sqlx::Result<T> {
        let timeout = match operation {
            Operation::Maintenance => self.timeout.map(|it| it.min(PING_TIMEOUT)),
            Operation::Read | Operation::Write => self.timeout,
        };
        self.answered_at = None;
        let answer =
            if self.is_given_up { Err(timed_out()) } else { within(timeout, answer).await };
        self.is_given_up = answer.is_err();
        let answer = answer.flatten();
        self.answered_at = answer.is_ok().then(Instant::now);
        if let Err(error) = &answer {
            let refusal = error.as_database_error();
            let code = refusal.and_then(|it| it.code()).unwrap_or_default();
            // Providers make new sessions read-only while a disk is full, and they stay so.
            self.is_given_up |= code == READ_ONLY_SESSION;
            let is_conflict =
                code == DEADLOCK || refusal.is_some_and(|it| it.is_unique_violation());
            if operation == Operation::Write && !is_conflict {
                METRICS.write_failed();
            }
        }
        answer
    }
}

impl TimedConnection {
    pub(super) fn new(inner: impl AnyConnectionBackend, timeout: Option<Duration>) -> Self {
        TimedConnection {
            inner: Box::new(inner),
            timer: Timer { timeout, is_given_up: false, answered_at: None },
        }
    }
}

impl AnyConnectionBackend for TimedConnection {
    fn name(&self) -> &str {
        self.inner.name()
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>> {
        let TimedConnection { inner, mut timer } = *self;
        async move { timer.wait(Operation::Maintenance, inner.close()).await }.boxed()
    }

    fn close_hard(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>> {
        let TimedConnection { inner, mut timer } = *self;
        async move { timer.wait(Operation::Maintenance, inner.close_hard()).await }.boxed()
    }

    fn ping(&mut self) -> BoxFuture<'_, sqlx::Result<()>> {
        if self.timer.answered_at.is_some_and(|at| at.elapsed() < ANSWER_COUNTS_FOR) {
            return std::future::ready(Ok(())).boxed();
        }
        self.timer.wait(Operation::Maintenance, self.inner.ping()).boxed()
    }

    fn begin(&mut self, statement: Option<SqlStr>) -> BoxFuture<'_, sqlx::Result<()>> {
        self.timer.wait(Operation::Write, self.inner.begin(statement)).boxed()
    }

    fn commit(&mut self) -> BoxFuture<'_, sqlx::Result<()>> {
        self.timer.wait(Operation::Write, self.inner.commit()).boxed()
    }

    fn rollback(&mut self) -> BoxFuture<'_, sqlx::Result<()>> {
        self.timer.wait(Operation::Maintenance, self.inner.rollback()).boxed()
    }

    fn start_rollback(&mut self) {
        // It is the next ping that sends it.
        self.timer.answered_at = None;
        self.inner.start_rollback();
    }

    fn get_transaction_depth(&self) -> usize {
        self.inner.get_transaction_depth()
    }

    fn shrink_buffers(&mut self) {
        self.inner.shrink_buffers();
    }

    fn flush(&mut self) -> BoxFuture<'_, sqlx::Result<()>> {
        self.timer.wait(Operation::Maintenance, self.inner.flush()).boxed()
    }

    fn should_flush(&self) -> bool {
        self.inner.should_flush()
    }

    /// sqlx migrates on the inner connection, so the caller has to set a timeout.
    fn as_migrate(&mut self) -> sqlx::Result<&mut (dyn Migrate + Send + 'static)> {
        self.inner.as_migrate()
    }

    fn fetch_many(
        &mut self,
        query: SqlStr,
        persistent: bool,
        arguments: Option<AnyArguments>,
    ) -> BoxStream<'_, sqlx::Result<Either<AnyQueryResult, AnyRow>>> {
        let operation = Operation::of(&query);
        let rows = self.inner.fetch_many(query, persistent, arguments);
        futures::stream::try_unfold((rows, &mut self.timer), move |(mut rows, timer)| async move {
            let row = timer.wait(operation, rows.next().map(Option::transpose)).await?;
            timer.answered_at.take_if(|_| row.is_some());
            Ok(row.map(|row| (row, (rows, timer))))
        })
        .boxed()
    }

    fn fetch_optional(
        &mut self,
        query: SqlStr,
        persistent: bool,
        arguments: Option<AnyArguments>,
    ) -> BoxFuture<'_, sqlx::Result<Option<AnyRow>>> {
        let operation = Operation::of(&query);
        self.timer.wait(operation, self.inner.fetch_optional(query, persistent, arguments)).boxed()
    }

    fn prepare_with<'c, 'q: 'c>(
        &'c mut self,
        sql: SqlStr,
        parameters: &[AnyTypeInfo],
    ) -> BoxFuture<'c, sqlx::Result<AnyStatement>> {
        self.timer.wait(Operation::Read, self.inner.prepare_with(sql, parameters)).boxed()
    }
}
