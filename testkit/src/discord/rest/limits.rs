//! Rate limits: fixed windows on the stand-in's clock.

use std::collections::HashMap;

use super::{Call, Refusal, Route};
use crate::discord::config::Rate;
use crate::discord::id::ChannelId;
use crate::discord::message::Message;
use crate::discord::world::World;

const OLD_AFTER_MS: u64 = 3_600_000;

pub(super) type Headers = Vec<(&'static str, String)>;

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Bucket {
    Global,
    Channel(ChannelId),
    Token(String),
    OldEdits(ChannelId),
    Identify(u32),
    OpenedDms,
}

#[derive(Default)]
pub(crate) struct Buckets {
    windows: HashMap<Bucket, Window>,
    sweep_at: usize,
}

struct Window {
    ends_ms: u64,
    used: u32,
}

/// A bucket just after a request drew on it.
pub(crate) struct Quota {
    pub(crate) granted: bool,
    limit: u32,
    remaining: u32,
    reset_after_ms: u64,
}

impl Buckets {
    /// `None` if the limit is lifted.
    pub(crate) fn take(
        &mut self,
        bucket: Bucket,
        rate: Option<Rate>,
        now_ms: u64,
    ) -> Option<Quota> {
        let rate = rate?;
        // Every interaction brings a bucket, so ended ones go whenever the map has doubled.
        if self.windows.len() >= self.sweep_at {
            self.windows.retain(|_, window| window.ends_ms > now_ms);
            self.sweep_at = 2 * self.windows.len() + 64;
        }
        let window = self.windows.entry(bucket).or_insert(Window { ends_ms: 0, used: 0 });
        if window.ends_ms <= now_ms {
            *window = Window { ends_ms: now_ms + rate.window.as_millis() as u64, used: 0 };
        }
        let granted = window.used < rate.count;
        window.used += u32::from(granted);
        let (remaining, reset_after_ms) = (rate.count - window.used, window.ends_ms - now_ms);
        Some(Quota { granted, limit: rate.count, remaining, reset_after_ms })
    }
}

impl World {
    /// Counts a request against its limits, and writes the headers that tell of its bucket.
    pub(super) fn admit(&mut self, call: &Call, headers: &mut Headers) -> Result<(), Refusal> {
        let (limits, now) = (self.config.limits, call.arrived_ms);
        if !call.route.is_interaction()
            && let Some(quota) = self.buckets.take(Bucket::Global, limits.global, now)
            && !quota.granted
        {
            return Err(Refusal::rate_limited(quota.reset_after_ms, true).because("global"));
        }
        let (name, bucket, rate) = match call.route {
            Route::CreateMessage | Route::EditMessage | Route::DeleteMessage => {
                ("channel-writes", Bucket::Channel(call.target.channel()), limits.channel)
            }
            route if route.is_interaction() && route != Route::Callback => {
                ("interaction-token", Bucket::Token(call.target.token.clone()), limits.token)
            }
            _ => return Ok(()),
        };
        let Some(quota) = self.buckets.take(bucket, rate, now) else { return Ok(()) };
        let seconds = |ms: u64| format!("{}.{:03}", ms / 1000, ms % 1000);
        headers.extend([
            ("x-ratelimit-bucket", name.to_owned()),
            ("x-ratelimit-limit", quota.limit.to_string()),
            ("x-ratelimit-remaining", quota.remaining.to_string()),
            ("x-ratelimit-reset", seconds(now + quota.reset_after_ms)),
            ("x-ratelimit-reset-after", seconds(quota.reset_after_ms)),
        ]);
        if quota.granted {
            return Ok(());
        }
        Err(Refusal::rate_limited(quota.reset_after_ms, false).because(name))
    }

    /// The limit on editing old messages, of which no header warns.
    pub(super) fn admit_edit(&mut self, message: &Message) -> Result<(), Refusal> {
        let now = self.clock.now_ms();
        let rate =
            self.config.limits.old_edits.filter(|_| now > message.created_ms() + OLD_AFTER_MS);
        match self.buckets.take(Bucket::OldEdits(message.channel), rate, now) {
            Some(quota) if !quota.granted => {
                Err(Refusal::code(30046).retry_after(quota.reset_after_ms))
            }
            _ => Ok(()),
        }
    }
}
