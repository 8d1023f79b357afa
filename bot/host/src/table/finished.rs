//! The bound on finished tables, which would otherwise pile up for hours in case of a rematch.

use std::collections::BTreeMap;
use std::sync::Mutex;

use bettler_engine::Time;
use tokio::sync::oneshot;

use super::TableId;
use crate::lock;

type Spots = BTreeMap<(Time, TableId), oneshot::Sender<()>>;

pub(crate) struct Finished {
    spots: Mutex<Spots>,
    most: usize,
}

/// A table's place among the finished ones, until this is dropped.
pub(super) struct Spot<'a> {
    among: &'a Finished,
    key: (Time, TableId),
    lost: oneshot::Receiver<()>,
}

impl Finished {
    pub(crate) fn new(most: usize) -> Finished {
        Finished { spots: Mutex::default(), most }
    }

    /// If there are too many, the table that finished first loses its spot.
    pub(super) fn enter(&self, table: TableId, since: Time) -> Spot<'_> {
        let ((kept, lost), key) = (oneshot::channel(), (since, table));
        let mut spots = lock(&self.spots);
        spots.insert(key, kept);
        if spots.len() > self.most {
            spots.pop_first();
        }
        Spot { among: self, key, lost }
    }
}

impl Spot<'_> {
    /// Returns once `spot` is lost, and takes it away; never, if there is none. It is safe to cancel.
    pub(super) async fn lose(spot: &mut Option<Spot<'_>>) {
        match spot {
            Some(spot) => drop((&mut spot.lost).await),
            None => std::future::pending().await,
        }
        *spot = None;
    }
}

impl Drop for Spot<'_> {
    fn drop(&mut self) {
        lock(&self.among.spots).remove(&self.key);
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn the_oldest_gives_way_unless_another_has_left() {
        let finished = Finished::new(10);
        let enter =
            |number: usize| Some(finished.enter(TableId(number as i64), Time(number as i64)));
        let mut spots: Vec<_> = (0..10).map(enter).collect();
        spots[7] = None;
        spots.extend([1001, 1002, 1003].map(enter));
        let lost = |spot: &mut Option<Spot>| Spot::lose(spot).now_or_never().is_some();
        let lost: Vec<_> = (0..spots.len()).filter(|&index| lost(&mut spots[index])).collect();
        assert_eq!(lost, [0, 1]);
    }
}
