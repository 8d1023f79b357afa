//! Sends idle tables to sleep, and wakes them for their deadlines and for news of their places.
//!
//! A sleeping table has no task and nothing in the outbox. A request that needs it wakes it through
//! [`LiveTables::find`]. It then makes up for the downtimes that it has missed, and shows its screen.

use std::sync::Arc;
use std::time::Duration;

use bettler_core::ids::TableId;
use bettler_core::port::Platform;
use bettler_core::table::OUTAGE_TIMEOUT;
use bettler_engine::Time;
use futures::{StreamExt, stream};

use super::{LiveTables, Services};
use crate::outbox::News;
use crate::store::{StoreError, Tag};

/// One request often follows another.
const AWAKE_AFTER_USE: Duration = Duration::from_secs(30);
const LOOK_EVERY: Duration = Duration::from_secs(10);
const SENT_TO_SLEEP_AT_ONCE: usize = 8;
const WOKEN_IN_A_BATCH: i64 = 16;
/// Thousands of tables may be due together, as when quiet hours end. They are woken only as fast as
/// their pings go out, so that they neither fill the memory nor queue ahead of live tables.
const MOST_URGENT_SENDS: usize = 64;
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);
const CROWD_EASES_IN: Duration = Duration::from_millis(500);

impl LiveTables {
    /// Tells the news. With a clock that is moved by hand it also does all that is due, at no set pace,
    /// and returns when the next sleeping table is due.
    pub(crate) async fn settle_sleepers(self: &Arc<Self>) -> Option<Time> {
        let now = self.services.clock.now();
        let settling = async {
            self.wake_for_news().await?;
            if !self.services.clock.is_manual() {
                return Ok(None);
            }
            self.send_idle_to_sleep().await?;
            loop {
                match self.wake_next_batch(&[]).await? {
                    Some(next) if next <= now => {}
                    next => return Ok(next),
                }
            }
        };
        settling.await.map_err(log).unwrap_or(Some(now + LOOK_EVERY))
    }

    pub(crate) async fn tend_sleepers(self: Arc<Self>) {
        tokio::join!(self.keep_deadlines(), self.keep_up_with_news());
    }

    async fn keep_deadlines(self: &Arc<Self>) {
        let Services { clock, connections, outbox, .. } = &*self.services;
        let mut next_look = clock.now();
        loop {
            let changed = connections.changed();
            let is_look = next_look <= clock.now();
            if is_look {
                next_look = clock.now() + LOOK_EVERY;
                self.send_idle_to_sleep().await.map_err(log).ok();
            }
            // However long the queue is, some are woken at each look.
            let crowded = if is_look { Vec::new() } else { outbox.crowded(MOST_URGENT_SENDS) };
            let next = self.wake_next_batch(&crowded).await.map_err(log).unwrap_or_default();
            let eased = (!crowded.is_empty()).then(|| clock.now() + CROWD_EASES_IN);
            let next = next.into_iter().chain(eased).fold(next_look, Time::min);
            tokio::time::sleep(BETWEEN_BATCHES).await;
            tokio::select! {
                () = clock.sleep_until(Some(next)) => {}
                () = changed => {}
            }
        }
    }

    async fn keep_up_with_news(self: &Arc<Self>) {
        loop {
            self.services.outbox.news_waits().await;
            while self.wake_for_news().await.map_err(log).is_err() {
                tokio::time::sleep(LOOK_EVERY).await;
            }
        }
    }

    /// A table is told the waiting news as it wakes, so each is dropped only after that.
    async fn wake_for_news(self: &Arc<Self>) -> Result<(), StoreError> {
        let Services { store, outbox, .. } = &*self.services;
        while let Some(news) = outbox.oldest_news() {
            let tag = match &news {
                News::DirectOpened(account) => {
                    store.find_player(account).await?.map(|profile| Tag::Player(profile.id))
                }
                News::MessageDeleted(message) => match store.table_behind(message).await? {
                    Some(id) => self.find(id).await.map(|_| None)?,
                    None => Some(Tag::Place(&message.place)),
                },
                News::PlaceGone(place)
                | News::PlaceMoved { old: place, .. }
                | News::Reach { place, .. } => Some(Tag::Place(place)),
            };
            if let Some(tag) = tag {
                for id in store.sleepers(tag, i64::MAX).await? {
                    self.find(id).await?;
                }
            }
            outbox.drop_news(&news);
        }
        Ok(())
    }

    async fn send_idle_to_sleep(&self) -> Result<(), StoreError> {
        let Services { store, clock, connections, downtimes, .. } = &*self.services;
        downtimes.update(connections, clock);
        downtimes.save(store).await?;
        let now = clock.now();
        let idle = self.registry.matching(|current, used_at| {
            now.since(used_at) >= AWAKE_AFTER_USE && current.table.may_sleep(now)
        });
        let idle: Vec<TableId> = idle.into_iter().map(|it| it.current().table.id).collect();
        let offer = |id| self.registry.offer_sleep(id);
        stream::iter(idle).for_each_concurrent(SENT_TO_SLEEP_AT_ONCE, offer).await;
        Ok(())
    }

    /// Returns when to call it again. A table whose platform is down could do nothing, and sleeps on
    /// until the outage is long enough to close it. So do those of `crowded` platforms.
    async fn wake_next_batch(
        self: &Arc<Self>,
        crowded: &[Platform],
    ) -> Result<Option<Time>, StoreError> {
        let Services { store, clock, connections, downtimes, .. } = &*self.services;
        let now = clock.now();
        let (mut left_out, closing): (Vec<_>, Vec<_>) = (downtimes.platforms.iter())
            .filter_map(|it| Some((it, connections.down_since(it)? + OUTAGE_TIMEOUT)))
            .filter(|(_, closes_at)| now < *closes_at)
            .unzip();
        left_out.extend(crowded);
        // Without a bound, an outage would have the store go through every sleeper.
        let until = if clock.is_manual() { Time(i64::MAX) } else { now + LOOK_EVERY };
        let next = store.next_sleepers(&left_out, until, WOKEN_IN_A_BATCH).await?;
        let due: Vec<_> = next.iter().filter(|(_, at)| *at <= now).map(|(id, _)| *id).collect();
        let mut woken = Vec::new();
        for &id in &due {
            woken.extend(self.find(id).await?);
        }
        if !due.is_empty() {
            store.mark_awake(&due).await?;
        }
        Ok(next.first().map(|(_, at)| *at).into_iter().chain(closing).min())
    }
}

fn log(error: StoreError) {
    if !matches!(error, StoreError::Stopping) {
        tracing::warn!(%error, "sleeping tables wait for the database");
    }
}
