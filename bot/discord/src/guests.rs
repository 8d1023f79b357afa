//! Channels where the bot is a guest, as a user-installed app, and the tokens that reach them.
//!
//! Each interaction's token can post five follow-ups, and change those and the message that it has
//! answered with, for 15 minutes. Tokens are secrets and are never stored, so after a restart every
//! such channel is out of reach until its next interaction.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Mutex;
use std::time::Duration;

use bettler_host::{Access, Host, Time};
use hashlink::LruCache;
use serenity::all::{ChannelId, MessageId, UserId};
use tokio::time::Instant;

use crate::ids;
use crate::lock::lock;
use crate::panels::{Handle, TOKEN_LIFE};
use crate::rest::Token;

pub(crate) const FOLLOW_UPS: u8 = 5;
/// A channel counts as out of reach while there is still time to say so there.
const REACH: Duration = Duration::from_secs(14 * 60);
const LOOK_EVERY: Duration = Duration::from_secs(5);
const MAX_CHANNELS: usize = 50_000;
// In one channel.
const MAX_TOKENS: usize = 16;
const MAX_MESSAGES: usize = 64;
const MAX_PEOPLE: usize = 64;

#[derive(Default)]
pub(crate) struct Guests(Mutex<HashMap<ChannelId, Visit>>);

/// A token that can still post for everyone.
#[derive(Clone)]
pub(crate) struct Spare {
    pub(crate) token: Token,
    pub(crate) issued: Instant,
    pub(crate) follow_ups: u8,
}

struct Visit {
    /// Oldest first.
    spares: Vec<Spare>,
    /// The messages that everyone sees.
    messages: LruCache<MessageId, Handle>,
    /// Whether each person could post here at their last interaction.
    people: LruCache<UserId, bool>,
    /// How many interactions are being answered, and may yet bring a token.
    expected: usize,
    /// The outbox has not been told otherwise since the last interaction.
    is_in_reach: bool,
}

impl Visit {
    fn new() -> Visit {
        let (messages, people) = (LruCache::new(MAX_MESSAGES), LruCache::new(MAX_PEOPLE));
        Visit { spares: Vec::new(), messages, people, expected: 0, is_in_reach: false }
    }

    fn retain(&mut self, is_kept: impl Fn(&Token, Instant) -> bool) {
        self.spares.retain(|it| it.follow_ups > 0 && is_kept(&it.token, it.issued));
        self.messages.retain(|_, it| is_kept(&it.token, it.issued));
    }

    fn reaches(&self, now: Instant) -> bool {
        let handles = self.messages.iter().map(|(_, handle)| handle.issued);
        self.spares.iter().map(|it| it.issued).chain(handles).any(|issued| now < issued + REACH)
    }
}

impl Guests {
    /// An interaction that Discord made `at` that time is being answered. [`Guests::end`] follows.
    pub(crate) fn begin(&self, channel: ChannelId, user: UserId, may_post: bool, at: Time) {
        let mut visits = lock(&self.0);
        if visits.len() >= MAX_CHANNELS && !visits.contains_key(&channel) {
            return;
        }
        let visit = visits.entry(channel).or_insert_with(Visit::new);
        // Our own clock does not count the time that the machine has slept.
        visit.retain(|token, _| at.since(ids::time_of(token.interaction.get())) < TOKEN_LIFE);
        visit.people.insert(user, may_post);
        visit.expected += 1;
    }

    /// The interaction is answered. Returns whether the channel is in reach.
    pub(crate) fn end(&self, channel: ChannelId, spare: Option<Spare>) -> bool {
        let ended = self.with(channel, |visit| {
            visit.expected = visit.expected.saturating_sub(1);
            visit.spares.extend(spare);
            visit.spares.drain(..visit.spares.len().saturating_sub(MAX_TOKENS));
            visit.is_in_reach = visit.reaches(Instant::now());
            visit.is_in_reach
        });
        ended.unwrap_or_default()
    }

    pub(crate) fn expects_a_token(&self, channel: ChannelId) -> bool {
        self.with(channel, |visit| visit.expected > 0).unwrap_or_default()
    }

    /// The newest token that can post, unless that would leave fewer than `reserved` follow-ups.
    pub(crate) fn spare(&self, channel: ChannelId, reserved: usize) -> Option<Spare> {
        self.with(channel, |visit| {
            let live = visit.spares.iter().filter(|it| it.issued.elapsed() < TOKEN_LIFE);
            let left: usize = live.clone().map(|it| usize::from(it.follow_ups)).sum();
            live.max_by_key(|it| it.issued).filter(|_| left > reserved).cloned()
        })?
    }

