//! The Discord adapter. It knows no game, no SQL and no prose.
//!
//! **A press comes in.** `gateway` reads it from the websocket, and `events` starts a task for it.
//! `interaction/request.rs` turns it into an [`Incoming`](bettler_host::Incoming), which goes to
//! [`Host::handle`]. `interaction/mod.rs` shows the host's answer as the interaction's response.
//! If the press has changed its own message, that update is claimed from the outbox and sent as
//! the response too. Typed messages take the same way through `chat`.
//!
//! **A message goes out.** The loop in `send/mod.rs` leases from [`Host::outbox`] the most urgent
//! update that the rate limits allow, and `send/route.rs` picks the REST call for it.
//! `send/deliver.rs` has the lease draw the content, converts it with `body`, sends it through
//! `rest`, and reports the outcome on the lease.
//!
//! **As a user-installed app** the bot is a guest: it has no channel routes, and `send/guest.rs` sends
//! everything through the interaction tokens that `guests` keeps.
//!
//! This crate is part of the `bettler` binary, not a library with a stable interface.

// From the lowest to the highest: each uses only those listed before it.
mod lock;
mod timer;
mod config;
mod error;
mod ids;
mod tls;
mod wire;
mod suits;
mod markup;
mod rest;
mod body;
mod commands;
mod permissions;
mod servers;
mod gateway;
mod sign_in;
mod avatars;
mod panels;
mod guests;
mod threads;
mod lookup;
mod directs;
mod emojis;
mod holds;
mod responses;
mod uploads;
mod workload;
mod adapter;
mod admission;
mod chat;
mod interaction;
mod events;
mod send;
mod doctor;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use bettler_host::{Abilities, CommandStyle, Host};

use adapter::Adapter;
pub use config::Config;
pub use doctor::examine;
pub use error::Error;
use gateway::Gateway;
use rest::Sender;

/// What Discord can do, for [`Host::start`].
pub fn abilities() -> Abilities {
    Abilities {
        platform: ids::platform(),
        label: "Discord".to_owned(),
        commands: CommandStyle::Slash,
        buttons: true,
        pictures: true,
        scenes: false,
        scripted: false,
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
    let (platform, menu, person_menu) = (ids::platform(), host.menu(), host.person_menu());
    host.set_connected(&platform, false);
    let sender = Sender::new(&config)?;
    let session = tokio::select! {
        session = sign_in::sign_in(&sender, &menu, &person_menu) => session?,
        () = host.closing() => return Ok(()),
    };
    let gateway = Gateway::connect(&config.token, &session.gateway);
    let adapter = Arc::new(Adapter::new(host, sender, &session.application, gateway.status()));
    adapter.host.serve(&platform, adapter.lookup.clone());
    tokio::select! {
        error = events::listen(&adapter, gateway) => Err(error),
        () = adapter.sender.token_refused() => Err(Error::BadToken),
        never = send::run(&adapter) => match never {},
        never = adapter.emojis.maintain(&adapter.sender, adapter.application) => match never {},
        never = adapter.guests.watch(&adapter.host) => match never {},
        () = adapter.host.flushed(&platform, || true) => Ok(()),
    }
}
