//! Dispatches the gateway's events: each request gets a task, and changes to channels and to the
//! connection are reported to the host.

use std::sync::Arc;

use hashlink::LruCache;
use serenity::all::UserId;
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::admission::Capacity;
use crate::chat;
use crate::error::Error;
use crate::gateway::{Gateway, ShardUpdate, Status};
use crate::ids;
use crate::interaction::{self, InteractionRequest};
use crate::servers::Changes;
use crate::wire::{Event, Interaction, Message};

const REMEMBERED_EVENTS: usize = 50_000;

pub(crate) async fn listen(adapter: &Arc<Adapter>, mut gateway: Gateway) -> Error {
    let mut listener = Listener {
        adapter,
        // A bot's user id is its application's id, except for very old bots. READY corrects it.
        me: UserId::new(adapter.application.get()),
        seen: LruCache::new(REMEMBERED_EVENTS),
        capacity: Capacity::default(),
    };
    let status = gateway.status();
    loop {
        match gateway.next().await {
            Ok((shard, ShardUpdate::Event(event, arrived))) => {
                listener.event(shard, *event, arrived)
            }
            Ok((shard, ShardUpdate::CaughtUp(moment))) => {
                listener.connection(&status, shard, Some(moment))
            }
            Ok((shard, ShardUpdate::Interrupted)) => listener.connection(&status, shard, None),
            Err(error) => return error,
        }
    }
}

struct Listener<'a> {
    adapter: &'a Arc<Adapter>,
    me: UserId,
    /// Discord may deliver an event more than once.
    seen: LruCache<u64, ()>,
    capacity: Capacity,
}

impl Listener<'_> {
    /// The host is told first: the change of status ends its pending connection checks, and it then
    /// acts on what it was told.
    fn connection(&self, status: &Status, shard: u32, caught_up_to: Option<Instant>) {
        let (host, is_up) = (&self.adapter.host, caught_up_to.is_some());
        if is_up != status.is_up(shard) {
            // Presses may come late or not at all, so no race that is under way can be judged.
            host.outbox().gap(&ids::platform(), None);
            let mut others = (0..status.shards()).filter(|other| *other != shard);
            host.set_connected(&ids::platform(), is_up && others.all(|other| status.is_up(other)));
        }
        status.record(shard, caught_up_to);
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
                for place in
                    channel.into_iter().flat_map(|it| [ids::place(it), ids::guest_place(it)])
                {
                    outbox.gap(&ids::platform(), Some(&place));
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
        let Some(request) = InteractionRequest::read(self.adapter, interaction, arrived) else {
            return;
        };
        let adapter = Arc::clone(self.adapter);
        if request.focused.is_some() {
            if let Some(admitted) = self.capacity.admit_search(&adapter.host) {
                tokio::spawn(
                    async move { interaction::suggest(&adapter, request, admitted).await },
                );
            }
            return;
        }
        let Some((admission, guard)) = self.capacity.admit(&adapter.host) else { return };
        tokio::spawn(async move {
            interaction::answer(&adapter, request, admission).await;
            drop(guard);
        });
    }

    fn message(&mut self, message: Message) {
        let me = self.me;
        if message.author.id == me || self.is_repeat(message.id.get()) {
            return;
        }
        self.adapter.host.outbox().chatter(&ids::place(message.channel_id));
        let Some(request) = chat::ChatRequest::read(self.adapter, message, me) else { return };
        let Some((admission, guard)) = self.capacity.admit(&self.adapter.host) else { return };
        let adapter = Arc::clone(self.adapter);
        tokio::spawn(async move {
            chat::answer(&adapter, request, admission).await;
            drop(guard);
        });
    }

    fn is_repeat(&mut self, id: u64) -> bool {
        self.seen.insert(id, ()).is_some()
    }
}
