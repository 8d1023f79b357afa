//! The sync loop, which sees to it that every event is handled at least once.
//!
//! The SDK stores its place in the stream before anything is handled. So the adapter keeps a place
//! of its own, behind all unfinished work, and reads from there again after a restart or a failure.
//! The host drops what it has seen.

mod event;
mod lanes;
mod late_keys;
mod line;
mod membership;
mod names;
mod said;
mod standing;
mod stream;

use std::sync::{Arc, Mutex};

use bettler_host::{MenuEntry, Time};
use hashlink::LruCache;
use matrix_sdk::Room;
use matrix_sdk::ruma::OwnedEventId;
use tokio::sync::{Notify, mpsc};

use crate::adapter::Adapter;
use crate::trouble::{Backoff, Trouble};
use crate::{ids, lock, rooms};
use event::{Event, Meaning};
use lanes::Lanes;
use stream::Batch;

const HANDLED_KEY: &[u8] = b"bettler.handled";
const MAX_UNFINISHED_BATCHES: usize = 200;
const EVENTS_REMEMBERED: usize = 20_000;

pub(crate) struct Inbox {
    /// One for each room.
    lanes: Lanes,
    /// One for each person in a room whose key is awaited.
    late: Lanes,
    /// The two reads of a catch-up overlap.
    seen: Mutex<LruCache<OwnedEventId, ()>>,
    complaints: late_keys::Complaints,
    doors: membership::Doors,
    questions: said::Questions,
    profiles: names::Profiles,
    vocabulary: line::Vocabulary,
}

impl Inbox {
    pub(crate) fn new(menu: &[MenuEntry]) -> Inbox {
        Inbox {
            lanes: Lanes::default(),
            late: Lanes::default(),
            seen: Mutex::new(LruCache::new(EVENTS_REMEMBERED)),
            complaints: late_keys::complaints(),
            doors: membership::Doors::default(),
            questions: said::Questions::default(),
            profiles: names::Profiles::default(),
            vocabulary: line::Vocabulary::of(menu),
        }
    }

    /// Ends when the host has been given all that has been read so far, but for what awaits a key.
    pub(crate) fn handed_in(&self) -> impl Future<Output = ()> + use<> {
        self.lanes.done()
    }
}

/// A batch is finished when all clones of this are dropped.
type Unfinished = mpsc::Sender<()>;
/// The place after a batch, and a channel that closes when it is finished.
type Progress = (String, mpsc::Receiver<()>);

/// Returns when the session has ended or the host closes, and all that was read has been handled.
/// `synced` is told once the rooms are known, and what the bot has missed there is handed in.
pub(crate) async fn listen(adapter: &Arc<Adapter>, synced: &Arc<Notify>) {
    let _work = adapter.host.work();
    let (progress, finished) = mpsc::channel(MAX_UNFINISHED_BATCHES);
    let follow = async {
        tokio::select! {
            () = follow(adapter, synced, progress) => {}
            () = adapter.host.closing() => {}
        }
    };
    tokio::join!(follow, keep_place(adapter, finished));
}

async fn follow(adapter: &Arc<Adapter>, synced: &Arc<Notify>, progress: mpsc::Sender<Progress>) {
    let store = adapter.client.state_store();
    let stored = store.get_custom_value(HANDLED_KEY).await.unwrap_or_else(|error| {
        tracing::error!(%error, "cannot tell where Matrix was left off; going on from now");
        None
    });
    let mut since = stored.and_then(|token| String::from_utf8(token).ok());
    let mut backoff = Backoff::default();
    loop {
        let before = adapter.connection.state();
        let behind = !before.is_current;
        let batch = match stream::next(adapter, since.as_deref(), behind).await {
            Ok(batch) => batch,
            Err(Trouble::SignedOut) => return adapter.connection.lost(),
            Err(trouble) => {
                adapter.connection.lost();
                backoff.after("sync with Matrix", &trouble).await;
                continue;
            }
        };
        if behind {
            adapter.host.outbox().gap(&ids::platform(), None);
            adapter.connection.caught_up(before);
            backoff = Backoff::default();
        }
        let (unfinished, finished) = mpsc::channel(1);
        let token = batch.token.clone();
        hand_out(adapter, batch, unfinished);
        if behind {
            let backlog = adapter.inbox.handed_in();
            let (adapter, synced) = (Arc::clone(adapter), Arc::clone(synced));
            tokio::spawn(async move {
                backlog.await;
                adapter.connection.handed_in(before);
                synced.notify_one();
            });
        }
        if since.replace(token.clone()).is_none_or(|before| before != token) {
            progress.send((token, finished)).await.ok();
        }
    }
}

async fn keep_place(adapter: &Adapter, mut progress: mpsc::Receiver<Progress>) {
    while let Some((token, mut finished)) = progress.recv().await {
        finished.recv().await;
        let store = adapter.client.state_store();
        if let Err(error) = store.set_custom_value_no_read(HANDLED_KEY, token.into_bytes()).await {
            tracing::warn!(%error, "cannot note how far Matrix has been read");
        }
    }
}

fn hand_out(adapter: &Arc<Adapter>, batch: Batch, unfinished: Unfinished) {
    let outbox = adapter.host.outbox();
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
            if !own && lock(&adapter.inbox.seen).insert(event.event_id.clone(), ()).is_none() {
                let work =
                    take_in(Arc::clone(adapter), room.clone(), event, at, unfinished.clone());
                adapter.inbox.lanes.run(timeline.room.to_string(), work);
            }
        }
    }
    adapter.connection.heard(&batch.account_data);
}

async fn take_in(
    adapter: Arc<Adapter>,
    room: Room,
    event: Event,
    at: Time,
    unfinished: Unfinished,
) {
    if !event.is_encrypted() {
        return handle(&adapter, &room, &event, at).await;
    }
    match late_keys::decrypt(&room, &event).await {
        Some(event) => handle(&adapter, &room, &event, at).await,
        None if event.is_afterthought() => {}
        // The rest of the room does not wait for one person's key.
        None => {
            let lane = format!("{} {}", room.room_id(), event.sender);
            let (waiting, deadline) = (Arc::clone(&adapter), late_keys::deadline());
            adapter.inbox.late.run(lane, async move {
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
        Meaning::Said(utterance) => said::answer(adapter, room, event, utterance, at).await,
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
    if let Err(trouble) = outcome {
        tracing::error!(room = %id, "a Matrix event could not be handled: {trouble}");
    }
}
