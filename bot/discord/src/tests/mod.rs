//! What the adapter knows and answers, against the stand-in. The binary's tests cover the rest.

mod access;
mod connection;
mod media;
mod places;

use std::sync::Arc;

use bettler_host::{Access, Clock, Host, HostSettings, Lookup, Store};
use bettler_testkit::discord::{self, ChannelId, Discord, GuildId, Limits, User};

use crate::abilities;
use crate::adapter::Adapter;
use crate::config::Config;
use crate::events;
use crate::gateway::{Gateway, Status};
use crate::ids;
use crate::rest::Sender;
use crate::sign_in::{Session, sign_in};

/// A server with one channel and one member, and no bot yet.
struct Fixture {
    discord: Discord,
    guild: GuildId,
    cards: ChannelId,
    ann: User,
}

/// An adapter that listens, and sends no messages.
struct Listening {
    adapter: Arc<Adapter>,
    status: Arc<Status>,
}

impl Fixture {
    fn new() -> Fixture {
        Fixture::on_shards(1)
    }

    fn on_shards(shards: u32) -> Fixture {
        let config = discord::Config { shards, limits: Limits::lifted(), ..Default::default() };
        let discord = Discord::start_with(config).unwrap();
        let guild = discord.guild("Friends");
        let (cards, ann) = (discord.channel(guild, "cards"), discord.user("Ann"));
        Fixture { discord, guild, cards, ann }
    }

    async fn connect(&self) -> (Sender, Session, Gateway) {
        let (token, api_url) = (self.discord.token().to_owned(), Some(self.discord.api_url()));
        let config = Config { token, api_url, requests_per_second: None };
        let sender = Sender::new(&config).unwrap();
        let session = sign_in(&sender, &[], &[]).await.unwrap();
        let gateway = Gateway::connect(&config.token, &session.gateway);
        (sender, session, gateway)
    }

    /// Returns once the first shard has sent the server.
    async fn listen(&self) -> Listening {
        let (store, settings) = (Store::in_memory().await.unwrap(), HostSettings::default());
        let host = Host::start(store, settings, vec![abilities()], Clock::system()).await.unwrap();
        let (sender, session, gateway) = self.connect().await;
        let status = gateway.status();
        let adapter = Arc::new(Adapter::new(host, sender, &session.application, status.clone()));
        let listener = Arc::clone(&adapter);
        tokio::spawn(async move { events::listen(&listener, gateway).await });
        until(|| adapter.servers.is_available(self.guild.0.into())).await;
        Listening { adapter, status }
    }
}

impl Listening {
    /// Returns once all that the test has done so far has reached the adapter.
    async fn catch_up(&self) {
        loop {
            self.adapter.lookup.check_connection().await;
            if self.status.is_up(0) {
                return;
            }
            until(|| self.status.is_up(0)).await;
        }
    }

    /// As for a new request of that person.
    async fn access(&self, person: &User, place: ChannelId) -> Access {
        self.adapter.lookup.begin_request(person.id().0.into(), None);
        self.ask(person, place).await
    }

    async fn ask(&self, person: &User, place: ChannelId) -> Access {
        let (account, place) = (ids::account(person.id().0.into()), ids::place(place.0.into()));
        self.adapter.lookup.access(&account, &place).await
    }

    fn is_in(&self, guild: GuildId) -> Option<bool> {
        self.adapter.lookup.is_in_server(&guild.to_string())
    }
}

async fn until(holds: impl Fn() -> bool) {
    let began = std::time::Instant::now();
    while !holds() {
        assert!(began.elapsed().as_secs() < 60, "waited in vain");
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
}
