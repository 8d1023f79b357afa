//! Answers the host's questions, with no privileged intent.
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

use crate::gateway::Status;
use crate::rest::{Call, Payload, SendError, Sender};
use crate::servers::Servers;
use crate::wire::{Channel, Member};
use crate::{ids, lock, permissions};

/// Long enough for the questions of one request.
const KEPT_FOR: Duration = Duration::from_secs(2);
const MAX_PEOPLE: usize = 2000;
const PATIENCE: Duration = Duration::from_secs(2);

pub(crate) struct Lookup {
    sender: Sender,
    servers: Arc<Servers>,
    status: Arc<Status>,
    fetched: Mutex<LruCache<UserId, (Instant, Arc<Fetched>)>>,
}

/// What was fetched to answer for one person.
#[derive(Default)]
struct Fetched {
    members: Answers<GuildId, Member>,
    thread_members: Answers<ChannelId, IgnoredAny>,
    channels: Answers<ChannelId, Channel>,
}

#[derive(Clone)]
enum Answer<T> {
    Found(T),
    NotFound,
    Failed,
}

/// Whoever asks while a request is under way shares it.
struct Answers<K, T>(Mutex<HashMap<K, Arc<OnceCell<Answer<T>>>>>);

impl<K, T> Default for Answers<K, T> {
    fn default() -> Self {
        Answers(Mutex::default())
    }
}

impl<K: Eq + Hash, T: Clone + DeserializeOwned> Answers<K, T> {
    async fn get(&self, key: K, sender: &Sender, call: Call) -> Answer<T> {
        let cell = Arc::clone(lock(&self.0).entry(key).or_default());
        let fetch = || async {
            match sender.send(&call, Payload::default(), PATIENCE).await {
                Ok(json) => serde_json::from_value(json).map_or(Answer::Failed, Answer::Found),
                Err(error) if error.is_no_member() => Answer::NotFound,
                Err(SendError::Refused { .. }) => Answer::Failed,
                Err(error) => {
                    tracing::warn!(call = call.name(), %error, "a look-up failed");
                    Answer::Failed
                }
            }
        };
        cell.get_or_init(fetch).await.clone()
    }
}

impl Lookup {
    pub(crate) fn new(sender: Sender, servers: Arc<Servers>, status: Arc<Status>) -> Lookup {
        Lookup { sender, servers, status, fetched: Mutex::new(LruCache::new(MAX_PEOPLE)) }
    }

    /// A new request of `user` is judged by nothing older than itself. One from a server tells
    /// their standing there.
    pub(crate) fn begin_request(&self, user: UserId, standing: Option<(GuildId, Member)>) {
        let fetched = Fetched::default();
        let told = |member| Arc::new(OnceCell::from(Answer::Found(member)));
        lock(&fetched.members.0).extend(standing.map(|(server, member)| (server, told(member))));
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
        let (fetched, sender) = (self.fetched_for(user), &self.sender);
        let place = match self.servers.channel(id).filter(|known| known.is_current) {
            Some(known) => known.channel,
            None => match fetched.channels.get(id, sender, Call::Channel(id)).await {
                Answer::Found(channel) => channel,
                Answer::NotFound | Answer::Failed => return None,
            },
        };
        // While its events do not arrive, a server's roles and channels may be out of date.
        let server = place.guild_id.filter(|server| self.status.hears(*server))?;
        let member = match fetched.members.get(server, sender, Call::Member(server, user)).await {
            Answer::Found(member) => member,
            Answer::NotFound => return Some(Access::Stranger),
            Answer::Failed => return None,
        };
        let held = self.servers.permissions(user, &member, &place)?;
        let access = permissions::access(held, &place);
        if access == Access::Barred || !place.is_private_thread() || held.manage_threads() {
            return Some(access);
        }
        match fetched.thread_members.get(id, sender, Call::ThreadMember(server, id, user)).await {
            Answer::Found(IgnoredAny) => Some(access),
            Answer::NotFound => Some(Access::Barred),
            Answer::Failed => None,
        }
    }
}

impl bettler_host::Lookup for Lookup {
    fn access<'a>(&'a self, account: &'a Account, place: &'a Place) -> BoxFuture<'a, Access> {
        self.find_access(account, place).map(|found| found.unwrap_or(Access::Unknown)).boxed()
    }

    fn is_in_server(&self, server: &str) -> Option<bool> {
        let server = ids::server_of(server)?;
        // The bot may have been added while the shard is cut off.
        self.servers.has(server).filter(|is_in| *is_in || self.status.hears(server))
    }

    fn check_connection(&self) -> BoxFuture<'_, ()> {
        self.status.round_trip().boxed()
    }
}
