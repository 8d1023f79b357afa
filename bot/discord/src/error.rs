//! The errors that stop the adapter.

/// Why the adapter cannot go on. Other failures are logged and retried.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "Discord does not accept the bot token. Get a new one at \
         https://discord.com/developers/applications (your application, Bot, Reset Token) and set \
         it as DISCORD_TOKEN, or as `token` under [discord] in the configuration file"
    )]
    BadToken,
    #[error("Discord closed the gateway for good with code {code}: {meaning}")]
    Closed { code: u16, meaning: &'static str },
    #[error("cannot {what}: {cause}")]
    Start { what: &'static str, cause: String },
}

impl Error {
    /// Whether a new start may succeed with nothing changed.
    pub fn is_transient(&self) -> bool {
        matches!(self, Error::Closed { code: 4010 | 4011, .. })
    }
}
