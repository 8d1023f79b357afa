//! The SDK's errors, by what can be done about them.

use std::error::Error;
use std::time::{Duration, SystemTime};

use matrix_sdk::ruma::api::error::{ErrorBody, ErrorKind, RetryAfter};
use matrix_sdk::{HttpError, StoreError};

use crate::ids;

const SHORTEST_WAIT: Duration = Duration::from_millis(250);
/// For a rate limit that names no time.
const USUAL_WAIT: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(600);

#[derive(Debug, thiserror::Error)]
pub(crate) enum RequestError {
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

impl RequestError {
    pub(crate) fn limited(wait: Option<Duration>) -> RequestError {
        bettler_host::METRICS.rate_limited(&ids::platform());
        RequestError::Limited(wait.unwrap_or(USUAL_WAIT).clamp(SHORTEST_WAIT, LONGEST_WAIT))
    }

    pub(crate) fn is_retryable(&self) -> bool {
        matches!(self, RequestError::Limited(_) | RequestError::Transient(_))
    }
}

impl From<&HttpError> for RequestError {
    fn from(error: &HttpError) -> RequestError {
        let Some(refusal) = error.as_client_api_error() else {
            return match error {
                HttpError::Cached(error) => RequestError::from(&**error),
                // Its own message would put the whole URL, with the sync's filter, into the log.
                HttpError::Reqwest(error) => {
                    RequestError::Transient(format!("the request failed: {}", root_cause(error)))
                }
                _ if error.as_uiaa_response().is_some() => RequestError::Forbidden(
                    "the homeserver asks for the account's password".to_owned(),
                ),
                _ => RequestError::Transient(with_cause(error)),
            };
        };
        // The SDK reads no kind from an error that lacks a field which that kind should have.
        let has_code = refusal.error_kind().is_some()
            || matches!(&refusal.body, ErrorBody::Json(body) if body["errcode"].is_string());
        match (refusal.error_kind(), refusal.status_code.as_u16()) {
            (Some(ErrorKind::LimitExceeded(limit)), _) => {
                RequestError::limited(limit.retry_after.map(|after| match after {
                    RetryAfter::Delay(wait) => wait,
                    RetryAfter::DateTime(at) => {
                        at.duration_since(SystemTime::now()).unwrap_or_default()
                    }
                }))
            }
            (_, 429) => RequestError::limited(None),
            (Some(ErrorKind::UnknownToken(_)), _) => RequestError::SignedOut,
            (_, 403) if has_code => RequestError::Forbidden(refusal.to_string()),
            (_, status @ (400 | 402..500)) if has_code || status == 413 => {
                RequestError::Refused(refusal.to_string())
            }
            // An answer that is not Matrix's comes from a proxy in front of the server.
            (None, status) => RequestError::Transient(format!("the answer has status {status}")),
            _ => RequestError::Transient(refusal.to_string()),
        }
    }
}

impl From<HttpError> for RequestError {
    fn from(error: HttpError) -> RequestError {
        RequestError::from(&error)
    }
}

impl From<matrix_sdk::Error> for RequestError {
    fn from(error: matrix_sdk::Error) -> RequestError {
        match error {
            matrix_sdk::Error::Http(error) => RequestError::from(&*error),
            matrix_sdk::Error::Media(error) => RequestError::Refused(error.to_string()),
            error => RequestError::Transient(with_cause(&error)),
        }
    }
}

impl From<StoreError> for RequestError {
    fn from(error: StoreError) -> RequestError {
        RequestError::Transient(with_cause(&error))
    }
}

/// The error and its innermost cause, which for a connection is the one that says what is wrong.
pub(crate) fn with_cause(error: &dyn Error) -> String {
    let (message, cause) = (error.to_string(), root_cause(error).to_string());
    if message.contains(&cause) { message } else { format!("{message}: {cause}") }
}

fn root_cause(error: &dyn Error) -> &dyn Error {
    error.source().map_or(error, |cause| root_cause(cause))
}
