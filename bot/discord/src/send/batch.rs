//! Lets the updates that can wait gather for a moment, and then go together.
//!
//! A version that is replaced meanwhile is never drawn, and a run of requests costs far less than the
//! same requests one by one, each of which wakes every thread that it passes.

use std::time::Duration;

use tokio::time::Instant;

/// A little longer than a computer's pause, so that its move shares a picture with the one before.
const LONGEST_WAIT: Duration = Duration::from_millis(1300);
/// More would hold up a press that comes just then.
const MOST_WAITING: usize = 48;

#[derive(Default)]
pub(super) struct Batch {
    due: Option<Instant>,
    is_open: bool,
    /// How many this pass over the queue has held back.
    waiting: usize,
}

impl Batch {
    pub(super) fn begin_pass(&mut self, now: Instant) {
        self.waiting = 0;
        self.is_open |= self.due.take_if(|due| *due <= now).is_some();
    }

    /// Whether an update that can wait is to go now.
    pub(super) fn admits(&mut self, now: Instant) -> bool {
        self.waiting += 1;
        self.is_open |= self.waiting >= MOST_WAITING;
        self.due = (!self.is_open).then(|| self.due.unwrap_or(now + LONGEST_WAIT));
        self.is_open
    }

    /// For a pass that found nothing to send. `is_whole` says that it went through all the queue.
    /// Returns when the next one is due.
    pub(super) fn end_pass(&mut self, is_whole: bool) -> Option<Instant> {
        self.is_open &= !is_whole;
        self.due
    }
}
