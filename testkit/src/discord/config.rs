//! What a test may choose about the stand-in.

use std::time::Duration;

/// Settings for [`Discord::start_with`](super::Discord::start_with).
#[derive(Clone, Debug)]
pub struct Config {
    /// The bot's token, without the `Bot ` prefix.
    pub token: String,
    /// The gateway that the REST API names, in place of the stand-in's own.
    pub gateway_url: Option<String>,
    /// The shard count that `GET /gateway/bot` recommends.
    pub shards: u32,
    /// How many shards may identify within one [`Limits::identify`] window.
    pub max_concurrency: u32,
    /// A connection that sends no heartbeat for one and a half of these is closed with 4009.
    pub heartbeat_interval: Duration,
    /// The rate limits to begin with.
    pub limits: Limits,
    /// How long, in real time, a wait lasts before it fails the test.
    pub timeout: Duration,
    /// Turn this off under load. Then no earlier versions of messages and no uploaded bytes are
    /// kept, and only requests that failed are logged. An [`Interaction`](super::Interaction) keeps
    /// its first reply for two minutes, and must not be asked anything after fifteen.
    pub keep_history: bool,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            token: "stand-in.bot.token".to_owned(),
            gateway_url: None,
            shards: 1,
            max_concurrency: 1,
            heartbeat_interval: Duration::from_millis(41_250),
            limits: Limits::default(),
            timeout: Duration::from_secs(60),
            keep_history: true,
        }
    }
}

/// So many requests in a window that opens with the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    /// The requests that one window admits.
    pub count: u32,
    /// The window's length.
    pub window: Duration,
}

impl Rate {
    /// `count` requests in `seconds`.
    pub const fn per_seconds(count: u32, seconds: u64) -> Rate {
        Rate { count, window: Duration::from_secs(seconds) }
    }
}

/// The rate limits; `None` lifts one. Discord publishes only `global` and `identify`, so the other
/// defaults are what bot authors have observed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Posts, edits and deletions together, per channel: 5 in 5 s.
    pub channel: Option<Rate>,
    /// `@original` and follow-up requests, per interaction token: 5 in 2 s.
    pub token: Option<Rate>,
    /// Everything but the interaction routes: 50 a second.
    pub global: Option<Rate>,
    /// Edits of messages over an hour old, per channel: 3 in 6 s, then error 30046.
    pub old_edits: Option<Rate>,
    /// Identifies, per concurrency slot: 1 in 5 s, then op 9.
    pub identify: Option<Rate>,
    /// Requests to open a DM, then error 40003. Nobody knows the number, so there is no default.
    pub opened_dms: Option<Rate>,
}

impl Limits {
    /// No limits, and so no rate-limit headers: for tests that play whole matches quickly.
    pub const fn lifted() -> Limits {
        Limits {
            channel: None,
            token: None,
            global: None,
            old_edits: None,
            identify: None,
            opened_dms: None,
        }
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            channel: Some(Rate::per_seconds(5, 5)),
            token: Some(Rate::per_seconds(5, 2)),
            global: Some(Rate::per_seconds(50, 1)),
            old_edits: Some(Rate::per_seconds(3, 6)),
            identify: Some(Rate::per_seconds(1, 5)),
            opened_dms: None,
        }
    }
}
