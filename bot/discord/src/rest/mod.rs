//! The one way to Discord's REST API.
//!
//! serenity builds the bodies, but its HTTP client is not used: with its limiter on it ignores
//! `api_url`, and with the limiter off it throws away the headers that a limiter needs.

mod call;
mod error;
mod limits;
mod media;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use bytes::Bytes;
use reqwest::header::{AUTHORIZATION, CONTENT_LENGTH, CONTENT_TYPE, HeaderMap, HeaderValue};
use reqwest::multipart::{Form, Part};
use reqwest::{RequestBuilder, StatusCode};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::Notify;
use tokio::sync::futures::Notified;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub(crate) use call::{Call, Resource, Token, TokenMessage};
pub(crate) use error::{SendError, code};
pub(crate) use limits::{Budget, RaceStep, Wait};
use limits::{LimitHeaders, Limits};

use crate::config::Config;
use crate::error::Error;
use crate::ids;
use crate::lock::lock;
use crate::tls;

const DISCORD_URL: &str = "https://discord.com";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const REQUEST_TIMEOUT: Duration = Duration::from_secs(15);
/// The least that a 429 makes us wait, whatever it says.
const SHORTEST_PENALTY: Duration = Duration::from_millis(250);
const UNSTATED_PENALTY: Duration = Duration::from_secs(5);
const LONGEST_WAIT_SECONDS: f64 = 24.0 * 3600.0;

/// A request's body. It has no `Debug`, since it may hold a hand.
#[derive(Clone, Default)]
pub(crate) struct Payload {
    pub(crate) json: Option<Value>,
    /// With its name.
    pub(crate) file: Option<(String, Bytes)>,
}

impl Payload {
    pub(crate) fn json(body: &impl Serialize) -> Payload {
        let json = serde_json::to_value(body).expect("request builders have string keys only");
        Payload { json: Some(json), file: None }
    }

    fn attach_to(self, request: RequestBuilder) -> reqwest::Result<RequestBuilder> {
        Ok(match (self.json.map(|json| json.to_string()), self.file) {
            (None, None) => request.header(CONTENT_LENGTH, 0),
            (Some(json), None) => request.header(CONTENT_TYPE, "application/json").body(json),
            (json, Some((name, bytes))) => {
                let mime = mime_guess::from_path(&name).first_or_octet_stream();
                let file = Part::stream(bytes).file_name(name);
                let form = Form::new().part("files[0]", file.mime_str(mime.essence_str())?);
                request.multipart(match json {
                    Some(json) => form.text("payload_json", json),
                    None => form,
                })
            }
        })
    }
}

#[derive(Clone)]
pub(crate) struct Sender(Arc<Shared>);

struct Shared {
    client: reqwest::Client,
    authorization: HeaderValue,
    /// Up to the API's version, with no slash at its end.
    api_root: String,
    media_root: String,
    limits: Mutex<Limits>,
    last_upload: Mutex<Duration>,
    freed: Notify,
    token_refused: CancellationToken,
}

/// The right to make one request now. It occupies the call's resource until it is used or dropped.
pub(crate) struct Permit {
    sender: Sender,
    call: Call,
    reported: Option<LimitHeaders>,
    upload_began: Option<Instant>,
}

