//! The few requests that are made without the SDK's client, which cannot ask about a token before
//! it has opened the store of that token's device.

use std::borrow::Cow;
use std::time::Duration;

use bettler_host::Finding;
use matrix_sdk::bytes::Bytes;
use matrix_sdk::reqwest::redirect::Policy;
use matrix_sdk::reqwest::{self, Client, StatusCode, Url};
use matrix_sdk::ruma::api::auth_scheme::{AuthScheme, SendAccessToken};
use matrix_sdk::ruma::api::client::config::get_global_account_data;
use matrix_sdk::ruma::api::client::discovery::get_supported_versions;
use matrix_sdk::ruma::api::client::keys::get_keys;
use matrix_sdk::ruma::api::path_builder::{PathBuilder, VersionHistory};
use matrix_sdk::ruma::api::{IncomingResponse, OutgoingRequest, SupportedVersions};
use matrix_sdk::ruma::events::AnyGlobalAccountDataEventContent;
use matrix_sdk::ruma::serde::Raw;
use serde_json::Value;

use super::folder::Session;
use crate::config::Config;
use crate::error::Error;
use crate::request_error::{RequestError, with_cause};
use crate::retry::retry_while;

pub(super) const REQUEST_TIMEOUT: Duration = Duration::from_secs(20);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const SIGN_IN: &str = "sign in to Matrix";

pub(super) struct Homeserver<'a> {
    pub(super) http: Client,
    pub(super) config: &'a Config,
    /// That of the client API, without a slash at its end.
    pub(super) address: String,
    retries: Retries,
}

/// Which failures are retried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Retries {
    None,
    Outages,
    /// Also answers that are not Matrix's. At an address that has worked before, those come from a
    /// proxy whose homeserver is down.
    All,
}

pub(super) type Answer<T> = Result<T, BadAnswer>;

#[derive(Debug, thiserror::Error)]
pub(super) enum BadAnswer {
    /// With the homeserver's reason.
    #[error("{0}")]
    Refused(String),
    #[error("its answer is not one that Matrix gives")]
    Malformed,
}

pub(super) fn http_client(redirects: Policy) -> Result<Client, Error> {
    Client::builder()
        .user_agent(concat!("Bettler/", env!("CARGO_PKG_VERSION")))
        .connect_timeout(CONNECT_TIMEOUT)
        .no_proxy()
        .redirect(redirects)
        .build()
        .map_err(|error| Error::Start { what: "set up TLS", cause: with_cause(&error) })
}

