//! Decides whether a message may go now: within the budget, and one at a time to each address.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bettler_host::Address;
use tokio::sync::Notify;
use tokio::sync::futures::Notified;
use tokio::time::Instant;

use crate::budget::{Budget, Need};
use crate::lock::lock;

const MAX_IN_FLIGHT: usize = 8;
/// How long an event stays reserved for a reveal that is late.
const RESERVATION_GRACE: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Limiter(Arc<Shared>);

struct Shared {
    start: Instant,
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    budget: Budget,
    in_flight: Vec<(Address, Need)>,
    /// Until when an event is reserved for a reveal at each address.
    reservations: HashMap<Address, f64>,
    /// Until when each address waits for a limit other than the one on events.
    pauses: HashMap<Address, f64>,
}

pub(crate) enum Wait {
    /// For a request to end.
    Busy,
    Until(Instant),
}

/// The right to send one event. Dropping it unused costs nothing.
pub(crate) struct Permit {
    limiter: Limiter,
    address: Address,
    need: Need,
}

impl Default for Limiter {
    fn default() -> Limiter {
        let (start, state, changed) = (Instant::now(), Mutex::default(), Notify::new());
        Limiter(Arc::new(Shared { start, state, changed }))
    }
}

impl Limiter {
    pub(crate) fn admit(&self, address: &Address, need: Need) -> Result<Permit, Wait> {
        let now = self.now();
        let mut guard = lock(&self.0.state);
        let State { budget, in_flight, reservations, pauses } = &mut *guard;
        reservations.retain(|_, until| *until > now);
        pauses.retain(|_, until| *until > now);
        let taken = in_flight.len() >= MAX_IN_FLIGHT || in_flight.iter().any(|it| it.0 == *address);
        if taken && need != Need::Reveal {
            return Err(Wait::Busy);
        }
        let weight = |need: Need| if matches!(need, Need::Countdown(_)) { 2 } else { 1 };
        let renewed = matches!(need, Need::Countdown(_)) && reservations.contains_key(address);
        let under_way: usize = in_flight.iter().map(|it| weight(it.1)).sum();
        let held = under_way + reservations.len() - usize::from(renewed);
        let due = budget.due(need, held, now).max(pauses.get(address).copied().unwrap_or(now));
        if due > now {
            let soonest = reservations.values().copied().fold(due, f64::min);
            return Err(Wait::Until(self.0.start + Duration::from_secs_f64(soonest)));
        }
        if need == Need::Reveal {
            reservations.remove(address);
        }
        in_flight.push((address.clone(), need));
        Ok(Permit { limiter: self.clone(), address: address.clone(), need })
    }

    /// Waits for the right to an event that is no message, such as a join.
    pub(crate) async fn permit(&self, address: &Address) -> Permit {
        loop {
            let changed = self.changed();
            match self.admit(address, Need::One) {
                Ok(permit) => return permit,
                Err(Wait::Busy) => changed.await,
                Err(Wait::Until(due)) => drop(tokio::time::timeout_at(due, changed).await),
            }
        }
    }

    /// The sustained time between two events, if there is a limit.
    pub(crate) fn pace(&self) -> Option<Duration> {
        lock(&self.0.state).budget.pace(self.now()).map(rounded)
    }

    pub(crate) fn likely_pace(&self) -> Option<Duration> {
        lock(&self.0.state).budget.likely_pace().map(rounded)
    }

    /// Returns at the first change after this call, even if that is before the first poll.
    pub(crate) fn changed(&self) -> Notified<'_> {
        self.0.changed.notified()
    }

    pub(crate) fn is_idle(&self) -> bool {
        lock(&self.0.state).in_flight.is_empty()
    }

    pub(crate) fn wake(&self) {
        self.0.changed.notify_waiters();
    }

    fn now(&self) -> f64 {
        self.0.start.elapsed().as_secs_f64()
    }
}

impl Permit {
    /// The homeserver has taken an event.
    pub(crate) fn spent(&self) {
        let (now, mut state) = (self.limiter.now(), lock(&self.limiter.0.state));
        state.budget.sent(self.need, now);
        if let Need::Countdown(lead) = self.need {
            state.reservations.insert(self.address.clone(), now + lead + RESERVATION_GRACE);
        }
    }

    /// The homeserver has refused an event for now.
    pub(crate) fn refused(&self, wait: Duration) {
        lock(&self.limiter.0.state).budget.refused(wait.as_secs_f64(), self.limiter.now());
    }

    /// Another limit was met, such as the one on new rooms. It holds up this address alone.
    pub(crate) fn pause(&self, wait: Duration) {
        let until = self.limiter.now() + wait.as_secs_f64();
        lock(&self.limiter.0.state).pauses.insert(self.address.clone(), until);
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut state = lock(&self.limiter.0.state);
        let is_this = |it: &(Address, Need)| it.0 == self.address && it.1 == self.need;
        if let Some(index) = state.in_flight.iter().position(is_this) {
            state.in_flight.swap_remove(index);
        }
        drop(state);
        self.limiter.wake();
    }
}

/// The measurement of a pace is no more exact.
fn rounded(pace: f64) -> Duration {
    Duration::from_secs_f64(if pace > 2.0 { pace.round() } else { pace })
}
