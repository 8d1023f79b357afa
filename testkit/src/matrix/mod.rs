//! A real Synapse on loopback, and people who use it through matrix-nio, which shares no client
//! code with the bot.
//!
//! The first test to need them installs both from PyPI into `bettler` in the user's cache folder.
//! That takes `python3` and about a minute. The server talks to no other server.
//!
//! ```no_run
//! use bettler_testkit::matrix::{Privacy, Synapse};
//!
//! # async fn example() {
//! let synapse = Synapse::shared();
//! let bot = synapse.account("Bettler").await;
//! bot.lift_limits().await;
//! // Start the bot here, with synapse.url(), bot.id and bot.password.
//!
//! let ann = synapse.player("Ann").await;
//! let room = ann.create_room(Privacy::Encrypted, &[&bot.id]).await;
//! ann.wait_for_member(&room, &bot.id).await;
//! ann.say(&room, "!bettler create").await;
//!
//! let dm = ann.wait_for_invite(&bot.id).await;
//! let hand = ann.wait_for_text(&dm, "Your cards").await;
//! assert!(hand.encrypted && ann.download(&hand).await.encrypted);
//! assert!(bot.identity().await.devices[0].cross_signed);
//! # }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Act and look as a person | [`Player`], [`Event`] |
//! | Moderate a room | [`Player::mute`], [`Player::kick`], [`Player::ban`] |
//! | Wait for anything | [`Player::wait_for`] |
//! | Make any other request | [`Account::request`], [`Player::send`] |
//! | Be late with a key, or never send it | [`Player::say_without_key`] |
//! | See what the server's push rules make of events | [`Account::notified_of`] |
//! | Check cross-signing | [`Account::identity`] |
//! | Have verified and unverified devices | [`Player::another_device`], [`Player::reset_identity`], [`Player::verify`] |
//! | Make messages old | [`Synapse::set_clock_ahead`] |
//! | Take the server away from everyone | [`Synapse::start`], [`Synapse::kill`], [`Synapse::stop`] |
//! | Take it away from one client, or fail some of its requests | [`Synapse::proxy`] |
//!
//! Mistakes in a test (a refused request, a wait that times out) panic, and say what was seen.

mod account;
mod event;
mod player;
mod proxy;
mod python;
mod server;
mod sight;
mod stage;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

pub use account::{Account, Device, Identity};
use event::text;
pub use event::{Attachment, Event, Poll, RoomId};
pub use player::{Player, Privacy};
pub use proxy::Proxy;
use python::Python;
use server::Server;
use stage::Stage;

#[derive(Clone, Debug)]
pub struct Config {
    /// What follows the colon in every user's id.
    pub server_name: String,
    /// How long a wait lasts before it panics.
    pub timeout: Duration,
    /// Turn this off for clients that are too old for it.
    pub authenticated_media: bool,
    /// The bytes that each account may upload in a day.
    pub upload_limit: Option<u32>,
    /// A file from [`Synapse::save`] to start on.
    pub saved: Option<PathBuf>,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            server_name: "localhost".to_owned(),
            timeout: Duration::from_secs(90),
            authenticated_media: true,
            upload_limit: None,
            saved: None,
        }
    }
}

/// A homeserver with Synapse's default rate limits, but for logins from one address. It stops and
/// its files go when it and all its users are dropped, or when the process ends in any way.
#[derive(Clone, Debug)]
pub struct Synapse(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    stage: Stage,
    server: Mutex<Server>,
    python: Python,
    port: u16,
    secret: String,
    users: AtomicU32,
    admin_token: OnceCell<String>,
}

impl Synapse {
    /// The server that all tests of this process share, each with accounts of its own.
    ///
    /// # Panics
    /// If it cannot be started.
    pub fn shared() -> Synapse {
        static SHARED: LazyLock<Result<Synapse>> = LazyLock::new(Synapse::start);
        SHARED.as_ref().unwrap_or_else(|error| panic!("{error:#}")).clone()
    }

    /// Starts a server of one's own, and blocks until it answers, which takes a few seconds.
    pub fn start() -> Result<Synapse> {
        Synapse::start_with(Config::default())
    }

