//! Discord's rate limits, as its responses report them. The caller passes in the time.
//!
//! A resource has one request in flight, so the headers of its last response are always current,
//! and only buckets that are spent, or nearly, need to be remembered.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use tokio::time::Instant;

use super::call::Resource;

const USUAL_PER_SECOND: u32 = 50;
const SECOND: Duration = Duration::from_secs(1);
/// How long a request stays reserved for a reveal that is late.
const REVEAL_GRACE: Duration = Duration::from_secs(2);

/// A request's step in a race. The reveal, which shows the card to race for, must not wait for a
/// rate limit, so the countdown before it reserves a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RaceStep {
    Ordinary,
    /// A reveal follows on the same resource after this time.
    Countdown(Duration),
    Reveal,
}

/// What one response says about the limits.
#[derive(Default)]
pub(super) struct LimitHeaders {
    /// Routes that name the same bucket share it.
    pub(super) bucket: Option<String>,
    /// The bucket is empty for this long.
    pub(super) spent_for: Option<Duration>,
    /// The bucket has one request left for this long.
    pub(super) one_left_for: Option<Duration>,
    /// The whole bot has to wait, and not just this bucket.
    pub(super) global: bool,
}

/// Why a request cannot be made now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    /// Until another request ends.
    InFlight,
    Until(Instant),
}

/// Whether anything is left of the global limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Budget {
    Left,
    Spent(Wait),
}

#[derive(Default)]
pub(super) struct Limits {
    /// The global limit, if it is not the usual one.
    per_second: Option<u32>,
    bucket_of_route: HashMap<&'static str, String>,
    resources: HashMap<Resource, ResourceState>,
    swept: Option<Instant>,
    in_flight: usize,
    /// A request counts against the global limit until a second after its answer. However the
    /// network bunches them up, Discord then never sees more than the limit in one second.
    counted_until: VecDeque<Instant>,
    halted_until: Option<Instant>,
}

#[derive(Default)]
struct ResourceState {
    in_flight: bool,
    spent_until: Vec<(String, Instant)>,
    /// When a bucket with one request left refills.
    one_left_until: Option<Instant>,
    /// When a reveal is due.
    reveal_due: Option<Instant>,
}

impl ResourceState {
    /// Until when a request has to wait, since the bucket's last one is reserved for a reveal.
    fn reserved_until(&self, step: RaceStep, now: Instant) -> Option<Instant> {
        let (refill, reveal) = match step {
            RaceStep::Ordinary => (self.one_left_until?, self.reveal_due?),
            RaceStep::Countdown(wait) => (self.one_left_until?, now + wait),
            RaceStep::Reveal => return None,
        };
        (refill > reveal).then(|| refill.min(reveal + REVEAL_GRACE))
    }
}

impl Limits {
    pub(super) fn new(per_second: Option<u32>) -> Limits {
        Limits { per_second, ..Limits::default() }
    }

    pub(super) fn budget(&mut self, now: Instant) -> Budget {
        while self.counted_until.pop_front_if(|until| *until <= now).is_some() {}
        let limit = self.per_second.unwrap_or(USUAL_PER_SECOND) as usize;
        let used = self.in_flight + self.counted_until.len();
        let refill = self.counted_until.front().copied().filter(|_| used >= limit);
        match refill.max(self.halted_until.filter(|until| *until > now)) {
            Some(at) => Budget::Spent(Wait::Until(at)),
            None if used >= limit => Budget::Spent(Wait::InFlight),
            None => Budget::Left,
        }
    }

    pub(super) fn check(
        &mut self,
        route: &str,
        resource: Resource,
        step: RaceStep,
        now: Instant,
    ) -> Result<(), Wait> {
        let mut free_at = None;
        if let Some(state) = self.resources.get(&resource) {
            if state.in_flight {
                return Err(Wait::InFlight);
            }
            // A route whose bucket is not known yet may share any of the spent ones.
            let known = self.bucket_of_route.get(route);
            let spent = state.spent_until.iter();
            let shared = spent.filter(|(bucket, _)| known.is_none_or(|known| known == bucket));
            free_at = shared.map(|(_, until)| *until).max().max(state.reserved_until(step, now));
        }
        match resource.counts_globally().then(|| self.budget(now)) {
            Some(Budget::Spent(Wait::InFlight)) => return Err(Wait::InFlight),
            Some(Budget::Spent(Wait::Until(at))) => free_at = free_at.max(Some(at)),
            _ => {}
        }
        free_at.filter(|free_at| *free_at > now).map_or(Ok(()), |at| Err(Wait::Until(at)))
    }

    pub(super) fn begin(&mut self, resource: Resource, step: RaceStep, now: Instant) {
        let state = self.resources.entry(resource).or_default();
        state.in_flight = true;
        state.reveal_due = match step {
            RaceStep::Ordinary => state.reveal_due,
            RaceStep::Countdown(wait) => Some(now + wait),
            RaceStep::Reveal => None,
        };
        self.in_flight += usize::from(resource.counts_globally());
    }

    /// Ends what [`begin`](Limits::begin) began. `reported` is `None` if no request was made.
    pub(super) fn end(
        &mut self,
        route: &'static str,
        resource: Resource,
        reported: Option<LimitHeaders>,
        now: Instant,
    ) {
        self.in_flight -= usize::from(resource.counts_globally());
        if let Some(reported) = reported {
            self.apply(route, resource, reported, now);
        }
        self.resources.entry(resource).or_default().in_flight = false;
        if self.swept.is_none_or(|swept| now >= swept + SECOND) {
            self.swept = Some(now);
            self.resources.retain(|_, state| {
                state.spent_until.retain(|(_, until)| *until > now);
                state.one_left_until.take_if(|until| *until <= now);
                state.reveal_due.take_if(|due| *due + REVEAL_GRACE <= now);
                let timed = state.one_left_until.or(state.reveal_due).is_some();
                state.in_flight || timed || !state.spent_until.is_empty()
            });
        }
    }

    fn apply(
        &mut self,
        route: &'static str,
        resource: Resource,
        reported: LimitHeaders,
        now: Instant,
    ) {
        if resource.counts_globally() {
            self.counted_until.push_back(now + SECOND);
        }
        let bucket = self.bucket_of_route.entry(route).or_insert_with(|| route.to_owned());
        if let Some(named) = reported.bucket {
            *bucket = named;
        }
        if let Some(one_left_for) = reported.one_left_for {
            self.resources.entry(resource).or_default().one_left_until = Some(now + one_left_for);
        }
        if let Some(spent_for) = reported.spent_for {
            let until = now + spent_for;
            self.resources.entry(resource).or_default().spent_until.push((bucket.clone(), until));
            if reported.global {
                self.halted_until = self.halted_until.max(Some(until));
            }
        }
    }
}

#[cfg(test)]
mod tests;
