//! How many messages are being made, so that what nobody waits for can wait for a free core.
//!
//! Time on the network does not count, so a far-away Discord does not look like a busy bot.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use tokio::sync::Notify;
use tokio::sync::futures::Notified;

pub(crate) struct Workload(Arc<Shared>);

struct Shared {
    cores: usize,
    making: AtomicUsize,
    eased: Notify,
}

/// One message that is being made, until this is dropped.
pub(crate) struct Making(Arc<Shared>);

impl Workload {
    pub(crate) fn on(cores: usize) -> Workload {
        Workload(Arc::new(Shared { cores, making: AtomicUsize::new(0), eased: Notify::new() }))
    }

    pub(crate) fn begin(&self) -> Making {
        self.0.making.fetch_add(1, SeqCst);
        Making(self.0.clone())
    }

    pub(crate) fn has_free_core(&self) -> bool {
        self.0.making.load(SeqCst) < self.0.cores
    }

    /// Returns when a core comes free after this call, even if that is before the first poll.
    pub(crate) fn eased(&self) -> Notified<'_> {
        self.0.eased.notified()
    }
}

impl Drop for Making {
    fn drop(&mut self) {
        if self.0.making.fetch_sub(1, SeqCst) == self.0.cores {
            self.0.eased.notify_waiters();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_core_comes_free_when_fewer_messages_than_cores_are_being_made() {
        let workload = Workload::on(2);
        let mut making = vec![workload.begin(), workload.begin(), workload.begin()];
        let mut eased = std::pin::pin!(workload.eased());
        for free in [false, true] {
            making.pop();
            assert_eq!((workload.has_free_core(), eased.as_mut().enable()), (free, free));
        }
    }
}
