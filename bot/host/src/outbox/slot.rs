//! One part and its message: what has to be sent next, and what an outcome means.

use std::sync::Arc;
use std::time::Duration;

use bettler_core::ids::PartId;
use bettler_core::message::{Address, Part, Purpose, RepostPolicy, digest};
use bettler_core::port::{MessageId, Text};
use bettler_core::table::TableEvent;
use bettler_engine::Time;

use super::{Failure, PendingSend, SendKind};
use crate::store::{Shown, StoredMessage};

/// This many messages below a part push it off a phone's screen.
pub(super) const BURIED: u32 = 5;
const TEXT_ONLY_FOR: Duration = Duration::from_secs(120);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const DELETED_SOON: Duration = Duration::from_secs(5 * 60);
const PROMPT_REPOSTS: u32 = 2;
const FIRST_REPOST_WAIT: Duration = Duration::from_secs(15);
/// How long talk waits for its reader to accept a DM.
const TALK_WAITS: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// In case word of their answer is lost.
const INVITATION_RECHECK: Duration = Duration::from_secs(6 * 60 * 60);
const FAILURES_BEFORE_TEXT: u32 = 2;
const FAILURES_BEFORE_DELAYED: u32 = 4;
const FAILURES_BEFORE_GIVING_UP: u32 = 10;

/// The version of a message whose content is not known.
const UNKNOWN: u64 = 0;

#[derive(Clone, Debug)]
pub(super) struct TextOnly {
    until: Time,
    pub(super) missing_permission: Option<String>,
    /// The next message is to say that uploads are capped.
    pub(super) tells_of_cap: bool,
}

impl From<Time> for TextOnly {
    fn from(since: Time) -> TextOnly {
        TextOnly { until: since + TEXT_ONLY_FOR, missing_permission: None, tells_of_cap: false }
    }
}

/// All that a lease needs.
pub(super) struct Job {
    pub(super) id: PartId,
    pub(super) pending: PendingSend,
    pub(super) part: Option<Arc<Part>>,
    pub(super) note: Text,
    pub(super) text_only: Option<TextOnly>,
    /// Moves up to this number stand in earlier messages.
    pub(super) moves_shown: u32,
}

pub(super) enum Outcome {
    Untried,
    Reached,
    Delivered { message: MessageId, at: Time },
    Failed(Failure),
}

/// What became of the wanted version, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Arrived(Time),
    /// It will not be sent, as to someone who takes no DMs.
    Refused,
    /// It keeps failing, and is tried again.
    Delayed,
}

pub(super) struct Slot {
    pub(super) address: Address,
    /// `None` asks for the message to be deleted.
    pub(super) wanted: Option<Arc<Part>>,
    shown: Option<Shown>,
    undo_count: u32,
    pub(super) in_flight: bool,
    pub(super) retry_at: Option<Time>,
    pub(super) chatter: u32,
    /// Asks for a new message, with this note above it.
    pub(super) resend: Option<Text>,
    /// A post may have arrived unheard. Its nonce would then bring back that older message.
    in_doubt: bool,
    given_up: Option<u64>,
    failures: u32,
    forbidden: bool,
    text_only: Option<TextOnly>,
    told_of_cap: bool,
    /// How many of its messages in a row somebody has deleted.
    deletions: u32,
    /// When its reader was first found to have an invitation open.
    invited_at: Option<Time>,
}

impl Slot {
    pub(super) fn new(address: Address) -> Slot {
        Slot {
            address,
            wanted: None,
            shown: None,
            undo_count: 0,
            in_flight: false,
            retry_at: None,
            chatter: 0,
            resend: None,
            in_doubt: false,
            given_up: None,
            failures: 0,
            forbidden: false,
            text_only: None,
            told_of_cap: false,
            deletions: 0,
            invited_at: None,
        }
    }

    pub(super) fn restore(stored: StoredMessage) -> Slot {
        Slot {
            shown: Some(stored.shown),
            undo_count: stored.undo_count,
            ..Slot::new(stored.address)
        }
    }

    /// Returns whether the slot has to be stored again, to be trusted after a restart.
    ///
    /// Before a restart, more may have been sent than was noted. So once `resumed`, the stored
    /// version counts only if it is still wanted, and cannot have been replaced in between.
    pub(super) fn want(&mut self, part: Part, resumed: bool) -> bool {
        let outdated = std::mem::replace(&mut self.undo_count, part.undo_count) != part.undo_count;
        let edited = self.shown.as_mut().filter(|_| part.repost != RepostPolicy::Appended);
        let unsaved = outdated && edited.is_some();
        if let Some(shown) = edited.filter(|it| resumed && (outdated || it.version != part.version))
        {
            shown.version = UNKNOWN;
        }
        self.in_doubt |= resumed;
        self.wanted = Some(Arc::new(part));
        unsaved
    }

