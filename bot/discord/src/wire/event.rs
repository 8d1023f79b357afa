//! The gateway's events that the adapter acts on.

use serde::Deserialize;
use serde_json::from_str;
use serenity::all::{ChannelId, GuildId, MessageId, RoleId, UserId};

use super::interaction::Interaction;
use super::model::{Channel, Message, Role, Server, User, or_default};

pub(crate) enum Event {
    Ready(Ready),
    Resumed,
    Interaction(Box<Interaction>),
    Message(Message),
    MessagesDeleted(ChannelId, Vec<MessageId>),
    /// The bot has joined the server, or the server has become available.
    Server(Server),
    /// It comes without its channels.
    ServerChanged(Server),
    ServerUnavailable(GuildId),
    ServerLeft(GuildId),
    Role(GuildId, Role),
    RoleDeleted(GuildId, RoleId),
    /// Channels or threads that are new, changed or newly visible.
    Channels(GuildId, Vec<Channel>),
    ChannelDeleted(GuildId, ChannelId),
    RemovedFromThread(GuildId, ChannelId, Vec<UserId>),
    /// A command, press or message that cannot be parsed, with its channel if that is readable.
    UnreadableAction {
        name: String,
        channel: Option<ChannelId>,
    },
    /// A change that cannot be parsed, with its server if that is readable.
    UnreadableChange {
        name: String,
        server: Option<GuildId>,
    },
}

#[derive(Deserialize)]
pub(crate) struct Ready {
    pub(crate) user: User,
    pub(crate) guilds: Vec<Listed>,
    pub(crate) session_id: String,
    pub(crate) resume_gateway_url: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct Listed {
    pub(crate) id: GuildId,
    #[serde(default, deserialize_with = "or_default")]
    unavailable: bool,
}

#[derive(Deserialize)]
struct InServer {
    guild_id: GuildId,
}

#[derive(Deserialize)]
struct InChannel {
    channel_id: ChannelId,
}

#[derive(Deserialize)]
struct Deletion {
    id: Option<MessageId>,
    #[serde(default)]
    ids: Vec<MessageId>,
    channel_id: ChannelId,
}

#[derive(Deserialize)]
struct RoleChange {
    guild_id: GuildId,
    role: Role,
}

#[derive(Deserialize)]
struct RoleDeletion {
    guild_id: GuildId,
    role_id: RoleId,
}

#[derive(Deserialize)]
struct ThreadList {
    guild_id: GuildId,
    threads: Vec<Channel>,
}

#[derive(Deserialize)]
struct ThreadMembers {
    id: ChannelId,
    guild_id: GuildId,
    #[serde(default, deserialize_with = "or_default")]
    removed_member_ids: Vec<UserId>,
}

impl Event {
    /// `None` for an event that the adapter ignores.
    pub(crate) fn read(name: &str, data: &str) -> Option<Event> {
        Event::try_read(name, data).unwrap_or_else(|_| {
            let name = name.to_owned();
            Some(if name.starts_with("INTERACTION") || name.starts_with("MESSAGE") {
                let channel = from_str(data).ok().map(|it: InChannel| it.channel_id);
                Event::UnreadableAction { name, channel }
            } else {
                let server = match &*name {
                    "GUILD_CREATE" | "GUILD_UPDATE" => from_str(data).ok().map(|it: Listed| it.id),
                    _ => from_str(data).ok().map(|it: InServer| it.guild_id),
                };
                Event::UnreadableChange { name, server }
            })
        })
    }

    fn try_read(name: &str, data: &str) -> serde_json::Result<Option<Event>> {
        Ok(Some(match name {
            "READY" => Event::Ready(from_str(data)?),
            "RESUMED" => Event::Resumed,
            "INTERACTION_CREATE" => Event::Interaction(from_str(data)?),
            "MESSAGE_CREATE" => Event::Message(from_str(data)?),
            "MESSAGE_DELETE" | "MESSAGE_DELETE_BULK" => {
                let Deletion { id, ids, channel_id } = from_str(data)?;
                Event::MessagesDeleted(channel_id, ids.into_iter().chain(id).collect())
            }
            "GUILD_CREATE" | "GUILD_DELETE" => match from_str(data)? {
                Listed { id, unavailable: true } => Event::ServerUnavailable(id),
                Listed { id, .. } if name == "GUILD_DELETE" => Event::ServerLeft(id),
                Listed { .. } => Event::Server(from_str(data)?),
            },
            "GUILD_UPDATE" => Event::ServerChanged(from_str(data)?),
            "GUILD_ROLE_CREATE" | "GUILD_ROLE_UPDATE" => {
                from_str(data).map(|it: RoleChange| Event::Role(it.guild_id, it.role))?
            }
            "GUILD_ROLE_DELETE" => from_str(data)
                .map(|it: RoleDeletion| Event::RoleDeleted(it.guild_id, it.role_id))?,
            "CHANNEL_CREATE" | "CHANNEL_UPDATE" | "THREAD_CREATE" | "THREAD_UPDATE" => {
                let channel: Channel = from_str(data)?;
                return Ok(channel.guild_id.map(|server| Event::Channels(server, vec![channel])));
            }
            "THREAD_LIST_SYNC" => {
                from_str(data).map(|it: ThreadList| Event::Channels(it.guild_id, it.threads))?
            }
            "CHANNEL_DELETE" | "THREAD_DELETE" => {
                let channel: Channel = from_str(data)?;
                return Ok(channel
                    .guild_id
                    .map(|server| Event::ChannelDeleted(server, channel.id)));
            }
            "THREAD_MEMBERS_UPDATE" => {
                let ThreadMembers { id, guild_id, removed_member_ids } = from_str(data)?;
                Event::RemovedFromThread(guild_id, id, removed_member_ids)
            }
            _ => return Ok(None),
        }))
    }
}
