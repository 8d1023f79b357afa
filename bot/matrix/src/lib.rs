//! The Matrix adapter. It knows no game, no SQL and no prose.
//!
//! **A move comes in** as a typed line or a vote in a poll. `inbox/stream.rs` reads it from the
//! sync, and `inbox/mod.rs` queues it behind the room's earlier events and decrypts it.
//! `inbox/input.rs` checks the sender's device and turns it into an
//! [`Incoming`](bettler_host::Incoming), which goes to [`Host::handle`]. A direct answer, such as
//! a refusal, waits in `replies`.
//!
//! **A message goes out.** The loop in `send/mod.rs` leases from [`Host::outbox`] the most urgent
//! update that `limiter` allows, or takes a reply. `send/deliver.rs` has the lease draw the content
//! and reports the outcome on it. In between, `send/room_sender.rs` finds the room, uploads the
//! picture, and sends the event that `message` builds.
//!
//! This crate is part of the `bettler` binary, not a library with a stable interface.

// Proving that the SDK's futures are `Send` goes deeper than the default allows.
#![recursion_limit = "256"]
#![allow(unexpected_cfgs, reason = "ruma's `EventContent` derive names a `cfg` of its own")]

// From the lowest to the highest: each uses only those listed before it.
mod lock;
mod config;
mod error;
mod ids;
mod bookmark;
mod cooldown;
mod queues;
mod request_error;
mod retry;
mod body;
mod custom_events;
mod markup;
mod message;
mod line;
mod names;
mod avatars;
mod rooms;
mod devices;
mod directs;
mod connection;
mod budget;
mod limiter;
mod replies;
mod inbox_state;
mod adapter;
mod inbox;
mod send;
mod lookup;
mod session;
mod standby;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bettler_host::{Abilities, CommandStyle, Host};
use futures::future::BoxFuture;
pub use matrix_sdk::ruma::{OwnedServerName, OwnedUserId};
use tokio::sync::Notify;

use adapter::Adapter;
use bookmark::Tokens;
pub use config::{Config, Inviter};
pub use error::Error;
use lookup::MatrixLookup;
pub use session::{Restored, files_to_back_up, restore};
use standby::Follower;

const PREFIX: &str = "!";
const PAUSE_BETWEEN_SESSIONS: Duration = Duration::from_secs(1);

/// What Matrix can do, for [`Host::start`].
pub fn abilities() -> Abilities {
    Abilities {
        platform: ids::platform(),
        label: "Matrix".to_owned(),
        commands: CommandStyle::Typed(PREFIX),
        buttons: false,
        pictures: true,
        scenes: false,
        scripted: false,
        panels: false,
        other_places: true,
        appends: true,
        polls: true,
        invites: true,
        edit_window: None,
    }
}

/// This process's device of the bot's account.
pub struct Device {
    config: Config,
    folder: session::Folder,
    /// The standby's client and tokens, which `run` takes over.
    follower: Option<Follower>,
}

impl Device {
    /// It keeps its session and keys in `folder`, which must exist by the time that it is used.
    pub fn new(config: Config, folder: PathBuf) -> Device {
        Device { config, folder: session::Folder(folder), follower: None }
    }

    pub fn examine(&self) -> impl Future<Output = Vec<bettler_host::Finding>> {
        session::examine(&self.config, &self.folder.0)
    }

    /// Keeps the device ready to serve, until this is dropped. It returns only if it cannot go on.
    pub fn stand_by(&mut self) -> BoxFuture<'_, Error> {
        Box::pin(async move {
            loop {
                let follower = match Box::pin(session::open(&self.config, &self.folder)).await {
                    Ok(client) => self.follower.insert(Follower::new(client)),
                    Err(error) => return error,
                };
                follower.follow(&self.config, &self.folder).await;
                self.follower = None;
                tracing::warn!("the homeserver has ended the bot's session");
                tokio::time::sleep(PAUSE_BETWEEN_SESSIONS).await;
            }
        })
    }

    /// Serves Matrix until the host has closed and all is sent. An error is the reason why it cannot
    /// go on.
    pub fn run(self, host: Host) -> BoxFuture<'static, Result<(), Error>> {
        Box::pin(serve(self, host))
    }
}

async fn serve(device: Device, host: Host) -> Result<(), Error> {
    let (Device { config, folder, mut follower }, platform) = (device, ids::platform());
    host.set_connected(&platform, false);
    loop {
        let opening = async {
            match follower.take() {
                Some(follower) => Ok(follower.stop().await),
                None => session::open(&config, &folder).await.map(|it| (it, Tokens::default())),
            }
        };
        let (client, tokens) = tokio::select! {
            opened = Box::pin(opening) => opened?,
            () = host.closing() => return Ok(()),
        };
        let adapter = Arc::new(Adapter::new(host.clone(), client, &config));
        host.serve(&platform, Arc::new(MatrixLookup(Arc::downgrade(&adapter))));
        let synced = Arc::new(Notify::new());
        let send = async {
            synced.notified().await;
            Box::pin(session::cross_sign(&adapter.client, &config, &folder)).await;
            tracing::info!("serving Matrix as {}; invite it to a room", config.user);
            send::run(&adapter).await
        };
        let listen = async {
            Box::pin(inbox::listen(&adapter, &synced, tokens)).await;
            if host.is_closing() {
                host.flushed(&platform, || adapter.replies.is_empty() && adapter.limiter.is_idle())
                    .await;
            }
        };
        tokio::select! {
            () = listen => {}
            never = send => match never {},
            never = adapter.directs.watch_devices() => match never {},
        }
        if host.is_closing() {
            return Ok(());
        }
        tracing::warn!("the homeserver has ended the bot's session");
        tokio::time::sleep(PAUSE_BETWEEN_SESSIONS).await;
    }
}
