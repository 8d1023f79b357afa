//! The newest wanted version of every part of every screen, and which version each message shows.
//!
//! There is no queue of frames: a part that changes twice before it is sent is sent once. Adapters
//! own their rate limits and pull the most urgent part that they can send.

mod lease;
mod pending;
mod queue;
mod slots;
mod slot;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::Duration;

use bettler_core::ids::{PartId, TableId};
use bettler_core::message::{Part, Picture, Unpainted};
use bettler_core::port::{Account, Attachment, Content, MessageId, Place, Platform, Text};
use bettler_core::table::TableEvent;
use bettler_engine::Time;
use bettler_render::Painter;
use tokio::sync::{Notify, Semaphore, mpsc};

use crate::clock::Clock;
use crate::connections::Connections;
use crate::store::{Store, StoreError, StoredMessage};
use crate::threads::lock;
use slots::{POST, Slots};

pub use lease::Lease;
pub use pending::{Failure, PendingSend, Readiness, SendKind};
pub(crate) use slots::EventSender;

/// One for the process, since it caches fonts and card faces.
static PAINTER: LazyLock<Painter> = LazyLock::new(Painter::new);

/// The outbox of all platforms. Clones share it.
#[derive(Clone)]
pub struct Outbox(Arc<Shared>);

struct Shared {
    slots: Mutex<Slots>,
    changed: Notify,
    unsaved: Notify,
    /// Held while saving, so that an older state never overwrites a newer one.
    saving: tokio::sync::Mutex<()>,
    clock: Clock,
    store: Store,
    connections: Arc<Connections>,
    paces: Mutex<HashMap<Platform, Duration>>,
    answer_easels: Semaphore,
    queue_easels: Semaphore,
}

/// Who waits for a picture. An answer never waits behind the queue, which leaves it a core.
#[derive(Clone, Copy)]
enum PaintPriority {
    Answer,
    Queue,
}

impl Outbox {
    /// Takes the most urgent parcel for `platform` that `can_send` accepts. Nothing else is sent for
    /// that part until the lease ends. `can_send` runs under the outbox's lock: it must be quick
    /// and must not call the outbox.
    pub fn next(
        &self,
        platform: &Platform,
        mut can_send: impl FnMut(&PendingSend) -> bool,
    ) -> Option<Lease> {
        let judge = |pending: &PendingSend| {
            if can_send(pending) { Readiness::Now } else { Readiness::Later }
        };
        self.next_within(platform, true, judge)
    }

    /// As [`next`](Outbox::next), where some parcels get around the platform's budget. Without
    /// `budget`, those that were found to need it are not offered, so a long line costs no time.
    pub fn next_within(
        &self,
        platform: &Platform,
        budget: bool,
        judge: impl FnMut(&PendingSend) -> Readiness,
    ) -> Option<Lease> {
        let job = self.slots().take_next(platform, self.0.clock.now(), budget, judge)?;
        Some(Lease::new(self.clone(), job, PaintPriority::Queue))
    }

    /// Returns when [`next`](Outbox::next) may have something new. It sees every change made after
    /// this call, even before the first poll, so call it *before* `next` and await it afterwards.
    pub fn changed(&self) -> impl Future<Output = ()> + Send + '_ {
        let notified = self.0.changed.notified();
        let retry = self.next_retry();
        async move {
            tokio::select! {
                () = notified => {}
                () = self.0.clock.sleep_until(retry) => {}
            }
        }
    }

    /// Takes a hand in order to send it as an answer, with `note` above it, once no other request
    /// for it is in flight. The errand names the message that shows it now, if any. The adapter may
    /// use another message instead, and the outbox then deletes the old one. `None` means that the
    /// hand has gone meanwhile. It is safe to cancel.
    pub async fn claim(&self, part: &PartId, note: Text) -> Option<Lease> {
        loop {
            let changed = self.0.changed.notified();
            {
                let mut slots = self.slots();
                if !slots.in_flight(part) {
                    let job = slots.take_part(part, note, self.0.clock.now())?;
                    return Some(Lease::new(self.clone(), job, PaintPriority::Answer));
                }
            }
            changed.await;
        }
    }

    /// Takes the edit that `message` is waiting for, if any, to send it as the answer to a press.
    pub fn claim_edit(&self, message: &MessageId) -> Option<Lease> {
        let job = self.slots().take_edit(message, self.0.clock.now())?;
        Some(Lease::new(self.clone(), job, PaintPriority::Answer))
    }

    /// Has a part posted anew at the end of its chat, with `note` above it.
    pub fn resend(&self, part: &PartId, note: Text) {
        self.change(|slots| slots.resend(part, note));
    }

    /// Someone other than the bot wrote in `place`. Buried parts are posted anew when they next change.
    pub fn chatter(&self, place: &Place) {
        self.slots().bury(place, 1);
    }

    /// Someone deleted `message`, perhaps while its lease is still out. Other people's messages,
    /// and the bot's own deletions, change nothing.
    pub fn message_deleted(&self, message: &MessageId) {
        self.change(|slots| slots.message_deleted(message, self.0.clock.now()));
    }

    /// `place` no longer exists.
    pub fn place_deleted(&self, place: &Place) {
        self.slots().report_about(|it| it == place, TableEvent::PlaceGone);
    }

    /// `new` has taken the place of `old`, and the bot can post there.
    pub fn place_moved(&self, old: &Place, new: &Place) {
        let moved = |old| TableEvent::PlaceMoved { old, new: new.clone() };
        self.slots().report_about(|it| it == old, moved);
    }

    /// What people did in `place`, or anywhere on `platform`, may have come late or not at all.
    pub fn gap(&self, platform: &Platform, place: Option<&Place>) {
        // Not for one place: a player can flood their own, and would never run out of time.
        if place.is_none() {
            self.0.connections.gap(platform);
        }
        let cut = |it: &Place| it.platform == *platform && place.is_none_or(|place| it == place);
        self.slots().report_about(cut, TableEvent::Gap);
    }

    /// The person has accepted the bot's DM, or opened their own.
    pub fn direct_opened(&self, account: &Account) {
        self.change(|slots| slots.direct_opened(account));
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
}

