//! What a delivery, a failure or a deletion does to a slot.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use bettler_core::message::{Address, Purpose, RepostPolicy};
use bettler_core::port::MessageId;
use bettler_core::table::TableEvent;
use bettler_engine::Time;

use super::{FAILURES_BEFORE_GIVING_UP, Job, Slot, TextOnly, UNKNOWN};
use crate::outbox::{Failure, SendKind};
use crate::store::Shown;

const TEXT_ONLY_FOR: Duration = Duration::from_secs(120);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(500))
    .with_max_delay(LONGEST_WAIT);
const DELETED_SOON: Duration = Duration::from_secs(5 * 60);
const IMMEDIATE_REPOSTS: u32 = 2;
const REPOST_BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_secs(15))
    .with_factor(4.0)
    .with_max_delay(Duration::from_secs(64 * 60));
/// How long talk waits for its reader to accept a DM.
const INVITATION_TIMEOUT: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// How often it is tried meanwhile, in case the event for their answer is lost.
const INVITATION_RECHECK: Duration = Duration::from_secs(6 * 60 * 60);
/// How long someone has to accept a DM before their table hears that they have not, and says so.
const INVITATION_GRACE: Duration = Duration::from_secs(10);
const FAILURES_BEFORE_TEXT: u32 = 2;

impl From<Time> for TextOnly {
    fn from(since: Time) -> TextOnly {
        TextOnly { until: since + TEXT_ONLY_FOR, missing_permission: None, tells_of_cap: false }
    }
}

impl Slot {
    /// Notes a delivery. Returns a slot for the message that it replaced, if there was one.
    pub(in crate::outbox) fn delivered(
        &mut self,
        job: &Job,
        message: MessageId,
        at: Time,
        now: Time,
    ) -> Option<Slot> {
        let mut version = job.part.as_ref().map_or(UNKNOWN, |part| part.version);
        let appended = job.part.as_ref().is_some_and(|part| part.repost == RepostPolicy::Appended);
        let last_move = job.part.as_ref().and_then(|part| part.body.last_move);
        let last_move = last_move.unwrap_or(job.moves_shown);
        let mut replaced = None;
        let posted_at = match self.shown.take() {
            Some(shown) if shown.message == message => shown.posted_at,
            shown => {
                // An appended message has its version in its nonce.
                if std::mem::take(&mut self.post_unconfirmed) && !appended {
                    version = UNKNOWN;
                }
                replaced = shown.filter(|shown| !shown.gone && !appended);
                self.messages_below = 0;
                self.resend = None;
                now
            }
        };
        self.shown =
            Some(Shown { message, version, posted_at, delivered_at: at, gone: false, last_move });
        (self.failures, self.given_up) = (0, None);
        self.shown_milestone = job.part.as_ref().and_then(|part| part.milestone);
        self.shown_quietly = job.part.as_ref().is_some_and(|part| part.quiet);
        if let Some(text_only) = self.text_only.as_mut().filter(|it| it.tells_of_cap) {
            (text_only.tells_of_cap, self.told_of_cap) = (false, true);
        }
        replaced.map(|shown| Slot { shown: Some(shown), ..Slot::new(self.address.clone()) })
    }

    /// Notes that a check succeeded. The slot stores nothing of it, so the check is made again
    /// after a restart unless the table has committed the event.
    pub(in crate::outbox) fn reached(&mut self, job: &Job) -> Option<TableEvent> {
        let part = job.part.as_ref()?;
        self.given_up = Some(part.version);
        part.reader.map(TableEvent::DirectWorks)
    }

    /// The event, given once, that a place which was forbidden takes messages again.
    pub(in crate::outbox) fn unblocked(&mut self) -> Option<TableEvent> {
        let Address::Place(place) = &self.address else { return None };
        std::mem::take(&mut self.forbidden)
            .then(|| TableEvent::Blocked { place: place.clone(), missing_permission: None })
    }

