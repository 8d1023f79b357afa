//! Keeps the messages on every platform equal to what the tables want shown.
//!
//! # The model
//!
//! - A *part* ([`Part`]) is one message of a table's screen, such as the table in a channel or a
//!   player's hand. It has a key that stays the same and a *version* that changes with its content.
//! - Each part has a *slot*, which holds the *wanted* part, and the id and version of the message
//!   that is *shown*. Where they differ, a post, an edit or a deletion is pending.
//! - Each platform has a *queue* of the slots with something pending, ordered by
//!   [`Purpose`](bettler_core::message::Purpose) and then by arrival. It holds no content, so a part that changes
//!   twice before it is sent is sent once, and a slow platform skips versions.
//! - A [`Lease`] is an adapter's right to make the one request that a slot may have in flight.
//!
//! # The life of a message
//!
//! 1. After a commit, a table's task calls [`Outbox::publish`] with its whole screen. The message
//!    of a part that is no longer among them is to be deleted.
//! 2. An adapter, which owns its rate limits, waits on [`Outbox::changed`] and leases the most
//!    urgent slot that it can serve with [`Outbox::next`]. To send a part as the answer to a
//!    request, it goes past the queue with [`Outbox::claim`] or [`Outbox::claim_edit`].
//! 3. [`Lease::draw`] paints the picture. The adapter sends the message and ends the lease with
//!    [`Lease::delivered`] or [`Lease::failed`]. If a newer version is wanted by then, the slot is
//!    queued again.
//! 4. Once all parts that show a prompt have arrived, the table gets a [`TableEvent`], which starts
//!    the turn's clock. It hears in the same way of closed DMs and lost places.
//! 5. A background task of the host calls [`Outbox::save`] to store what is shown.
//!
//! A club night publishes its *board* in the same way, under an id that no table has.
//!
//! Talk (whispers, shouts and the like) belongs to no table. It is sent once, and then leaves a
//! *receipt*, for which the talk queue deletes its stored text.
//!
//! # Failures and restarts
//!
//! After a transient [`Failure`] a slot leaves the queue for a growing delay, and a picture that
//! keeps failing is replaced by text for a while. After a lasting one, that version is given up. A
//! request that timed out may have arrived, so the shown version then counts as unknown, and a post
//! is repeated with the same nonce, by which the platform can tell that it is no new message.
//!
//! Wanted parts are not stored: after a restart each table publishes its screen again. Since more
//! may have been sent than was saved, a message is then edited unless its stored version is the
//! wanted one and the table's `undo_count` is unchanged.

mod avatars;
mod lease;
mod painting;
mod pending;
mod queue;
mod slot;
mod slots;
mod sleepers;

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use bettler_core::ids::{PartId, TableId};
use bettler_core::message::{Part, Unpainted};
use bettler_core::port::{Account, Content, MessageId, Place, Platform, Text};
use bettler_core::table::TableEvent;
use bettler_engine::Time;
use tokio::sync::{Notify, mpsc};

use crate::clock::Clock;
use crate::connections::Connections;
use crate::store::{Store, StoreError};
use crate::threads::lock;
use avatars::Avatars;
use painting::{PaintPriority, Painting};
use slots::{Slots, TALK};

pub use lease::Lease;
pub(crate) use painting::NoAnimation;
pub use pending::{Failure, PendingSend, Readiness, SendKind, Shortage};
pub(crate) use slots::{EventSender, News, Shown};

const LOCK_POLL: Duration = Duration::from_millis(100);

/// The outbox of all platforms. Clones share it.
#[derive(Clone)]
pub struct Outbox(Arc<Shared>);

struct Shared {
    slots: Mutex<Slots>,
    changed: Notify,
    unsaved: Notify,
    awaited_unsaved: AtomicUsize,
    news: Notify,
    /// Someone has begun to wait for a lease to end.
    #[cfg(test)]
    awaited: Notify,
    /// Held while saving, so that an older state never overwrites a newer one.
    saving: tokio::sync::Mutex<()>,
    clock: Clock,
    store: Store,
    connections: Arc<Connections>,
    paces: Mutex<HashMap<Platform, Duration>>,
    likely_paces: Mutex<HashMap<Platform, Duration>>,
    painting: Arc<Painting>,
}

