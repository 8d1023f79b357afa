//! The bot's DM with each person.

use std::sync::Mutex;

use hashlink::LruCache;
use serenity::all::{ChannelId, UserId};

use crate::lock;

const MAX_DIRECTS: usize = 100_000;

pub(crate) struct Directs(Mutex<LruCache<UserId, ChannelId>>);

impl Default for Directs {
    fn default() -> Directs {
        Directs(Mutex::new(LruCache::new(MAX_DIRECTS)))
    }
}

impl Directs {
    pub(crate) fn channel(&self, user: UserId) -> Option<ChannelId> {
        lock(&self.0).get(&user).copied()
    }

    pub(crate) fn note(&self, user: UserId, channel: ChannelId) {
        lock(&self.0).insert(user, channel);
    }

    pub(crate) fn forget(&self, user: UserId) {
        lock(&self.0).remove(&user);
    }
}
