//! A stand-in for Discord: its gateway and REST API on loopback, and people to drive them.
//!
//! Start one, point the bot at [`Discord::api_url`] with [`Discord::token`], and act as its users.
//! It runs on threads of its own and outlives the bot, which may be killed and started again.
//!
//! ```no_run
//! use bettler_testkit::discord::Discord;
//!
//! # async fn example() -> anyhow::Result<()> {
//! let discord = Discord::start()?;
//! let guild = discord.guild("Friends");
//! let cards = discord.channel(guild, "cards");
//! let (ann, bob) = (discord.user("Ann"), discord.user("Bob"));
//! // Start the bot here, with discord.api_url() and discord.token().
//! discord.wait_for_bot().await;
//!
//! ann.run(cards, "/bettler create seats:3").acknowledged().await;
//! let lobby = bob.wait_for_button(cards, "Join").await;
//! let answer = bob.press(&lobby, "Join").reply().await;
//! assert!(answer.content.contains("Bob"));
//!
//! let hand = bob.wait_for_message(bob.dm(), |message| !message.attachments.is_empty()).await;
//! assert!(hand.attachments[0].alt.is_some());
//! bob.say(bob.dm(), "skip");
//! bob.wait_for_text(cards, "Bob skips").await;
//!
//! discord.assert_clean(); // Nothing was refused, and every interaction was answered in time.
//! # Ok(())
//! # }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Act and look as a person | [`User`], [`Interaction`], [`Message`] |
//! | Give people roles, or take their rights | [`Discord::role`], [`Discord::overwrite`], [`Discord::staff_channel`], [`User::time_out`], [`User::kick_from`] |
//! | Change a place under the bot | [`Discord::lock`], [`Discord::private_thread`], [`Discord::kick_bot`], [`Discord::delete_bot_posts`] |
//! | Use the app where the bot is no member | [`Discord::enable_user_install`], [`User::install`], [`Discord::private_chat`], [`Discord::guild_without_bot`] |
//! | Serve an avatar, well or badly | [`User::set_avatar`], [`Discord::media_requests`] |
//! | See suggestions while typing | [`User::suggestions`] |
//! | Wait for anything | [`Discord::wait_for`], [`User::wait_for`] |
//! | See what the bot asked | [`Discord::requests`], [`Discord::refusals`], [`Discord::unanswered`] |
//! | Pass a deadline | [`Discord::skip`] |
//! | Change shards or rate limits | [`Config`], [`Limits::lifted`] |
//! | Drive thousands of tables | [`Config::keep_history`], [`Discord::follow`], [`Discord::traffic`] |
//! | Break REST calls | [`Discord::fail`], [`Discord::fail_when`] |
//! | Break the gateway | [`Discord::disturb`], [`Discord::ask_to_reconnect`], [`Discord::drop_connections`], [`Discord::stall_connections`] |
//! | Break everything | [`Discord::begin_outage`] |
//!
//! Mistakes in a test (a button that is not there, a wait that times out) panic, and print what
//! the people could see. The `try_` methods return them instead.
//!
//! # How strict it is
//!
//! Every request passes hand-written rules. When `BETTLER_OUTSIDE_DATA` names a folder that holds
//! `discord-openapi.json`, requests and the stand-in's own responses are also checked against
//! Discord's schemas. Without the variable, one line on stderr says that this was left out.
//!
//! Where Discord is lenient or undocumented, the stand-in takes the reading that hurts a careless
//! bot most: unknown fields and uploads missing from `attachments` are refused, a type 7 callback
//! without `attachments` removes the files, and all writes to a channel share one rate bucket.
//!
//! As on Discord, a shard may identify once in 5 s. A test that restarts the bot sooner calls
//! [`Discord::skip`] in between or uses [`Limits::lifted`], or else waits for the bot to try again.

mod avatar;
mod channel;
mod clock;
mod config;
mod emoji;
mod gateway;
mod id;
mod interaction;
mod load;
mod members;
mod memory;
mod message;
mod payload;
pub mod permission;
mod rest;
mod rules;
mod slash;
mod stage;
mod threads;
mod user;
mod user_install;
mod wait;
mod world;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use axum::serve::ListenerExt;
use parking_lot::Mutex;
use tokio::runtime::Runtime;
use tokio::sync::watch;

pub use avatar::{Avatar, MediaRequest};
pub use config::{Config, Limits, Rate};
pub use emoji::Emoji;
pub use gateway::{EventFault, GatewayStats};
pub use id::{ChannelId, GuildId, InteractionId, MessageId, RoleId, UserId};
pub use interaction::{
    Acknowledgement, Callback, Choice, Interaction, Modal, TextInput, Unanswered,
};
pub use load::Traffic;
pub use members::Subject;
pub use message::{Attachment, Button, Message, Select};
pub use rest::{ALWAYS, Fault, Request, Route};
pub use user::User;

use rules::Schemas;
use world::World;

