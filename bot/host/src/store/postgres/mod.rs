//! Postgres as it is hosted: the URLs that providers hand out, poolers, and certificates.

mod address;
mod session;
#[cfg(test)]
mod tests;
mod tls;

pub(super) use address::{ANSWER_TIMEOUT, CONNECT_TIMEOUT, PostgresUrl};
pub(super) use session::{KEEP_ALIVE, refuse_read_only, refuse_transaction_pooler, set_timeouts};
pub use tls::TlsError;
pub(super) use tls::{ROOT_CERTIFICATE, SYSTEM_ROOTS};
