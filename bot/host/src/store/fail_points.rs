//! Failures of the connection that a test can switch on, since no SQL can cause them.

use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Debug, Default)]
pub(crate) struct FailPoints {
    /// The commit of a table or of talk takes effect, and is then reported as failed.
    pub(crate) after_commit: FailPoint,
    pub(crate) load_table: FailPoint,
}

#[derive(Debug, Default)]
pub(crate) struct FailPoint(AtomicBool);

impl FailPoint {
    pub(crate) fn set(&self, fails: bool) {
        self.0.store(fails, Ordering::SeqCst);
    }

    pub(super) fn check(&self) -> sqlx::Result<()> {
        if self.0.load(Ordering::SeqCst) { Err(sqlx::Error::PoolClosed) } else { Ok(()) }
    }
}
