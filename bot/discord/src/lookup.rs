//! Answers the host's questions about access, avatars and the connection, with no privileged intent.
//!
//! Roles and channels come over the gateway. Changes to members do not, so they are fetched.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bettler_host::{Access, Account, Place};
use futures::FutureExt;
use futures::future::BoxFuture;
use hashlink::LruCache;
use serde::de::{DeserializeOwned, IgnoredAny};
use serenity::all::{ChannelId, GuildId, UserId};
use tokio::sync::OnceCell;
use tokio::time::Instant;

use crate::avatars::Avatars;
use crate::gateway::Status;
use crate::guests::Guests;
use crate::ids;
use crate::lock::lock;
use crate::permissions;
use crate::rest::{Call, Payload, SendError, Sender};
use crate::servers::Servers;
use crate::wire::{Channel, Member};

/// How long fetched data is reused: enough for the look-ups of one request.
const KEPT_FOR: Duration = Duration::from_secs(2);
const MAX_PEOPLE: usize = 2000;
const RATE_LIMIT_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct Lookup {
    pub(crate) avatars: Avatars,
    sender: Sender,
    servers: Arc<Servers>,
    guests: Arc<Guests>,
    status: Arc<Status>,
    fetched: Mutex<LruCache<UserId, (Instant, Arc<Fetched>)>>,
}

/// What was fetched to answer for one person.
#[derive(Default)]
struct Fetched {
    members: SharedFetches<GuildId, Member>,
    thread_members: SharedFetches<ChannelId, IgnoredAny>,
    channels: SharedFetches<ChannelId, Channel>,
}

#[derive(Clone)]
enum Outcome<T> {
    Found(T),
    NotFound,
    Failed,
}

/// Each key is fetched once, and callers that come meanwhile wait for the same fetch.
struct SharedFetches<K, T>(Mutex<HashMap<K, Arc<OnceCell<Outcome<T>>>>>);

impl<K, T> Default for SharedFetches<K, T> {
    fn default() -> Self {
        SharedFetches(Mutex::default())
    }
}

impl<K: Eq + Hash, T: Clone + DeserializeOwned> SharedFetches<K, T> {
    async fn get(&self, key: K, sender: &Sender, call: Call) -> Outcome<T> {
        let cell = Arc::clone(lock(&self.0).entry(key).or_default());
        let fetch = || async {
            match sender.send(&call, Payload::default(), RATE_LIMIT_TIMEOUT).await {
                Ok(json) => serde_json::from_value(json).map_or(Outcome::Failed, Outcome::Found),
                Err(error) if error.is_no_member() => Outcome::NotFound,
                Err(SendError::Refused { .. }) => Outcome::Failed,
                Err(error) => {
                    tracing::warn!(call = call.name(), %error, "a look-up failed");
                    Outcome::Failed
                }
            }
        };
        cell.get_or_init(fetch).await.clone()
    }
}

impl Lookup {
    pub(crate) fn new(
        sender: Sender,
        servers: Arc<Servers>,
        guests: Arc<Guests>,
        status: Arc<Status>,
    ) -> Lookup {
        let fetched = Mutex::new(LruCache::new(MAX_PEOPLE));
        Lookup { avatars: Avatars::default(), sender, servers, guests, status, fetched }
    }

    /// Forgets what was fetched for `user`, so that their new request is checked against fresh
    /// data. A request from a server brings their member data with it, which saves a fetch.
    pub(crate) fn begin_request(&self, user: UserId, member_of: Option<(GuildId, Member)>) {
        let fetched = Fetched::default();
        let known = |member| Arc::new(OnceCell::from(Outcome::Found(member)));
        lock(&fetched.members.0).extend(member_of.map(|(server, member)| (server, known(member))));
        lock(&self.fetched).insert(user, (Instant::now(), Arc::new(fetched)));
    }

    fn fetched_for(&self, user: UserId) -> Arc<Fetched> {
        let mut people = lock(&self.fetched);
        if let Some((_, fetched)) = people.get(&user).filter(|(at, _)| at.elapsed() < KEPT_FOR) {
            return Arc::clone(fetched);
        }
        let fetched = Arc::default();
        people.insert(user, (Instant::now(), Arc::clone(&fetched)));
        fetched
    }

    async fn find_access(&self, account: &Account, place: &Place) -> Option<Access> {
        let (user, id) = (ids::user_of(account)?, ids::channel_of(place)?);
        if ids::guest_channel_of(place).is_some() {
            return Some(self.guests.access(id, user));
        }
        let (fetched, sender) = (self.fetched_for(user), &self.sender);
        let place = match self.servers.channel(id).filter(|known| known.is_current) {
            Some(known) => known.channel,
            None => match fetched.channels.get(id, sender, Call::Channel(id)).await {
                Outcome::Found(channel) => channel,
                Outcome::NotFound | Outcome::Failed => return None,
            },
        };
        // While its events do not arrive, a server's roles and channels may be out of date.
        let server = place.guild_id.filter(|server| self.status.is_up_for(*server))?;
        let member = match fetched.members.get(server, sender, Call::Member(server, user)).await {
            Outcome::Found(member) => member,
            Outcome::NotFound => return Some(Access::Stranger),
            Outcome::Failed => return None,
        };
        let held = self.servers.permissions(user, &member, &place)?;
        let access = permissions::access(held, &place);
        if access == Access::Barred || !place.is_private_thread() || held.manage_threads() {
            return Some(access);
        }
        match fetched.thread_members.get(id, sender, Call::ThreadMember(server, id, user)).await {
            Outcome::Found(IgnoredAny) => Some(access),
            Outcome::NotFound => Some(Access::Barred),
            Outcome::Failed => None,
        }
    }
}

impl bettler_host::Lookup for Lookup {
    fn access<'a>(&'a self, account: &'a Account, place: &'a Place) -> BoxFuture<'a, Access> {
        self.find_access(account, place).map(|found| found.unwrap_or(Access::Unknown)).boxed()
    }

    fn is_in_server(&self, server: &str) -> Option<bool> {
        let server = ids::server_of(server)?;
        // While the shard is interrupted, the bot may have been added without knowing it.
        self.servers.has(server).filter(|is_in| *is_in || self.status.is_up_for(server))
    }

    fn check_connection(&self) -> BoxFuture<'_, ()> {
        self.status.round_trip().boxed()
    }

    fn open_thread<'a>(
        &'a self,
        channel: &'a Place,
        name: &'a str,
    ) -> BoxFuture<'a, Option<Place>> {
        async {
            crate::threads::open(&self.sender, ids::channel_of(channel)?, name)
                .await
                .map(ids::place)
        }
        .boxed()
    }

    fn avatar<'a>(&'a self, account: &'a Account) -> BoxFuture<'a, Option<Vec<u8>>> {
        async { self.avatars.fetch(&self.sender, ids::user_of(account)?).await }.boxed()
    }
}
