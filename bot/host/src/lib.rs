//! Runs the card room of `bettler-core`: routes requests, keeps a task for each table, stores
//! every move and holds the outbox. It knows no platform.
//!
//! This crate is part of the `bettler` binary, not a library with a stable interface.

// From the lowest to the highest: each uses only those listed before it.
mod threads;
mod clock;
mod metrics;
mod finding;
pub mod owner_only;
mod store;
mod refusal;
mod connections;
mod outbox;
mod computers;
mod live;
mod request;
mod room;
mod play;
mod opponents;
mod daily;
mod club;
mod jobs;
mod router;
mod host;
#[cfg(test)]
mod tests;

pub use bettler_core::ids::PartId;
pub use bettler_core::message::{Address, Purpose};
pub use bettler_core::port::*;
pub use bettler_core::settings::{HostSettings, Learning};
pub use bettler_engine::Time;
pub use bettler_render::{SuitEmoji, suit_emojis};
pub use clock::Clock;
pub use connections::{Access, Lookup};
pub use finding::{Finding, Severity};
pub use host::{Host, WorkGuard};
pub use metrics::{METRICS, Metrics};
pub use outbox::{Failure, Lease, Outbox, PendingSend, Readiness, SendKind, Shortage};
pub use store::{
    AbuseReport, Backup, BackupError, BackupFiles, Contents, Database, DatabaseLock,
    DatabaseStatus, FileLock, ForgottenList, RepeatedErasures, Standby, Store, StoreError,
    TlsError,
};
