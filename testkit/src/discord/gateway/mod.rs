//! The gateway's sessions, and how an event finds the ones that should get it.

mod control;
mod handshake;
mod socket;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;

pub(super) use control::deliver_delayed;
pub use control::{EventFault, GatewayStats};
pub(super) use socket::connect;

use super::clock;
use super::id::GuildId;
use super::world::World;

/// Discord publishes neither how long a disconnected session lasts nor how much it can replay.
const RESUME_WITHIN_MS: u64 = 3 * 60_000;
const BACKLOG: usize = 10_000;
pub(super) const IDENTIFIES_A_DAY: u32 = 1000;

pub(super) mod intent {
    pub(crate) const GUILDS: u64 = 1;
    pub(crate) const GUILD_MESSAGES: u64 = 1 << 9;
    pub(crate) const DIRECT_MESSAGES: u64 = 1 << 12;
    /// Members, presences and message content.
    pub(crate) const PRIVILEGED: u64 = 1 << 1 | 1 << 8 | 1 << 15;
    pub(crate) const KNOWN: u64 = ((1 << 17) - 1) | 0b11 << 20 | 0b11 << 24;
}

/// Whom an event is for: the guild's shard, or shard 0, if it has the intent.
#[derive(Clone, Copy)]
pub(super) struct Audience {
    pub(super) guild: Option<GuildId>,
    pub(super) intent: u64,
}

#[derive(Clone)]
struct Event {
    audience: Audience,
    name: &'static str,
    data: Arc<str>,
}

#[derive(Default)]
pub(super) struct Gateway {
    sessions: BTreeMap<u64, Session>,
    mischief: control::Mischief,
    stats: GatewayStats,
}

/// What a connection's task is told to do.
enum Outgoing {
    Frame(String),
    /// A dispatch for a client that asked for compression.
    Compressed(String),
    Close(u16, &'static str),
    /// Ends the connection without a word, as a network fault does.
    Cut,
    /// Leaves the connection open, and lets nothing through in either direction.
    Stall,
}

type Socket = UnboundedSender<Outgoing>;

struct Session {
    shard: u32,
    shards: u32,
    intents: u64,
    compress: bool,
    sequence: u64,
    backlog: VecDeque<(u64, Event)>,
    socket: Option<Socket>,
    detached_ms: u64,
}

impl Session {
    fn hears(&self, audience: Audience) -> bool {
        let shard = audience.guild.map_or(0, |guild| clock::shard_of(guild.0, self.shards));
        shard == self.shard && self.intents & audience.intent == audience.intent
    }

    fn is_on(&self, socket: &Socket) -> bool {
        self.socket.as_ref().is_some_and(|own| own.same_channel(socket))
    }

    /// Numbers an event, sends it and keeps it for replay.
    fn push(&mut self, event: Event) {
        self.sequence += 1;
        self.send(self.sequence, &event);
        if self.backlog.len() == BACKLOG {
            self.backlog.pop_front();
        }
        self.backlog.push_back((self.sequence, event));
    }

    fn send(&self, sequence: u64, Event { name, data, .. }: &Event) {
        let Some(socket) = &self.socket else { return };
        let frame = format!(r#"{{"t":"{name}","s":{sequence},"op":0,"d":{data}}}"#);
        // Discord compresses only some frames, so a client must take both kinds at any time.
        let compress = self.compress && sequence % 2 == 1;
        let _ = socket.send(if compress {
            Outgoing::Compressed(frame)
        } else {
            Outgoing::Frame(frame)
        });
    }

    fn detach(&mut self, now_ms: u64, last_word: Outgoing) {
        if let Some(socket) = self.socket.take() {
            let _ = socket.send(last_word);
            self.detached_ms = now_ms;
        }
    }
}

impl Gateway {
    pub(super) fn is_heard(&self, audience: Audience) -> bool {
        self.sessions.values().any(|session| session.hears(audience))
    }

    pub(super) fn has_every_shard(&self) -> bool {
        let connected = || self.sessions.values().filter(|session| session.socket.is_some());
        connected().next().is_some_and(|first| {
            (0..first.shards).all(|shard| connected().any(|session| session.shard == shard))
        })
    }

    pub(super) fn identifies_left(&self) -> u32 {
        IDENTIFIES_A_DAY.saturating_sub(self.stats.identifies)
    }

    fn forget_expired(&mut self, now_ms: u64) {
        self.sessions
            .retain(|_, it| it.socket.is_some() || now_ms < it.detached_ms + RESUME_WITHIN_MS);
    }

    /// True if a connected session got it.
    fn deliver(&mut self, event: &Event) -> bool {
        let mut delivered = false;
        for session in self.sessions.values_mut().filter(|it| it.hears(event.audience)) {
            session.push(event.clone());
            delivered |= session.socket.is_some();
        }
        delivered
    }
}

impl World {
    /// True if a connected session got it at once.
    pub(super) fn dispatch(&mut self, audience: Audience, name: &'static str, data: Value) -> bool {
        self.gateway.forget_expired(self.clock.now_ms());
        self.gateway.deliver_with_faults(Event { audience, name, data: data.to_string().into() })
    }
}
