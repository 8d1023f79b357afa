//! Keeps one shard connected: it resumes its session where it can, and else starts a new one.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};
use serde_json::json;
use serenity::all::GatewayIntents;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use super::connection::{Connection, Disconnect, Frame, op};
use super::report::{Report, ShardUpdate};
use super::session_limit::SessionLimit;
use crate::error::Error;
use crate::timer::sleep_until_or_forever;
use crate::wire::Event;

/// Each wait is counted from the start of the try before it.
const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(500))
    .with_max_delay(Duration::from_secs(15))
    .without_max_times();
/// Only resuming has a timeout. For a new session, Discord says to wait as long as heartbeats are
/// answered.
const RESUME_TIMEOUT: Duration = Duration::from_secs(30);

/// None of these is privileged.
const INTENTS: GatewayIntents = GatewayIntents::GUILDS
    .union(GatewayIntents::GUILD_MESSAGES)
    .union(GatewayIntents::DIRECT_MESSAGES);

pub(super) struct Shard {
    pub(super) number: u32,
    pub(super) count: u32,
    pub(super) token: String,
    pub(super) url: String,
    pub(super) session_limit: Arc<SessionLimit>,
    /// When a check of the connection was last requested.
    pub(super) check_requested: watch::Receiver<Instant>,
    pub(super) report: mpsc::Sender<Report>,
}

/// What lasts from one connection to the next.
#[derive(Default)]
struct ShardState {
    session: Option<Session>,
    /// Connections in a row that brought no READY or RESUMED.
    failures: usize,
}

struct Session {
    id: String,
    resume_url: Option<String>,
    /// The sequence number of the last event.
    sequence: u64,
}

/// How far one connection has come.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Identifying,
    Resuming,
    Up,
    /// It was up, and a heartbeat is late.
    Late,
}

impl Shard {
    pub(super) async fn run(mut self) {
        let mut state = ShardState::default();
        loop {
            let began = Instant::now();
            state.failures += 1;
            let Err(disconnect) = self.run_connection(&mut state).await;
            self.send_update(ShardUpdate::Interrupted).await;
            if let Some(error) = fatal(&disconnect) {
                return drop(self.report.send(Err(error)).await);
            }
            if let Disconnect::SessionOver | Disconnect::Closed(4003 | 4007 | 4009) = disconnect {
                state.session = None;
            }
            match disconnect {
                Disconnect::Reconnect => {
                    tracing::info!(shard = self.number, "gateway: {disconnect}")
                }
                _ => tracing::warn!(shard = self.number, "gateway: {disconnect}; connecting again"),
            }
            let wait = BACKOFF.build().nth(state.failures).expect("the back-off has no end");
            sleep_until(began + wait).await;
        }
    }

    async fn run_connection(&mut self, state: &mut ShardState) -> Result<Infallible, Disconnect> {
        let (mut connection, mut phase, connected_at) = self.connect(state).await?;
        loop {
            let sequence = state.session.as_ref().map(|session| session.sequence);
            let check_requested = *self.check_requested.borrow_and_update();
            if connection.next_heartbeat(check_requested) <= Instant::now() {
                connection.send_heartbeat(sequence).await?;
            }
            let late_at = connection.late_at().filter(|_| phase == Phase::Up);
            let resume_by = (phase == Phase::Resuming).then_some(connected_at + RESUME_TIMEOUT);
            let (dead_at, next_heartbeat) =
                (connection.dead_at(), connection.next_heartbeat(check_requested));
            // Frames go first, so that a process that was held up sees the answer that is waiting.
            let frame = tokio::select! {
                biased;
                frame = connection.receive() => frame?,
                () = sleep_until_or_forever(dead_at) => {
                    return Err(Disconnect::Unanswered("a heartbeat"));
                }
                () = sleep_until_or_forever(resume_by) => {
                    return Err(Disconnect::Unanswered("the request to resume"));
                }
                () = sleep_until_or_forever(late_at) => {
                    phase = Phase::Late;
                    self.send_update(ShardUpdate::Interrupted).await;
                    continue;
                }
                () = sleep_until(next_heartbeat) => continue,
                Ok(()) = self.check_requested.changed() => continue,
            };
            match frame.op {
                op::DISPATCH => {
                    let is_up = self.dispatch(&frame, state).await?;
                    if is_up {
                        (phase, state.failures) = (Phase::Up, 0);
                        self.send_update(ShardUpdate::CaughtUp(connected_at)).await;
                    }
                }
                op::HEARTBEAT => connection.send_heartbeat(sequence).await?,
                op::HEARTBEAT_ACK => {
                    if let (Some(sent), Phase::Up | Phase::Late) = (connection.answered(), phase) {
                        phase = Phase::Up;
                        self.send_update(ShardUpdate::CaughtUp(sent)).await;
                    }
                }
                op::INVALID_SESSION if frame.data() != "true" => {
                    return Err(Disconnect::SessionOver);
                }
                op::INVALID_SESSION | op::RECONNECT => return Err(Disconnect::Reconnect),
                _ => {}
            }
        }
    }

