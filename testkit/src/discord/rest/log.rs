//! The log of the bot's requests.

use std::fmt;
use std::sync::Arc;

use axum::http::request::Parts;
use serde_json::Value;

use super::{Answer, Call, Route};
use crate::discord::Discord;
use crate::discord::id::ChannelId;
use crate::discord::world::World;

/// One REST request, and how it was answered.
#[derive(Clone, Debug)]
pub struct Request {
    /// When it came, on the stand-in's clock.
    pub at_ms: u64,
    /// Its route.
    pub route: Route,
    /// Its HTTP method.
    pub method: String,
    /// Its path and query.
    pub path: String,
    /// The channel in its path, or that of the interaction it answers.
    pub channel: Option<ChannelId>,
    /// Its JSON, or its `payload_json`.
    pub body: Arc<Value>,
    /// The names of the files it uploads.
    pub files: Vec<String>,
    /// The answer's HTTP status; 0 if there was no answer.
    pub status: u16,
    /// Discord's error code; 0 if there is none.
    pub code: u32,
    /// Why it failed; empty if it did not.
    pub reason: String,
    /// Whether it failed because of a [`Fault`](super::Fault).
    pub injected: bool,
}

impl Request {
    pub(super) fn new(head: &Parts, call: &Call, world: &World) -> Request {
        let answered = world.exchange(&call.target.token).map(|exchange| exchange.channel);
        Request {
            at_ms: world.clock.now_ms(),
            route: call.route,
            method: head.method.to_string(),
            path: head.uri.to_string(),
            channel: call.route.is_in_channel().then(|| call.target.channel()).or(answered),
            body: call.body.clone(),
            files: call.uploads.iter().map(|upload| upload.filename.clone()).collect(),
            status: 0,
            code: 0,
            reason: String::new(),
            injected: false,
        }
    }

    /// Whether it was answered with a 2xx.
    pub fn succeeded(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub(super) fn conclude(&mut self, answer: &Answer) {
        match answer {
            Ok((status, _)) => self.status = *status,
            Err(it) => (self.status, self.code, self.reason) = (it.status, it.code, it.reason()),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {} -> {}", self.method, self.path, self.status)?;
        if !self.succeeded() {
            let injected = if self.injected { ", injected" } else { "" };
            let body: String = self.body.to_string().chars().take(400).collect();
            write!(formatter, " ({}{injected}) {}; sent {body}", self.code, self.reason)?;
        }
        Ok(())
    }
}

impl World {
    pub(super) fn record(&mut self, request: Request) {
        self.traffic.count(&request);
        if self.config.keep_history || !request.succeeded() {
            self.log.push(request);
        }
    }
}

impl Discord {
    /// Every request so far, in the order they were dealt with.
    pub fn requests(&self) -> Vec<Request> {
        self.shared.world.lock().log.clone()
    }

    /// Every request that got a 4xx, injected ones included, and any that the stand-in's own
    /// checks of itself failed. That somebody is no member is an answer, and no refusal.
    pub fn refusals(&self) -> Vec<Request> {
        let is_refused = |it: &&Request| {
            (it.status / 100 == 4 && it.code != 10007) || (it.status == 500 && !it.injected)
        };
        self.shared.world.lock().log.iter().filter(is_refused).cloned().collect()
    }
}
