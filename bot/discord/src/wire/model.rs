//! Users, servers, channels and messages.

use serde::{Deserialize, Deserializer};
use serenity::all::{
    ChannelId, ChannelType, GuildId, MessageId, Permissions, RoleId, TargetId, Timestamp, UserId,
};

/// For a field that may be null as well as missing.
pub(super) fn or_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

#[derive(Deserialize)]
pub(crate) struct User {
    pub(crate) id: UserId,
    #[serde(default, deserialize_with = "or_default")]
    username: String,
    global_name: Option<String>,
    /// A hash, if Discord is to be believed.
    pub(crate) avatar: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) bot: bool,
}

impl User {
    pub(crate) fn name(&self) -> String {
        self.global_name.as_ref().unwrap_or(&self.username).clone()
    }
}

#[derive(Clone, Default, Deserialize)]
pub(crate) struct Member {
    pub(crate) nick: Option<String>,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) roles: Vec<RoleId>,
    pub(crate) communication_disabled_until: Option<Timestamp>,
    /// They have not accepted the server's rules yet.
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) pending: bool,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) flags: u64,
}

#[derive(Deserialize)]
pub(crate) struct Server {
    pub(crate) id: GuildId,
    pub(crate) owner_id: UserId,
    pub(crate) roles: Vec<Role>,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) channels: Vec<Channel>,
    /// Those that are active and that the bot can see.
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) threads: Vec<Channel>,
}

#[derive(Deserialize)]
pub(crate) struct Role {
    pub(crate) id: RoleId,
    pub(crate) permissions: Permissions,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) tags: RoleTags,
}

#[derive(Default, Deserialize)]
pub(crate) struct RoleTags {
    pub(crate) bot_id: Option<UserId>,
}

/// A channel, thread or DM.
#[derive(Clone, Deserialize)]
pub(crate) struct Channel {
    pub(crate) id: ChannelId,
    #[serde(rename = "type")]
    pub(crate) kind: ChannelType,
    /// Left out within a [`Server`].
    pub(crate) guild_id: Option<GuildId>,
    parent_id: Option<ChannelId>,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) permission_overwrites: Vec<Overwrite>,
    #[serde(default, deserialize_with = "or_default", rename = "thread_metadata")]
    pub(crate) thread: ThreadState,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) newly_created: bool,
}

impl Channel {
    /// The channel that this is a thread of.
    pub(crate) fn thread_of(&self) -> Option<ChannelId> {
        use ChannelType::{NewsThread, PrivateThread, PublicThread};
        self.parent_id.filter(|_| matches!(self.kind, PublicThread | PrivateThread | NewsThread))
    }

    pub(crate) fn is_private_thread(&self) -> bool {
        self.kind == ChannelType::PrivateThread
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(crate) struct ThreadState {
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) archived: bool,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) locked: bool,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Overwrite {
    /// A role or a member. No id is both.
    pub(crate) id: TargetId,
    pub(crate) allow: Permissions,
    pub(crate) deny: Permissions,
}

#[derive(Deserialize)]
pub(crate) struct Message {
    pub(crate) id: MessageId,
    pub(crate) channel_id: ChannelId,
    pub(crate) guild_id: Option<GuildId>,
    #[serde(rename = "type")]
    kind: u32,
    pub(crate) author: User,
    pub(crate) member: Option<Member>,
    webhook_id: Option<TargetId>,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) content: String,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) mention_roles: Vec<RoleId>,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) message_reference: Reference,
}

impl Message {
    pub(crate) fn is_written_by_a_person(&self) -> bool {
        const PLAIN: u32 = 0;
        const REPLY: u32 = 19;
        matches!(self.kind, PLAIN | REPLY) && !self.author.bot && self.webhook_id.is_none()
    }
}

#[derive(Default, Deserialize)]
pub(crate) struct Reference {
    pub(crate) channel_id: Option<ChannelId>,
    pub(crate) message_id: Option<MessageId>,
}
