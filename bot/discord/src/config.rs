//! The settings of the adapter.

/// How to reach Discord. It has no `Debug`, since it holds the token.
#[derive(Clone)]
pub struct Config {
    /// The bot's token, without the `Bot ` prefix.
    pub token: String,
    /// A REST proxy or stand-in that takes the place of `https://discord.com`.
    pub api_url: Option<String>,
    /// The bot's global rate limit, if Discord has raised it from 50.
    pub requests_per_second: Option<u32>,
}
