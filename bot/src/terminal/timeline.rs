//! Maps real time to the host's manual clock.

use std::time::{Duration, SystemTime};

use bettler_host::{Clock, Time};
use tokio::time::Instant;

/// The host's clock is moved from one event to the next, so that no frame is skipped however late
/// the terminal is. Lines and deliveries are stamped by [`at`](Timeline::at), which never lags.
pub(super) struct Timeline {
    clock: Clock,
    began: Instant,
    skipped: Duration,
    held_since: Option<Instant>,
}

impl Timeline {
    /// Unless it is `dated`, it begins in 1970, so that a script reads the same on any day.
    pub(super) fn start(dated: bool) -> Timeline {
        let today = SystemTime::UNIX_EPOCH.elapsed().ok().filter(|_| dated);
        let skipped = today.unwrap_or_default();
        let (clock, began) = (Clock::manual(Time(0) + skipped), Instant::now());
        Timeline { clock, began, skipped, held_since: None }
    }

    pub(super) fn clock(&self) -> &Clock {
        &self.clock
    }

    pub(super) fn at(&self, instant: Instant) -> Time {
        let instant = self.held_since.map_or(instant, |held| held.min(instant));
        Time(0) + (instant.duration_since(self.began) + self.skipped)
    }

    pub(super) fn now(&self) -> Time {
        self.at(Instant::now())
    }

    /// Stops time, or lets it go on from where it stood.
    pub(super) fn hold(&mut self, held: bool) {
        if held {
            self.held_since.get_or_insert_with(Instant::now);
        } else if let Some(since) = self.held_since.take() {
            self.began += since.elapsed();
        }
    }

    /// Jumps ahead to `time` without waiting.
    pub(super) fn skip_to(&mut self, time: Time) {
        self.skipped += time.since(self.now());
        self.clock.advance_to(time);
    }
}
