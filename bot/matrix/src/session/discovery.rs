//! Finds the homeserver's address: in the configuration, else in the kept session, else through
//! `.well-known/matrix/client` at the name in the user's id.
//!
//! Whoever controls that web site chooses where a first login goes. From then on the session names
//! its server, and a changed answer is only reported.

use std::net::IpAddr;
use std::time::Duration;

use bettler_host::Finding;
use matrix_sdk::reqwest::redirect::Policy;
use matrix_sdk::reqwest::{self, Client, StatusCode, Url};
use matrix_sdk::ruma::ServerName;
use serde_json::Value;

use super::folder::Session;
use super::homeserver::{Homeserver, Retries, http_client};
use crate::body;
use crate::config::Config;
use crate::error::Error;
use crate::request_error::{RequestError, with_cause};
use crate::retry::retry_while;

const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_BYTES: usize = 64 * 1024;
const MAX_REDIRECTS: usize = 5;
const MAX_ADDRESS_BYTES: usize = 300;

/// `tell` gets what the operator should know of an address that they did not give.
pub(super) async fn find<'a>(
    config: &'a Config,
    kept: Option<&Session>,
    retries: Retries,
    mut tell: impl FnMut(Finding),
) -> Result<Homeserver<'a>, Error> {
    if let Some(address) = &config.homeserver {
        return Homeserver::at(address.clone(), config, retries).await;
    }
    let not_found = |cause| Error::NotFound { user: config.user.clone(), cause };
    let name = config.user.server_name();
    let site = Site::of(name).ok_or_else(|| not_found(format!("{name} is no host's name")))?;
    let http = http_client(site.redirects())?;
    let address = match kept.and_then(|session| session.homeserver.clone()) {
        Some(own) => {
            tell(match site.look_up(&http).await {
                Ok(named) if named != own => Finding::warning(
                    format!(
                        "{name} now has its homeserver at {named}, but the bot stays at {own}, where its session is"
                    ),
                    "if the homeserver has moved, set `homeserver` under [matrix] to its new address",
                ),
                _ => Finding::sound(format!("the homeserver is at {own}, where the session is")),
            });
            own
        }
        None => {
            let should_retry = |it: &RequestError| retries != Retries::None && it.is_retryable();
            let found = retry_while("find the homeserver", || site.look_up(&http), should_retry);
            let found = found.await.map_err(|error| not_found(error.to_string()))?;
            tell(Finding::sound(format!("{name} has its homeserver at {found}")));
            found
        }
    };
    Homeserver::at(address.clone(), config, retries).await.map_err(|error| match error {
        Error::NoHomeserver(cause) => not_found(format!("there is none at {address}, as {cause}")),
        Error::Down(cause) => not_found(format!("{address} does not answer ({cause})")),
        Error::Untrusted(flaw) => not_found(format!("{address} is not trusted, since {flaw}")),
        other => other,
    })
}

/// The web site of a server's name.
#[derive(Clone)]
struct Site {
    well_known: Url,
    /// Where the homeserver is if the site names none.
    own_address: String,
}

impl Site {
    /// The specification drops the name's port. On loopback it stays, and there is no TLS.
    fn of(name: &ServerName) -> Option<Site> {
        let host = Url::parse(&format!("https://{}", name.host())).ok()?;
        let (site, own_address) = match is_loopback(&host) {
            true => (Url::parse(&format!("http://{name}")).ok()?, format!("http://{name}")),
            false => (host, format!("https://{name}")),
        };
        Some(Site { well_known: site.join("/.well-known/matrix/client").ok()?, own_address })
    }

    /// Only a site on loopback may lead to loopback, and nothing else goes without TLS.
    fn may_lead_to(&self, url: &Url) -> bool {
        match is_loopback(url) {
            true => is_loopback(&self.well_known) && matches!(url.scheme(), "http" | "https"),
            false => url.scheme() == "https",
        }
    }

    fn redirects(&self) -> Policy {
        let site = self.clone();
        Policy::custom(move |attempt| {
            match attempt.previous().len() <= MAX_REDIRECTS && site.may_lead_to(attempt.url()) {
                true => attempt.follow(),
                false => attempt.stop(),
            }
        })
    }