    /// Connects and sends IDENTIFY or RESUME. The instant is when that was sent.
    async fn connect(
        &self,
        state: &ShardState,
    ) -> Result<(Connection, Phase, Instant), Disconnect> {
        let Some(session) = &state.session else {
            let start = self.session_limit.wait().await;
            let mut connection = Connection::open(&self.url).await?;
            start.spend();
            let (os, name) = (std::env::consts::OS, "bettler");
            let identity = json!({
                "token": self.token, "intents": INTENTS.bits(), "shard": [self.number, self.count],
                "compress": true, "properties": {"os": os, "browser": name, "device": name},
            });
            connection.send(op::IDENTIFY, identity).await?;
            return Ok((connection, Phase::Identifying, Instant::now()));
        };
        // The session's own server may be gone, so every other try goes to the first address.
        let own = session.resume_url.as_ref().filter(|_| state.failures % 2 == 1);
        let mut connection = Connection::open(own.unwrap_or(&self.url)).await?;
        let resume =
            json!({"token": self.token, "session_id": session.id, "seq": session.sequence});
        connection.send(op::RESUME, resume).await?;
        Ok((connection, Phase::Resuming, Instant::now()))
    }

    /// Reports an event, and returns whether it says that the session is up.
    async fn dispatch(&self, frame: &Frame, state: &mut ShardState) -> Result<bool, Disconnect> {
        let (arrived, name) = (Instant::now(), frame.name.as_deref().unwrap_or_default());
        let event = Event::read(name, frame.data());
        match &event {
            Some(Event::Ready(ready)) => {
                let (id, resume_url) = (ready.session_id.clone(), ready.resume_gateway_url.clone());
                state.session = Some(Session { id, resume_url, sequence: 0 });
            }
            _ if name == "READY" => {
                return Err(Disconnect::Broken("READY cannot be read".to_owned()));
            }
            _ => {}
        }
        if let (Some(session), Some(sequence)) = (&mut state.session, frame.sequence) {
            session.sequence = sequence;
        }
        let is_up = matches!(event, Some(Event::Ready(_) | Event::Resumed));
        if let Some(event) = event {
            self.send_update(ShardUpdate::Event(Box::new(event), arrived)).await;
        }
        Ok(is_up)
    }

    async fn send_update(&self, update: ShardUpdate) {
        // This fails only while the adapter is stopping.
        drop(self.report.send(Ok((self.number, update))).await);
    }
}

/// After these close codes Discord says not to connect again.
fn fatal(disconnect: &Disconnect) -> Option<Error> {
    let Disconnect::Closed(code) = *disconnect else { return None };
    let meaning = match code {
        4004 => return Some(Error::BadToken),
        4010 => "the shard is invalid; start the bot again",
        4011 => "more shards are needed; start the bot again",
        4012 => "this version of the API is no longer served; update the bot",
        4013 => "the intents are invalid; update the bot",
        4014 => "the application may not use an intent",
        _ => return None,
    };
    Some(Error::Closed { code, meaning })
}
