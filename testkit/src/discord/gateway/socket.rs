//! One websocket connection: frames in and out, heartbeats and close codes.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};

use super::{Gateway, Outgoing, Socket};
use crate::discord::Shared;
use crate::discord::world::World;

const HEARTBEAT: u64 = 1;
const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;
pub(super) const RECONNECT: u64 = 7;
pub(super) const INVALID_SESSION: u64 = 9;
const HELLO: u64 = 10;
const HEARTBEAT_ACK: u64 = 11;
/// Presence, voice state, and requests for members and sounds: accepted, and without effect here.
const OTHER_COMMANDS: [u64; 4] = [3, 4, 8, 31];

const FRAME_BYTES: usize = 4096;
const FRAMES_A_MINUTE: u32 = 120;
const UNDECODABLE: Closing = (4002, "Error while decoding payload.");

/// A close code and its reason.
pub(super) type Closing = (u16, &'static str);

pub(super) fn frame(op: u64, data: impl Into<Value>) -> Outgoing {
    Outgoing::Frame(json!({"t": null, "s": null, "op": op, "d": data.into()}).to_string())
}

pub(super) fn ends_session(code: u16) -> bool {
    matches!(code, 1000 | 1001 | 4004 | 4007 | 4009..=4014)
}

pub(crate) async fn connect(
    State(shared): State<Arc<Shared>>,
    uri: Uri,
    upgrade: WebSocketUpgrade,
) -> Response {
    let (is_down, stalls) = shared.change(|world| {
        let Gateway { stats, mischief, .. } = &mut world.gateway;
        stats.at_resume_url += u32::from(uri.path().starts_with("/resume"));
        stats.stalled_handshakes += u32::from(mischief.handshakes_stall);
        (world.is_down, mischief.handshakes_stall)
    });
    if is_down {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    } else if stalls {
        return std::future::pending().await;
    }
    let query = uri.query().unwrap_or_default().to_owned();
    upgrade.on_upgrade(|socket| converse(shared, socket, query))
}

struct Connection {
    socket: Socket,
    heartbeat: Instant,
    minute: Instant,
    frames: u32,
}

async fn converse(shared: Arc<Shared>, mut wire: WebSocket, query: String) {
    let interval = shared.config.heartbeat_interval;
    let (socket, mut outgoing) = mpsc::unbounded_channel();
    let _ = socket.send(match check_query(&query) {
        Ok(()) => frame(HELLO, json!({"heartbeat_interval": interval.as_millis() as u64})),
        Err((code, reason)) => Outgoing::Close(code, reason),
    });
    let now = Instant::now();
    let mut connection = Connection { socket, heartbeat: now, minute: now, frames: 0 };
    let mut client_code = None;
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());

    let closing = loop {
        // Biased, so that a stalled machine sees a waiting heartbeat before it sees the deadline.
        tokio::select! {
            biased;
            Some(next) = outgoing.recv() => {
                let message = match next {
                    Outgoing::Frame(text) => Message::text(text),
                    Outgoing::Compressed(text) => Message::binary(zlib(&mut encoder, &text)),
                    Outgoing::Close(code, reason) => break Some((code, reason)),
                    Outgoing::Cut => break None,
                    Outgoing::Stall => {
                        while let Some(Ok(_)) = wire.recv().await {}
                        break None;
                    }
                };
                if wire.send(message).await.is_err() {
                    break None;
                }
            }
            incoming = wire.recv() => match incoming {
                Some(Ok(Message::Text(text))) => {
                    if let Err(closing) = shared.change(|world| connection.receive(world, &text)) {
                        break Some(closing);
                    }
                }
                Some(Ok(Message::Binary(_))) => break Some(UNDECODABLE),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(frame))) => client_code = frame.map(|frame| frame.code),
                Some(Err(_)) | None => break None,
            },
            () = sleep_until(connection.heartbeat + interval * 3 / 2) => {
                break Some((4009, "Session timed out."));
            }
        }
    };

    shared.change(|world| {
        let (now, gateway) = (world.clock.now_ms(), &mut world.gateway);
        let own_code = closing.map(|(code, _)| code);
        gateway.stats.closed_with.extend(own_code);
        if own_code.or(client_code).is_some_and(ends_session) {
            gateway.sessions.retain(|_, session| !session.is_on(&connection.socket));
        }
        for session in gateway.sessions.values_mut().filter(|it| it.is_on(&connection.socket)) {
            session.detach(now, Outgoing::Cut);
        }
    });
    if let Some((code, reason)) = closing {
        let _ = wire.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
        // Dropping a socket with unread input resets it, which could destroy the close frame.
        let drain = async { while let Some(Ok(_)) = wire.recv().await {} };
        let _ = timeout(Duration::from_secs(5), drain).await;
    }
}

fn check_query(query: &str) -> Result<(), Closing> {
    let has = |pair: &str| query.split('&').any(|given| given == pair);
    if !has("v=10") {
        return Err((4012, "Invalid API version."));
    }
    if has("encoding=etf") || query.contains("compress=") {
        return Err((4000, "The stand-in speaks only JSON without transport compression."));
    }
    Ok(())
}

impl Connection {
    fn receive(&mut self, world: &mut World, text: &str) -> Result<(), Closing> {
        if self.minute.elapsed() > Duration::from_secs(60) {
            (self.minute, self.frames) = (Instant::now(), 0);
        }
        self.frames += 1;
        if self.frames > FRAMES_A_MINUTE {
            return Err((4008, "Rate limited."));
        }
        if text.len() > FRAME_BYTES {
            return Err(UNDECODABLE);
        }
        let payload: Value = serde_json::from_str(text).map_err(|_| UNDECODABLE)?;
        if world.is_down {
            let _ = self.socket.send(Outgoing::Cut);
            return Ok(());
        }
        let has_session = world.gateway.sessions.values().any(|it| it.is_on(&self.socket));
        match payload["op"].as_u64().ok_or(UNDECODABLE)? {
            HEARTBEAT => {
                self.heartbeat = Instant::now();
                world.gateway.stats.heartbeats += 1;
                if !world.gateway.mischief.heartbeats_unanswered {
                    let _ = self.socket.send(frame(HEARTBEAT_ACK, ()));
                }
                Ok(())
            }
            IDENTIFY | RESUME if has_session => Err((4005, "Already authenticated.")),
            IDENTIFY => world.identify(&self.socket, &payload["d"]),
            RESUME => world.resume(&self.socket, &payload["d"]),
            op if !OTHER_COMMANDS.contains(&op) => Err((4001, "Unknown opcode.")),
            _ if has_session => Ok(()),
            _ => Err((4003, "Not authenticated.")),
        }
    }
}

/// One whole stream. The encoder is used again, since making one costs more than a frame does.
fn zlib(encoder: &mut ZlibEncoder<Vec<u8>>, text: &str) -> Vec<u8> {
    encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.reset(Vec::new()))
        .expect("a Vec takes any write")
}
