//! One part and its message: what has to be sent next.

mod outcome;

use std::sync::Arc;
use std::time::Duration;

use bettler_core::ids::PartId;
use bettler_core::message::{Address, Part, Purpose, RepostPolicy, digest};
use bettler_core::port::{Account, MessageId, Text};
use bettler_engine::Time;

use super::{Failure, PendingSend, SendKind};
use crate::store::{Shown, StoredMessage};

/// This many messages below a part push it off a phone's screen.
pub(super) const REPOST_AFTER_MESSAGES: u32 = 5;
const FAILURES_BEFORE_DELAYED: u32 = 4;
/// A week, at a try a minute. A deletion, and what a closed table has left to show, have to outlast
/// an outage.
const FAILURES_BEFORE_GIVING_UP: u32 = 7 * 24 * 60;
const FAILURES_BEFORE_LEAVING_A_FORBIDDEN_PLACE: u32 = 10;
/// For so long a message that someone has asked for may ring in their quiet hours.
const AWAKE_FOR: Duration = Duration::from_secs(10 * 60);

/// The version of a message whose content is not known.
const UNKNOWN: u64 = 0;

#[derive(Clone, Debug)]
pub(super) struct TextOnly {
    until: Time,
    pub(super) missing_permission: Option<String>,
    /// The next message is to say that uploads are capped.
    pub(super) tells_of_cap: bool,
}

