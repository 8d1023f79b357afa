//! What the club nights share in memory.

use bettler_core::table::TableEvent;
use tokio::sync::{Mutex, MutexGuard, mpsc};

use crate::outbox::EventSender;

/// Nights share so many locks, by their ids.
const LOCKS: usize = 64;

pub(crate) struct Nights {
    locks: [Mutex<()>; LOCKS],
    /// Where the outbox tells of the places that show any of them.
    pub(crate) sender: EventSender,
    pub(crate) events: Mutex<mpsc::UnboundedReceiver<Box<TableEvent>>>,
}

impl Nights {
    pub(super) fn new() -> Nights {
        let (sender, events) = mpsc::unbounded_channel();
        Nights {
            locks: std::array::from_fn(|_| Mutex::default()),
            sender,
            events: Mutex::new(events),
        }
    }

    /// Held while the night with this `id` is read and changed. Nobody holds two.
    pub(crate) async fn lock(&self, id: i64) -> MutexGuard<'_, ()> {
        self.locks[id.unsigned_abs() as usize % LOCKS].lock().await
    }
}
