//! Decides whether a message may go now: within the budget, and one at a time to each address.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use bettler_host::Address;
use tokio::sync::Notify;
use tokio::sync::futures::Notified;
use tokio::time::Instant;

use super::budget::{Budget, Need};
use crate::lock;

const MAX_IN_FLIGHT: usize = 8;
/// How long past its time an event stays kept for a reveal that does not come.
const PROMISE_GRACE: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Gate(Arc<Shared>);

struct Shared {
    start: Instant,
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
struct State {
    budget: Budget,
    in_flight: Vec<(Address, Need)>,
    /// Until when an event is kept free for a reveal at each address.
    promises: HashMap<Address, f64>,
    /// Until when each address waits for a limit other than the one on events.
    rests: HashMap<Address, f64>,
}

pub(crate) enum Wait {
    /// For a request to end.
    Busy,
    Until(Instant),
}

/// The right to send one event. Dropping it unused costs nothing.
pub(crate) struct Permit {
    gate: Gate,
    address: Address,
    need: Need,
}

impl Default for Gate {
    fn default() -> Gate {
        let (start, state, changed) = (Instant::now(), Mutex::default(), Notify::new());
        Gate(Arc::new(Shared { start, state, changed }))
    }
}

impl Gate {
    pub(super) fn admit(&self, address: &Address, need: Need) -> Result<Permit, Wait> {
        let now = self.now();
        let mut guard = lock(&self.0.state);
        let State { budget, in_flight, promises, rests } = &mut *guard;
        promises.retain(|_, until| *until > now);
        rests.retain(|_, until| *until > now);
        let taken = in_flight.len() >= MAX_IN_FLIGHT || in_flight.iter().any(|it| it.0 == *address);
        if taken && need != Need::Reveal {
            return Err(Wait::Busy);
        }
        let weight = |need: Need| if matches!(need, Need::Countdown(_)) { 2 } else { 1 };
        let renewed = matches!(need, Need::Countdown(_)) && promises.contains_key(address);
        let under_way: usize = in_flight.iter().map(|it| weight(it.1)).sum();
        let held = under_way + promises.len() - usize::from(renewed);
        let due = budget.due(need, held, now).max(rests.get(address).copied().unwrap_or(now));
        if due > now {
            let soonest = promises.values().copied().fold(due, f64::min);
            return Err(Wait::Until(self.0.start + Duration::from_secs_f64(soonest)));
        }
        if need == Need::Reveal {
            promises.remove(address);
        }
        in_flight.push((address.clone(), need));
        Ok(Permit { gate: self.clone(), address: address.clone(), need })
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
        let pace = lock(&self.0.state).budget.pace(self.now())?;
        // It is measured no better than this.
        Some(Duration::from_secs_f64(if pace > 2.0 { pace.round() } else { pace }))
    }

    /// It sees every change made after this call, even before the first poll.
    pub(super) fn changed(&self) -> Notified<'_> {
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
        let (now, mut state) = (self.gate.now(), lock(&self.gate.0.state));
        state.budget.sent(now);
        if let Need::Countdown(lead) = self.need {
            state.promises.insert(self.address.clone(), now + lead + PROMISE_GRACE);
        }
    }

    /// The homeserver has refused an event for now.
    pub(super) fn refused(&self, wait: Duration) {
        lock(&self.gate.0.state).budget.refused(wait.as_secs_f64(), self.gate.now());
    }

    /// Another limit was met, such as the one on new rooms. It holds up this address alone.
    pub(super) fn rest(&self, wait: Duration) {
        let until = self.gate.now() + wait.as_secs_f64();
        lock(&self.gate.0.state).rests.insert(self.address.clone(), until);
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut state = lock(&self.gate.0.state);
        let is_this = |it: &(Address, Need)| it.0 == self.address && it.1 == self.need;
        if let Some(index) = state.in_flight.iter().position(is_this) {
            state.in_flight.swap_remove(index);
        }
        drop(state);
        self.gate.wake();
    }
}
