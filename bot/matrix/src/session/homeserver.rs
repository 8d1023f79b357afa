//! The few requests that are made without the SDK, which cannot ask about a token before it has
//! opened the store of that token's device.

use std::time::Duration;

use bettler_host::Finding;
use matrix_sdk::reqwest::header::CONTENT_TYPE;
use matrix_sdk::reqwest::redirect::Policy;
use matrix_sdk::reqwest::{Client, Method, RequestBuilder};
use serde_json::{Value, json};

use super::REQUEST_PATIENCE;
use super::folder::Session;
use crate::trouble::{Backoff, Trouble, with_causes};
use crate::{Config, Error};

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Homeserver<'a> {
    pub(super) http: Client,
    pub(super) config: &'a Config,
    patience: Patience,
}

/// Which failures are waited out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    None,
    Outages,
    /// It has worked before, so an answer that is not Matrix's comes from a proxy and will pass.
    All,
}

/// The body of a success, or what the homeserver says is wrong.
pub(super) type Answer = Result<Value, String>;

impl Homeserver<'_> {
    /// Makes sure that there is one.
    pub(super) async fn find(config: &Config, patience: Patience) -> Result<Homeserver<'_>, Error> {
        let http = Client::builder()
            .user_agent(concat!("Bettler/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_PATIENCE)
            // The password and the token go to the configured address and to no other.
            .no_proxy()
            .redirect(Policy::none())
            .build()
            .map_err(|error| Error::Start { what: "set up TLS", cause: with_causes(&error) })?;
        let server = Homeserver { http, config, patience };
        match server.ask(server.get("versions")).await? {
            Ok(body) if body["versions"].is_array() => Ok(server),
            _ => Err(Error::NoHomeserver("it lists no versions of Matrix".to_owned())),
        }
    }

    pub(super) fn get(&self, path: &str) -> RequestBuilder {
        self.http.get(self.url(path))
    }

    pub(super) fn post(&self, path: &str, body: &Value) -> RequestBuilder {
        self.with_body(Method::POST, path, body)
    }

    pub(super) async fn read(&self, session: &Session, path: &str) -> Result<Answer, Error> {
        self.ask(self.get(path).bearer_auth(&session.access_token)).await
    }

    /// The account's published keys. Null if the homeserver does not tell.
    pub(super) async fn keys(&self, session: &Session) -> Result<Value, Error> {
        let query = json!({"device_keys": {session.user_id.as_str(): []}});
        let query = self.post("v3/keys/query", &query).bearer_auth(&session.access_token);
        Ok(self.ask(query).await?.unwrap_or_default())
    }

    /// Null if there is none.
    pub(super) async fn account_data(&self, session: &Session, kind: &str) -> Result<Value, Error> {
        Ok(self.read(session, &account_data(session, kind)).await?.unwrap_or_default())
    }

    pub(super) async fn set_account_data(
        &self,
        session: &Session,
        kind: &str,
        body: &Value,
    ) -> Result<Answer, Error> {
        let request = self.with_body(Method::PUT, &account_data(session, kind), body);
        self.ask(request.bearer_auth(&session.access_token)).await
    }

    /// Repeats a request, after ever longer waits, until there is an answer either way.
    pub(super) async fn ask(&self, request: RequestBuilder) -> Result<Answer, Error> {
        let what = "sign in to Matrix";
        let mut backoff = Backoff::default();
        loop {
            let cause = "the address or the token cannot be put in a request".to_owned();
            let request = request.try_clone().ok_or(Error::Start { what, cause })?;
            match (answer_to(request).await, self.patience) {
                (Ok(answer), _) => return Ok(answer),
                (Err(Trouble::Refused(cause)), Patience::None | Patience::Outages) => {
                    return Err(Error::NoHomeserver(cause));
                }
                (Err(trouble), Patience::None) => {
                    let cause = trouble.to_string();
                    let flaw = Finding::certificate_flaw(&cause);
                    return Err(flaw.map_or(Error::Down(cause), Error::Untrusted));
                }
                (Err(trouble), _) => backoff.after(what, &trouble).await,
            }
        }
    }

    fn with_body(&self, method: Method, path: &str, body: &Value) -> RequestBuilder {
        let request = self.http.request(method, self.url(path));
        request.header(CONTENT_TYPE, "application/json").body(body.to_string())
    }

    fn url(&self, path: &str) -> String {
        format!("{}/_matrix/client/{path}", self.config.homeserver)
    }
}

/// An id as one part of a path.
pub(super) fn segment(id: &str) -> String {
    percent_encoding::utf8_percent_encode(id, percent_encoding::NON_ALPHANUMERIC).to_string()
}

fn account_data(session: &Session, kind: &str) -> String {
    format!("v3/user/{}/account_data/{}", segment(session.user_id.as_str()), segment(kind))
}

async fn answer_to(request: RequestBuilder) -> Result<Answer, Trouble> {
    let passing = |error| Trouble::Transient(with_causes(&error));
    let response = request.timeout(REQUEST_PATIENCE).send().await.map_err(passing)?;
    let status = response.status();
    let body: Value =
        serde_json::from_slice(&response.bytes().await.map_err(passing)?).unwrap_or_default();
    match (status.as_u16(), body["errcode"].as_str()) {
        (200, _) if body.is_object() => Ok(Ok(body)),
        (429, _) => {
            Err(Trouble::limited(body["retry_after_ms"].as_u64().map(Duration::from_millis)))
        }
        (500.., _) => Err(Trouble::Transient(format!("the answer has status {status}"))),
        (400.., Some(code)) => Ok(Err(body["error"].as_str().unwrap_or(code).to_owned())),
        _ => Err(Trouble::Refused(format!("its answer ({status}) is not one that Matrix gives"))),
    }
}