impl Outbox {
    /// Leases the most urgent send for `platform` that `can_send` accepts. `can_send` runs under
    /// the outbox's lock: it must be quick and must not call the outbox.
    pub fn next(
        &self,
        platform: &Platform,
        mut can_send: impl FnMut(&PendingSend) -> bool,
    ) -> Option<Lease> {
        let readiness = |pending: &PendingSend| {
            if can_send(pending) { Readiness::Now } else { Readiness::Later }
        };
        self.next_within(platform, &[], readiness)
    }

    /// As [`next`](Outbox::next), for a platform with shortages that hold up only some sends. Those
    /// that were found to wait for one of `shortages` are skipped, so a long queue costs no time.
    pub fn next_within(
        &self,
        platform: &Platform,
        shortages: &[Shortage],
        readiness: impl FnMut(&PendingSend) -> Readiness,
    ) -> Option<Lease> {
        self.may_send()?;
        let job = self.slots().take_next(platform, self.0.clock.now(), shortages, readiness)?;
        Some(Lease::new(self.clone(), job, PaintPriority::Queue))
    }

    /// Returns when [`next`](Outbox::next) may have something new. It sees every change made after
    /// this call, even before the first poll, so call it *before* `next` and await it afterwards.
    pub fn changed(&self) -> impl Future<Output = ()> + Send + '_ {
        let notified = self.0.changed.notified();
        // Without the lock a retry stays due, since nothing is leased.
        let is_held_back = self.may_send().is_none();
        let retry = self.next_retry().filter(|_| !is_held_back);
        async move {
            tokio::select! {
                () = notified => {}
                () = tokio::time::sleep(LOCK_POLL), if is_held_back || self.may_send().is_none() => {}
                () = self.0.clock.sleep_until(retry) => {}
            }
        }
    }

    /// Leases a hand in order to send it as an answer, with `note` above it, once no other request
    /// for it is in flight. The [`SendKind`] names the message that shows it now, if any. The
    /// adapter may use another message instead, and the outbox then deletes the old one. `None`
    /// means that the hand has gone meanwhile. It is safe to cancel.
    pub async fn claim(&self, part: &PartId, note: Text) -> Option<Lease> {
        let mut slots = self.when_not_in_flight(part).await;
        self.may_send()?;
        let job = slots.take_part(part, note, self.0.clock.now())?;
        Some(Lease::new(self.clone(), job, PaintPriority::Answer))
    }

    /// Leases the pending edit of `message`, if any, to send it as the answer to a press.
    pub fn claim_edit(&self, message: &MessageId) -> Option<Lease> {
        self.may_send()?;
        let job = self.slots().take_edit(message, self.0.clock.now())?;
        Some(Lease::new(self.clone(), job, PaintPriority::Answer))
    }

    /// Has a part posted anew at the end of its chat, with `note` above it.
    pub fn resend(&self, part: &PartId, note: Text) {
        self.change(|slots| slots.resend(part, note, self.0.clock.now()));
    }

    /// Someone other than the bot wrote in `place`. A part with several messages below it is posted
    /// anew when it next changes.
    pub fn chatter(&self, place: &Place) {
        self.slots().add_messages_below(place, 1, self.0.clock.now());
    }

    /// Someone deleted `message`, perhaps while its lease is still out. Other people's messages,
    /// and the bot's own deletions, change nothing.
    pub fn message_deleted(&self, message: &MessageId) {
        self.hear(News::MessageDeleted(message.clone()));
    }

    /// `place` no longer exists.
    pub fn place_deleted(&self, place: &Place) {
        self.hear(News::PlaceGone(place.clone()));
    }

    /// `new` replaces `old`, and the bot can post there.
    pub fn place_moved(&self, old: &Place, new: &Place) {
        self.hear(News::PlaceMoved { old: old.clone(), new: new.clone() });
    }

    /// A request lets the bot send to `place`, where it is a guest. A match there plays on.
    pub fn in_reach(&self, place: &Place) {
        self.hear(News::Reach { place: place.clone(), is_in_reach: true });
    }

    /// The bot will soon be unable to send to `place`, where it is a guest. A match there rests.
    pub fn out_of_reach(&self, place: &Place) {
        self.hear(News::Reach { place: place.clone(), is_in_reach: false });
    }

    /// What people did in `place`, or anywhere on `platform`, may have come late or not at all.
    pub fn gap(&self, platform: &Platform, place: Option<&Place>) {
        // A gap in one place gives no extra time, or a player could flood theirs to stop the clock.
        if place.is_none() {
            self.0.connections.gap(platform);
        }
        let cut = |it: &Place| it.platform == *platform && place.is_none_or(|place| it == place);
        self.slots().notify_about(cut, TableEvent::Gap);
    }

    /// The person has accepted the bot's DM, or opened their own.
    pub fn direct_opened(&self, account: &Account) {
        self.hear(News::DirectOpened(account.clone()));
    }

    /// The person has turned the bot's invitation down, so talk need wait for them no longer.
    pub fn direct_declined(&self, account: &Account) {
        self.change(|slots| slots.direct_declined(account));
    }

    /// The sustained time between two messages on `platform`, over all its places; `None` if that
    /// is no concern. New tables are refused when it would make turns too slow.
    pub fn set_pace(&self, platform: &Platform, pace: Option<Duration>) {
        lock(&self.0.paces).insert(platform.clone(), pace.unwrap_or_default());
    }

    /// The pace to reckon with for later, while the platform has not said what its limit is. Club
    /// nights take no more sign-ups than it carries.
    pub fn set_likely_pace(&self, platform: &Platform, pace: Option<Duration>) {
        lock(&self.0.likely_paces).insert(platform.clone(), pace.unwrap_or_default());
    }
}

