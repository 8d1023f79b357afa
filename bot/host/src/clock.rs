//! The host's one source of time.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use bettler_engine::Time;
use tokio::sync::watch;

use crate::threads::lock;

/// The host reads its clock this often, so a much longer silence means that the process stood still.
pub(crate) const READ_EVERY: Duration = Duration::from_secs(1);
const FREEZE: Duration = Duration::from_secs(5);

/// The system's clock, or one that moves only when told to.
///
/// The system's never goes back: if the machine's is set back, it runs on from where it was. A jump
/// forward is followed, and counts as a freeze.
#[derive(Clone, Debug)]
pub struct Clock {
    manual: Option<Arc<watch::Sender<Time>>>,
    readings: Arc<Mutex<Readings>>,
}

#[derive(Debug, Default)]
struct Readings {
    /// The latest, as the time since the Unix epoch.
    last: Option<(Instant, Duration)>,
    freeze: Option<(Time, Time)>,
}

impl Readings {
    fn take(&mut self, wall: Duration, instant: Instant) -> Time {
        let (then, before) = self.last.unwrap_or((instant, wall));
        let now = wall.max(before + instant.duration_since(then));
        self.last = Some((instant, now));
        if now - before > FREEZE {
            self.freeze = Some((Time(0) + before, Time(0) + now));
        }
        Time(0) + now
    }
}

impl Clock {
    pub fn system() -> Clock {
        Clock { manual: None, readings: Arc::default() }
    }

    pub fn manual(start: Time) -> Clock {
        Clock { manual: Some(Arc::new(watch::Sender::new(start))), readings: Arc::default() }
    }

    pub(crate) fn is_manual(&self) -> bool {
        self.manual.is_some()
    }

    pub fn now(&self) -> Time {
        if let Some(manual) = &self.manual {
            return *manual.borrow();
        }
        let mut readings = lock(&self.readings);
        let wall = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        readings.take(wall, Instant::now())
    }

    /// Moves a manual clock forward to `time`. It does nothing to the system's.
    pub fn advance_to(&self, time: Time) {
        if let Some(manual) = &self.manual {
            manual.send_modify(|now| *now = time.max(*now));
        }
    }

    /// Moves a manual clock forward as if the process had been frozen until `time`.
    #[cfg(test)]
    pub(crate) fn freeze_until(&self, time: Time) {
        lock(&self.readings).freeze = Some((self.now(), time));
        self.advance_to(time);
    }

    /// The beginning and end of the latest time in which the process stood still.
    pub(crate) fn last_freeze(&self) -> Option<(Time, Time)> {
        self.now();
        lock(&self.readings).freeze
    }

    /// Returns once `time` has come; never, if there is none.
    pub(crate) async fn sleep_until(&self, time: Option<Time>) {
        let Some(time) = time else { return std::future::pending().await };
        if let Some(manual) = &self.manual {
            return drop(manual.subscribe().wait_for(|now| *now >= time).await);
        }
        while self.now() < time {
            tokio::time::sleep(time.since(self.now())).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each pair is the machine's clock and the time that has really passed, in seconds.
    fn read<const N: usize>(pairs: [(u64, u64); N]) -> ([i64; N], Option<(Time, Time)>) {
        let (mut readings, start) = (Readings::default(), Instant::now());
        let times = pairs.map(|(wall, passed)| {
            readings.take(Duration::from_secs(wall), start + Duration::from_secs(passed)).0 / 1000
        });
        (times, readings.freeze)
    }

    #[test]
    fn time_runs_on_when_the_system_clock_is_set_back() {
        assert_eq!(read([(9000, 0), (5401, 1), (5402, 2)]), ([9000, 9001, 9002], None));
    }

    #[test]
    fn a_long_silence_and_a_jump_forward_are_freezes() {
        let frozen = ([100, 220, 221], Some((Time(100_000), Time(220_000))));
        assert_eq!(read([(100, 0), (220, 120), (221, 121)]), frozen);
        assert_eq!(read([(100, 0), (220, 1), (221, 2)]), frozen);
    }
}
