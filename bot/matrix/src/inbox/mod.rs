//! The sync loop, which handles every event at least once.
//!
//! The SDK stores its sync token before the events are handled. So the adapter stores a token of
//! its own, only once all events before it are finished, and reads from there again after a restart
//! or a failure. The host ignores events that it has seen.
//!
//! If another device has served since, its [`Bookmark`] says which events to leave out.

mod event;
mod trust;
mod late_keys;
mod membership;
mod input;
mod stream;

use std::sync::Arc;
use std::time::Duration;

use bettler_host::Time;
use matrix_sdk::ruma::OwnedEventId;
use matrix_sdk::{Client, Room};
use tokio::sync::{Notify, mpsc};
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

use crate::adapter::Adapter;
use crate::bookmark::{Bookmark, Tokens};
use crate::ids;
use crate::lock::lock;
use crate::request_error::RequestError;
use crate::retry::retry_while;
use crate::rooms;
use event::{Event, Meaning};
use stream::Batch;

const HANDLED_KEY: &[u8] = b"bettler.handled";
const MAX_UNFINISHED_BATCHES: usize = 200;
const QUIET_BOOKMARK_EVERY: Duration = Duration::from_secs(60);

/// A batch that has been read.
struct Progress {
    /// The sync token after it.
    token: String,
    read_at: Time,
    events: Vec<OwnedEventId>,
    unfinished: TaskTracker,
}

/// One sync of a standby, which returns its token. A new device notes that as where to read from.
pub(crate) async fn skim(client: &Client, is_first: bool) -> Result<String, RequestError> {
    let (token, store) = (stream::sync(client, is_first).await?.next_batch, client.state_store());
    if is_first && store.get_custom_value(HANDLED_KEY).await?.is_none() {
        store.set_custom_value_no_read(HANDLED_KEY, token.clone().into_bytes()).await?;
    }
    Ok(token)
}

/// Returns when the session has ended or the host closes, and all that was read has been handled.
/// `synced` is notified once the rooms are known and the missed events have been handled.
pub(crate) async fn listen(adapter: &Arc<Adapter>, synced: &Arc<Notify>, tokens: Tokens) {
    let _work = adapter.host.work();
    let stored = tokio::select! {
        stored = stored_bookmark(adapter) => stored,
        () = adapter.host.closing() => return,
    };
    let Some(device) = adapter.client.device_id() else { return };
    let own = Bookmark::after(stored.as_ref(), device.to_owned());
    let others = stored.filter(|it| it.device != device);
    let close_by = others.as_ref().and_then(|it| tokens.before(it));
    let others = others.map(|bookmark| Handover { bookmark, is_close: close_by.is_some() });
    let since = match close_by {
        Some(token) => Some(token),
        None => stored_token(adapter).await,
    };
    let (progress, finished) = mpsc::channel(MAX_UNFINISHED_BATCHES);
    let read = async {
        tokio::select! {
            () = sync_loop(adapter, synced, progress, since, others) => {}
            () = adapter.host.closing() => {}
        }
    };
    tokio::join!(read, store_progress(adapter, finished, own));
}

/// Where another device has left off.
struct Handover {
    bookmark: Bookmark,
    /// This device reads on from so shortly before it that it lists what was handled since.
    is_close: bool,
}

impl Handover {
    /// An event from another server may have been on its way for long, and has the time of its sending.
    fn covers(&self, adapter: &Adapter, event: &Event, at: Time) -> bool {
        let is_local = event.sender.server_name() == adapter.me.server_name();
        self.bookmark.covers(&event.event_id, (is_local || !self.is_close).then_some(at))
    }
}

async fn stored_bookmark(adapter: &Adapter) -> Option<Bookmark> {
    let read = || async {
        let body = adapter.host.bookmark(&ids::platform()).await;
        body.map_err(|error| RequestError::Transient(error.to_string()))
    };
    let body = retry_while("tell how far Matrix has been read", read, |_| true).await;
    serde_json::from_str(&body.ok()??).ok()
}

async fn stored_token(adapter: &Adapter) -> Option<String> {
    let stored = adapter.client.state_store().get_custom_value(HANDLED_KEY).await;
    let stored = stored.unwrap_or_else(|error| {
        tracing::error!(%error, "cannot tell where Matrix was left off; going on from now");
        None
    });
    String::from_utf8(stored?).ok()
}

