//! The SDK's errors, by what can be done about them.

use std::time::{Duration, SystemTime};

use matrix_sdk::ruma::api::error::{ErrorBody, ErrorKind, RetryAfter};
use matrix_sdk::{HttpError, StoreError};

const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(15);
/// For a rate limit that names no time.
const USUAL_WAIT: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error("the homeserver asks for a pause of {0:?}")]
    Limited(Duration),
    #[error("the session has ended")]
    SignedOut,
    #[error("{0}")]
    Forbidden(String),
    /// The same request would be refused again.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Transient(String),
}

impl Trouble {
    pub(crate) fn limited(wait: Option<Duration>) -> Trouble {
        bettler_host::METRICS.rate_limited(&crate::ids::platform());
        Trouble::Limited(wait.unwrap_or(USUAL_WAIT).clamp(FIRST_RETRY, LONGEST_WAIT))
    }

    pub(crate) fn may_pass(&self) -> bool {
        matches!(self, Trouble::Limited(_) | Trouble::Transient(_))
    }
}

impl From<&HttpError> for Trouble {
    fn from(error: &HttpError) -> Trouble {
        let Some(refusal) = error.as_client_api_error() else {
            return match error {
                HttpError::Cached(error) => Trouble::from(&**error),
                _ if error.as_uiaa_response().is_some() => {
                    Trouble::Forbidden("the homeserver asks for the account's password".to_owned())
                }
                _ => Trouble::Transient(with_causes(error)),
            };
        };
        // The SDK reads no kind from an error that lacks a field which that kind should have.
        let has_code = refusal.error_kind().is_some()
            || matches!(&refusal.body, ErrorBody::Json(body) if body["errcode"].is_string());
        match (refusal.error_kind(), refusal.status_code.as_u16()) {
            (Some(ErrorKind::LimitExceeded(limit)), _) => {
                Trouble::limited(limit.retry_after.map(|after| match after {
                    RetryAfter::Delay(wait) => wait,
                    RetryAfter::DateTime(at) => {
                        at.duration_since(SystemTime::now()).unwrap_or_default()
                    }
                }))
            }
            (_, 429) => Trouble::limited(None),
            (Some(ErrorKind::UnknownToken(_)), _) => Trouble::SignedOut,
            (_, 403) if has_code => Trouble::Forbidden(refusal.to_string()),
            (_, status @ (400 | 402..500)) if has_code || status == 413 => {
                Trouble::Refused(refusal.to_string())
            }
            // An answer that is not Matrix's comes from a proxy in front of the server.
            (None, status) => Trouble::Transient(format!("the answer has status {status}")),
            _ => Trouble::Transient(refusal.to_string()),
        }
    }
}

impl From<HttpError> for Trouble {
    fn from(error: HttpError) -> Trouble {
        Trouble::from(&error)
    }
}

impl From<matrix_sdk::Error> for Trouble {
    fn from(error: matrix_sdk::Error) -> Trouble {
        match error {
            matrix_sdk::Error::Http(error) => Trouble::from(&*error),
            matrix_sdk::Error::Media(error) => Trouble::Refused(error.to_string()),
            error => Trouble::Transient(with_causes(&error)),
        }
    }
}

impl From<StoreError> for Trouble {
    fn from(error: StoreError) -> Trouble {
        Trouble::Transient(with_causes(&error))
    }
}

/// The error and its innermost cause, which for a connection is the one that says what is wrong.
pub(crate) fn with_causes(error: &dyn std::error::Error) -> String {
    let said = error.to_string();
    let said = said.split(" for url (").next().unwrap_or_default();
    let causes = std::iter::successors(error.source(), |cause| cause.source());
    match causes.last().map(ToString::to_string) {
        Some(cause) if !said.contains(&cause) => format!("{said}: {cause}"),
        _ => said.to_owned(),
    }
}

/// Ever longer waits between tries at one thing.
pub(crate) struct Backoff(Duration);

impl Default for Backoff {
    fn default() -> Backoff {
        Backoff(FIRST_RETRY)
    }
}

impl Backoff {
    pub(crate) async fn after(&mut self, what: &str, trouble: &Trouble) {
        let wait = match trouble {
            Trouble::Limited(wait) => *wait,
            _ => self.0,
        };
        tracing::warn!("cannot {what}: {trouble}; trying again in {wait:?}");
        self.0 = (self.0 * 2).min(LONGEST_RETRY);
        tokio::time::sleep(wait).await;
    }
}

/// Repeats a request, at most `tries` times, until the homeserver gives an answer either way.
pub(crate) async fn insist<T, F: Future<Output = Result<T, Trouble>>>(
    what: &str,
    tries: usize,
    mut request: impl FnMut() -> F,
) -> Result<T, Trouble> {
    let mut backoff = Backoff::default();
    for _ in 1..tries {
        match request().await {
            Err(trouble) if trouble.may_pass() => backoff.after(what, &trouble).await,
            outcome => return outcome,
        }
    }
    request().await
}
