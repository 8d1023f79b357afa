//! Carries the card room's port to and from Matrix. It knows no game, no SQL and no prose.
//!
//! This crate is part of the `bettler` binary, not a library with a stable interface.

// Proving that the SDK's futures are `Send` goes deeper than the default allows.
#![recursion_limit = "256"]

mod adapter;
mod connection;
mod cooldown;
mod devices;
mod directs;
mod ids;
mod inbox;
mod lookup;
mod markup;
mod message;
mod pump;
mod rooms;
mod session;
mod trouble;

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bettler_host::{Abilities, CommandStyle, Host};
use matrix_sdk::ruma::serde::Raw;
pub use matrix_sdk::ruma::{OwnedServerName, OwnedUserId};
use tokio::sync::Notify;

use adapter::Adapter;
use lookup::MatrixLookup;
pub use session::{Restored, examine, files_to_back_up, restore};
use trouble::Trouble;

const PREFIX: &str = "!";
const PAUSE_BETWEEN_SESSIONS: Duration = Duration::from_secs(1);

/// How to reach Matrix. It has no `Debug`, since it holds secrets.
#[derive(Clone)]
pub struct Config {
    /// The address of the client API, without a slash at its end.
    pub homeserver: String,
    pub user: OwnedUserId,
    pub password: Option<String>,
    pub access_token: Option<String>,
    pub recovery_key: Option<String>,
    /// Whose invitations are accepted; `None` for everyone's.
    pub invites_from: Option<Vec<Inviter>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inviter {
    User(OwnedUserId),
    Server(OwnedServerName),
}

/// Why the adapter cannot go on. Trouble that may pass is retried and logged instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "there is no Matrix homeserver at the address in `homeserver` under [matrix]: {0}. It has \
         to be the client API, which Element shows as Homeserver under Settings, Help & About"
    )]
    NoHomeserver(String),
    #[error(
        "the homeserver does not accept the password of {user} ({cause}). Check `user` under \
         [matrix], and MATRIX_PASSWORD or `password`"
    )]
    BadPassword { user: OwnedUserId, cause: String },
    #[error(
        "cannot sign in to Matrix: {0}. Set MATRIX_PASSWORD, or `password` under [matrix], or give \
         the access token of a new device"
    )]
    NoLogin(String),
    #[error(
        "the homeserver does not answer ({0}). Check the network, and `homeserver` under [matrix]"
    )]
    Down(String),
    #[error(
        "the homeserver is not trusted, since {0}. It needs a valid certificate for the name in \
         `homeserver` under [matrix], from an authority that this system trusts"
    )]
    Untrusted(&'static str),
    #[error("cannot use {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: String },
    #[error("cannot {what}: {cause}")]
    Start { what: &'static str, cause: String },
}

/// What Matrix can do, for [`Host::start`].
pub fn abilities() -> Abilities {
    Abilities {
        platform: ids::platform(),
        label: "Matrix".to_owned(),
        commands: CommandStyle::Typed(PREFIX),
        buttons: false,
        pictures: true,
        panels: false,
        other_places: true,
        appends: true,
        polls: true,
        invites: true,
        edit_window: None,
    }
}

/// Serves Matrix until the host has closed and all is sent, keeping its session and keys in
/// `folder`, which must exist. An error is the reason why it cannot go on.
pub fn run(
    config: Config,
    folder: PathBuf,
    host: Host,
) -> Pin<Box<dyn Future<Output = Result<(), Error>> + Send>> {
    Box::pin(serve(config, session::Folder(folder), host))
}

async fn serve(config: Config, folder: session::Folder, host: Host) -> Result<(), Error> {
    let platform = ids::platform();
    host.set_connected(&platform, false);
    loop {
        let client = tokio::select! {
            client = Box::pin(session::open(&config, &folder)) => client?,
            () = host.closing() => return Ok(()),
        };
        let adapter = Arc::new(Adapter::new(host.clone(), client, &config));
        host.serve(&platform, Arc::new(MatrixLookup(Arc::downgrade(&adapter))));
        let synced = Arc::new(Notify::new());
        let send = async {
            synced.notified().await;
            Box::pin(session::cross_sign(&adapter.client, &config, &folder)).await;
            tracing::info!("serving Matrix as {}; invite it to a room", config.user);
            pump::run(&adapter).await
        };
        let listen = async {
            Box::pin(inbox::listen(&adapter, &synced)).await;
            if host.is_closing() {
                host.flushed(&platform, || adapter.replies.is_empty() && adapter.gate.is_idle())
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

/// JSON where the SDK wants a type of its own.
fn raw<T>(value: &serde_json::Value) -> Result<Raw<T>, Trouble> {
    Raw::new(value).map(Raw::cast_unchecked).map_err(|error| Trouble::Refused(error.to_string()))
}

/// No lock here guards an invariant that a panic could leave half kept.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
