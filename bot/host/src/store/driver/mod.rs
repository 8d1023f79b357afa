//! What sqlx's `Any` driver connects through, so that every query passes one place.
//!
//! sqlx waits for an answer without end, and through `Any` it takes only the options that its URLs
//! can hold. So the store installs a driver of its own, which opens sqlx's connections and wraps
//! each in a [`TimedConnection`].

mod required;
#[cfg(test)]
mod tests;
mod timed;

use std::sync::Once;
use std::time::Duration;

use sqlx::ConnectOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx_core::any::driver::AnyDriver;
use url::Url;

use super::postgres::{ANSWER_TIMEOUT, CONNECT_TIMEOUT, ROOT_CERTIFICATE, SYSTEM_ROOTS};
use timed::TimedConnection;

pub(super) fn install() {
    static DRIVERS: [AnyDriver; 1] = [AnyDriver::without_migrate::<required::Driver>()];
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        sqlx::any::install_drivers(&DRIVERS).expect("only the store installs sqlx's drivers");
    });
}

async fn connect(url: &Url) -> sqlx::Result<TimedConnection> {
    if url.scheme() == "sqlite" {
        // A local file cannot vanish in silence, and SQLite bounds its own waits for locks.
        let connection = SqliteConnectOptions::from_url(url)?.connect().await?;
        return Ok(TimedConnection::new(connection, None));
    }
    let parameter = |name| url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value);
    let seconds = |name| parameter(name)?.parse().ok().map(Duration::from_secs);
    // PgBouncer refuses this setting. It is about floats as text, and ours travel as their bits.
    let mut options = PgConnectOptions::from_url(url)?.extra_float_digits(None);
    if parameter(ROOT_CERTIFICATE).is_some_and(|it| it == SYSTEM_ROOTS) {
        // sqlx trusts the system's authorities in any case, and would take the word for a path.
        options = options.ssl_root_cert_from_pem(Vec::new());
    }
    let connection = within(seconds(CONNECT_TIMEOUT), options.connect()).await??;
    Ok(TimedConnection::new(connection, seconds(ANSWER_TIMEOUT)))
}

/// Gives `work` up once `timeout` is over, with the error of a server that does not answer.
pub(super) async fn within<T>(
    timeout: Option<Duration>,
    work: impl Future<Output = T>,
) -> sqlx::Result<T> {
    match timeout {
        Some(timeout) => tokio::time::timeout(timeout, work).await.map_err(|_| timed_out()),
        None => Ok(work.await),
    }
}

fn timed_out() -> sqlx::Error {
    sqlx::Error::Io(std::io::ErrorKind::TimedOut.into())
}
