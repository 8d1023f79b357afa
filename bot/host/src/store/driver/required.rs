//! What sqlx requires of a driver.
//!
//! `Any` only parses the [`Options`] and connects with them. From then on it uses the connection as
//! an `AnyConnectionBackend`, with rows and values of its own, so no value of the other types here
//! is ever made.

use std::borrow::Cow;
use std::str::FromStr;
use std::time::Duration;

use log::LevelFilter;
use sqlx::any::{AnyConnectOptions, AnyQueryResult, AnyTypeInfo};
use sqlx::error::BoxDynError;
use sqlx::{ColumnIndex, Either, Encode, Result, SqlStr, Transaction, Type};
use sqlx_core::any::AnyConnectionBackend as Backend;
use sqlx_core::transaction::TransactionManager;
use url::Url;

use super::timed::TimedConnection;

#[derive(Debug)]
pub(super) struct Driver;

impl sqlx::Database for Driver {
    type Connection = TimedConnection;
    type TransactionManager = Never;
    type Row = Never;
    type QueryResult = AnyQueryResult;
    type Column = Never;
    type TypeInfo = AnyTypeInfo;
    type Value = Never;
    type ValueRef<'r> = Never;
    type Arguments = NoArguments;
    type ArgumentBuffer = ();
    type Statement = Never;

    const NAME: &'static str = "Bettler";
    const URL_SCHEMES: &'static [&'static str] = &["postgres", "postgresql", "sqlite"];
}

#[derive(Clone, Debug)]
pub(super) struct Options(Url);

impl TryFrom<&AnyConnectOptions> for Options {
    type Error = sqlx::Error;

    fn try_from(options: &AnyConnectOptions) -> Result<Options> {
        sqlx::ConnectOptions::from_url(&options.database_url)
    }
}

impl FromStr for Options {
    type Err = sqlx::Error;

    fn from_str(url: &str) -> Result<Options> {
        Options::try_from(&url.parse::<AnyConnectOptions>()?)
    }
}

impl sqlx::ConnectOptions for Options {
    type Connection = TimedConnection;

    fn from_url(url: &Url) -> Result<Options> {
        Ok(Options(url.clone()))
    }

    async fn connect(&self) -> Result<TimedConnection> {
        super::connect(&self.0).await
    }

    fn log_statements(self, _: LevelFilter) -> Options {
        self
    }

    fn log_slow_statements(self, _: LevelFilter, _: Duration) -> Options {
        self
    }
}

impl sqlx::Connection for TimedConnection {
    type Database = Driver;
    type Options = Options;

    async fn close(self) -> Result<()> {
        Backend::close(Box::new(self)).await
    }

    async fn close_hard(self) -> Result<()> {
        Backend::close_hard(Box::new(self)).await
    }

    async fn ping(&mut self) -> Result<()> {
        Backend::ping(self).await
    }

    async fn begin(&mut self) -> Result<Transaction<'_, Driver>> {
        Transaction::begin(self, None).await
    }

    fn shrink_buffers(&mut self) {
        Backend::shrink_buffers(self);
    }

    async fn flush(&mut self) -> Result<()> {
        Backend::flush(self).await
    }

    fn should_flush(&self) -> bool {
        Backend::should_flush(self)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Never {}

/// A getter of [`Never`], which cannot be called.
macro_rules! never {
    ($name:ident -> $returned:ty) => {
        fn $name(&self) -> $returned {
            match *self {}
        }
    };
}

impl TransactionManager for Never {
    type Database = Driver;

    async fn begin(connection: &mut TimedConnection, statement: Option<SqlStr>) -> Result<()> {
        Backend::begin(connection, statement).await
    }

    async fn commit(connection: &mut TimedConnection) -> Result<()> {
        connection.commit().await
    }

    async fn rollback(connection: &mut TimedConnection) -> Result<()> {
        connection.rollback().await
    }

    fn start_rollback(connection: &mut TimedConnection) {
        connection.start_rollback();
    }

    fn get_transaction_depth(connection: &TimedConnection) -> usize {
        connection.get_transaction_depth()
    }
}

impl sqlx::Row for Never {
    type Database = Driver;

    never!(columns -> &[Never]);

    fn try_get_raw<I: ColumnIndex<Never>>(&self, _: I) -> Result<Never> {
        match *self {}
    }
}

impl sqlx::Column for Never {
    type Database = Driver;

    never!(ordinal -> usize);
    never!(name -> &str);
    never!(type_info -> &AnyTypeInfo);
}

impl sqlx::Value for Never {
    type Database = Driver;

    never!(as_ref -> Never);
    never!(type_info -> Cow<'_, AnyTypeInfo>);
    never!(is_null -> bool);
}

impl sqlx::ValueRef<'_> for Never {
    type Database = Driver;

    never!(to_owned -> Never);
    never!(type_info -> Cow<'_, AnyTypeInfo>);
    never!(is_null -> bool);
}

impl sqlx::Statement for Never {
    type Database = Driver;

    fn into_sql(self) -> SqlStr {
        match self {}
    }

    never!(sql -> &SqlStr);
    never!(parameters -> Option<Either<&[AnyTypeInfo], usize>>);
    never!(columns -> &[Never]);

    sqlx_core::impl_statement_query!(NoArguments);
}

#[derive(Default)]
pub(super) struct NoArguments;

sqlx_core::impl_into_arguments_for_arguments!(NoArguments);

impl sqlx::Arguments for NoArguments {
    type Database = Driver;

    fn reserve(&mut self, _: usize, _: usize) {}

    fn add<'t, T: Encode<'t, Driver> + Type<Driver>>(&mut self, _: T) -> Result<(), BoxDynError> {
        Err("this driver takes its arguments through `Any`".into())
    }

    fn len(&self) -> usize {
        0
    }
}
