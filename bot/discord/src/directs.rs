//! The bot's DM with each person.
//!
//! Discord throttles a bot that opens many, and then quarantines it. So each is opened once and
//! stored, and none is opened for a while after Discord has objected.

use std::sync::Mutex;
use std::time::Duration;

use hashlink::LruCache;
use serenity::all::{ChannelId, UserId};
use tokio::time::Instant;

use crate::lock::lock;

const MAX_DIRECTS: usize = 100_000;
/// Discord does not say how long its throttle lasts.
pub(crate) const PAUSE: Duration = Duration::from_secs(10 * 60);

pub(crate) struct DirectChannels {
    known: Mutex<LruCache<UserId, (ChannelId, Source)>>,
    paused_until: Mutex<Option<Instant>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// Discord has sent this channel's id during this run.
    Discord { is_stored: bool },
    /// Read from the store, so it may belong to an application whose token the bot used before.
    Store,
}

impl Default for DirectChannels {
    fn default() -> DirectChannels {
        DirectChannels {
            known: Mutex::new(LruCache::new(MAX_DIRECTS)),
            paused_until: Mutex::default(),
        }
    }
}

impl DirectChannels {
    pub(crate) fn channel(&self, user: UserId) -> Option<ChannelId> {
        lock(&self.known).get(&user).map(|(channel, _)| *channel)
    }

    /// Records a DM whose id Discord has just sent.
    pub(crate) fn record(&self, user: UserId, channel: ChannelId) {
        let mut known = lock(&self.known);
        let is_stored = known.peek(&user).is_some_and(|(old, source)| {
            *old == channel && *source != Source::Discord { is_stored: false }
        });
        known.insert(user, (channel, Source::Discord { is_stored }));
    }

    pub(crate) fn record_from_store(&self, user: UserId, channel: ChannelId) {
        let mut known = lock(&self.known);
        if !known.contains_key(&user) {
            known.insert(user, (channel, Source::Store));
        }
    }

    pub(crate) fn is_from_store(&self, user: UserId) -> bool {
        lock(&self.known).peek(&user).is_some_and(|(_, source)| *source == Source::Store)
    }

    /// Returns the DM if it is not stored yet, and marks it as stored. The caller must store it.
    pub(crate) fn take_unstored(&self, user: UserId) -> Option<ChannelId> {
        match lock(&self.known).peek_mut(&user)? {
            (channel, Source::Discord { is_stored }) if !*is_stored => {
                *is_stored = true;
                Some(*channel)
            }
            _ => None,
        }
    }

    pub(crate) fn forget(&self, user: UserId) {
        lock(&self.known).remove(&user);
    }

    pub(crate) fn pause(&self, now: Instant) {
        *lock(&self.paused_until) = Some(now + PAUSE);
    }

    pub(crate) fn may_open(&self, now: Instant) -> bool {
        lock(&self.paused_until).is_none_or(|until| until <= now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_ends_by_itself() {
        let (directs, now) = (DirectChannels::default(), Instant::now());
        directs.pause(now);
        assert_eq!([now + PAUSE / 2, now + PAUSE].map(|at| directs.may_open(at)), [false, true]);
    }

    #[test]
    fn a_dm_is_stored_once_however_often_discord_names_it() {
        let (directs, user) = (DirectChannels::default(), UserId::new(1));
        for (channel, is_new) in [(2, true), (2, false), (3, true)] {
            directs.record(user, ChannelId::new(channel));
            assert_eq!(directs.take_unstored(user).is_some(), is_new);
        }
    }
}