    pub(super) fn stored(&self, key: &str) -> Option<StoredMessage> {
        let mut shown = self.shown.clone()?;
        if self.in_flight && self.appended().is_none() {
            shown.version = UNKNOWN;
        }
        let (key, address) = (key.to_owned(), self.address.clone());
        Some(StoredMessage { key, address, shown, undo_count: self.undo_count })
    }

    pub(super) fn message(&self) -> Option<&MessageId> {
        self.live().map(|shown| &shown.message)
    }

    fn live(&self) -> Option<&Shown> {
        self.shown.as_ref().filter(|shown| !shown.gone)
    }

    /// Somebody has deleted the message. If that keeps happening, it is a bot that deletes every
    /// post, so each new one waits four times as long as the last.
    pub(super) fn deleted(&mut self, now: Time) {
        let lasted = self.live().is_some_and(|it| now.since(it.posted_at) >= DELETED_SOON);
        self.deletions = if lasted { 1 } else { self.deletions + 1 };
        if let Some(more) = self.deletions.checked_sub(PROMPT_REPOSTS + 1) {
            self.retry_at = Some(now + FIRST_REPOST_WAIT * 4u32.pow(more.min(4)));
        }
        self.lose_message();
    }

    fn lose_message(&mut self) {
        if let Some(shown) = &mut self.shown {
            shown.gone = true;
        }
    }

    /// Why this slot needs a request, if it does.
    pub(super) fn work(&self) -> Option<Purpose> {
        let Some(part) = &self.wanted else { return self.live().map(|_| Purpose::Removal) };
        let needed = match (self.live(), part.repost) {
            _ if self.given_up == Some(part.version) => false,
            (_, RepostPolicy::Kept | RepostPolicy::Appended) if self.resend.is_some() => true,
            (_, RepostPolicy::Appended) => {
                self.shown.as_ref().is_none_or(|it| it.version != part.version)
            }
            (Some(_), RepostPolicy::Forgotten) => false,
            (Some(shown), _) => shown.version != part.version,
            (None, RepostPolicy::Kept | RepostPolicy::Fixed) => true,
            (None, RepostPolicy::Single | RepostPolicy::Forgotten) => self.shown.is_none(),
            (None, RepostPolicy::EditOnly) => false,
        };
        needed.then_some(part.purpose)
    }

    /// Whether nothing will ever be sent for this slot again.
    pub(super) fn is_spent(&self) -> bool {
        let lasting =
            self.wanted.as_ref().is_some_and(|part| part.repost != RepostPolicy::Forgotten);
        !lasting && !self.in_flight && self.work().is_none()
    }

    /// Whether a closed table need wait for this slot no longer.
    pub(super) fn is_at_rest(&self) -> bool {
        !self.in_flight && (self.work().is_none() || self.failures >= FAILURES_BEFORE_GIVING_UP)
    }

    pub(super) fn pending(&self, id: &PartId, now: Time) -> PendingSend {
        let kind = match (&self.wanted, self.live()) {
            (None, Some(shown)) => SendKind::Delete(shown.message.clone()),
            (Some(part), Some(shown)) if !self.wants_new_message(part, shown, now) => {
                SendKind::Edit(shown.message.clone())
            }
            _ => {
                let replaced = self.shown.as_ref().map(|shown| &shown.message);
                let version = self.appended().map(|part| part.version);
                SendKind::Post { nonce: format!("{:016x}", digest(&(id, replaced, version))) }
            }
        };
        let purpose = self.wanted.as_ref().map_or(Purpose::Removal, |part| part.purpose);
        let reveal_in = self.wanted.as_ref().and_then(|part| part.reveal_in);
        PendingSend { address: self.address.clone(), purpose, kind, reveal_in }
    }

    fn appended(&self) -> Option<&Part> {
        self.wanted.as_deref().filter(|part| part.repost == RepostPolicy::Appended)
    }

    fn wants_new_message(&self, part: &Part, shown: &Shown, now: Time) -> bool {
        let old = part.edit_window.is_some_and(|window| now.since(shown.posted_at) >= window);
        let replaced = self.resend.is_some() || self.chatter >= BURIED || old;
        part.repost == RepostPolicy::Appended || (part.repost == RepostPolicy::Kept && replaced)
    }

