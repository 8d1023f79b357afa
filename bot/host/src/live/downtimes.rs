//! The record of outages, freezes and restarts. A table in memory hears of each as it happens; one
//! that is loaded makes up for those since its last commit.

use std::sync::Mutex;
use std::time::Duration;

use bettler_core::port::Platform;
use bettler_core::table::{Downtime, DowntimeCause, Table};
use bettler_engine::Time;

use crate::clock::Clock;
use crate::connections::{BRIEF_OUTAGE, Connections};
use crate::store::{Store, StoreError};
use crate::threads::lock;

/// Longer than any table goes without a commit.
const KEPT_FOR: Duration = Duration::from_secs(366 * 24 * 60 * 60);

pub(crate) struct Downtimes {
    /// Those that are served, and those that are switched off while tables need them.
    pub(super) platforms: Vec<Platform>,
    /// Each with whether it is stored, in the order of their ends.
    known: Mutex<Vec<(Downtime, bool)>>,
}

impl Downtimes {
    pub(crate) async fn load(
        store: &Store,
        mut platforms: Vec<Platform>,
        now: Time,
    ) -> Result<Downtimes, StoreError> {
        store.forget_downtimes_before(Time(now.0 - KEPT_FOR.as_millis() as i64)).await?;
        let known = store.downtimes().await?.into_iter().map(|it| (it, true)).collect();
        platforms.extend(store.platforms_of_sleepers().await?);
        Ok(Downtimes { platforms, known: Mutex::new(known) })
    }

    /// Adds `downtime`, or gives a known one its later end.
    pub(super) fn add(&self, downtime: Downtime) {
        let mut known = lock(&self.known);
        let is_same = |it: &Downtime| it.cause == downtime.cause && it.from == downtime.from;
        if !known.iter().any(|(it, _)| is_same(it) && it.to >= downtime.to) {
            known.retain(|(it, _)| !is_same(it));
            let index = known.partition_point(|(it, _)| it.to <= downtime.to);
            known.insert(index, (downtime, false));
        }
    }

    /// Adds the latest freeze, and the outages that go on or have just ended.
    pub(super) fn update(&self, connections: &Connections, clock: &Clock) {
        let mut latest = vec![(DowntimeCause::Freeze, clock.last_freeze())];
        for platform in &self.platforms {
            let ongoing = connections.down_since(platform).map(|since| (since, clock.now()));
            let cause = || DowntimeCause::Platform(platform.clone());
            latest.extend([(cause(), connections.last_outage(platform)), (cause(), ongoing)]);
        }
        for (cause, span) in latest {
            if let Some((from, to)) = span.filter(|(from, to)| to.since(*from) >= BRIEF_OUTAGE) {
                self.add(Downtime { cause, from, to });
            }
        }
    }

    pub(super) async fn save(&self, store: &Store) -> Result<(), StoreError> {
        let new: Vec<_> =
            lock(&self.known).iter().filter(|it| !it.1).map(|it| it.0.clone()).collect();
        if !new.is_empty() {
            store.save_downtimes(&new).await?;
            lock(&self.known).iter_mut().for_each(|(it, is_stored)| *is_stored |= new.contains(it));
        }
        Ok(())
    }

    pub(super) fn make_up(&self, table: &mut Table, stored_at: Time) {
        let known = lock(&self.known);
        let first = known.partition_point(|(it, _)| it.to < stored_at);
        let mut missed: Vec<_> = known[first..].iter().map(|(it, _)| it).collect();
        // One may lie within another, and a table makes up for no time before the last one's end.
        missed.sort_by_key(|it| it.from);
        missed.into_iter().for_each(|it| table.missed(it, stored_at));
    }
}
