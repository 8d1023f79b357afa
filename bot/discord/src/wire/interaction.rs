//! A slash command, a press or a filled-in modal, as Discord sends it.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serenity::all::{
    ChannelId, GuildId, InteractionId, InteractionType, MessageId, Permissions, UserId,
};

use super::model::{Channel, Member, User, or_default};

#[derive(Deserialize)]
pub(crate) struct Interaction {
    pub(crate) id: InteractionId,
    pub(crate) token: String,
    #[serde(rename = "type")]
    pub(crate) kind: InteractionType,
    pub(crate) data: Data,
    pub(crate) guild_id: Option<GuildId>,
    pub(crate) channel_id: ChannelId,
    pub(crate) channel: Option<Channel>,
    /// In a server.
    pub(crate) member: Option<ActingMember>,
    /// In a DM.
    pub(crate) user: Option<User>,
    pub(crate) message: Option<PressedMessage>,
    pub(crate) app_permissions: Option<Permissions>,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) locale: String,
    /// A number, which may be one that Discord adds later.
    #[serde(default)]
    context: Value,
    /// By the kind of installation.
    #[serde(default, deserialize_with = "or_default")]
    authorizing_integration_owners: HashMap<String, IgnoredAny>,
}

/// The kinds of installation, as the keys of Discord's maps.
pub(crate) const GUILD_INSTALL: &str = "0";
pub(crate) const USER_INSTALL: &str = "1";

impl Interaction {
    /// Whether it comes from the person's DM with the bot. `None` if Discord does not say.
    pub(crate) fn is_in_bot_dm(&self) -> Option<bool> {
        const BOT_DM: u64 = 1;
        (!self.context.is_null()).then(|| self.context == BOT_DM)
    }

    pub(crate) fn comes_through(&self, installation: &str) -> bool {
        self.authorizing_integration_owners.contains_key(installation)
    }
}

#[derive(Deserialize)]
pub(crate) struct ActingMember {
    pub(crate) user: User,
    /// In the interaction's channel.
    pub(crate) permissions: Option<Permissions>,
    #[serde(flatten)]
    pub(crate) member: Member,
}

#[derive(Deserialize)]
pub(crate) struct PressedMessage {
    pub(crate) id: MessageId,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) flags: u64,
}

#[derive(Deserialize)]
pub(crate) struct Data {
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) name: String,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) options: Vec<CommandOption>,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) custom_id: String,
    /// The person on whom a user command was chosen.
    pub(crate) target_id: Option<UserId>,
    /// A modal's rows.
    #[serde(default)]
    components: Value,
}

impl Data {
    /// What was typed into a modal's one field.
    pub(crate) fn typed(&self) -> &str {
        self.components[0]["components"][0]["value"].as_str().unwrap_or_default()
    }
}

/// A subcommand, which has no value, or an argument.
#[derive(Deserialize)]
pub(crate) struct CommandOption {
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) value: Value,
    /// It is being typed.
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) focused: bool,
    #[serde(default, deserialize_with = "or_default")]
    pub(crate) options: Vec<CommandOption>,
}
