//! Discord's rate limits, as learnt from its answers. Time is an argument.
//!
//! A lane has one request in flight, so the headers of its last answer are always current and only
//! buckets that are spent, or nearly, need to be remembered.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use tokio::time::Instant;

use super::Lane;

const USUAL_PER_SECOND: u32 = 50;
const SECOND: Duration = Duration::from_secs(1);
/// How long a request stays kept for a reveal that is late.
const REVEAL_GRACE: Duration = Duration::from_secs(2);

/// What a request has to do with a race, whose reveal must not wait for a rate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Ordinary,
    /// It promises a reveal in its lane so long from now.
    Countdown(Duration),
    Reveal,
}

/// What one answer says about the limits.
#[derive(Default)]
pub(super) struct Lesson {
    /// Routes that name the same bucket share it.
    pub(super) bucket: Option<String>,
    /// The bucket is empty for this long.
    pub(super) spent_for: Option<Duration>,
    /// The bucket has one request left for this long.
    pub(super) last_for: Option<Duration>,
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
    lanes: HashMap<Lane, LaneState>,
    swept: Option<Instant>,
    in_flight: usize,
    /// A request counts against the global limit until a second after its answer. However the
    /// network bunches them up, Discord then never sees more than the limit in one second.
    counted_until: VecDeque<Instant>,
    halted_until: Option<Instant>,
}

#[derive(Default)]
struct LaneState {
    in_flight: bool,
    spent_until: Vec<(String, Instant)>,
    /// When a bucket with one request left refills.
    last_until: Option<Instant>,
    /// When a reveal is due.
    promised: Option<Instant>,
}

impl LaneState {
    /// Until when a request would take the one that a reveal needs.
    fn kept_until(&self, role: Role, now: Instant) -> Option<Instant> {
        let (refill, reveal) = match role {
            Role::Ordinary => (self.last_until?, self.promised?),
            Role::Countdown(wait) => (self.last_until?, now + wait),
            Role::Reveal => return None,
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
        lane: Lane,
        role: Role,
        now: Instant,
    ) -> Result<(), Wait> {
        let mut free_at = None;
        if let Some(state) = self.lanes.get(&lane) {
            if state.in_flight {
                return Err(Wait::InFlight);
            }
            // A route whose bucket is not known yet may share any of the spent ones.
            let known = self.bucket_of_route.get(route);
            let spent = state.spent_until.iter();
            let shared = spent.filter(|(bucket, _)| known.is_none_or(|known| known == bucket));
            free_at = shared.map(|(_, until)| *until).max().max(state.kept_until(role, now));
        }
        match lane.counts_globally().then(|| self.budget(now)) {
            Some(Budget::Spent(Wait::InFlight)) => return Err(Wait::InFlight),
            Some(Budget::Spent(Wait::Until(at))) => free_at = free_at.max(Some(at)),
            _ => {}
        }
        free_at.filter(|free_at| *free_at > now).map_or(Ok(()), |at| Err(Wait::Until(at)))
    }

    pub(super) fn begin(&mut self, lane: Lane, role: Role, now: Instant) {
        let state = self.lanes.entry(lane).or_default();
        state.in_flight = true;
        state.promised = match role {
            Role::Ordinary => state.promised,
            Role::Countdown(wait) => Some(now + wait),
            Role::Reveal => None,
        };
        self.in_flight += usize::from(lane.counts_globally());
    }

    /// Ends what [`begin`](Limits::begin) began. There is no lesson if no request was made.
    pub(super) fn end(
        &mut self,
        route: &'static str,
        lane: Lane,
        lesson: Option<Lesson>,
        now: Instant,
    ) {
        self.in_flight -= usize::from(lane.counts_globally());
        if let Some(lesson) = lesson {
            self.learn(route, lane, lesson, now);
        }
        self.lanes.entry(lane).or_default().in_flight = false;
        if self.swept.is_none_or(|swept| now >= swept + SECOND) {
            self.swept = Some(now);
            self.lanes.retain(|_, state| {
                state.spent_until.retain(|(_, until)| *until > now);
                state.last_until.take_if(|until| *until <= now);
                state.promised.take_if(|due| *due + REVEAL_GRACE <= now);
                let timed = state.last_until.or(state.promised).is_some();
                state.in_flight || timed || !state.spent_until.is_empty()
            });
        }
    }

    fn learn(&mut self, route: &'static str, lane: Lane, lesson: Lesson, now: Instant) {
        if lane.counts_globally() {
            self.counted_until.push_back(now + SECOND);
        }
        let bucket = self.bucket_of_route.entry(route).or_insert_with(|| route.to_owned());
        if let Some(named) = lesson.bucket {
            *bucket = named;
        }
        if let Some(last_for) = lesson.last_for {
            self.lanes.entry(lane).or_default().last_until = Some(now + last_for);
        }
        if let Some(spent_for) = lesson.spent_for {
            let until = now + spent_for;
            self.lanes.entry(lane).or_default().spent_until.push((bucket.clone(), until));
            if lesson.global {
                self.halted_until = self.halted_until.max(Some(until));
            }
        }
    }
}

#[cfg(test)]
mod tests;
