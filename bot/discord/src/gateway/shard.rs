//! Keeps one shard connected: it resumes its session where it can, and else starts a new one.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use serenity::all::GatewayIntents;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use super::connection::{Connection, Ended, Frame, op};
use super::starts::Starts;
use super::{Heard, Report};
use crate::wire::Event;
use crate::{Error, reach};

/// From the start of one try at connecting to the start of the next.
const FIRST_RETRY: Duration = Duration::from_millis(500);
const LONGEST_RETRY: Duration = Duration::from_secs(15);
/// A new session has no such bound: Discord says to wait for it while heartbeats are answered.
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
    pub(super) starts: Arc<Starts>,
    /// When a round trip was last asked for.
    pub(super) asked: watch::Receiver<Instant>,
    pub(super) report: mpsc::Sender<Report>,
}

/// What lasts from one connection to the next.
#[derive(Default)]
struct Progress {
    session: Option<Session>,
    /// Connections in a row that brought no READY or RESUMED.
    failures: u32,
}

struct Session {
    id: String,
    resume_url: Option<String>,
    /// That of the last event.
    sequence: u64,
}

/// How far one connection has come.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Identifying,
    Resuming,
    Up,
    /// It was up, and a heartbeat is late.
    Late,
}

impl Shard {
    pub(super) async fn run(mut self) {
        let mut progress = Progress::default();
        loop {
            let began = Instant::now();
            progress.failures += 1;
            let Err(ended) = self.converse(&mut progress).await;
            self.tell(Heard::Cut).await;
            if let Some(error) = fatal(&ended) {
                return drop(self.report.send(Err(error)).await);
            }
            if let Ended::SessionOver | Ended::Closed(4003 | 4007 | 4009) = ended {
                progress.session = None;
            }
            match ended {
                Ended::Reconnect => tracing::info!(shard = self.number, "gateway: {ended}"),
                _ => tracing::warn!(shard = self.number, "gateway: {ended}; connecting again"),
            }
            let wait = FIRST_RETRY * 2u32.pow(progress.failures.min(10));
            sleep_until(began + wait.min(LONGEST_RETRY)).await;
        }
    }

    async fn converse(&mut self, progress: &mut Progress) -> Result<Infallible, Ended> {
        let (mut connection, mut stage, greeted) = self.greet(progress).await?;
        loop {
            let sequence = progress.session.as_ref().map(|session| session.sequence);
            let asked = *self.asked.borrow_and_update();
            if connection.next_heartbeat(asked) <= Instant::now() {
                connection.send_heartbeat(sequence).await?;
            }
            let late_at = connection.late_at().filter(|_| stage == Stage::Up);
            let resume_by = (stage == Stage::Resuming).then_some(greeted + RESUME_TIMEOUT);
            let (dead_at, next_heartbeat) =
                (connection.dead_at(), connection.next_heartbeat(asked));
            // Frames go first, so that a process that was held up sees the answer that is waiting.
            let frame = tokio::select! {
                biased;
                frame = connection.receive() => frame?,
                () = reach(dead_at) => return Err(Ended::Unanswered("a heartbeat")),
                () = reach(resume_by) => return Err(Ended::Unanswered("the request to resume")),
                () = reach(late_at) => {
                    stage = Stage::Late;
                    self.tell(Heard::Cut).await;
                    continue;
                }
                () = sleep_until(next_heartbeat) => continue,
                Ok(()) = self.asked.changed() => continue,
            };
            match frame.op {
                op::DISPATCH => {
                    let is_up = self.dispatch(&frame, progress).await?;
                    if is_up {
                        (stage, progress.failures) = (Stage::Up, 0);
                        self.tell(Heard::UpTo(greeted)).await;
                    }
                }
                op::HEARTBEAT => connection.send_heartbeat(sequence).await?,
                op::HEARTBEAT_ACK => {
                    if let (Some(sent), Stage::Up | Stage::Late) = (connection.answered(), stage) {
                        stage = Stage::Up;
                        self.tell(Heard::UpTo(sent)).await;
                    }
                }
                op::INVALID_SESSION if frame.data() != "true" => return Err(Ended::SessionOver),
                op::INVALID_SESSION | op::RECONNECT => return Err(Ended::Reconnect),
                _ => {}
            }
        }
    }

    /// Connects and asks for the session. Returns also when it asked.
    async fn greet(&self, progress: &Progress) -> Result<(Connection, Stage, Instant), Ended> {
        let Some(session) = &progress.session else {
            let start = self.starts.wait().await;
            let mut connection = Connection::open(&self.url).await?;
            start.spend();
            let (os, name) = (std::env::consts::OS, "bettler");
            let identity = json!({
                "token": self.token, "intents": INTENTS.bits(), "shard": [self.number, self.count],
                "compress": true, "properties": {"os": os, "browser": name, "device": name},
            });
            connection.send(op::IDENTIFY, identity).await?;
            return Ok((connection, Stage::Identifying, Instant::now()));
        };
        // The session's own server may be gone, so every other try goes to the first address.
        let own = session.resume_url.as_ref().filter(|_| progress.failures % 2 == 1);
        let mut connection = Connection::open(own.unwrap_or(&self.url)).await?;
        let resume =
            json!({"token": self.token, "session_id": session.id, "seq": session.sequence});
        connection.send(op::RESUME, resume).await?;
        Ok((connection, Stage::Resuming, Instant::now()))
    }

    /// Hands on an event, and returns whether it says that the session is up.
    async fn dispatch(&self, frame: &Frame, progress: &mut Progress) -> Result<bool, Ended> {
        let (arrived, name) = (Instant::now(), frame.name.as_deref().unwrap_or_default());
        let event = Event::read(name, frame.data());
        match &event {
            Some(Event::Ready(ready)) => {
                let (id, resume_url) = (ready.session_id.clone(), ready.resume_gateway_url.clone());
                progress.session = Some(Session { id, resume_url, sequence: 0 });
            }
            _ if name == "READY" => return Err(Ended::Broken("READY cannot be read".to_owned())),
            _ => {}
        }
        if let (Some(session), Some(sequence)) = (&mut progress.session, frame.sequence) {
            session.sequence = sequence;
        }
        let is_up = matches!(event, Some(Event::Ready(_) | Event::Resumed));
        if let Some(event) = event {
            self.tell(Heard::Event(Box::new(event), arrived)).await;
        }
        Ok(is_up)
    }

    async fn tell(&self, heard: Heard) {
        // This fails only while the adapter is stopping.
        drop(self.report.send(Ok((self.number, heard))).await);
    }
}

/// After these close codes Discord says not to connect again.
fn fatal(ended: &Ended) -> Option<Error> {
    let Ended::Closed(code) = *ended else { return None };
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
