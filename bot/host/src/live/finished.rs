//! The bound on finished tables, which would otherwise pile up for hours in case of a rematch.

use std::collections::BTreeMap;
use std::sync::Mutex;

use bettler_core::ids::TableId;
use bettler_engine::Time;
use tokio::sync::oneshot;

use crate::threads::lock;

type Entries = BTreeMap<(Time, TableId), oneshot::Sender<()>>;

pub(super) struct FinishedTables {
    entries: Mutex<Entries>,
    most: usize,
}

/// Counts a table among the finished ones, until this is dropped.
pub(super) struct FinishedEntry<'a> {
    tables: &'a FinishedTables,
    key: (Time, TableId),
    evicted: oneshot::Receiver<()>,
}

impl FinishedTables {
    pub(super) fn new(most: usize) -> FinishedTables {
        FinishedTables { entries: Mutex::default(), most }
    }

    /// If there are too many, the table that finished first is evicted.
    pub(super) fn enter(&self, table: TableId, since: Time) -> FinishedEntry<'_> {
        let ((kept, evicted), key) = (oneshot::channel(), (since, table));
        let mut entries = lock(&self.entries);
        entries.insert(key, kept);
        if entries.len() > self.most {
            entries.pop_first();
        }
        FinishedEntry { tables: self, key, evicted }
    }
}

impl FinishedEntry<'_> {
    /// Returns once `entry` is evicted, and clears it; never, if there is none. It is safe to cancel.
    pub(super) async fn evicted(entry: &mut Option<FinishedEntry<'_>>) {
        match entry {
            Some(entry) => drop((&mut entry.evicted).await),
            None => std::future::pending().await,
        }
        *entry = None;
    }
}

impl Drop for FinishedEntry<'_> {
    fn drop(&mut self) {
        lock(&self.tables.entries).remove(&self.key);
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn the_oldest_gives_way_unless_another_has_left() {
        let finished = FinishedTables::new(10);
        let enter =
            |number: usize| Some(finished.enter(TableId(number as i64), Time(number as i64)));
        let mut entries: Vec<_> = (0..10).map(enter).collect();
        entries[7] = None;
        entries.extend([1001, 1002, 1003].map(enter));
        let evicted = |entry: &mut Option<FinishedEntry>| {
            FinishedEntry::evicted(entry).now_or_never().is_some()
        };
        let evicted: Vec<_> =
            (0..entries.len()).filter(|&index| evicted(&mut entries[index])).collect();
        assert_eq!(evicted, [0, 1]);
    }
}