    pub fn start_with(config: Config) -> Result<Synapse> {
        let python = Python::find_or_install()?;
        let mut server = Server::prepare(&config)?;
        let stage = Stage::start(&python, &url(server.port), config.timeout)?;
        server.start(&python)?;
        Ok(Synapse(Arc::new(Parts {
            stage,
            python,
            port: server.port,
            secret: server.secret.clone(),
            server: Mutex::new(server),
            users: AtomicU32::new(0),
            admin_token: OnceCell::new(),
        })))
    }

    pub fn url(&self) -> String {
        url(self.0.port)
    }

    /// The temporary folder that holds the server's files and its `log`.
    pub fn folder(&self) -> PathBuf {
        self.0.server.lock().folder().to_owned()
    }

    /// Shuts the server down in good order. Players keep trying to reach it.
    pub fn stop(&self) -> Result<()> {
        self.0.server.lock().end("TERM")
    }

    /// Stops the server, and writes its accounts, keys and rooms to `file`, without the media.
    pub fn save(&self, file: &Path) -> Result<()> {
        self.stop()?;
        self.0.server.lock().save(&self.0.python, file)
    }

    /// SIGKILL.
    pub fn kill(&self) -> Result<()> {
        self.0.server.lock().end("KILL")
    }

    /// Starts the server after it has ended, on the same port and data.
    pub fn start_again(&self) -> Result<()> {
        self.0.server.lock().start(&self.0.python)
    }

    /// Until the server ends. Not for the shared one.
    pub fn set_clock_ahead(&self, by: Duration) -> Result<()> {
        self.0.server.lock().set_clock_ahead(by)
    }

    /// Another address for this server, which can be cut or stalled.
    pub fn proxy(&self) -> Result<Proxy> {
        Proxy::to(self.0.port)
    }

    /// Registers an ordinary account with this display name. Its id is the name's letters and a
    /// number, so a name can be used again and again.
    pub async fn account(&self, name: &str) -> Account {
        let letters = name.chars().filter(char::is_ascii_alphabetic).take(12);
        let letters = letters.collect::<String>().to_lowercase();
        let user = format!("{letters}-{}", self.0.users.fetch_add(1, Ordering::Relaxed));
        let password = format!("{:032x}", rand::random::<u128>());
        let login = self.register(&user, name, &password, false).await;
        self.account_of(&login, name, password)
    }

    /// A new device of an account that the server was started with.
    pub async fn sign_in(&self, id: &str, name: &str, password: &str) -> Account {
        let who = json!({"type": "m.id.user", "user": id});
        let body = json!({"type": "m.login.password", "identifier": who, "password": password});
        let path = format!("{}/login", account::CLIENT);
        let request = json!({"token": null, "method": "POST", "path": path, "body": body});
        self.account_of(&self.stage().call("request", request).await, name, password.to_owned())
    }

    fn account_of(&self, login: &Value, name: &str, password: String) -> Account {
        Account {
            id: text(&login["user_id"]),
            name: name.to_owned(),
            password,
            token: text(&login["access_token"]),
            device: text(&login["device_id"]),
            synapse: self.clone(),
        }
    }

    /// A new account without rate limits, and its running client.
    pub async fn player(&self, name: &str) -> Player {
        let account = self.account(name).await;
        account.lift_limits().await;
        Player::enter(account).await
    }

    async fn register(&self, user: &str, name: &str, password: &str, admin: bool) -> Value {
        let secret = &self.0.secret;
        let who = json!({
            "secret": secret, "user": user, "name": name, "password": password, "admin": admin,
        });
        self.stage().call("register", who).await
    }

    async fn admin_token(&self) -> &str {
        let register = || async {
            text(&self.register("admin", "Admin", &self.0.secret, true).await["access_token"])
        };
        self.0.admin_token.get_or_init(register).await
    }

    fn stage(&self) -> &Stage {
        &self.0.stage
    }
}

fn url(port: u16) -> String {
    format!("http://127.0.0.1:{port}")
}
