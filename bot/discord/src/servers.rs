//! A cache of the bot's servers with their roles, channels and threads, fed by the gateway.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use serenity::all::{ChannelId, GuildId, Permissions, RoleId, UserId};

use crate::ids;
use crate::lock::lock;
use crate::permissions::Grants;
use crate::wire::{self, Channel, Event, Member, Ready};

/// Discord allows a server 500 channels and 1000 active threads. Past this bound, the threads that
/// are not current are forgotten.
const MAX_CHANNELS_A_SERVER: usize = 2500;

pub(crate) struct Servers(Mutex<State>);

struct State {
    /// For each shard, whether it has listed its servers.
    listed: Vec<bool>,
    servers: HashMap<GuildId, Server>,
    server_of: HashMap<ChannelId, GuildId>,
}

#[derive(Default)]
struct Server {
    /// `None` while it is unavailable.
    grants: Option<Grants>,
    /// The first READY listed it, and its channels have not come yet.
    is_loading: bool,
    channels: HashMap<ChannelId, CachedChannel>,
}

#[derive(Clone)]
pub(crate) struct CachedChannel {
    pub(crate) channel: Channel,
    /// False for an archived thread, and for a private one that the bot is no longer in.
    pub(crate) is_current: bool,
}

/// What an event means for the tables.
#[derive(Default)]
pub(crate) struct Changes {
    pub(crate) gone: Vec<ChannelId>,
    /// Channels in which the bot may be able to post again.
    pub(crate) restored: Vec<ChannelId>,
}

impl Servers {
    pub(crate) fn on_shards(shards: u32) -> Servers {
        let listed = vec![false; shards as usize];
        Servers(Mutex::new(State { listed, servers: HashMap::new(), server_of: HashMap::new() }))
    }

    /// `me` is the bot.
    pub(crate) fn apply(&self, shard: u32, event: Event, me: UserId) -> Changes {
        let (mut state, mut changes) = (lock(&self.0), Changes::default());
        match event {
            Event::Ready(ready) => changes.gone = state.list(shard, &ready),
            Event::Server(server) => changes = state.load(server),
            Event::ServerChanged(server) => {
                if let Some(known) = state.grants(server.id) {
                    *known = grants(server);
                }
            }
            Event::ServerUnavailable(id) => state.servers.entry(id).or_default().grants = None,
            // Its permissions count as unknown until Discord sends the server again.
            Event::UnreadableChange { server: Some(id), .. } => {
                state.servers.entry(id).or_default().grants = None;
            }
            Event::ServerLeft(id) => changes.gone = state.leave(id),
            Event::Role(server, role) => {
                if let Some(grants) = state.grants(server) {
                    grants.roles.insert(role.id, role);
                }
            }
            Event::RoleDeleted(server, role) => {
                if let Some(grants) = state.grants(server) {
                    grants.roles.remove(&role);
                }
            }
            Event::Channels(server, mut channels) => {
                let is_new = |it: &Channel| it.newly_created || it.thread_of().is_none();
                let new: Vec<_> = channels.extract_if(.., |it| is_new(it)).collect();
                state.record(server, new);
                changes.restored = state.record(server, channels);
            }
            Event::ChannelDeleted(server, id) => {
                changes.gone = state.remove(server, |it| it.channel.thread_of() == Some(id));
                state.remove(server, |it| it.channel.id == id);
                changes.gone.push(id);
            }
            Event::RemovedFromThread(server, id, users) if users.contains(&me) => {
                let thread = state.servers.get_mut(&server).and_then(|it| it.channels.get_mut(&id));
                if let Some(thread) = thread.filter(|it| it.channel.is_private_thread()) {
                    thread.is_current = false;
                }
            }
            _ => {}
        }
        changes
    }

    /// Whether the bot is in a server. `None` until the server's shard has had its READY.
    pub(crate) fn has(&self, server: GuildId) -> Option<bool> {
        let state = lock(&self.0);
        let shard = ids::shard_of(server, state.listed.len() as u32);
        state.listed[shard as usize].then(|| state.servers.contains_key(&server))
    }

    pub(crate) fn is_available(&self, server: GuildId) -> bool {
        lock(&self.0).grants(server).is_some()
    }

    /// Whether the cache has every channel that the bot could post in, except archived threads.
    pub(crate) fn is_complete(&self) -> bool {
        let state = lock(&self.0);
        !state.listed.contains(&false) && state.servers.values().all(|it| it.grants.is_some())
    }