impl Sender {
    pub(crate) fn new(config: &Config) -> Result<Sender, Error> {
        if config.token.is_empty() || !config.token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::BadToken);
        }
        let authorization = HeaderValue::try_from(format!("Bot {}", config.token));
        let mut authorization = authorization.map_err(|_| Error::BadToken)?;
        authorization.set_sensitive(true);
        // The token goes to the configured address and nowhere else.
        let client = reqwest::Client::builder()
            .tls_backend_preconfigured(tls::config())
            .user_agent(serenity::constants::USER_AGENT)
            .no_gzip()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(REQUEST_TIMEOUT)
            .build()
            .map_err(|error| Error::Start { what: "set up HTTPS", cause: error.to_string() })?;
        let api_url = config.api_url.as_deref().unwrap_or(DISCORD_URL).trim_end_matches('/');
        Ok(Sender(Arc::new(Shared {
            client,
            authorization,
            api_root: format!("{api_url}/api/v10"),
            media_root: media::root(api_url).to_owned(),
            limits: Mutex::new(Limits::new(config.requests_per_second)),
            last_upload: Mutex::default(),
            freed: Notify::new(),
            token_refused: CancellationToken::new(),
        })))
    }

    /// Returns once Discord has refused the bot's token.
    pub(crate) async fn token_refused(&self) {
        self.0.token_refused.cancelled().await;
    }

    /// Returns when a request ends after this call, even if that is before the first poll.
    pub(crate) fn freed(&self) -> Notified<'_> {
        self.0.freed.notified()
    }

    /// How long the last request with a file took, or had taken when it was given up.
    pub(crate) fn last_upload(&self) -> Duration {
        *lock(&self.0.last_upload)
    }

    pub(crate) fn budget(&self) -> Budget {
        lock(&self.0.limits).budget(Instant::now())
    }

    pub(crate) fn check(&self, call: &Call, step: RaceStep) -> Result<(), Wait> {
        lock(&self.0.limits).check(call.name(), call.resource(), step, Instant::now())
    }

    pub(crate) fn permit(&self, call: &Call, step: RaceStep) -> Result<Permit, Wait> {
        let mut limits = lock(&self.0.limits);
        limits.check(call.name(), call.resource(), step, Instant::now())?;
        limits.begin(call.resource(), step, Instant::now());
        Ok(Permit { sender: self.clone(), call: call.clone(), reported: None, upload_began: None })
    }

    /// Makes a request, waiting out rate limits for `timeout` at most.
    pub(crate) async fn send(
        &self,
        call: &Call,
        payload: Payload,
        timeout: Duration,
    ) -> Result<Value, SendError> {
        let deadline = Instant::now() + timeout;
        loop {
            let freed = self.freed();
            match self.permit(call, RaceStep::Ordinary) {
                Ok(permit) => match permit.send(payload.clone()).await {
                    Err(SendError::Limited) => {}
                    outcome => return outcome,
                },
                Err(Wait::Until(free)) if free > deadline => return Err(SendError::Limited),
                Err(Wait::Until(free)) => tokio::time::sleep_until(free).await,
                Err(Wait::InFlight) => {
                    let waited = tokio::time::timeout_at(deadline, freed).await;
                    waited.map_err(|_| SendError::Limited)?;
                }
            }
        }
    }
}

impl Permit {
    pub(crate) fn call(&self) -> &Call {
        &self.call
    }

    /// Makes the request and returns the answer's JSON, which is null if it has no body.
    pub(crate) async fn send(mut self, payload: Payload) -> Result<Value, SendError> {
        let outcome = self.exchange(payload).await;
        if let Err(error) = &outcome {
            tracing::debug!(call = self.call.name(), %error, "a request failed");
        }
        outcome
    }

    async fn exchange(&mut self, payload: Payload) -> Result<Value, SendError> {
        let shared = &self.sender.0;
        self.upload_began = payload.file.is_some().then(Instant::now);
        let (method, path) = self.call.method_and_path();
        let request = shared.client.request(method, format!("{}/{path}", shared.api_root));
        let headers = HeaderMap::from_iter([(AUTHORIZATION, shared.authorization.clone())]);
        let request = payload.attach_to(request.headers(headers));
        let request = request
            .and_then(RequestBuilder::build)
            .map_err(|_| SendError::Transient("the address is invalid".into()))?;

        self.reported = Some(LimitHeaders::default());
        let response = shared.client.execute(request).await?;
        let (status, headers) = (response.status(), response.headers().clone());
        let body = response.bytes().await;
        let json = body.as_ref().ok().and_then(|body| serde_json::from_slice(body).ok());
        let json = json.unwrap_or(Value::Null);
        self.reported = Some(limit_headers(status, &headers, &json));

        // These come with status 429, but a short wait does not lift them.
        let is_final =
            json["code"] == code::TOO_MANY_OLD_EDITS || json["code"] == code::OPENING_DMS_TOO_FAST;
        match status {
            _ if status.is_success() => Ok(body.map(|_| json)?),
            StatusCode::TOO_MANY_REQUESTS if !is_final => {
                bettler_host::METRICS.rate_limited(&ids::platform());
                tracing::warn!(call = self.call.name(), "Discord asks us to slow down");
                Err(SendError::Limited)
            }
            StatusCode::UNAUTHORIZED if self.call.resource().counts_globally() => {
                shared.token_refused.cancel();
                Err(SendError::BadToken)
            }
            _ if status.is_client_error() && status != StatusCode::REQUEST_TIMEOUT => {
                Err(SendError::refused(status.as_u16(), &json))
            }
            _ => Err(SendError::Transient(format!("the server answered {status}"))),
        }
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let (route, resource) = (self.call.name(), self.call.resource());
        lock(&self.sender.0.limits).end(route, resource, self.reported.take(), Instant::now());
        if let Some(began) = self.upload_began {
            *lock(&self.sender.0.last_upload) = began.elapsed();
        }
        self.sender.0.freed.notify_waiters();
    }
}

