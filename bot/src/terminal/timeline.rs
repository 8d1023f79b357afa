//! Maps real time to the host's manual clock.

use std::time::Duration;

use bettler_host::{Clock, Time};
use tokio::time::Instant;

/// The host's clock is moved from one event to the next, so that no frame is skipped however late
/// the terminal is. Lines and deliveries are stamped by [`at`](Timeline::at), which never lags.
pub(super) struct Timeline {
    clock: Clock,
    began: Instant,
    skipped: Duration,
}

impl Timeline {
    pub(super) fn start() -> Timeline {
        Timeline { clock: Clock::manual(Time(0)), began: Instant::now(), skipped: Duration::ZERO }
    }

    pub(super) fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(super) fn at(&self, instant: Instant) -> Time {
        Time(0) + (instant.duration_since(self.began) + self.skipped)
    }

    pub(super) fn now(&self) -> Time {
        self.at(Instant::now())
    }

    /// Jumps ahead to `time` without waiting.
    pub(super) fn skip_to(&mut self, time: Time) {
        self.skipped += time.since(self.now());
        self.clock.advance_to(time);
    }
}
