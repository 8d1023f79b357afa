//! How fast each account may ask, and how often it may do what costs others time.

use std::sync::Arc;
use std::time::Duration;

use bettler_core::port::Account;
use bettler_core::settings::LimitedAction;
use bettler_engine::Time;
use dashmap::DashMap;
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::refusal::{Refusal, Result};

/// This much time's worth of requests may come at once.
const REQUEST_BURST: Duration = Duration::from_secs(3);
const MAX_WAITING: usize = 32;

/// A token bucket on the host's clock, kept as the time at which it is full again.
#[derive(Clone, Copy, Default)]
struct Bucket(Time);

impl Bucket {
    /// The bucket less one token, which takes `refill` to come back.
    fn spent(self, refill: Duration, now: Time) -> Bucket {
        Bucket(self.0.max(now) + refill)
    }

    /// How long until it has a token, if it holds `capacity`'s worth of refills.
    fn wait(self, refill: Duration, capacity: Duration, now: Time) -> Duration {
        self.spent(refill, now).0.since(now).saturating_sub(capacity)
    }
}

#[derive(Default)]
pub(crate) struct Limits {
    /// The lock keeps an account's requests in order.
    requests: DashMap<Account, (Bucket, Arc<Mutex<()>>)>,
    /// Apart from the requests, so that typing a move never keeps it from being made.
    keystrokes: DashMap<Account, Bucket>,
    actions: DashMap<(Account, LimitedAction), Bucket>,
}

impl Limits {
    /// Waits for the account's earlier requests. `None` if this one is too many.
    pub(crate) async fn enter(
        &self,
        account: &Account,
        per_second: Option<u32>,
        now: Time,
    ) -> Option<OwnedMutexGuard<()>> {
        let queue = {
            let (bucket, queue) = &mut *self.requests.entry(account.clone()).or_default();
            if let Some(per_second) = per_second {
                let refill = Duration::from_secs(1) / per_second.max(1);
                let empty = !bucket.wait(refill, REQUEST_BURST, now).is_zero();
                if empty || Arc::strong_count(queue) > MAX_WAITING {
                    return None;
                }
                *bucket = bucket.spent(refill, now);
            }
            queue.clone()
        };
        Some(queue.lock_owned().await)
    }

    /// Counts a request for suggestions, which may come as fast as commands.
    pub(crate) fn spend_keystroke(
        &self,
        account: &Account,
        per_second: Option<u32>,
        now: Time,
    ) -> Result<()> {
        let Some(per_second) = per_second else { return Ok(()) };
        let refill = Duration::from_secs(1) / per_second.max(1);
        let mut bucket = self.keystrokes.entry(account.clone()).or_default();
        if !bucket.wait(refill, REQUEST_BURST, now).is_zero() {
            return Err(Refusal::TooFast);
        }
        *bucket = bucket.spent(refill, now);
        Ok(())
    }

    pub(super) fn check(&self, account: &Account, action: LimitedAction, now: Time) -> Result<()> {
        let (burst, refill) = action.rate();
        let bucket = self.actions.get(&(account.clone(), action)).map(|it| *it).unwrap_or_default();
        match bucket.wait(refill, refill * burst, now) {
            Duration::ZERO => Ok(()),
            wait => Err(Refusal::TooOften { action, seconds: wait.as_secs_f64().ceil() as u64 }),
        }
    }

    pub(super) fn spend(&self, account: &Account, action: LimitedAction, now: Time) {
        let mut bucket = self.actions.entry((account.clone(), action)).or_default();
        *bucket = bucket.spent(action.rate().1, now);
    }

    pub(super) fn forget_idle(&self, now: Time) {
        self.requests.retain(|_, (bucket, queue)| bucket.0 > now || Arc::strong_count(queue) > 1);
        self.keystrokes.retain(|_, bucket| bucket.0 > now);
        self.actions.retain(|_, bucket| bucket.0 > now);
    }
}
