//! Carries the card room's port to and from Discord. It knows no game, no SQL and no prose.
//!
//! This crate is part of the `bettler` binary, not a library with a stable interface.

mod adapter;
mod body;
mod chat;
mod checkup;
mod commands;
mod directs;
mod events;
mod gateway;
mod holds;
mod ids;
mod interaction;
mod lookup;
mod markup;
mod panels;
mod permissions;
mod pump;
mod responses;
mod rest;
mod servers;
mod sign_in;
#[cfg(test)]
mod tests;
mod tls;
mod uploads;
mod wire;
mod workload;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bettler_host::{Abilities, CommandStyle, Host};

use adapter::Adapter;
pub use checkup::examine;
use gateway::Gateway;
use rest::Sender;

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

/// Why the adapter cannot go on. Trouble that may pass is retried and logged instead.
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
    pub fn may_pass(&self) -> bool {
        matches!(self, Error::Closed { code: 4010 | 4011, .. })
    }
}

/// What Discord can do, for [`Host::start`].
pub fn abilities() -> Abilities {
    Abilities {
        platform: ids::platform(),
        label: "Discord".to_owned(),
        commands: CommandStyle::Slash,
        buttons: true,
        pictures: true,
        panels: true,
        other_places: true,
        appends: false,
        polls: false,
        invites: false,
        // Discord throttles edits of messages that are more than an hour old.
        edit_window: Some(Duration::from_secs(55 * 60)),
    }
}

/// Serves Discord until the host has closed and all is sent. An error is the reason why it cannot
/// go on.
pub async fn run(config: Config, host: Host) -> Result<(), Error> {
    let (platform, menu) = (ids::platform(), host.menu());
    host.set_connected(&platform, false);
    let sender = Sender::new(&config)?;
    let session = tokio::select! {
        session = sign_in::sign_in(&sender, &menu) => session?,
        () = host.closing() => return Ok(()),
    };
    let gateway = Gateway::connect(&config.token, &session.gateway);
    let adapter = Arc::new(Adapter::new(host, sender, &session.application, gateway.status()));
    adapter.host.serve(&platform, adapter.lookup.clone());
    tokio::select! {
        error = events::listen(&adapter, gateway) => Err(error),
        () = adapter.sender.token_refused() => Err(Error::BadToken),
        never = pump::run(&adapter) => match never {},
        () = adapter.host.flushed(&platform, || true) => Ok(()),
    }
}

/// Returns at `moment`, or never.
async fn reach(moment: Option<tokio::time::Instant>) {
    match moment {
        Some(moment) => tokio::time::sleep_until(moment).await,
        None => std::future::pending().await,
    }
}

/// No lock here guards an invariant that a panic could leave half kept.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