    /// Counts so many `follow_ups` against `token`. Returns when it was issued.
    pub(crate) fn spend(
        &self,
        channel: ChannelId,
        token: &Token,
        follow_ups: u8,
    ) -> Option<Instant> {
        self.with(channel, |visit| {
            let mut spares = visit.spares.iter_mut();
            let spare = spares.find(|it| it.token.interaction == token.interaction)?;
            spare.follow_ups = spare.follow_ups.saturating_sub(follow_ups);
            let issued = spare.issued;
            visit.spares.retain(|it| it.follow_ups > 0);
            Some(issued)
        })?
    }

    /// Discord no longer takes `token`.
    pub(crate) fn refused(&self, channel: ChannelId, token: &Token) {
        self.with(channel, |visit| visit.retain(|it, _| it.interaction != token.interaction));
    }

    /// Records that `handle` can change `message`, which everyone sees.
    pub(crate) fn keep(&self, channel: ChannelId, message: MessageId, handle: Handle) {
        self.with(channel, |visit| {
            if visit.messages.get(&message).is_none_or(|kept| kept.issued <= handle.issued) {
                visit.messages.insert(message, handle);
            }
        });
    }

    pub(crate) fn handle(&self, channel: ChannelId, message: MessageId) -> Option<Handle> {
        self.with(channel, |visit| visit.messages.get(&message).cloned())?.filter(Handle::is_live)
    }

    /// Discord cannot be asked about such a channel, so this goes by their last interaction.
    pub(crate) fn access(&self, channel: ChannelId, user: UserId) -> Access {
        match self.with(channel, |visit| visit.people.peek(&user).copied()).flatten() {
            Some(true) => Access::Writes,
            Some(false) => Access::Reads,
            None => Access::Unknown,
        }
    }

    /// Tells the outbox of each channel whose tokens are running out.
    pub(crate) async fn watch(&self, host: &Host) -> Infallible {
        let (work, tell) = (host.work(), |it| host.outbox().out_of_reach(&ids::guest_place(it)));
        while tokio::time::timeout(LOOK_EVERY, host.closing()).await.is_err() {
            self.expire(Instant::now()).into_iter().for_each(tell);
        }
        // The tokens end with the process, so the tables say now that they rest.
        let all: Vec<_> = lock(&self.0).keys().copied().collect();
        if !all.is_empty() {
            all.into_iter().for_each(tell);
            host.settle().await;
        }
        drop(work);
        std::future::pending().await
    }

    /// Returns the channels that have gone out of reach since the last call.
    fn expire(&self, now: Instant) -> Vec<ChannelId> {
        let mut lost = Vec::new();
        lock(&self.0).retain(|channel, visit| {
            visit.retain(|_, issued| now < issued + TOKEN_LIFE);
            if visit.expected == 0 && !visit.reaches(now) && std::mem::take(&mut visit.is_in_reach)
            {
                lost.push(*channel);
            }
            visit.expected > 0 || !visit.spares.is_empty() || !visit.messages.is_empty()
        });
        lost
    }

    fn with<T>(&self, channel: ChannelId, act: impl FnOnce(&mut Visit) -> T) -> Option<T> {
        lock(&self.0).get_mut(&channel).map(act)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use serenity::all::{ApplicationId, InteractionId};

    use super::*;

    pub(crate) const CHANNEL: ChannelId = ChannelId::new(1);

    pub(crate) fn visit(guests: &Guests, number: u64, issued: Instant) -> Token {
        let (application, interaction) = (ApplicationId::new(1), InteractionId::new(number));
        let token = Token { application, interaction, secret: "secret".into() };
        guests.begin(CHANNEL, UserId::new(1), true, ids::time_of(number));
        assert!(guests.end(CHANNEL, Some(Spare { token: token.clone(), issued, follow_ups: 5 })));
        token
    }

    #[test]
    fn a_channel_goes_out_of_reach_once_and_before_its_newest_token_ends() {
        let (guests, now, minute) = (Guests::default(), Instant::now(), Duration::from_secs(60));
        visit(&guests, 1, now);
        visit(&guests, 2, now + minute);
        assert!(guests.expire(now + REACH).is_empty());
        assert_eq!(guests.expire(now + minute + REACH), [CHANNEL]);
        assert!(guests.spare(CHANNEL, 0).is_some(), "the table can still say that it rests");
        assert!(guests.expire(now + minute + TOKEN_LIFE).is_empty());
        assert!(lock(&guests.0).is_empty());
    }

    #[test]
    fn the_newest_token_is_spent_first_and_reserved_follow_ups_are_left() {
        let (guests, now) = (Guests::default(), Instant::now());
        visit(&guests, 1, now);
        visit(&guests, 2, now + Duration::from_secs(1));
        let post = || {
            let token = guests.spare(CHANNEL, 1)?.token;
            guests.spend(CHANNEL, &token, 1).map(|_| token.interaction.get())
        };
        assert_eq!(Vec::from_iter(std::iter::from_fn(post)), [2, 2, 2, 2, 2, 1, 1, 1, 1]);
        assert!(guests.spare(CHANNEL, 0).is_some());
    }
}
