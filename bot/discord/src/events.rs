//! Sorts the gateway's events: requests get a task each, and the rest is told to the outbox.

use std::sync::Arc;

use bettler_host::{METERS, Work};
use hashlink::LruCache;
use serenity::all::{ChannelId, Event, Interaction, Message, UserId};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::gateway::{Gateway, Heard};
use crate::interaction::{self, Asked};
use crate::{Error, chat, ids};

/// About a second of work. More would only make people wait longer to hear that the bot is busy.
const MAX_HANDLERS: usize = 256;
/// Turning a request away takes a task too. Past this bound it gets no answer at all.
const MAX_REFUSALS: usize = 1024;
const REMEMBERED_EVENTS: usize = 50_000;

/// serenity turns an event that it cannot read into an unknown one. These must not go unnoticed.
const RELIED_ON: [&str; 10] = [
    "READY",
    "RESUMED",
    "INTERACTION_CREATE",
    "MESSAGE_CREATE",
    "MESSAGE_DELETE",
    "MESSAGE_DELETE_BULK",
    "CHANNEL_DELETE",
    "THREAD_DELETE",
    "GUILD_CREATE",
    "GUILD_DELETE",
];

/// Whether a request gets to the host.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Admission {
    Served,
    TurnedAway,
}

pub(crate) async fn listen(adapter: &Arc<Adapter>, mut gateway: Gateway) -> Error {
    let mut listener = Listener {
        adapter,
        me: None,
        seen: LruCache::new(REMEMBERED_EVENTS),
        handlers: Arc::new(Semaphore::new(MAX_HANDLERS)),
        refusals: Arc::new(Semaphore::new(MAX_REFUSALS)),
    };
    loop {
        match gateway.next().await {
            Ok(Heard::Event(event, arrived)) => listener.event(*event, arrived),
            Ok(Heard::Trouble) => listener.gap(),
            Ok(Heard::Connected(all)) => METERS.set_connected(&ids::platform(), all),
            Err(error) => return error,
        }
    }
}

struct Listener<'a> {
    adapter: &'a Arc<Adapter>,
    me: Option<UserId>,
    /// Discord may deliver an event more than once.
    seen: LruCache<u64, ()>,
    handlers: Arc<Semaphore>,
    refusals: Arc<Semaphore>,
}

impl Listener<'_> {
    fn event(&mut self, event: Event, arrived: Instant) {
        let (outbox, places) = (self.adapter.host.outbox(), &self.adapter.places);
        match event {
            Event::Ready(event) => {
                let (user, servers) = (&event.ready.user, event.ready.guilds.len());
                let shard = event.ready.shard.map_or(0, |shard| shard.id.0);
                self.me = Some(user.id);
                tracing::info!(shard, servers, "connected to Discord as {}", user.name);
                self.gap();
            }
            Event::Resumed(_) => {
                tracing::info!("resumed the connection to Discord");
                self.gap();
            }
            Event::InteractionCreate(event) => self.interaction(event.interaction, arrived),
            Event::MessageCreate(event) => self.message(event.message),
            Event::MessageDelete(event) => {
                outbox.message_deleted(&ids::message(event.channel_id, event.message_id));
            }
            Event::MessageDeleteBulk(event) => {
                for message in event.ids {
                    outbox.message_deleted(&ids::message(event.channel_id, message));
                }
            }
            Event::GuildCreate(event) => {
                for channel in event.guild.channels.values().chain(&event.guild.threads) {
                    places.note(event.guild.id, channel.id, channel.kind, channel.parent_id);
                }
                let me = self.me();
                if let Some(own) = event.guild.roles.values().find(|it| it.tags.bot_id == Some(me))
                {
                    places.note_own_role(event.guild.id, own.id);
                }
            }
            Event::ChannelDelete(event) => self.gone(places.remove_channel(event.channel.id)),
            Event::ThreadDelete(event) => self.gone(places.remove_channel(event.thread.id)),
            // An unavailable server is an outage, not a removal.
            Event::GuildDelete(event) if !event.guild.unavailable => {
                self.gone(places.remove_server(event.guild.id));
            }
            // During an outage a server is announced by its id alone.
            Event::Unknown(event) if event.value["unavailable"] == true => {}
            Event::Unknown(event) if RELIED_ON.contains(&event.kind.as_str()) => {
                tracing::error!(kind = event.kind, "an event from Discord could not be read");
                self.gap();
            }
            _ => {}
        }
    }

    fn interaction(&mut self, interaction: Interaction, arrived: Instant) {
        if self.is_repeat(interaction.id().get()) {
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
        let me = self.me();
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

    /// Events may overtake READY. Only the oldest bots have an id that is not their application's.
    fn me(&self) -> UserId {
        self.me.unwrap_or(UserId::new(self.adapter.application.get()))
    }

    /// Presses may have come late or not at all, so no race that is under way can be judged.
    fn gap(&self) {
        self.adapter.host.outbox().gap(&ids::platform(), None);
    }

    fn gone(&self, channels: Vec<ChannelId>) {
        for channel in channels {
            self.adapter.host.outbox().place_deleted(&ids::place(channel));
        }
    }

    fn is_repeat(&mut self, id: u64) -> bool {
        self.seen.insert(id, ()).is_some()
    }

    /// A shutdown waits for those who are served, and turns the rest away.
    fn admit(&self) -> Option<(Admission, (OwnedSemaphorePermit, Option<Work>))> {
        let take = |room: &Arc<Semaphore>| Arc::clone(room).try_acquire_owned().ok();
        let work = self.adapter.host.work();
        match take(&self.handlers).filter(|_| !self.adapter.host.is_closing()) {
            Some(permit) => Some((Admission::Served, (permit, Some(work)))),
            None => Some((Admission::TurnedAway, (take(&self.refusals)?, None))),
        }
    }
}