    /// Notes a failure. Returns what the table has to hear of it.
    pub(in crate::outbox) fn failed(
        &mut self,
        job: &Job,
        failure: Failure,
        now: Time,
    ) -> Option<TableEvent> {
        self.failures += 1;
        let posting = matches!(job.pending.kind, SendKind::Post { .. });
        let Some(part) = &job.part else {
            match failure {
                Failure::Transient if self.failures < FAILURES_BEFORE_GIVING_UP => {
                    self.retry_at = retry_time(BACKOFF, self.failures, now)
                }
                _ => self.mark_gone(),
            }
            return None;
        };
        match (failure, &self.address) {
            (Failure::MessageGone, Address::Place(_)) if !posting => self.deleted(now),
            (Failure::MessageGone, _) if !posting => self.mark_gone(),
            (Failure::Attachment { missing_permission }, _) if job.text_only.is_none() => {
                self.text_only = Some(TextOnly { missing_permission, ..TextOnly::from(now) });
            }
            (Failure::UploadsCapped, _) if job.text_only.is_none() => {
                self.text_only =
                    Some(TextOnly { tells_of_cap: !self.told_of_cap, ..TextOnly::from(now) });
            }
            (Failure::DirectPending, _)
                if part.purpose == Purpose::Talk
                    && now.since(*self.invited_at.get_or_insert(now)) < INVITATION_TIMEOUT =>
            {
                self.retry_at = Some(now + INVITATION_RECHECK);
            }
            (Failure::DirectPending, _)
                if part.purpose == Purpose::Check
                    && now.since(*self.invited_at.get_or_insert(now)) < INVITATION_GRACE =>
            {
                self.retry_at = self.invited_at.map(|at| at + INVITATION_GRACE);
            }
            (
                Failure::Transient
                | Failure::MessageGone
                | Failure::Attachment { .. }
                | Failure::UploadsCapped,
                _,
            ) => {
                if self.failures == FAILURES_BEFORE_TEXT && part.body.has_file() {
                    self.text_only.get_or_insert(TextOnly::from(now));
                }
                match &mut self.shown {
                    Some(shown) if !posting => shown.version = UNKNOWN,
                    _ => self.post_unconfirmed = true,
                }
                self.retry_at = retry_time(BACKOFF, self.failures, now);
            }
            (Failure::Forbidden { missing_permission }, Address::Place(place))
                if part.purpose != Purpose::Talk =>
            {
                self.forbidden = true;
                // If an attachment was refused just before, it was for this reason too.
                self.text_only = None;
                self.retry_at = Some(now + LONGEST_WAIT);
                let missing_permission = Some(missing_permission);
                return Some(TableEvent::Blocked { place: place.clone(), missing_permission });
            }
            (Failure::PlaceGone, Address::Place(place)) => {
                self.given_up = Some(part.version);
                return Some(TableEvent::PlaceGone(place.clone()));
            }
            (
                Failure::DirectClosed
                | Failure::DirectPending
                | Failure::PlaceGone
                | Failure::Forbidden { .. },
                Address::Direct(_),
            ) => {
                self.given_up = Some(part.version);
                return part.reader.map(TableEvent::DirectClosed);
            }
            _ => self.given_up = Some(part.version),
        }
        None
    }

    /// Lets a slot that had given up, or is waiting out a refusal, try again.
    pub(in crate::outbox) fn try_again(&mut self) {
        self.given_up = None;
        if self.forbidden || self.invited_at.is_some() || self.deletions > IMMEDIATE_REPOSTS {
            self.retry_at = None;
        }
    }

    /// Somebody has deleted the message. If that keeps happening, another bot is deleting every
    /// post, so new ones wait longer and longer.
    pub(in crate::outbox) fn deleted(&mut self, now: Time) {
        let lasted = self.existing().is_some_and(|it| now.since(it.posted_at) >= DELETED_SOON);
        self.deletions = if lasted { 1 } else { self.deletions + 1 };
        if self.deletions > IMMEDIATE_REPOSTS {
            self.retry_at = retry_time(REPOST_BACKOFF, self.deletions - IMMEDIATE_REPOSTS, now);
        }
        self.mark_gone();
    }

    fn mark_gone(&mut self) {
        if let Some(shown) = &mut self.shown {
            shown.gone = true;
        }
    }
}

/// When to try again after `failures` in a row, or `None` if there were none.
fn retry_time(backoff: ExponentialBuilder, failures: u32, now: Time) -> Option<Time> {
    backoff.without_max_times().build().take(failures as usize).last().map(|delay| now + delay)
}

#[cfg(test)]
mod tests {
    use bettler_core::ids::{PartId, TableId};
    use bettler_core::message::Part;
    use bettler_core::port::{Content, Place, Platform};

    use super::*;
    use crate::store::StoredMessage;

    #[test]
    fn the_first_post_after_a_crash_may_be_an_older_message_however_late_it_comes() {
        let (place, now) =
            (Place { platform: Platform("chat".into()), id: "hall".into() }, Time(0));
        let message = |id: &str| MessageId { place: place.clone(), id: id.into() };
        let (id, address) =
            (PartId { table: TableId(1), key: "table".into() }, Address::Place(place.clone()));
        for is_in_doubt in [false, true] {
            let shown = Shown {
                message: message("gone"),
                version: 1,
                posted_at: now,
                delivered_at: now,
                gone: true,
                last_move: 0,
            };
            let stored = StoredMessage {
                key: id.key.clone(),
                address: address.clone(),
                shown,
                undo_count: 0,
            };
            let mut slot = Slot::restore(stored, 0, is_in_doubt);
            let (repost, body) = (RepostPolicy::KeepInView, Content::default().into());
            slot.want(
                Part::new(id.key.clone(), address.clone(), Purpose::Lobby, repost, body),
                false,
            );
            let job = slot.take(&id, slot.pending(&id, now), now);
            slot.delivered(&job, message("new"), now, now);
            assert_eq!(slot.needs().is_some(), is_in_doubt);
        }
    }
}
