//! Bounds how many requests are handled at once.

use std::sync::Arc;

use bettler_host::{Host, WorkGuard};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// About a second of work. More would only make people wait longer to hear that the bot is busy.
const MAX_HANDLERS: usize = 256;
/// Suggestions have a bound of their own, so that typing takes no room from moves.
const MAX_SEARCHES: usize = 32;
/// Answering "busy" takes a task too. Past this bound a request gets no answer at all.
const MAX_BUSY_ANSWERS: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Admission {
    /// The request goes to the host.
    Accepted,
    /// The person is told that the bot is busy.
    Busy,
}

pub(crate) struct Capacity {
    handlers: Arc<Semaphore>,
    searches: Arc<Semaphore>,
    busy_answers: Arc<Semaphore>,
}

/// Held by the task that answers a request.
pub(crate) struct CapacityGuard {
    _permit: OwnedSemaphorePermit,
    _work: Option<WorkGuard>,
}

impl Default for Capacity {
    fn default() -> Capacity {
        Capacity {
            handlers: Arc::new(Semaphore::new(MAX_HANDLERS)),
            searches: Arc::new(Semaphore::new(MAX_SEARCHES)),
            busy_answers: Arc::new(Semaphore::new(MAX_BUSY_ANSWERS)),
        }
    }
}

impl Capacity {
    /// A shutdown waits for the accepted requests, and no more are accepted once it has begun.
    pub(crate) fn admit(&self, host: &Host) -> Option<(Admission, CapacityGuard)> {
        self.admit_to(&self.handlers, host)
    }

    pub(crate) fn admit_search(&self, host: &Host) -> Option<(Admission, CapacityGuard)> {
        self.admit_to(&self.searches, host)
    }

    fn admit_to(&self, room: &Arc<Semaphore>, host: &Host) -> Option<(Admission, CapacityGuard)> {
        let take = |permits: &Arc<Semaphore>| Arc::clone(permits).try_acquire_owned().ok();
        let work = host.work();
        Some(match take(room).filter(|_| !host.is_closing()) {
            Some(permit) => {
                (Admission::Accepted, CapacityGuard { _permit: permit, _work: Some(work) })
            }
            None => {
                (Admission::Busy, CapacityGuard { _permit: take(&self.busy_answers)?, _work: None })
            }
        })
    }
}