impl Homeserver<'_> {
    /// Checks that there is a homeserver at `address`.
    pub(super) async fn at(
        address: String,
        config: &Config,
        retries: Retries,
    ) -> Result<Homeserver<'_>, Error> {
        // The password and the token go to that address and to no other.
        let server = Homeserver { http: http_client(Policy::none())?, config, address, retries };
        let request = server.build(get_supported_versions::Request::new(), None, ());
        match server.execute::<get_supported_versions::Response>(request).await? {
            Ok(_) => Ok(server),
            Err(_) => Err(Error::NoHomeserver("it lists no versions of Matrix".to_owned())),
        }
    }

    /// Makes a request, with retries, until the homeserver accepts or refuses it.
    pub(super) async fn send<R>(
        &self,
        request: R,
        token: Option<&str>,
    ) -> Result<Answer<R::IncomingResponse>, Error>
    where
        R: OutgoingRequest<PathBuilder = VersionHistory>,
        for<'a> R::Authentication: AuthScheme<Input<'a> = SendAccessToken<'a>>,
    {
        // The first version with the `v3` paths.
        let versions = SupportedVersions::from_parts(&["v1.1".to_owned()], &Default::default());
        self.execute(self.build(request, token, Cow::Owned(versions))).await
    }

    /// The account's published keys. Empty if the homeserver does not tell.
    pub(super) async fn keys(&self, session: &Session) -> Result<get_keys::v3::Response, Error> {
        let mut request = get_keys::v3::Request::new();
        request.device_keys.insert(session.user_id.clone(), Vec::new());
        Ok(self.send(request, session.token()).await?.unwrap_or_default())
    }

    pub(super) async fn account_data(
        &self,
        session: &Session,
        kind: &str,
    ) -> Result<Option<Raw<AnyGlobalAccountDataEventContent>>, Error> {
        let request =
            get_global_account_data::v3::Request::new(session.user_id.clone(), kind.into());
        Ok(self.send(request, session.token()).await?.ok().map(|answer| answer.account_data))
    }

    fn build<R>(
        &self,
        request: R,
        token: Option<&str>,
        path: <R::PathBuilder as PathBuilder>::Input<'_>,
    ) -> Option<reqwest::Request>
    where
        R: OutgoingRequest,
        for<'a> R::Authentication: AuthScheme<Input<'a> = SendAccessToken<'a>>,
    {
        let base = Url::parse(&self.address).ok()?;
        let token = token.map_or(SendAccessToken::None, SendAccessToken::IfRequired);
        let request = request.try_into_http_request::<Vec<u8>>(base.as_str(), token, path).ok()?;
        request.try_into().ok()
    }

    async fn execute<T: IncomingResponse>(
        &self,
        request: Option<reqwest::Request>,
    ) -> Result<Answer<T>, Error> {
        let cause = "the address or the token cannot be put in a request".to_owned();
        let request = request.ok_or(Error::Start { what: SIGN_IN, cause })?;
        let answer = if self.retries == Retries::None {
            let response = self.fetch(&request).await.map_err(|error| {
                let flaw = Finding::certificate_flaw(&error);
                flaw.map_or_else(|| Error::Down(with_cause(&error)), Error::Untrusted)
            })?;
            classify(response)
        } else {
            let once = || async {
                let response = self.fetch(&request).await;
                classify(response.map_err(|error| RequestError::Transient(with_cause(&error)))?)
            };
            let should_retry =
                |error: &RequestError| self.retries == Retries::All || error.is_retryable();
            retry_while(SIGN_IN, once, should_retry).await
        };
        let answer = answer.map_err(|error| match error {
            RequestError::Refused(cause) => Error::NoHomeserver(cause),
            error => Error::Down(error.to_string()),
        })?;
        Ok(answer.and_then(|body| {
            T::try_from_http_response(http::Response::new(body)).map_err(|_| BadAnswer::Malformed)
        }))
    }

    async fn fetch(&self, request: &reqwest::Request) -> reqwest::Result<(StatusCode, Bytes)> {
        let mut request = request.try_clone().expect("the body is no stream");
        *request.timeout_mut() = Some(REQUEST_TIMEOUT);
        let response = self.http.execute(request).await.map_err(reqwest::Error::without_url)?;
        Ok((response.status(), response.bytes().await.map_err(reqwest::Error::without_url)?))
    }
}

/// Tells a homeserver's answer from an outage, and from a server that does not speak Matrix.
fn classify((status, bytes): (StatusCode, Bytes)) -> Result<Answer<Bytes>, RequestError> {
    let body: Value = serde_json::from_slice(&bytes).unwrap_or_default();
    match (status.as_u16(), body["errcode"].as_str()) {
        (200, _) if body.is_object() => Ok(Ok(bytes)),
        (429, _) => {
            Err(RequestError::limited(body["retry_after_ms"].as_u64().map(Duration::from_millis)))
        }
        (500.., _) => Err(RequestError::Transient(format!("the answer has status {status}"))),
        (400.., Some(code)) => {
            Ok(Err(BadAnswer::Refused(body["error"].as_str().unwrap_or(code).to_owned())))
        }
        _ => Err(RequestError::Refused(format!(
            "its answer ({status}) is not one that Matrix gives"
        ))),
    }
}
