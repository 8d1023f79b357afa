//! Which tables are in memory.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use bettler_core::ids::TableId;
use bettler_core::table::{CommittedTable, Remark};
use bettler_engine::Time;
use dashmap::DashMap;
use tokio::sync::oneshot;

use super::{TableHandle, TaskMessage};

#[derive(Default)]
pub(super) struct Registry {
    awake: DashMap<TableId, Entry>,
    /// What was said at the sleeping tables, which is never stored.
    remarks: DashMap<TableId, Vec<Remark>>,
}

struct Entry {
    handle: TableHandle,
    used_at: AtomicI64,
}

impl Registry {
    pub(super) fn insert(&self, handle: TableHandle, now: Time) {
        let id = handle.current().table.id;
        self.awake.insert(id, Entry { handle, used_at: now.0.into() });
    }

    pub(super) fn remove(&self, id: TableId) {
        self.awake.remove(&id);
    }

    pub(super) fn len(&self) -> usize {
        self.awake.len()
    }

    /// It counts as a use of the table.
    pub(super) fn get(&self, id: TableId, now: Time) -> Option<TableHandle> {
        let entry = self.awake.get(&id)?;
        entry.used_at.store(now.0, Relaxed);
        Some(entry.handle.clone())
    }

    pub(super) fn look_at(&self, id: TableId) -> Option<TableHandle> {
        Some(self.awake.get(&id)?.handle.clone())
    }

    /// In the order of their ids. `fits` is also told when each was last used.
    pub(super) fn matching(
        &self,
        fits: impl Fn(&CommittedTable, Time) -> bool,
    ) -> Vec<TableHandle> {
        let fitting = self.awake.iter().filter_map(|it| {
            let is_wanted = fits(&it.handle.current(), Time(it.used_at.load(Relaxed)));
            is_wanted.then(|| (*it.key(), it.handle.clone()))
        });
        let mut fitting: Vec<_> = fitting.collect();
        fitting.sort_by_key(|(id, _)| *id);
        fitting.into_iter().map(|(_, handle)| handle).collect()
    }

    /// Returns once the table has fallen asleep or declined to. It holds no handle meanwhile.
    pub(super) async fn offer_sleep(&self, id: TableId) {
        let (done, finished) = oneshot::channel();
        let offer = Box::new(TaskMessage::Sleep(done));
        if self.awake.get(&id).is_some_and(|it| it.handle.mailbox.try_send(offer).is_ok()) {
            finished.await.ok();
        }
    }

    /// Takes a table out if nobody holds a handle to it and it `lets_go`. Nobody can get one
    /// meanwhile, so no handle ever leads to a sleeping table.
    pub(super) fn put_to_sleep(
        &self,
        current: &CommittedTable,
        lets_go: impl FnOnce() -> bool,
    ) -> bool {
        let id = current.table.id;
        let removed = self.awake.remove_if(&id, |_, entry| {
            let goes = entry.handle.mailbox.strong_count() == 1 && lets_go();
            if goes && !current.remarks.is_empty() {
                self.remarks.insert(id, current.remarks.clone());
            }
            goes
        });
        removed.is_some()
    }

    pub(super) fn take_remarks(&self, id: TableId) -> Vec<Remark> {
        self.remarks.remove(&id).map(|(_, remarks)| remarks).unwrap_or_default()
    }
}
