//! Discord's limits on new sessions. It resets the token of a bot that starts too many in a day.

use std::time::Duration;

use serenity::all::SessionStartLimit;
use tokio::sync::{Mutex, MutexGuard};
use tokio::time::{Instant, sleep_until};

/// Discord's five seconds, and a margin for the network.
const BETWEEN_STARTS: Duration = Duration::from_millis(5100);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

pub(super) struct SessionLimit(Mutex<Allowance>);

struct Allowance {
    per_day: u64,
    left: u64,
    refills: Instant,
    next: Instant,
}

/// The right to start a session now. No other shard has it until this is used or dropped.
pub(super) struct StartPermit<'a>(MutexGuard<'a, Allowance>);

impl SessionLimit {
    pub(super) fn new(limit: &SessionStartLimit) -> SessionLimit {
        let now = Instant::now();
        SessionLimit(Mutex::new(Allowance {
            per_day: limit.total,
            left: limit.remaining,
            refills: now + Duration::from_millis(limit.reset_after).min(DAY),
            next: now,
        }))
    }

    pub(super) async fn wait(&self) -> StartPermit<'_> {
        let mut allowance = self.0.lock().await;
        if allowance.left == 0 {
            let wait = allowance.refills.saturating_duration_since(Instant::now());
            tracing::warn!("today's gateway sessions are used up; waiting {} s", wait.as_secs());
            sleep_until(allowance.refills).await;
        }
        if allowance.refills <= Instant::now() {
            (allowance.left, allowance.refills) = (allowance.per_day, Instant::now() + DAY);
        }
        sleep_until(allowance.next).await;
        StartPermit(allowance)
    }
}

impl StartPermit<'_> {
    pub(super) fn spend(mut self) {
        self.0.left = self.0.left.saturating_sub(1);
        self.0.next = Instant::now() + BETWEEN_STARTS;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[tokio::test]
    async fn with_no_session_left_the_next_waits_for_the_new_day() {
        let limit = json!({"total": 9, "remaining": 0, "reset_after": 200, "max_concurrency": 1});
        let began = Instant::now();
        let session_limit = SessionLimit::new(&serde_json::from_value(limit).unwrap());
        session_limit.wait().await.spend();
        assert!(began.elapsed() >= Duration::from_millis(200));
        let allowance = session_limit.0.lock().await;
        assert_eq!(allowance.left, 8);
        assert!(allowance.next >= began + Duration::from_secs(5));
    }
}