/// The host's side.
impl Outbox {
    pub(crate) fn new(store: Store, clock: Clock, connections: Arc<Connections>) -> Outbox {
        let mut slots = Slots::default();
        slots.open(TALK, mpsc::unbounded_channel().0, Shown::Nothing);
        let painting = Arc::new(Painting::new(Avatars::new(clock.clone(), connections.clone())));
        Outbox(Arc::new(Shared {
            slots: Mutex::new(slots),
            changed: Notify::new(),
            unsaved: Notify::new(),
            awaited_unsaved: AtomicUsize::new(1),
            news: Notify::new(),
            #[cfg(test)]
            awaited: Notify::new(),
            saving: tokio::sync::Mutex::default(),
            clock,
            store,
            connections,
            paces: Mutex::default(),
            likely_paces: Mutex::default(),
            painting,
        }))
    }

    /// Starts to serve a table.
    pub(crate) fn open(&self, table: TableId, events: EventSender, shown: Shown) {
        self.slots().open(table, events, shown);
    }

    /// Makes `parts` the table's whole screen, and adds `notices` to those not yet sent. If the
    /// screen is the `last`, the outbox forgets the table once it is shown.
    pub(crate) fn publish(&self, table: TableId, parts: Vec<Part>, notices: Vec<Part>, last: bool) {
        self.change(|slots| slots.publish(table, parts, notices, last));
    }

    /// Adds `parts` to the table's screen.
    pub(crate) fn add(&self, table: TableId, parts: Vec<Part>) {
        if !parts.is_empty() {
            self.change(|slots| slots.add(table, parts));
        }
    }

    pub(crate) fn publish_talk(&self, parts: Vec<Part>) {
        self.publish(TALK, Vec::new(), parts, false);
    }

    pub(crate) fn take_receipt(&self) -> Option<(String, Option<MessageId>)> {
        self.slots().receipts.pop_front()
    }

    pub(crate) fn add_receipt(&self, key: String, message: Option<MessageId>) {
        self.change(|slots| slots.receipts.push_back((key, message)));
    }

    pub(crate) fn message_showing(&self, part: &PartId) -> Option<MessageId> {
        self.slots().slot(part)?.message().cloned()
    }

    /// Returns once no request for `part` is in flight, so that its outcome has been reported.
    pub(crate) async fn lease_ended(&self, part: &PartId) {
        drop(self.when_not_in_flight(part).await);
    }

