//! People's avatars, fetched in the background and kept in memory only. A picture uses those that
//! are at hand, and never waits for one.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bettler_core::ids::PlayerId;
use bettler_core::message::digest;
use bettler_core::player::Profile;
use bettler_core::port::Account;
use bettler_engine::Time;
use bettler_render::{Avatar, AvatarKey};
use hashlink::LinkedHashMap;
use tokio::sync::Semaphore;

use crate::clock::Clock;
use crate::connections::{Connections, Lookup};
use crate::threads::lock;

/// With an avatar for each, they take about 34 MB.
const MAX_PEOPLE: usize = 2000;
const MAX_FETCHING: usize = 8;
const MAX_WAITING: usize = 256;
const FETCH_TIMEOUT: Duration = Duration::from_secs(10);
const REFRESH_AFTER: Duration = Duration::from_secs(60 * 60);
const RETRY_AFTER: Duration = Duration::from_secs(10 * 60);
/// Longer than the longest turn, so that a slow game has its faces too.
const KEEP_FOR: Duration = Duration::from_secs(48 * 60 * 60);
/// Someone whose table has changed more recently keeps their place. Otherwise a crowd too large for
/// the cache would have every avatar fetched over and over.
const IDLE_AFTER: Duration = Duration::from_secs(10 * 60);

pub(crate) struct Avatars {
    /// The one who was wanted longest ago is first.
    people: Mutex<LinkedHashMap<AvatarKey, Entry>>,
    waiting: Arc<Semaphore>,
    fetching: Semaphore,
    decoding: Semaphore,
    clock: Clock,
    connections: Arc<Connections>,
}

struct Entry {
    /// A digest of the account that was asked for. `None` once the person is forgotten, so that a
    /// table which has not heard of that yet cannot bring their avatar back.
    account: Option<u64>,
    avatar: Option<Avatar>,
    asked_at: Time,
    wanted_at: Time,
}

impl Avatars {
    pub(super) fn new(clock: Clock, connections: Arc<Connections>) -> Avatars {
        Avatars {
            people: Mutex::default(),
            waiting: Arc::new(Semaphore::new(MAX_WAITING)),
            fetching: Semaphore::new(MAX_FETCHING),
            decoding: Semaphore::new(1),
            clock,
            connections,
        }
    }

    pub(crate) fn get(&self, key: AvatarKey) -> Option<Avatar> {
        lock(&self.people).get(&key)?.avatar.clone()
    }

    /// These people are about to be in pictures. Starts to fetch what is missing or old.
    pub(crate) fn want<'a>(self: &Arc<Self>, profiles: impl IntoIterator<Item = &'a Profile>) {
        let now = self.clock.now();
        profiles.into_iter().for_each(|profile| self.want_one(profile, now));
    }

    fn want_one(self: &Arc<Self>, profile: &Profile, now: Time) {
        if profile.is_gone() {
            return self.forget(profile.id);
        }
        let (key, account) = (profile.id.into(), Some(digest(&profile.account)));
        let mut people = lock(&self.people);
        if !profile.shows_avatar() {
            people.remove(&key);
            return;
        }
        if let Some(entry) = people.to_back(&key) {
            entry.wanted_at = now;
            let fresh_for = if entry.avatar.is_some() { REFRESH_AFTER } else { RETRY_AFTER };
            if entry.account.is_some() && entry.account != account {
                (entry.account, entry.avatar, entry.asked_at) = (account, None, Time::default());
            } else if entry.account.is_none() || now.since(entry.asked_at) < fresh_for {
                return;
            }
        } else if people.len() >= MAX_PEOPLE {
            if people.front().is_some_and(|(_, first)| now.since(first.wanted_at) < IDLE_AFTER) {
                return;
            }
            people.pop_front();
        }
        // Without either of these, the table's next change tries again.
        let Some(lookup) = self.connections.lookup(&profile.account.platform) else { return };
        let Ok(place) = self.waiting.clone().try_acquire_owned() else { return };
        let avatar = people.remove(&key).and_then(|entry| entry.avatar);
        people.insert(key, Entry { account, avatar, asked_at: now, wanted_at: now });
        let (avatars, asked) = (self.clone(), profile.account.clone());
        tokio::spawn(async move {
            let avatar = avatars.fetch(&*lookup, &asked).await;
            let mut people = lock(&avatars.people);
            if let Some(entry) = people.get_mut(&key).filter(|entry| entry.account == account) {
                entry.avatar = avatar;
            }
            drop(place);
        });
    }

    async fn fetch(&self, lookup: &dyn Lookup, account: &Account) -> Option<Avatar> {
        let _fetching = self.fetching.acquire().await;
        let file = tokio::time::timeout(FETCH_TIMEOUT, lookup.avatar(account)).await.ok()??;
        let _decoding = self.decoding.acquire().await;
        let decoded = tokio::task::spawn_blocking(move || Avatar::decode(&file)).await.ok()?;
        decoded.inspect_err(|error| tracing::debug!(%error, "an avatar is left out")).ok()
    }

    pub(crate) fn forget(&self, player: PlayerId) {
        let (now, mut people) = (self.clock.now(), lock(&self.people));
        let entry = Entry { account: None, avatar: None, asked_at: now, wanted_at: now };
        people.insert(player.into(), entry);
        if people.len() > MAX_PEOPLE {
            people.pop_front();
        }
    }

    pub(crate) fn expire(&self) {
        let now = self.clock.now();
        lock(&self.people).retain(|_, entry| now.since(entry.asked_at) < KEEP_FOR);
    }

    /// Returns once no fetch is under way.
    #[cfg(test)]
    pub(crate) async fn settled(&self) {
        drop(self.waiting.acquire_many(MAX_WAITING as u32).await);
    }
}