fn limit_headers(status: StatusCode, headers: &HeaderMap, body: &Value) -> LimitHeaders {
    let header = |name: &str| headers.get(name).and_then(|value| value.to_str().ok());
    let seconds = |name: &str| header(name).and_then(|value| value.parse::<f64>().ok());
    let span = |seconds: f64| Duration::try_from_secs_f64(seconds.min(LONGEST_WAIT_SECONDS)).ok();

    let bucket = header("x-ratelimit-bucket").map(str::to_owned);
    let refill = seconds("x-ratelimit-reset-after").and_then(span);
    let left = |count| refill.filter(|_| header("x-ratelimit-remaining") == Some(count));
    let (spent_for, one_left_for) = (left("0"), left("1"));
    if status != StatusCode::TOO_MANY_REQUESTS {
        return LimitHeaders { bucket, spent_for, one_left_for, global: false };
    }
    let stated = body["retry_after"].as_f64().or_else(|| seconds("retry-after")).and_then(span);
    let penalty = stated.max(spent_for).unwrap_or(UNSTATED_PENALTY).max(SHORTEST_PENALTY);
    // A 429 that is not JSON comes from the network in front of Discord, and is about our address.
    let global = body["global"] == true || header("x-ratelimit-global").is_some() || body.is_null();
    LimitHeaders { bucket, spent_for: Some(penalty), one_left_for, global }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn wait_after(
        status: u16,
        headers: &[(&'static str, &str)],
        body: Value,
    ) -> (Option<u128>, bool) {
        let headers = headers.iter().map(|(name, value)| {
            (reqwest::header::HeaderName::from_static(name), value.parse().unwrap())
        });
        let reported =
            limit_headers(StatusCode::from_u16(status).unwrap(), &headers.collect(), &body);
        (reported.spent_for.map(|span| span.as_millis()), reported.global)
    }

    #[test]
    fn only_an_empty_bucket_is_waited_for() {
        let left = |count| [("x-ratelimit-remaining", count), ("x-ratelimit-reset-after", "1.5")];
        assert_eq!(wait_after(200, &left("1"), json!({})), (None, false));
        assert_eq!(wait_after(200, &left("0"), json!({})), (Some(1500), false));
    }

    #[test]
    fn every_429_is_followed_by_a_wait() {
        assert_eq!(wait_after(429, &[], json!({"retry_after": 2.5})), (Some(2500), false));
        assert_eq!(wait_after(429, &[], json!({"retry_after": 0})), (Some(250), false));
        assert_eq!(wait_after(429, &[], json!({"retry_after": -1})), (Some(5000), false));
        assert_eq!(
            wait_after(429, &[], json!({"retry_after": 1, "global": true})),
            (Some(1000), true)
        );
        assert_eq!(wait_after(429, &[("retry-after", "600")], Value::Null), (Some(600_000), true));
    }

    #[test]
    fn a_refusal_names_the_field_but_does_not_quote_it() {
        let fault = json!({"_errors": [{"code": "TOO_LONG", "message": "Q♥ Q♠ is too long"}]});
        let body = json!({"code": 50035, "message": "Invalid", "errors": {"content": fault}});
        assert_eq!(
            SendError::refused(400, &body).to_string(),
            "Invalid at content.TOO_LONG (status 400, code 50035)"
        );
    }
}