    #[cfg(test)]
    pub(crate) fn lease_is_awaited(&self) -> impl Future<Output = ()> {
        self.0.awaited.notified()
    }

    async fn when_not_in_flight(&self, part: &PartId) -> MutexGuard<'_, Slots> {
        loop {
            let changed = self.0.changed.notified();
            if let Some(slots) = Some(self.slots()).filter(|slots| !slots.in_flight(part)) {
                return slots;
            }
            #[cfg(test)]
            self.0.awaited.notify_waiters();
            changed.await;
        }
    }

    /// Someone got through to the bot from `place`, so what was forbidden there is worth a new try.
    pub(crate) fn retry_in(&self, table: TableId, place: &Place) {
        self.change(|slots| slots.retry_in(table, place));
    }

    pub(crate) fn pace(&self, platform: &Platform) -> Duration {
        lock(&self.0.paces).get(platform).copied().unwrap_or_default()
    }

    pub(crate) fn likely_pace(&self, platform: &Platform) -> Duration {
        let likely = lock(&self.0.likely_paces).get(platform).copied();
        Some(self.pace(platform)).filter(|known| !known.is_zero()).or(likely).unwrap_or_default()
    }

    /// Whether it was opened for `table`, and has not forgotten it.
    pub(crate) fn serves(&self, table: TableId) -> bool {
        self.slots().serves(table)
    }

    /// How many sends could go now, were it not for the rate limits.
    pub(crate) fn backlog(&self, platform: &Platform) -> usize {
        let mut waiting = 0;
        self.next(platform, |_| {
            waiting += 1;
            false
        });
        waiting
    }

    /// Whether any lease is out. It looks at every part.
    pub(crate) fn is_sending(&self, platform: &Platform) -> bool {
        self.slots().is_sending(platform)
    }

    /// When a send that failed is next due.
    pub(crate) fn next_retry(&self) -> Option<Time> {
        self.slots().next_retry()
    }

    /// Returns when there are at least `count` things to [`save`](Outbox::save).
    pub(crate) async fn unsaved(&self, count: usize) {
        self.0.awaited_unsaved.store(count, Relaxed);
        while self.slots().count_unsaved() < count {
            self.0.unsaved.notified().await;
        }
    }

    /// Stores what the messages show now, in one transaction.
    pub(crate) async fn save(&self) -> Result<(), StoreError> {
        let _saving = self.0.saving.lock().await;
        let changes = self.slots().take_unsaved();
        let posted = std::mem::take(&mut self.slots().posted);
        if changes.is_empty() && posted.is_empty() {
            return Ok(());
        }
        let saved = self.0.store.save_messages(&changes, &posted).await;
        if saved.is_err() {
            self.change(|slots| slots.unsaved.extend(changes.into_iter().map(|(part, _)| part)));
            self.slots().posted.extend(posted);
        }
        saved
    }

    /// Paints the picture of an answer. One that cannot be painted is left out.
    pub(crate) async fn draw(&self, body: &Unpainted) -> Content {
        self.paint(PaintPriority::Answer, body.clone()).await
    }

    async fn paint(&self, priority: PaintPriority, body: Unpainted) -> Content {
        self.0.painting.paint(priority, body).await
    }

    pub(crate) fn painting(&self) -> &Arc<Painting> {
        &self.0.painting
    }

    pub(crate) fn avatars(&self) -> &Arc<Avatars> {
        &self.0.painting.avatars
    }

    /// A process that was frozen or cut off must not overwrite what its successor shows.
    fn may_send(&self) -> Option<()> {
        self.0.store.is_sure_of_lock().then_some(())
    }

    async fn when_sure_of_lock(&self) {
        while self.may_send().is_none() {
            tokio::time::sleep(LOCK_POLL).await;
        }
    }

    fn slots(&self) -> MutexGuard<'_, Slots> {
        lock(&self.0.slots)
    }

    fn change(&self, change: impl FnOnce(&mut Slots)) {
        let mut slots = self.slots();
        change(&mut slots);
        if slots.count_unsaved() >= self.0.awaited_unsaved.load(Relaxed) {
            self.0.unsaved.notify_one();
        }
        drop(slots);
        self.0.changed.notify_waiters();
    }
}
