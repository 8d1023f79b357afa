//! When the stored jobs next have to be looked at, so that waiting for them takes no query.

use std::time::Duration;

use bettler_engine::Time;
use tokio::sync::{Mutex, watch};

use crate::clock::Clock;

/// How long a job, or the look for one, waits after a fault.
pub(crate) const JOB_RETRY: Duration = Duration::from_secs(5);

pub(crate) struct JobTimer {
    next: watch::Sender<Option<Time>>,
    /// Held while jobs run. It is `true` once the host has stopped.
    pub(crate) stopped: Mutex<bool>,
}

impl JobTimer {
    /// It is due at once, for what was stored before a restart.
    pub(crate) fn new() -> JobTimer {
        JobTimer { next: watch::Sender::new(Some(Time::default())), stopped: Mutex::default() }
    }

    pub(crate) fn next(&self) -> Option<Time> {
        *self.next.borrow()
    }

    /// Whoever looks at the store calls this first, so that no job that is added meanwhile is missed.
    pub(crate) fn clear(&self) {
        self.next.send_replace(None);
    }

    pub(crate) fn look_by(&self, time: Option<Time>) {
        self.next.send_modify(|next| *next = next.iter().copied().chain(time).min());
    }

    pub(crate) fn look_after_a_fault(&self, now: Time) {
        self.look_by(Some(now + JOB_RETRY));
    }

    /// Returns once it is time to look.
    pub(crate) async fn due(&self, clock: &Clock) {
        let mut next = self.next.subscribe();
        loop {
            let time = *next.borrow_and_update();
            tokio::select! {
                biased;
                () = clock.sleep_until(time) => return,
                _ = next.changed() => {}
            }
        }
    }
}