/// A running stand-in. Clones share it; it stops when the last clone and [`User`] is dropped.
#[derive(Clone)]
pub struct Discord {
    shared: Arc<Shared>,
    _threads: Arc<Threads>,
}

/// What the server's tasks and the test's handles both hold.
struct Shared {
    config: Config,
    schemas: Option<&'static Schemas>,
    world: Mutex<World>,
    /// Apart from the world, so that a fault's predicate may look at the world.
    faults: Mutex<rest::Faults>,
    changed: watch::Sender<()>,
}

impl Shared {
    /// Changes the world and wakes those who wait for it.
    fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let outcome = change(&mut self.world.lock());
        self.changed.send_replace(());
        outcome
    }
}

struct Threads(Option<Runtime>);

impl Drop for Threads {
    fn drop(&mut self) {
        // A plain drop blocks, which panics inside the test's own runtime.
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}

impl Discord {
    /// Starts a stand-in with the default [`Config`].
    pub fn start() -> Result<Discord> {
        Discord::start_with(Config::default())
    }

    /// Starts a stand-in on a free loopback port. Fails if the outside data is named but missing.
    pub fn start_with(config: Config) -> Result<Discord> {
        anyhow::ensure!(config.shards > 0, "Config::shards must be at least 1");
        anyhow::ensure!(config.max_concurrency > 0, "Config::max_concurrency must be at least 1");
        let schemas = Schemas::load()?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let world = Mutex::new(World::new(config.clone(), listener.local_addr()?));
        let changed = watch::Sender::new(());
        let shared = Arc::new(Shared { config, schemas, world, faults: Mutex::default(), changed });

        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .thread_name("discord-stand-in")
            .enable_all()
            .build()?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
        let router = axum::Router::new()
            .route("/", axum::routing::get(gateway::connect))
            .route("/resume", axum::routing::get(gateway::connect))
            .route("/files/{channel}/{message}/{file}", axum::routing::get(rest::download))
            .route("/avatars/{user}/{file}", axum::routing::get(avatar::serve))
            .fallback(rest::serve)
            .with_state(shared.clone());
        runtime.spawn(axum::serve(listener, router).into_future());
        runtime.spawn(gateway::deliver_delayed(shared.clone()));
        Ok(Discord { shared, _threads: Arc::new(Threads(Some(runtime))) })
    }

    /// What replaces `https://discord.com`: `http://127.0.0.1:PORT`. Routes are under `/api/v10`.
    pub fn api_url(&self) -> String {
        format!("http://{}", self.shared.world.lock().address)
    }

    /// The address that `GET /gateway` names.
    pub fn gateway_url(&self) -> String {
        self.shared.world.lock().gateway_url()
    }

    /// The one token that is accepted, without the `Bot ` prefix.
    pub fn token(&self) -> &str {
        &self.shared.config.token
    }

    /// The bot's user id, which is also its application's id.
    pub fn bot_id(&self) -> UserId {
        world::BOT
    }

    /// The stand-in's time, in milliseconds since 1970: real time plus all that was skipped.
    pub fn now_ms(&self) -> u64 {
        self.shared.world.lock().clock.now_ms()
    }

    /// Moves the stand-in's clock on. Ids, timestamps, interaction deadlines, rate windows and
    /// the life of a disconnected session follow it, and threads idle for too long are archived.
    /// Heartbeats and injected delays keep to real time, as the bot does.
    pub fn skip(&self, time: Duration) {
        self.shared.change(|world| world.skip(time));
    }

    /// Takes Discord down: connections are cut, new ones and all requests get 503, and nobody can
    /// do anything. A session can be resumed if it ends within three minutes.
    pub fn begin_outage(&self) {
        self.shared.change(|world| world.is_down = true);
        self.drop_connections();
    }

    /// Brings Discord back.
    pub fn end_outage(&self) {
        self.shared.change(|world| world.is_down = false);
    }

    /// Replaces the rate limits and starts every window afresh.
    pub fn set_limits(&self, limits: Limits) {
        self.shared.change(|world| {
            world.config.limits = limits;
            world.buckets = rest::Buckets::default();
        });
    }

    /// The global commands as the bot last registered them, in Discord's JSON.
    pub fn commands(&self) -> Vec<serde_json::Value> {
        self.shared.world.lock().commands.clone()
    }

    /// Panics, listing them, if any request was refused or any interaction went unanswered.
    /// Injected faults are not held against the bot.
    #[track_caller]
    pub fn assert_clean(&self) {
        let refusals = self.refusals().into_iter().filter(|request| !request.injected);
        let mut faults: Vec<String> = refusals.map(|request| request.to_string()).collect();
        let leaks = self.media_requests().into_iter().filter(|request| request.authorised);
        faults.extend(leaks.map(|request| format!("a token was sent to {}", request.path)));
        faults.extend(self.unanswered().iter().map(Unanswered::to_string));
        assert!(faults.is_empty(), "the bot made mistakes:\n{}", faults.join("\n"));
    }
}