/// The host's side.
impl Outbox {
    pub(crate) fn new(store: Store, clock: Clock, connections: Arc<Connections>) -> Outbox {
        let mut slots = Slots::default();
        slots.open(POST, mpsc::unbounded_channel().0, None);
        Outbox(Arc::new(Shared {
            slots: Mutex::new(slots),
            changed: Notify::new(),
            unsaved: Notify::new(),
            saving: tokio::sync::Mutex::default(),
            clock,
            store,
            connections,
            paces: Mutex::default(),
            answer_easels: Semaphore::new(crate::threads::cores()),
            queue_easels: Semaphore::new(crate::threads::cores().max(2) - 1),
        }))
    }

    /// Starts to serve a table. `resumed` holds what its messages showed before a restart.
    pub(crate) fn open(
        &self,
        table: TableId,
        reports: EventSender,
        resumed: Option<Vec<StoredMessage>>,
    ) {
        self.slots().open(table, reports, resumed);
    }

    /// Makes `parts` the table's whole screen, and adds `notices` to those not yet sent. After the
    /// `last` screen is shown, the table is forgotten.
    pub(crate) fn publish(&self, table: TableId, parts: Vec<Part>, notices: Vec<Part>, last: bool) {
        self.change(|slots| slots.publish(table, parts, notices, last));
    }

    /// Adds messages that belong to no table. Each leaves a receipt.
    pub(crate) fn post(&self, parts: Vec<Part>) {
        self.publish(POST, Vec::new(), parts, false);
    }

    pub(crate) fn take_receipt(&self) -> Option<(String, Option<MessageId>)> {
        self.slots().receipts.pop_front()
    }

    pub(crate) fn add_receipt(&self, key: String, message: Option<MessageId>) {
        self.change(|slots| slots.receipts.push_back((key, message)));
    }

    /// Returns once no request for `part` is in flight, so that its outcome has been reported.
    pub(crate) async fn landed(&self, part: &PartId) {
        loop {
            let changed = self.0.changed.notified();
            if !self.slots().in_flight(part) {
                return;
            }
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

    /// The parcels that could go now, were it not for the rate limits.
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

    /// Returns when there may be something to [`save`](Outbox::save).
    pub(crate) async fn unsaved(&self) {
        self.0.unsaved.notified().await;
    }

    /// Stores what the messages show now, in one transaction.
    pub(crate) async fn save(&self) -> Result<(), StoreError> {
        let _alone = self.0.saving.lock().await;
        let changes = self.slots().take_unsaved();
        if changes.is_empty() {
            return Ok(());
        }
        let saved = self.0.store.save_messages(&changes).await;
        if saved.is_err() {
            self.change(|slots| slots.keep_unsaved(changes.into_iter().map(|(part, _)| part)));
        }
        saved
    }

    /// Paints a sheet's picture. One that cannot be painted is left out.
    pub(crate) async fn draw(&self, body: &Unpainted) -> Content {
        self.draw_on(PaintPriority::Answer, body.clone()).await
    }

    async fn draw_on(&self, easel: PaintPriority, mut body: Unpainted) -> Content {
        let Some(Picture { scene, style, description }) = body.picture.take() else {
            return body.without_picture();
        };
        let easels = match easel {
            PaintPriority::Answer => &self.0.answer_easels,
            PaintPriority::Queue => &self.0.queue_easels,
        };
        let _easel = easels.acquire().await;
        match tokio::task::spawn_blocking(move || PAINTER.paint_in(&scene, style)).await {
            Ok(Ok(bytes)) => {
                let file_name = "table.png".to_owned();
                let attachment = Some(Attachment { file_name, bytes, description });
                return Content { attachment, ..body.content };
            }
            Ok(Err(error)) => tracing::error!(%error, "a picture could not be painted"),
            Err(error) => tracing::error!(%error, "the painter failed"),
        }
        body.without_picture()
    }

    fn slots(&self) -> MutexGuard<'_, Slots> {
        lock(&self.0.slots)
    }

    fn change(&self, change: impl FnOnce(&mut Slots)) {
        let mut slots = self.slots();
        change(&mut slots);
        if slots.has_unsaved() {
            self.0.unsaved.notify_one();
        }
        drop(slots);
        self.0.changed.notify_waiters();
    }
}
