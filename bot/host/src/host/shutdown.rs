//! The phases of a shutdown, in their order, and the work that it waits for.

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// Tables are not stopped while one of these is held, unless that takes too long.
pub type WorkGuard = tokio_util::task::task_tracker::TaskTrackerToken;

#[derive(Clone, Default)]
pub(super) struct Shutdown {
    /// Adapters take no more input, and hand in what they have.
    pub(super) begun: CancellationToken,
    /// Requests are turned away.
    pub(super) refusing: CancellationToken,
    /// No table changes any more, so the outbox only empties.
    pub(super) tables_stopped: CancellationToken,
    pub(super) work: TaskTracker,
}