    pub(super) fn take(&mut self, id: &PartId, pending: PendingSend, now: Time) -> Job {
        self.in_flight = true;
        self.text_only.take_if(|text_only| text_only.until <= now);
        Job {
            id: id.clone(),
            pending,
            part: self.wanted.clone(),
            note: self.resend.clone().unwrap_or_default(),
            text_only: self.text_only.clone(),
            moves_shown: self.appended().and(self.shown.as_ref()).map_or(0, |it| it.last_move),
        }
    }

    /// `None` while it is open.
    pub(super) fn fate(&self) -> Option<Fate> {
        let part = self.wanted.as_ref()?;
        match self.live() {
            Some(shown) if shown.version == part.version => Some(Fate::Arrived(shown.delivered_at)),
            _ if self.in_flight => None,
            _ if self.work().is_none() => Some(Fate::Refused),
            _ => (self.failures >= FAILURES_BEFORE_DELAYED && self.retry_at.is_some())
                .then_some(Fate::Delayed),
        }
    }

    /// Notes a delivery. Returns a slot for the message that it replaced, if there was one.
    pub(super) fn delivered(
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
                if std::mem::take(&mut self.in_doubt) && !appended {
                    version = UNKNOWN;
                }
                replaced = shown.filter(|shown| !shown.gone && !appended);
                self.chatter = 0;
                self.resend = None;
                now
            }
        };
        self.shown =
            Some(Shown { message, version, posted_at, delivered_at: at, gone: false, last_move });
        (self.failures, self.given_up) = (0, None);
        if let Some(text_only) = self.text_only.as_mut().filter(|it| it.tells_of_cap) {
            (text_only.tells_of_cap, self.told_of_cap) = (false, true);
        }
        replaced.map(|shown| Slot { shown: Some(shown), ..Slot::new(self.address.clone()) })
    }

    /// Notes that a check succeeded. Only the table keeps that, so a restart cannot lose the report.
    pub(super) fn reached(&mut self, job: &Job) -> Option<TableEvent> {
        let part = job.part.as_ref()?;
        self.given_up = Some(part.version);
        part.reader.map(TableEvent::DirectWorks)
    }

    /// Says so, once, when a place that was forbidden takes messages again.
    pub(super) fn unblocked(&mut self) -> Option<TableEvent> {
        let Address::Place(place) = &self.address else { return None };
        std::mem::take(&mut self.forbidden)
            .then(|| TableEvent::Blocked { place: place.clone(), missing_permission: None })
    }

    /// Notes a failure. Returns what the table has to hear of it.
    pub(super) fn failed(&mut self, job: &Job, failure: Failure, now: Time) -> Option<TableEvent> {
        self.failures += 1;
        let posting = matches!(job.pending.kind, SendKind::Post { .. });
        let Some(part) = &job.part else {
            match failure {
                Failure::Transient if self.failures < FAILURES_BEFORE_GIVING_UP => {
                    self.back_off(now)
                }
                _ => self.lose_message(),
            }
            return None;
        };
        match (failure, &self.address) {
            (Failure::MessageGone, Address::Place(_)) if !posting => self.deleted(now),
            (Failure::MessageGone, _) if !posting => self.lose_message(),
            (Failure::Attachment { missing_permission }, _) if job.text_only.is_none() => {
                self.text_only = Some(TextOnly { missing_permission, ..TextOnly::from(now) });
            }
            (Failure::UploadsCapped, _) if job.text_only.is_none() => {
                self.text_only =
                    Some(TextOnly { tells_of_cap: !self.told_of_cap, ..TextOnly::from(now) });
            }
            (Failure::DirectPending, _)
                if part.purpose == Purpose::Talk
                    && now.since(*self.invited_at.get_or_insert(now)) < TALK_WAITS =>
            {
                self.retry_at = Some(now + INVITATION_RECHECK);
            }
            (
                Failure::Transient
                | Failure::MessageGone
                | Failure::Attachment { .. }
                | Failure::UploadsCapped,
                _,
            ) => {
                if self.failures == FAILURES_BEFORE_TEXT && part.body.has_picture {
                    self.text_only.get_or_insert(TextOnly::from(now));
                }
                match &mut self.shown {
                    Some(shown) if !posting => shown.version = UNKNOWN,
                    _ => self.in_doubt = true,
                }
                self.back_off(now);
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
    pub(super) fn try_again(&mut self) {
        self.given_up = None;
        if self.forbidden || self.invited_at.is_some() || self.deletions > PROMPT_REPOSTS {
            self.retry_at = None;
        }
    }

    fn back_off(&mut self, now: Time) {
        let wait = Duration::from_millis(250) * 2u32.pow(self.failures.min(10));
        self.retry_at = Some(now + wait.min(LONGEST_WAIT));
    }
}
