//! What `inbox` remembers from one event to the next.

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

use bettler_host::{Incoming, MenuEntry};
use hashlink::LruCache;
use matrix_sdk::ruma::{OwnedEventId, OwnedRoomId, OwnedUserId, UserId};
use tokio::time::Instant;

use crate::cooldown::Cooldown;
use crate::line::Vocabulary;
use crate::lock::lock;
use crate::names::Profiles;
use crate::queues::Queues;

const EVENTS_REMEMBERED: usize = 20_000;
/// A message that cannot be decrypted may be mere chat, so its sender is not told more often.
const BETWEEN_UNREADABLE_NOTICES: Duration = Duration::from_secs(5 * 60);
const FORMS_REMEMBERED: usize = 10_000;
const FORM_TIMEOUT: Duration = Duration::from_secs(5 * 60);

pub(crate) struct InboxState {
    /// A queue for each room.
    pub(crate) room_queues: Queues,
    /// A queue for each room and sender, of the events that wait for their key.
    pub(crate) key_queues: Queues,
    /// A catch-up reads some events twice.
    pub(crate) seen: Mutex<LruCache<OwnedEventId, ()>>,
    pub(crate) unreadable_notices: Cooldown<(OwnedRoomId, OwnedUserId)>,
    /// The rooms whose invitation is being answered.
    pub(crate) pending_invites: Mutex<HashSet<OwnedRoomId>>,
    pub(crate) forms: OpenForms,
    pub(crate) profiles: Profiles,
    pub(crate) vocabulary: Vocabulary,
}

impl InboxState {
    pub(crate) fn new(menu: &[MenuEntry]) -> InboxState {
        InboxState {
            room_queues: Queues::default(),
            key_queues: Queues::default(),
            seen: Mutex::new(LruCache::new(EVENTS_REMEMBERED)),
            unreadable_notices: Cooldown::new(BETWEEN_UNREADABLE_NOTICES),
            pending_invites: Mutex::default(),
            forms: OpenForms(Mutex::new(LruCache::new(FORMS_REMEMBERED))),
            profiles: Profiles::default(),
            vocabulary: Vocabulary::of(menu),
        }
    }

    /// Ends when every event read so far has been handled, except those that wait for a key.
    pub(crate) fn drained(&self) -> impl Future<Output = ()> + use<> {
        self.room_queues.drained()
    }
}

pub(crate) struct OpenForms(Mutex<LruCache<OwnedUserId, OpenForm>>);

/// A form, which the person's next line in their DM fills in.
pub(crate) struct OpenForm {
    pub(crate) id: String,
    /// The request that led to it. The answer counts as given in the same place.
    pub(crate) origin: Incoming,
    opened: Instant,
}

impl OpenForms {
    pub(crate) fn open(&self, user: &UserId, id: String, origin: Incoming) {
        lock(&self.0).insert(user.to_owned(), OpenForm { id, origin, opened: Instant::now() });
    }

    pub(crate) fn take(&self, user: &UserId) -> Option<OpenForm> {
        lock(&self.0).remove(user).filter(|form| form.opened.elapsed() < FORM_TIMEOUT)
    }
}
