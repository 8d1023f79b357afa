//! Counts the messages being rendered, so that updates which nobody waits for can be put off until
//! a core is free.
//!
//! Time on the network does not count, so a slow connection does not look like a busy bot.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use tokio::sync::Notify;
use tokio::sync::futures::Notified;

pub(crate) struct Workload(Arc<Shared>);

struct Shared {
    cores: usize,
    rendering: AtomicUsize,
    core_freed: Notify,
}

/// Counts as one message being rendered, until it is dropped.
pub(crate) struct RenderGuard(Arc<Shared>);

impl Workload {
    pub(crate) fn on(cores: usize) -> Workload {
        Workload(Arc::new(Shared {
            cores,
            rendering: AtomicUsize::new(0),
            core_freed: Notify::new(),
        }))
    }

    pub(crate) fn begin(&self) -> RenderGuard {
        self.0.rendering.fetch_add(1, SeqCst);
        RenderGuard(self.0.clone())
    }

    pub(crate) fn has_free_core(&self) -> bool {
        self.0.rendering.load(SeqCst) < self.0.cores
    }

    /// Returns when a core comes free after this call, even if that is before the first poll.
    pub(crate) fn core_freed(&self) -> Notified<'_> {
        self.0.core_freed.notified()
    }
}

impl Drop for RenderGuard {
    fn drop(&mut self) {
        if self.0.rendering.fetch_sub(1, SeqCst) == self.0.cores {
            self.0.core_freed.notify_waiters();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_core_comes_free_when_fewer_messages_than_cores_are_being_made() {
        let workload = Workload::on(2);
        let mut rendering = vec![workload.begin(), workload.begin(), workload.begin()];
        let mut core_freed = std::pin::pin!(workload.core_freed());
        for free in [false, true] {
            rendering.pop();
            assert_eq!((workload.has_free_core(), core_freed.as_mut().enable()), (free, free));
        }
    }
}
