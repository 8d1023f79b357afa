//! The card room without its platforms: commands, tables, screens, the outbox and the store.
//!
//! This crate is part of the `bettler` binary, not a library with a stable interface.

mod allowance;
mod clock;
mod closing;
mod command;
mod connections;
mod games;
mod hall;
mod host;
mod metrics;
mod minds;
mod names;
mod outbox;
mod password;
mod port;
mod post;
mod preferences;
pub mod private;
mod prose;
mod room;
mod router;
mod screen;
mod settings;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod throttle;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use bettler_engine::Time;
pub use clock::Clock;
pub use closing::WorkGuard;
#[cfg(any(test, feature = "fuzzing"))]
pub use command::checks;
pub use host::Host;
pub use metrics::{METRICS, Metrics};
pub use outbox::{
    Address, Failure, Lease, Outbox, PartId, PendingSend, Purpose, Readiness, SendKind,
};
pub use port::*;
pub use settings::{HostSettings, Learning};
pub use store::{
    AbuseReport, Backup, BackupError, Condition, Contents, Database, DatabaseLock, Enclosures,
    FileLock, ForgottenList, Redone, Store, StoreError, TlsError,
};

/// How many jobs of one kind may keep a core busy at once.
fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A panic under a lock must not take every other table with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
