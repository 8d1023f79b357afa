//! Sorts the gateway's events: requests get a task each, and the rest is told to the host.

use std::sync::Arc;

use bettler_host::WorkGuard;
use hashlink::LruCache;
use serenity::all::UserId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::gateway::{Gateway, Heard, Status};
use crate::interaction::{self, Asked};
use crate::servers::Changes;
use crate::wire::{Event, Interaction, Message};
use crate::{Error, chat, ids};

/// About a second of work. More would only make people wait longer to hear that the bot is busy.
const MAX_HANDLERS: usize = 256;
/// Turning a request away takes a task too. Past this bound it gets no answer at all.
const MAX_REFUSALS: usize = 1024;
const REMEMBERED_EVENTS: usize = 50_000;

/// Whether a request gets to the host.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Admission {
    Served,
    TurnedAway,
}

pub(crate) async fn listen(adapter: &Arc<Adapter>, mut gateway: Gateway) -> Error {
    let mut listener = Listener {
        adapter,
        // Only the oldest bots have an id that is not their application's, and READY tells.
        me: UserId::new(adapter.application.get()),
        seen: LruCache::new(REMEMBERED_EVENTS),
        handlers: Arc::new(Semaphore::new(MAX_HANDLERS)),
        refusals: Arc::new(Semaphore::new(MAX_REFUSALS)),
    };
    let status = gateway.status();
    loop {
        match gateway.next().await {
            Ok((shard, Heard::Event(event, arrived))) => listener.event(shard, *event, arrived),
            Ok((shard, Heard::UpTo(moment))) => listener.connection(&status, shard, Some(moment)),
            Ok((shard, Heard::Cut)) => listener.connection(&status, shard, None),
            Err(error) => return error,
        }
    }
}

struct Listener<'a> {
    adapter: &'a Arc<Adapter>,
    me: UserId,
    /// Discord may deliver an event more than once.
    seen: LruCache<u64, ()>,
    handlers: Arc<Semaphore>,
    refusals: Arc<Semaphore>,
}

impl Listener<'_> {
    /// The host is told before the status changes, since that ends its checks of the connection.
    fn connection(&self, status: &Status, shard: u32, heard_up_to: Option<Instant>) {
        let (host, is_up) = (&self.adapter.host, heard_up_to.is_some());
        if is_up != status.is_up(shard) {
            // Presses may come late or not at all, so no race that is under way can be judged.
            host.outbox().gap(&ids::platform(), None);
            let mut others = (0..status.shards()).filter(|other| *other != shard);
            host.set_connected(&ids::platform(), is_up && others.all(|other| status.is_up(other)));
        }
        status.note(shard, heard_up_to);
    }

    fn event(&mut self, shard: u32, event: Event, arrived: Instant) {
        let outbox = self.adapter.host.outbox();
        match event {
            Event::Interaction(interaction) => self.interaction(*interaction, arrived),
            Event::Message(message) => self.message(message),
            Event::MessagesDeleted(channel, messages) => {
                for message in messages {
                    outbox.message_deleted(&ids::message(channel, message));
                }
            }
            Event::Resumed => tracing::info!(shard, "resumed the connection to Discord"),
            Event::Ready(ref ready) => {
                self.me = ready.user.id;
                let (name, servers) = (ready.user.name(), ready.guilds.len());
                tracing::info!(shard, servers, "connected to Discord as {name}");
                self.change(shard, event);
            }
            Event::UnreadableAction { name, channel } => {
                tracing::error!(kind = name, "an event from Discord could not be read");
                if let Some(channel) = channel {
                    outbox.gap(&ids::platform(), Some(&ids::place(channel)));
                }
            }
            Event::UnreadableChange { ref name, .. } => {
                tracing::error!(kind = name, "an event from Discord could not be read");
                self.change(shard, event);
            }
            change => self.change(shard, change),
        }
    }

    fn change(&self, shard: u32, event: Event) {
        let Changes { gone, restored } = self.adapter.servers.apply(shard, event, self.me);
        for channel in gone {
            self.adapter.host.outbox().place_deleted(&ids::place(channel));
        }
        if !restored.is_empty() {
            let host = self.adapter.host.clone();
            tokio::spawn(async move {
                for channel in restored {
                    host.place_restored(&ids::place(channel)).await;
                }
            });
        }
    }

    fn interaction(&mut self, interaction: Interaction, arrived: Instant) {
        if self.is_repeat(interaction.id.get()) {
            return;
        }
        let Some(asked) = Asked::read(self.adapter, interaction, arrived) else { return };
        let Some((admission, permit)) = self.admit() else { return };
        let adapter = Arc::clone(self.adapter);
        tokio::spawn(async move {
            interaction::answer(&adapter, asked, admission).await;
            drop(permit);
        });
    }

    fn message(&mut self, message: Message) {
        let me = self.me;
        if message.author.id == me || self.is_repeat(message.id.get()) {
            return;
        }
        self.adapter.host.outbox().chatter(&ids::place(message.channel_id));
        let Some(said) = chat::Said::read(self.adapter, message, me) else { return };
        let Some((admission, permit)) = self.admit() else { return };
        let adapter = Arc::clone(self.adapter);
        tokio::spawn(async move {
            chat::answer(&adapter, said, admission).await;
            drop(permit);
        });
    }

    fn is_repeat(&mut self, id: u64) -> bool {
        self.seen.insert(id, ()).is_some()
    }

    /// A shutdown waits for those who are served, and turns the rest away.
    fn admit(&self) -> Option<(Admission, (OwnedSemaphorePermit, Option<WorkGuard>))> {
        let take = |room: &Arc<Semaphore>| Arc::clone(room).try_acquire_owned().ok();
        let work = self.adapter.host.work();
        match take(&self.handlers).filter(|_| !self.adapter.host.is_closing()) {
            Some(permit) => Some((Admission::Served, (permit, Some(work)))),
            None => Some((Admission::TurnedAway, (take(&self.refusals)?, None))),
        }
    }
}
