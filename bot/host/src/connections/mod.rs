//! Which platforms are connected, and the questions that the host asks of their adapters.

mod lookup;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bettler_core::port::{Abilities, Account, Place, Platform};
use bettler_engine::Time;
use tokio::sync::Notify;
use tokio::sync::futures::Notified;

use crate::clock::Clock;
use crate::threads::lock;

pub use lookup::{Access, Lookup};

/// Connections drop and come back all day. A table is told of a shorter outage only before a deadline.
pub(crate) const BRIEF_OUTAGE: Duration = Duration::from_secs(30);
/// Short enough that a command can still be answered in good time.
const ACCESS_TIMEOUT: Duration = Duration::from_secs(5);
/// Other jobs wait meanwhile.
const THREAD_TIMEOUT: Duration = Duration::from_secs(12);
const CHECK_TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct Connections {
    clock: Clock,
    started_at: Time,
    /// A platform that is missing is switched off.
    platforms: Mutex<HashMap<Platform, Connection>>,
    changed: Notify,
    checked: Notify,
}

#[derive(Default)]
struct Connection {
    down_since: Option<Time>,
    /// The beginning and end of the latest outage that is over.
    last_outage: Option<(Time, Time)>,
    lookup: Option<Arc<dyn Lookup>>,
    /// When the latest completed check began.
    checked_at: Time,
    checking: bool,
}

impl Connections {
    pub(crate) fn new(platforms: &[Abilities], clock: Clock) -> Connections {
        let platforms = platforms.iter().map(|it| (it.platform.clone(), Connection::default()));
        let (started_at, platforms) = (clock.now(), Mutex::new(platforms.collect()));
        Connections { clock, started_at, platforms, changed: Notify::new(), checked: Notify::new() }
    }

    pub(crate) fn serve(&self, platform: &Platform, lookup: Arc<dyn Lookup>) {
        self.with(platform, |connection| connection.lookup = Some(lookup));
    }

    pub(crate) fn set_connected(&self, platform: &Platform, connected: bool) {
        let now = self.clock.now();
        let changed = self.with(platform, |connection| {
            let was_connected = connection.down_since.is_none();
            if !connected {
                connection.down_since.get_or_insert(now);
            } else if let Some(since) = connection.down_since.take() {
                connection.last_outage = Some((since, now));
            }
            was_connected != connected
        });
        if changed == Some(true) {
            self.changed.notify_waiters();
        }
    }

    /// What people did on `platform` just now may have been lost.
    pub(crate) fn gap(&self, platform: &Platform) {
        let now = self.clock.now();
        self.with(platform, |connection| {
            // A recent outage is extended, since some table may not have heard of it yet.
            let recent = connection.last_outage.filter(|(_, to)| now.since(*to) < CHECK_TIMEOUT);
            connection.last_outage = Some((recent.map_or(now, |(from, _)| from), now));
        });
    }

    /// Returns when a platform goes down or comes back after this call.
    pub(crate) fn changed(&self) -> Notified<'_> {
        self.changed.notified()
    }

    pub(crate) fn down_since(&self, platform: &Platform) -> Option<Time> {
        self.with(platform, |connection| connection.down_since).unwrap_or(Some(self.started_at))
    }

    /// The latest times, now over, in which `platform` was down or the process stood still.
    pub(crate) fn past_outages(&self, platform: &Platform) -> impl Iterator<Item = (Time, Time)> {
        self.last_outage(platform).into_iter().chain(self.clock.last_freeze())
    }

    pub(crate) fn last_outage(&self, platform: &Platform) -> Option<(Time, Time)> {
        self.with(platform, |connection| connection.last_outage)?
    }

    /// Returns once it is known whether `platform` was still getting through at `time`. It is safe
    /// to cancel, and the check goes on, so that no stream of commands can put a timeout off.
    pub(crate) async fn check(self: &Arc<Self>, platform: &Platform, time: Time) {
        loop {
            let checked = self.checked.notified();
            let needed = self.with(platform, |it| {
                let lookup = it.lookup.clone().filter(|_| it.checked_at < time)?;
                it.down_since.is_none().then(|| (lookup, std::mem::replace(&mut it.checking, true)))
            });
            let Some((lookup, under_way)) = needed.flatten() else { return };
            if !under_way {
                tokio::spawn(self.clone().run_check(platform.clone(), lookup));
            }
            checked.await;
        }
    }

    async fn run_check(self: Arc<Self>, platform: Platform, lookup: Arc<dyn Lookup>) {
        let began = self.clock.now();
        if tokio::time::timeout(CHECK_TIMEOUT, lookup.check_connection()).await.is_err() {
            self.gap(&platform);
        }
        self.with(&platform, |it| (it.checked_at, it.checking) = (began, false));
        self.checked.notify_waiters();
    }

    pub(crate) async fn access(&self, account: &Account, place: &Place) -> Access {
        let Some(lookup) = self.lookup(&place.platform) else { return Access::Unknown };
        let answer = tokio::time::timeout(ACCESS_TIMEOUT, lookup.access(account, place)).await;
        answer.unwrap_or(Access::Unknown)
    }

    pub(crate) async fn open_thread(&self, channel: &Place, name: &str) -> Option<Place> {
        let lookup = self.lookup(&channel.platform)?;
        tokio::time::timeout(THREAD_TIMEOUT, lookup.open_thread(channel, name)).await.ok()?
    }

    pub(crate) async fn can_see(&self, account: &Account, place: &Place) -> bool {
        matches!(self.access(account, place).await, Access::Writes | Access::Reads)
    }

    pub(crate) fn is_in_server(&self, platform: &Platform, server: &str) -> Option<bool> {
        self.lookup(platform).filter(|_| self.down_since(platform).is_none())?.is_in_server(server)
    }

    pub(crate) fn lookup(&self, platform: &Platform) -> Option<Arc<dyn Lookup>> {
        self.with(platform, |connection| connection.lookup.clone())?
    }

    fn with<T>(&self, platform: &Platform, act: impl FnOnce(&mut Connection) -> T) -> Option<T> {
        lock(&self.platforms).get_mut(platform).map(act)
    }
}
