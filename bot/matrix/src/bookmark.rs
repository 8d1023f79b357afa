//! How far the account's events have been handled, in terms that every device of it can use.
//!
//! A sync token belongs to one device. So the database has a time, and the events that were handled
//! shortly before it, which covers clocks that differ a little.

use std::collections::VecDeque;
use std::time::Duration;

use bettler_host::Time;
use matrix_sdk::ruma::{EventId, OwnedDeviceId, OwnedEventId};
use serde::{Deserialize, Serialize};

/// The most by which two machines may differ on when an event came.
const MARGIN: Duration = Duration::from_secs(30);
const MOST_EVENTS: usize = 500;
const BETWEEN_TOKENS: Duration = Duration::from_secs(10);
/// A day's worth, if the account is never quiet.
const MOST_TOKENS: usize = 8640;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bookmark {
    pub(crate) device: OwnedDeviceId,
    /// All that had reached the device by then is handled.
    pub(crate) at: Time,
    /// Oldest first, each with when it was read.
    recent: VecDeque<(Time, OwnedEventId)>,
}

impl Bookmark {
    /// For `device`, which goes on from `earlier`.
    pub(crate) fn after(earlier: Option<&Bookmark>, device: OwnedDeviceId) -> Bookmark {
        let (at, recent) = earlier.map(|it| (it.at, it.recent.clone())).unwrap_or_default();
        Bookmark { device, at, recent }
    }

    pub(crate) fn advance(&mut self, at: Time, events: Vec<OwnedEventId>) {
        self.at = at;
        self.recent.extend(events.into_iter().map(|event| (at, event)));
        self.recent.retain(|(read_at, _)| at.since(*read_at) <= 2 * MARGIN);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_EVENTS));
    }

    /// Whether everything that came at `time` is handled, whatever the clocks.
    pub(crate) fn is_past(&self, time: Time) -> bool {
        time + MARGIN < self.at
    }

    /// `came_at` is `None` for an event whose time says nothing of when it came.
    pub(crate) fn covers(&self, event: &EventId, came_at: Option<Time>) -> bool {
        came_at.is_some_and(|at| self.is_past(at)) || self.recent.iter().any(|(_, it)| it == event)
    }
}

/// A standby's sync tokens, oldest first, each with when it was got.
#[derive(Default)]
pub(crate) struct Tokens(VecDeque<(Time, String)>);

impl Tokens {
    pub(crate) fn add(&mut self, now: Time, token: String) {
        if self.0.back().is_none_or(|(at, _)| now.since(*at) >= BETWEEN_TOKENS) {
            self.0.drain(..self.0.len().saturating_sub(MOST_TOKENS - 1));
            self.0.push_back((now, token));
        }
    }

    /// The latest from which nothing after `bookmark` is missed.
    pub(crate) fn before(&self, bookmark: &Bookmark) -> Option<String> {
        self.0.iter().rfind(|(at, _)| bookmark.is_past(*at)).map(|(_, token)| token.clone())
    }
}

#[cfg(test)]
mod tests {
    use matrix_sdk::ruma::{event_id, owned_device_id};

    use super::*;

    #[test]
    fn an_event_near_the_bookmark_counts_as_handled_only_if_it_is_listed() {
        let (listed, other) = (event_id!("$listed"), event_id!("$other"));
        let mut first = Bookmark::after(None, owned_device_id!("FIRST"));
        first.advance(Time(100_000), vec![listed.to_owned()]);
        let mut second = Bookmark::after(Some(&first), owned_device_id!("SECOND"));
        second.advance(Time(110_000), Vec::new());
        let covered = [(listed, 101_000), (other, 101_000), (other, 81_000), (other, 79_000)];
        let covered = covered.map(|(id, at)| second.covers(id, Some(Time(at))));
        assert_eq!(covered, [true, false, false, true]);
        assert!(second.covers(listed, None) && !second.covers(other, None));

        let mut tokens = Tokens::default();
        (0..200).for_each(|second| tokens.add(Time(second * 1000), second.to_string()));
        assert_eq!(tokens.before(&second).as_deref(), Some("70"));
    }
}
