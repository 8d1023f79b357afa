//! One websocket to the gateway: its frames, its heartbeats, and a bound on every wait.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use flate2::read::ZlibDecoder;
use futures::{SinkExt, StreamExt};
use reqwest::Url;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream};

use crate::tls;

/// For connecting up to Discord's Hello, and for sending a frame.
const TIMEOUT: Duration = Duration::from_secs(10);
/// A heartbeat without an answer for this long means that presses would come too late.
const LATE_AFTER: Duration = Duration::from_secs(2);
const DEAD_AFTER: Duration = Duration::from_secs(6);
/// The shortest gap, which uses half of the 120 frames a minute that Discord allows.
const BETWEEN_HEARTBEATS: Duration = Duration::from_secs(1);

pub(super) mod op {
    pub(crate) const DISPATCH: u8 = 0;
    pub(crate) const HEARTBEAT: u8 = 1;
    pub(crate) const IDENTIFY: u8 = 2;
    pub(crate) const RESUME: u8 = 6;
    pub(crate) const RECONNECT: u8 = 7;
    pub(crate) const INVALID_SESSION: u8 = 9;
    pub(crate) const HELLO: u8 = 10;
    pub(crate) const HEARTBEAT_ACK: u8 = 11;
}

/// Why a connection has ended. It quotes no frame, so it may be logged.
#[derive(Debug, thiserror::Error)]
pub(super) enum Disconnect {
    #[error("Discord closed the connection with code {0}")]
    Closed(u16),
    #[error("Discord asks for a new connection")]
    Reconnect,
    #[error("the session cannot be resumed")]
    SessionOver,
    #[error("no answer to {0}")]
    Unanswered(&'static str),
    #[error("{0}")]
    Broken(String),
}

fn broken(cause: impl ToString) -> Disconnect {
    Disconnect::Broken(cause.to_string())
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub(super) op: u8,
    #[serde(rename = "s")]
    pub(super) sequence: Option<u64>,
    #[serde(rename = "t")]
    pub(super) name: Option<String>,
    d: Option<Box<RawValue>>,
}

impl Frame {
    pub(super) fn data(&self) -> &str {
        self.d.as_deref().map_or("null", RawValue::get)
    }
}

#[derive(Deserialize)]
struct Hello {
    heartbeat_interval: u32,
}

/// Dropping it sends no close frame, which leaves the session open to be resumed.
pub(super) struct Connection {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    interval: Duration,
    regular_heartbeat: Instant,
    last_heartbeat: Instant,
    /// When each heartbeat was sent that has no answer yet, oldest first.
    unanswered: VecDeque<Instant>,
}

impl Connection {
    pub(super) async fn open(url: &str) -> Result<Connection, Disconnect> {
        let opening = timeout(TIMEOUT, Connection::open_unbounded(url));
        opening.await.map_err(|_| Disconnect::Unanswered("the handshake"))?
    }

    async fn open_unbounded(url: &str) -> Result<Connection, Disconnect> {
        let mut url = Url::parse(url).map_err(broken)?;
        url.set_query(Some("v=10&encoding=json"));
        let connector = Some(Connector::Rustls(Arc::new(tls::config())));
        let connecting =
            tokio_tungstenite::connect_async_tls_with_config(url.as_str(), None, true, connector);
        let (mut socket, _) = connecting.await.map_err(broken)?;
        let frame = receive(&mut socket).await?;
        let hello = serde_json::from_str(frame.data()).ok().filter(|_| frame.op == op::HELLO);
        let Hello { heartbeat_interval } = hello.ok_or_else(|| broken("no greeting came"))?;
        let (interval, now) = (Duration::from_millis(heartbeat_interval.into()), Instant::now());
        Ok(Connection {
            socket,
            interval,
            // Discord wants the first at a random moment.
            regular_heartbeat: now + interval.mul_f64(rand::random()),
            last_heartbeat: now,
            unanswered: VecDeque::new(),
        })
    }

    /// It is safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Frame, Disconnect> {
        receive(&mut self.socket).await
    }

    pub(super) async fn send(&mut self, op: u8, data: Value) -> Result<(), Disconnect> {
        let frame = Message::text(json!({"op": op, "d": data}).to_string());
        let sent = timeout(TIMEOUT, self.socket.send(frame)).await;
        sent.map_err(|_| broken("nothing can be sent"))?.map_err(broken)
    }

    /// When the next heartbeat is due. It comes early if a check was requested since the last one.
    pub(super) fn next_heartbeat(&self, check_requested: Instant) -> Instant {
        match check_requested > self.last_heartbeat {
            true => self.regular_heartbeat.min(self.last_heartbeat + BETWEEN_HEARTBEATS),
            false => self.regular_heartbeat,
        }
    }

    pub(super) async fn send_heartbeat(&mut self, sequence: Option<u64>) -> Result<(), Disconnect> {
        self.last_heartbeat = Instant::now();
        self.regular_heartbeat = self.last_heartbeat + self.interval;
        self.unanswered.push_back(self.last_heartbeat);
        self.send(op::HEARTBEAT, sequence.into()).await
    }

    /// Records an acknowledgement, and returns when its heartbeat was sent.
    pub(super) fn answered(&mut self) -> Option<Instant> {
        self.unanswered.pop_front()
    }

    /// When the oldest heartbeat without an answer is late.
    pub(super) fn late_at(&self) -> Option<Instant> {
        self.unanswered.front().map(|sent| *sent + LATE_AFTER)
    }

    /// When it is time to give the connection up.
    pub(super) fn dead_at(&self) -> Option<Instant> {
        self.unanswered.front().map(|sent| *sent + DEAD_AFTER)
    }
}

async fn receive(
    socket: &mut WebSocketStream<MaybeTlsStream<TcpStream>>,
) -> Result<Frame, Disconnect> {
    let text = loop {
        match socket.next().await.transpose().map_err(broken)? {
            Some(Message::Text(text)) => break text,
            Some(Message::Binary(compressed)) => {
                let mut text = String::new();
                ZlibDecoder::new(&compressed[..]).read_to_string(&mut text).map_err(broken)?;
                break text.into();
            }
            Some(Message::Close(Some(frame))) => return Err(Disconnect::Closed(frame.code.into())),
            Some(Message::Close(None)) | None => return Err(broken("the connection was closed")),
            Some(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => {}
        }
    };
    serde_json::from_str(&text).map_err(|_| broken("a frame is not one that Discord sends"))
}
