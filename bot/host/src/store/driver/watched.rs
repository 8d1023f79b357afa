//! A connection on which every wait is bounded, and every failed write is counted.

use std::time::Duration;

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
const READ_ONLY_SESSION: &str = "25006";
/// The batch tries both writes again.
const DEADLOCK: &str = "40P01";

#[derive(Debug)]
pub(super) struct Watched {
    inner: Box<dyn AnyConnectionBackend>,
    watch: Watch,
}

#[derive(Debug)]
struct Watch {
    /// For each answer, and for each row of one.
    timeout: Option<Duration>,
    /// All that is asked of the connection from now on fails at once, so that its pool drops it.
    is_given_up: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Read,
    Write,
    /// Nothing is lost if it fails.
    Upkeep,
}

impl Purpose {
    fn of(sql: &SqlStr) -> Purpose {
        let is_read = sql.as_str().trim_start().starts_with("SELECT");
        if is_read { Purpose::Read } else { Purpose::Write }
    }
}

impl Watch {
    async fn wait<T>(
        &mut self,
        purpose: Purpose,
        answer: impl Future<Output = sqlx::Result<T>>,
    ) -> sqlx::Result<T> {
        let timeout = match purpose {
            Purpose::Upkeep => self.timeout.map(|it| it.min(PING_TIMEOUT)),
            Purpose::Read | Purpose::Write => self.timeout,
        };
        let answer =
            if self.is_given_up { Err(timed_out()) } else { within(timeout, answer).await };
        self.is_given_up = answer.is_err();
        let answer = answer.flatten();
        if let Err(error) = &answer {
            let refusal = error.as_database_error();
            let code = refusal.and_then(|it| it.code()).unwrap_or_default();
            // Hosts make new sessions read-only while a disk is full, and such a session stays so.
            self.is_given_up |= code == READ_ONLY_SESSION;
            let is_conflict =
                code == DEADLOCK || refusal.is_some_and(|it| it.is_unique_violation());
            if purpose == Purpose::Write && !is_conflict {
                METRICS.write_failed();
            }
        }
        answer
    }
}

impl Watched {
    pub(super) fn new(inner: impl AnyConnectionBackend, timeout: Option<Duration>) -> Watched {
        Watched { inner: Box::new(inner), watch: Watch { timeout, is_given_up: false } }
    }
}

impl AnyConnectionBackend for Watched {
    fn name(&self) -> &str {
        self.inner.name()
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>> {
        let Watched { inner, mut watch } = *self;
        async move { watch.wait(Purpose::Upkeep, inner.close()).await }.boxed()
    }

    fn close_hard(self: Box<Self>) -> BoxFuture<'static, sqlx::Result<()>> {
        let Watched { inner, mut watch } = *self;
        async move { watch.wait(Purpose::Upkeep, inner.close_hard()).await }.boxed()
    }

    fn ping(&mut self) -> BoxFuture<'_, sqlx::Result<()>> {
        self.watch.wait(Purpose::Upkeep, self.inner.ping()).boxed()
    }

    fn begin(&mut self, statement: Option<SqlStr>) -> BoxFuture<'_, sqlx::Result<()>> {
        self.watch.wait(Purpose::Write, self.inner.begin(statement)).boxed()
    }

    fn commit(&mut self) -> BoxFuture<'_, sqlx::Result<()>> {
        self.watch.wait(Purpose::Write, self.inner.commit()).boxed()
    }

    fn rollback(&mut self) -> BoxFuture<'_, sqlx::Result<()>> {
        self.watch.wait(Purpose::Upkeep, self.inner.rollback()).boxed()
    }

    fn start_rollback(&mut self) {
        self.inner.start_rollback();
    }

    fn get_transaction_depth(&self) -> usize {
        self.inner.get_transaction_depth()
    }

    fn shrink_buffers(&mut self) {
        self.inner.shrink_buffers();
    }

    fn flush(&mut self) -> BoxFuture<'_, sqlx::Result<()>> {
        self.watch.wait(Purpose::Upkeep, self.inner.flush()).boxed()
    }

    fn should_flush(&self) -> bool {
        self.inner.should_flush()
    }

    /// sqlx migrates on the connection within, so whoever migrates has to bound that wait.
    fn as_migrate(&mut self) -> sqlx::Result<&mut (dyn Migrate + Send + 'static)> {
        self.inner.as_migrate()
    }

    fn fetch_many(
        &mut self,
        query: SqlStr,
        persistent: bool,
        arguments: Option<AnyArguments>,
    ) -> BoxStream<'_, sqlx::Result<Either<AnyQueryResult, AnyRow>>> {
        let purpose = Purpose::of(&query);
        let rows = self.inner.fetch_many(query, persistent, arguments);
        futures::stream::try_unfold((rows, &mut self.watch), move |(mut rows, watch)| async move {
            let row = watch.wait(purpose, rows.next().map(Option::transpose)).await?;
            Ok(row.map(|row| (row, (rows, watch))))
        })
        .boxed()
    }

    fn fetch_optional(
        &mut self,
        query: SqlStr,
        persistent: bool,
        arguments: Option<AnyArguments>,
    ) -> BoxFuture<'_, sqlx::Result<Option<AnyRow>>> {
        let purpose = Purpose::of(&query);
        self.watch.wait(purpose, self.inner.fetch_optional(query, persistent, arguments)).boxed()
    }

    fn prepare_with<'c, 'q: 'c>(
        &'c mut self,
        sql: SqlStr,
        parameters: &[AnyTypeInfo],
    ) -> BoxFuture<'c, sqlx::Result<AnyStatement>> {
        self.watch.wait(Purpose::Read, self.inner.prepare_with(sql, parameters)).boxed()
    }
}