    pub(crate) fn channel(&self, id: ChannelId) -> Option<CachedChannel> {
        let state = lock(&self.0);
        state.servers.get(state.server_of.get(&id)?)?.channels.get(&id).cloned()
    }

    /// A member's permissions in a channel or thread.
    pub(crate) fn permissions(
        &self,
        user: UserId,
        member: &Member,
        place: &Channel,
    ) -> Option<Permissions> {
        let state = lock(&self.0);
        let server = state.servers.get(&place.guild_id?)?;
        let parent = server.channels.get(&place.thread_of().unwrap_or(place.id))?;
        Some(server.grants.as_ref()?.of(user, member, &parent.channel))
    }

    /// The role that Discord made for the bot `me` in a server, under the bot's name.
    pub(crate) fn own_role(&self, server: GuildId, me: UserId) -> Option<RoleId> {
        let mut state = lock(&self.0);
        let mut roles = state.grants(server)?.roles.values();
        roles.find(|role| role.tags.bot_id == Some(me)).map(|role| role.id)
    }
}

fn grants(server: wire::Server) -> Grants {
    let roles = server.roles.into_iter().map(|role| (role.id, role)).collect();
    Grants { server: server.id, owner: server.owner_id, roles }
}

impl State {
    fn grants(&mut self, server: GuildId) -> Option<&mut Grants> {
        self.servers.get_mut(&server)?.grants.as_mut()
    }

    /// Returns the channels of the servers that the bot has left since the shard's last session.
    fn list(&mut self, shard: u32, ready: &Ready) -> Vec<ChannelId> {
        let is_first = !std::mem::replace(&mut self.listed[shard as usize], true);
        let listed: HashSet<GuildId> = ready.guilds.iter().map(|it| it.id).collect();
        for id in &listed {
            let server = self.servers.entry(*id).or_default();
            server.grants = None;
            server.is_loading |= is_first;
        }
        let on_shard = |id: &GuildId| ids::shard_of(*id, self.listed.len() as u32) == shard;
        let known = self.servers.keys().copied().filter(on_shard);
        let left: Vec<GuildId> = known.filter(|id| !listed.contains(id)).collect();
        left.into_iter().flat_map(|id| self.leave(id)).collect()
    }

    fn load(&mut self, mut sent: wire::Server) -> Changes {
        let (id, mut channels) = (sent.id, std::mem::take(&mut sent.channels));
        channels.append(&mut sent.threads);
        let present: HashSet<ChannelId> = channels.iter().map(|it| it.id).collect();
        let server = self.servers.entry(id).or_default();
        server.grants = Some(grants(sent));
        let is_start = std::mem::take(&mut server.is_loading);
        for known in server.channels.values_mut() {
            known.is_current &= present.contains(&known.channel.id);
        }
        let gone = self
            .remove(id, |it| !present.contains(&it.channel.thread_of().unwrap_or(it.channel.id)));
        let restored = self.record(id, channels);
        Changes { gone, restored: if is_start { Vec::new() } else { restored } }
    }

    /// Returns the channels that are usable again: not locked now, but locked, hidden or unknown
    /// before.
    fn record(&mut self, id: GuildId, channels: Vec<Channel>) -> Vec<ChannelId> {
        let Some(server) = self.servers.get_mut(&id) else { return Vec::new() };
        let mut restored = Vec::new();
        for mut channel in channels {
            channel.guild_id = Some(id);
            let (key, thread) = (channel.id, channel.thread);
            let old = server
                .channels
                .insert(key, CachedChannel { channel, is_current: !thread.archived });
            let was_closed = old
                .is_none_or(|it| it.channel.thread.locked || !(it.is_current || thread.archived));
            restored.extend((was_closed && !thread.locked).then_some(key));
            self.server_of.insert(key, id);
        }
        if server.channels.len() > MAX_CHANNELS_A_SERVER {
            self.remove(id, |it| !it.is_current);
        }
        restored
    }

    fn leave(&mut self, id: GuildId) -> Vec<ChannelId> {
        let gone = self.remove(id, |_| true);
        self.servers.remove(&id);
        gone
    }

    fn remove(
        &mut self,
        server: GuildId,
        is_gone: impl Fn(&CachedChannel) -> bool,
    ) -> Vec<ChannelId> {
        let Some(server) = self.servers.get_mut(&server) else { return Vec::new() };
        let gone = server.channels.extract_if(|_, known| is_gone(known));
        let gone: Vec<ChannelId> = gone.map(|(id, _)| id).collect();
        for id in &gone {
            self.server_of.remove(id);
        }
        gone
    }
}
