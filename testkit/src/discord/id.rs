//! Snowflakes, a type for each thing they name.

use std::fmt;

macro_rules! snowflakes {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u64);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }

        /// Discord's JSON holds ids as strings.
        impl From<$name> for serde_json::Value {
            fn from(id: $name) -> Self {
                id.to_string().into()
            }
        }
    )*};
}

snowflakes! {
    /// A server.
    GuildId,
    /// A text channel, a thread or a DM.
    ChannelId,
    /// A message, in all its versions.
    MessageId,
    /// A person or the bot.
    UserId,
    /// A role in a server.
    RoleId,
    /// One command, press or submitted modal.
    InteractionId
}

/// Reads an id, which a request may give as a string or as a number.
pub(super) fn read(value: &serde_json::Value) -> Option<u64> {
    value.as_u64().or_else(|| value.as_str()?.parse().ok())
}

impl GuildId {
    /// The role that Discord makes for the bot there. It has the bot's name, so the client offers
    /// it beside the bot itself after an `@`.
    pub fn bot_role(self) -> u64 {
        self.0 + 1
    }

    /// `@everyone`, which has [`MEMBER`](super::permission::MEMBER) to begin with.
    pub fn everyone(self) -> RoleId {
        RoleId(self.0)
    }

    /// A role that every guild has, with Manage Messages and Manage Threads.
    pub fn moderators(self) -> RoleId {
        RoleId(self.0 + 2)
    }
}