    async fn look_up(&self, http: &Client) -> Result<String, RequestError> {
        let url = &self.well_known;
        let failed = |error: reqwest::Error| {
            RequestError::Transient(match Finding::certificate_flaw(&error) {
                Some(flaw) => format!("{url} is not trusted, since {flaw}"),
                None => format!("{url} does not answer ({})", with_cause(&error.without_url())),
            })
        };
        let response = http.get(url.clone()).timeout(TIMEOUT).send().await.map_err(failed)?;
        let named = match response.status() {
            StatusCode::OK => {
                match body::read_at_most(response, MAX_BYTES).await.map_err(failed)? {
                    Some(body) => self.address_in(&body),
                    None => Err("is larger than 64 KiB"),
                }
            }
            StatusCode::NOT_FOUND => Ok(self.own_address.clone()),
            status if status.is_redirection() => Err("redirects too often, or away from https"),
            status => {
                let cause = format!("{url} answers with status {status}");
                let may_pass = status.is_server_error() || status == StatusCode::TOO_MANY_REQUESTS;
                return Err(if may_pass {
                    RequestError::Transient(cause)
                } else {
                    RequestError::Refused(cause)
                });
            }
        };
        named.map_err(|fault| RequestError::Refused(format!("{url} {fault}")))
    }

    /// An error continues a sentence about the file.
    fn address_in(&self, body: &[u8]) -> Result<String, &'static str> {
        let file: Value = serde_json::from_slice(body).map_err(|_| "is not JSON")?;
        let named = file["m.homeserver"]["base_url"].as_str().ok_or("names no homeserver")?;
        let is_bare = |url: &Url| {
            let extras = [url.password(), url.query(), url.fragment()];
            url.username().is_empty()
                && extras == [None; 3]
                && url.as_str().len() <= MAX_ADDRESS_BYTES
        };
        let url =
            Url::parse(named).ok().filter(is_bare).ok_or("has no address as its `base_url`")?;
        match self.may_lead_to(&url) {
            true => Ok(url.as_str().trim_end_matches('/').to_owned()),
            false => Err("names an address that is not https, or is on this machine"),
        }
    }
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    let ip = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || ip.is_ok_and(|ip| ip.to_canonical().is_loopback())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn site(name: &str) -> Site {
        Site::of(&ServerName::parse(name).unwrap()).unwrap()
    }

    #[test]
    fn the_file_is_asked_for_over_https_except_on_loopback() {
        for (name, at, own) in [
            ("example.org", "https://example.org", "https://example.org"),
            ("example.org:8448", "https://example.org", "https://example.org:8448"),
            ("localhost.example", "https://localhost.example", "https://localhost.example"),
            ("localhost:8008", "http://localhost:8008", "http://localhost:8008"),
            ("[::1]:8008", "http://[::1]:8008", "http://[::1]:8008"),
        ] {
            let Site { well_known, own_address } = site(name);
            assert_eq!(well_known.as_str(), format!("{at}/.well-known/matrix/client"));
            assert_eq!(own_address, own);
        }
    }

    #[test]
    fn a_site_may_name_only_a_bare_https_address_elsewhere() {
        let read = |name, url| {
            let file = json!({"m.homeserver": {"base_url": url}}).to_string();
            site(name).address_in(file.as_bytes()).ok()
        };
        let found = read("example.org", "https://matrix.example.org/api/");
        assert_eq!(found.as_deref(), Some("https://matrix.example.org/api"));
        assert!(read("localhost:1", "http://127.0.0.1:8008").is_some());
        assert!(read("localhost:1", "http://matrix.example.org").is_none());
        for url in [
            "http://matrix.example.org",
            "http://127.0.0.1:8008",
            "https://localhost",
            "https://ann:secret@example.org",
            "https://example.org/?a",
            "file:///etc",
            "example.org",
        ] {
            assert_eq!(read("example.org", url), None, "{url}");
        }
    }
}