/// All that a lease needs.
pub(super) struct Job {
    pub(super) id: PartId,
    pub(super) pending: PendingSend,
    pub(super) part: Option<Arc<Part>>,
    pub(super) note: Text,
    pub(super) text_only: Option<TextOnly>,
    /// Those who are quiet now, whom the message only names.
    pub(super) unmentioned: Vec<Account>,
    /// Moves up to this number are in earlier messages, and are left out.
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
pub(super) enum Delivery {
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
    /// Those of the part that was last delivered in this run.
    shown_milestone: Option<u64>,
    shown_quietly: bool,
    undo_count: u32,
    pub(super) in_flight: bool,
    pub(super) retry_at: Option<Time>,
    pub(super) messages_below: u32,
    /// When a new message was asked for, and the note to go above it.
    pub(super) resend: Option<(Time, Text)>,
    /// A post may have arrived without a reply. The next one has the same nonce, so the platform
    /// may return that older message, whose version is not known.
    post_unconfirmed: bool,
    /// The version that is not to be tried again, until another has been wanted.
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
            shown_milestone: None,
            shown_quietly: false,
            undo_count: 0,
            in_flight: false,
            retry_at: None,
            messages_below: 0,
            resend: None,
            post_unconfirmed: false,
            given_up: None,
            failures: 0,
            forbidden: false,
            text_only: None,
            told_of_cap: false,
            deletions: 0,
            invited_at: None,
        }
    }

    /// If it `is_in_doubt`, a newer message may have been posted and not saved.
    pub(super) fn restore(stored: StoredMessage, messages_below: u32, is_in_doubt: bool) -> Slot {
        let StoredMessage { address, shown, undo_count, .. } = stored;
        let slot = Slot { shown: Some(shown), undo_count, messages_below, ..Slot::new(address) };
        Slot { post_unconfirmed: is_in_doubt, ..slot }
    }

    /// `resumed` marks the first part since a restart. Returns whether the slot has to be saved
    /// again, since a stored version is only trusted with the current `undo_count`.
    pub(super) fn want(&mut self, part: Part, resumed: bool) -> bool {
        let outdated = std::mem::replace(&mut self.undo_count, part.undo_count) != part.undo_count;
        let edited = self.shown.as_mut().filter(|_| part.repost != RepostPolicy::Appended);
        let unsaved = outdated && edited.is_some();
        if let Some(shown) = edited.filter(|it| resumed && (outdated || it.version != part.version))
        {
            shown.version = UNKNOWN;
        }
        self.post_unconfirmed |= resumed;
        self.given_up.take_if(|version| *version != part.version);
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
        self.existing().map(|shown| &shown.message)
    }

    fn existing(&self) -> Option<&Shown> {
        self.shown.as_ref().filter(|shown| !shown.gone)
    }

    /// The purpose of the pending request, if there is one.
    pub(super) fn needs(&self) -> Option<Purpose> {
        let Some(part) = &self.wanted else { return self.existing().map(|_| Purpose::Removal) };
        let needed = match (self.existing(), part.repost) {
            _ if self.given_up == Some(part.version) => false,
            (_, RepostPolicy::KeepInView | RepostPolicy::Appended) if self.resend.is_some() => true,
            (_, RepostPolicy::Appended) => {
                self.shown.as_ref().is_none_or(|it| it.version != part.version)
            }
            (Some(_), RepostPolicy::SendAndForget) => false,
            (Some(shown), _) => shown.version != part.version,
            (None, RepostPolicy::KeepInView | RepostPolicy::StayInPlace) => true,
            (None, RepostPolicy::Single | RepostPolicy::SendAndForget) => self.shown.is_none(),
            (None, RepostPolicy::EditOnly) => false,
        };
        needed.then_some(part.purpose)
    }

    /// Whether nothing will ever be sent for this slot again.
    pub(super) fn is_finished(&self) -> bool {
        let is_kept =
            self.wanted.as_ref().is_some_and(|part| part.repost != RepostPolicy::SendAndForget);
        !is_kept && !self.in_flight && self.needs().is_none()
    }

    /// Whether a closed table need wait for this slot no longer.
    pub(super) fn is_settled(&self) -> bool {
        let most_failures = match self.needs() {
            None => 0,
            Some(_) if self.forbidden => FAILURES_BEFORE_LEAVING_A_FORBIDDEN_PLACE,
            Some(_) => FAILURES_BEFORE_GIVING_UP,
        };
        !self.in_flight && self.failures >= most_failures
    }

    pub(super) fn pending(&self, id: &PartId, now: Time) -> PendingSend {
        let kind = match (&self.wanted, self.existing()) {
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
        let is_quiet = self.wanted.as_ref().is_some_and(|part| part.quiet);
        let notifies = match purpose {
            Purpose::Prompt | Purpose::Reminder => !is_quiet,
            Purpose::Notice => matches!(self.address, Address::Direct(_)),
            _ => false,
        };
        // Whoever has just asked for the message is awake.
        let hush = self.wanted.as_ref().and_then(|part| part.hush.as_ref());
        let is_awake = self.resend.as_ref().is_some_and(|(at, _)| now.since(*at) < AWAKE_FOR);
        let silent = !is_awake && hush.is_some_and(|hush| hush.is_silent_at(now));
        PendingSend {
            address: self.address.clone(),
            purpose,
            rank: purpose,
            is_optional: self.is_optional(),
            notifies: notifies && !silent,
            silent,
            kind,
            may_edit: self.message().filter(|_| self.resend.is_none()).cloned(),
            reveal_in,
        }
    }

    pub(super) fn is_optional(&self) -> bool {
        let is_minor = |part: &Part| match part.purpose {
            Purpose::Table => part.milestone == self.shown_milestone,
            Purpose::Lobby => self.existing().is_some() && self.appended().is_none(),
            _ => false,
        };
        self.resend.is_none() && self.wanted.as_deref().is_some_and(is_minor)
    }

    pub(super) fn appended(&self) -> Option<&Part> {
        self.wanted.as_deref().filter(|part| part.repost == RepostPolicy::Appended)
    }

    fn wants_new_message(&self, part: &Part, shown: &Shown, now: Time) -> bool {
        let old = part.edit_window.is_some_and(|window| now.since(shown.posted_at) >= window);
        let replaced = self.resend.is_some() || self.messages_below >= REPOST_AFTER_MESSAGES || old;
        match part.repost {
            // A reveal never moves what the players are looking at.
            RepostPolicy::Appended if part.quiet && self.shown_quietly => {
                replaced && part.purpose != Purpose::Reveal
            }
            RepostPolicy::Appended => true,
            RepostPolicy::KeepInView => replaced,
            _ => false,
        }
    }

    pub(super) fn take(&mut self, id: &PartId, pending: PendingSend, now: Time) -> Job {
        self.in_flight = true;
        self.text_only.take_if(|text_only| text_only.until <= now);
        let adds_moves = self.appended().filter(|part| !part.quiet);
        let hush = self.wanted.as_ref().and_then(|part| part.hush.as_ref());
        let drops_picture = pending.silent && hush.is_some_and(|hush| hush.drops_picture());
        Job {
            id: id.clone(),
            pending,
            part: self.wanted.clone(),
            note: self.resend.clone().map(|(_, note)| note).unwrap_or_default(),
            text_only: self.text_only.clone().or(drops_picture.then(|| now.into())),
            unmentioned: hush.map(|hush| hush.unmentioned_at(now)).unwrap_or_default(),
            moves_shown: adds_moves.and(self.shown.as_ref()).map_or(0, |it| it.last_move),
        }
    }

    /// `None` while it is still being sent, or if no part is wanted.
    pub(super) fn delivery(&self) -> Option<Delivery> {
        let part = self.wanted.as_ref()?;
        match self.existing() {
            Some(it) if it.version == part.version => Some(Delivery::Arrived(it.delivered_at)),
            _ if self.in_flight => None,
            _ if self.needs().is_none() => Some(Delivery::Refused),
            _ => (self.failures >= FAILURES_BEFORE_DELAYED && self.retry_at.is_some())
                .then_some(Delivery::Delayed),
        }
    }
}
