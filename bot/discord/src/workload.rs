//! Counts the answers and messages being made, so that other updates can make way for them.
//!
//! Time on the network does not count, so a slow connection does not look like a busy bot.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use bettler_host::Purpose;
use tokio::sync::Notify;
use tokio::sync::futures::Notified;

/// With so many in the making for each core, presses queue up.
const CROWD: usize = 4;

pub(crate) struct Workload(Arc<Shared>);

struct Shared {
    cores: usize,
    rendering: AtomicUsize,
    eased: Notify,
}

/// Counts as one message being rendered, until it is dropped.
pub(crate) struct RenderGuard(Arc<Shared>);

impl Workload {
    pub(crate) fn on(cores: usize) -> Workload {
        Workload(Arc::new(Shared { cores, rendering: AtomicUsize::new(0), eased: Notify::new() }))
    }

    pub(crate) fn begin(&self) -> RenderGuard {
        self.0.rendering.fetch_add(1, SeqCst);
        RenderGuard(self.0.clone())
    }

    /// Most pictures are for hands with nothing to decide, and those wait for a free core. In a crowd,
    /// only what keeps play going is sent, and what tells a player that their clock runs.
    pub(crate) fn has_room_for(&self, purpose: Purpose) -> bool {
        let rendering = self.0.rendering.load(SeqCst);
        match purpose {
            Purpose::Reveal | Purpose::Prompt | Purpose::Check | Purpose::Reminder => true,
            Purpose::Hand => rendering < self.0.cores,
            _ => rendering < CROWD * self.0.cores,
        }
    }

    /// Returns when there is room for more after this call, even if that is before the first poll.
    pub(crate) fn eased(&self) -> Notified<'_> {
        self.0.eased.notified()
    }
}

impl Drop for RenderGuard {
    fn drop(&mut self) {
        if [self.0.cores, CROWD * self.0.cores].contains(&self.0.rendering.fetch_sub(1, SeqCst)) {
            self.0.eased.notify_waiters();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn as_work_ends_there_is_room_for_tables_and_then_for_hands_that_are_not_on_turn() {
        let workload = Workload::on(2);
        let mut rendering: Vec<_> = (0..9).map(|_| workload.begin()).collect();
        for left in (0..9).rev() {
            let mut eased = std::pin::pin!(workload.eased());
            rendering.pop();
            let room = [Purpose::Prompt, Purpose::Reminder, Purpose::Table, Purpose::Hand];
            assert_eq!(room.map(|it| workload.has_room_for(it)), [true, true, left < 8, left < 2]);
            assert_eq!(eased.as_mut().enable(), [7, 1].contains(&left));
        }
    }
}