/// `others` is for the first batch.
async fn sync_loop(
    adapter: &Arc<Adapter>,
    synced: &Arc<Notify>,
    progress: mpsc::Sender<Progress>,
    mut since: Option<String>,
    mut others: Option<Handover>,
) {
    loop {
        let sync = || async {
            let before = adapter.connection.state();
            let bookmark = others.as_ref().map(|it| &it.bookmark);
            let batch = stream::next(adapter, since.as_deref(), !before.is_current, bookmark).await;
            batch.inspect_err(|_| adapter.connection.lost()).map(|batch| (before, batch))
        };
        let is_signed_in = |error: &RequestError| !matches!(error, RequestError::SignedOut);
        let Ok((before, batch)) = retry_while("sync with Matrix", sync, is_signed_in).await else {
            return;
        };
        let behind = !before.is_current;
        if behind {
            adapter.host.outbox().gap(&ids::platform(), None);
            adapter.connection.caught_up(before);
        }
        let unfinished = TaskTracker::new();
        let (token, read_at) = (batch.token.clone(), adapter.clock.now());
        let events = dispatch(adapter, batch, others.take().as_ref(), &unfinished);
        unfinished.close();
        if behind {
            let backlog = adapter.inbox.drained();
            let (adapter, synced) = (Arc::clone(adapter), Arc::clone(synced));
            tokio::spawn(async move {
                backlog.await;
                adapter.connection.backlog_handled(before);
                synced.notify_one();
            });
        }
        if since.replace(token.clone()).is_none_or(|old| old != token) {
            progress.send(Progress { token, read_at, events, unfinished }).await.ok();
        }
    }
}

async fn store_progress(
    adapter: &Adapter,
    mut progress: mpsc::Receiver<Progress>,
    mut bookmark: Bookmark,
) {
    let mut is_first = true;
    while let Some(Progress { token, read_at, events, unfinished }) = progress.recv().await {
        unfinished.wait().await;
        let store = adapter.client.state_store();
        if let Err(error) = store.set_custom_value_no_read(HANDLED_KEY, token.into_bytes()).await {
            tracing::warn!(%error, "cannot note how far Matrix has been read");
        }
        let is_old = read_at.since(bookmark.at) >= QUIET_BOOKMARK_EVERY;
        if std::mem::take(&mut is_first) || is_old || !events.is_empty() {
            bookmark.advance(read_at, events);
            let body = serde_json::json!(bookmark).to_string();
            if let Err(error) = adapter.host.set_bookmark(&ids::platform(), body).await {
                tracing::warn!(%error, "cannot note for a standby how far Matrix has been read");
            }
        }
    }
}

/// Returns the ids of the events that it has queued.
fn dispatch(
    adapter: &Arc<Adapter>,
    batch: Batch,
    others: Option<&Handover>,
    unfinished: &TaskTracker,
) -> Vec<OwnedEventId> {
    let (outbox, mut queued) = (adapter.host.outbox(), Vec::new());
    for room in batch.left.iter().filter(|room| rooms::joined(&adapter.client, room).is_none()) {
        outbox.place_deleted(&ids::place(room));
    }
    membership::answer_invites(adapter);
    for timeline in batch.timelines {
        let Some(room) = rooms::joined(&adapter.client, &timeline.room) else { continue };
        if timeline.delayed {
            outbox.gap(&ids::platform(), Some(&ids::place(&timeline.room)));
        }
        for (event, at) in timeline.events {
            let own = event.sender == adapter.me && event.state_key.is_none();
            let is_new =
                !own && lock(&adapter.inbox.seen).insert(event.event_id.clone(), ()).is_none();
            if is_new && !others.is_some_and(|it| it.covers(adapter, &event, at)) {
                queued.push(event.event_id.clone());
                let work = decrypt_and_handle(
                    Arc::clone(adapter),
                    room.clone(),
                    event,
                    at,
                    unfinished.token(),
                );
                adapter.inbox.room_queues.run(timeline.room.to_string(), work);
            }
        }
    }
    adapter.connection.receive(&batch.account_data);
    queued
}

async fn decrypt_and_handle(
    adapter: Arc<Adapter>,
    room: Room,
    event: Event,
    at: Time,
    unfinished: TaskTrackerToken,
) {
    if !event.is_encrypted() {
        return handle(&adapter, &room, &event, at).await;
    }
    match late_keys::decrypt(&room, &event).await {
        Some(event) => handle(&adapter, &room, &event, at).await,
        None if event.is_edit_or_reaction() => {}
        // The rest of the room does not wait for one person's key.
        None => {
            let key = format!("{} {}", room.room_id(), event.sender);
            let (waiting, deadline) = (Arc::clone(&adapter), late_keys::deadline());
            adapter.inbox.key_queues.run(key, async move {
                if let Some(event) = late_keys::wait(&waiting, &room, &event, deadline).await {
                    handle(&waiting, &room, &event, at).await;
                }
                drop(unfinished);
            });
        }
    }
}

async fn handle(adapter: &Arc<Adapter>, room: &Room, event: &Event, at: Time) {
    let (outbox, id) = (adapter.host.outbox(), room.room_id());
    if event.is_shown() {
        outbox.chatter(&ids::place(id));
    }
    let outcome = match event.meaning(&adapter.me) {
        Meaning::Input(input) => input::answer(adapter, room, event, input, at).await,
        Meaning::Member { user, change } => {
            adapter.inbox.profiles.forget(&user);
            membership::changed(adapter, room, event, &user, change).await
        }
        Meaning::Upgraded => {
            membership::follow_upgrade(adapter, room, &event.sender);
            Ok(())
        }
        Meaning::Redacted(message) => {
            outbox.message_deleted(&ids::message(id, &message));
            Ok(())
        }
        Meaning::Nothing => Ok(()),
    };
    if let Err(error) = outcome {
        tracing::error!(room = %id, "a Matrix event could not be handled: {error}");
    }
}
