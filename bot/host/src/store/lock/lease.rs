//! How long a process may trust a lock that the server has confirmed.

use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use crate::threads::lock;

/// A standby ends the session of an owner who has been silent for this long.
pub(super) const SILENCE: Duration = Duration::from_secs(10);
/// Shorter, so that the owner has stopped by then.
const LEASE: Duration = Duration::from_secs(8);

/// By two clocks, since the steady one stands still while a machine is suspended.
#[derive(Clone, Copy)]
pub(super) struct Moment(Instant, SystemTime);

impl Moment {
    pub(super) fn now() -> Moment {
        Moment(Instant::now(), SystemTime::now())
    }
}

/// When the latest request was sent that showed the lock to be held. Until the first one it counts as
/// valid.
#[derive(Default)]
pub(super) struct Lease(Mutex<Option<Moment>>);

impl Lease {
    pub(super) fn renew(&self, asked_at: Moment) {
        *lock(&self.0) = Some(asked_at);
    }

    pub(super) fn left(&self) -> Duration {
        let used = |Moment(steady, wall)| steady.elapsed().max(wall.elapsed().unwrap_or_default());
        LEASE.saturating_sub(lock(&self.0).map(used).unwrap_or_default())
    }
}
