//! How a request goes wrong. Nothing here holds a URL or a body, so all of it may be logged.

use bettler_host::Finding;
use serde_json::Value;

/// Discord's error codes that the adapter acts on.
pub(crate) mod code {
    pub(crate) const UNKNOWN_CHANNEL: u64 = 10003;
    pub(crate) const UNKNOWN_GUILD: u64 = 10004;
    pub(crate) const UNKNOWN_MEMBER: u64 = 10007;
    pub(crate) const UNKNOWN_MESSAGE: u64 = 10008;
    pub(crate) const UNKNOWN_USER: u64 = 10013;
    pub(crate) const UNKNOWN_EMOJI: u64 = 10014;
    pub(crate) const UNKNOWN_WEBHOOK: u64 = 10015;
    pub(crate) const UNKNOWN_INTERACTION: u64 = 10062;
    /// Not in the documentation, though Discord sends it.
    pub(crate) const QUARANTINED: u64 = 20026;
    pub(crate) const TOO_MANY_OLD_EDITS: u64 = 30046;
    pub(crate) const OPENING_DMS_TOO_FAST: u64 = 40003;
    pub(crate) const ALREADY_ACKNOWLEDGED: u64 = 40060;
    pub(crate) const TOO_MANY_FOLLOW_UPS: u64 = 40094;
    pub(crate) const MISSING_ACCESS: u64 = 50001;
    pub(crate) const NOT_OUR_MESSAGE: u64 = 50005;
    pub(crate) const CANNOT_DM: u64 = 50007;
    pub(crate) const MISSING_PERMISSIONS: u64 = 50013;
    pub(crate) const INVALID_WEBHOOK_TOKEN: u64 = 50027;
    pub(crate) const INVALID_FORM: u64 = 50035;
    pub(crate) const THREAD_ARCHIVED: u64 = 50083;
    pub(crate) const INVALID_EMOJI: u64 = 50151;
    pub(crate) const NO_SHARED_SERVER: u64 = 50278;
    pub(crate) const THREAD_LOCKED: u64 = 160_005;
    pub(crate) const TOO_MANY_THREADS: u64 = 160_006;
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SendError {
    /// Nothing happened. The limiter knows how long to wait.
    #[error("rate limited")]
    Limited,
    /// A timeout, a broken connection or a server error. The request may have taken effect.
    #[error("{0}")]
    Transient(String),
    /// The server's certificate was refused. It is retried like a broken connection.
    #[error("{cause}")]
    Untrusted { flaw: &'static str, cause: String },
    #[error("the bot token was refused")]
    BadToken,
    #[error("{message} (status {status}, code {code})")]
    Refused { status: u16, code: u64, message: String },
}

impl SendError {
    pub(crate) fn is_transient(&self) -> bool {
        matches!(self, SendError::Transient(_) | SendError::Untrusted { .. })
    }

    pub(crate) fn code(&self) -> Option<u64> {
        match self {
            SendError::Refused { code, .. } => Some(*code),
            _ => None,
        }
    }

    /// The person takes no DMs from the bot.
    pub(crate) fn is_closed_dm(&self) -> bool {
        matches!(self.code(), Some(code::CANNOT_DM | code::NO_SHARED_SERVER | code::UNKNOWN_USER))
    }

    /// The person is not in the server or the thread that was asked about.
    pub(crate) fn is_no_member(&self) -> bool {
        matches!(self.code(), Some(code::UNKNOWN_MEMBER | code::UNKNOWN_USER))
    }

    /// A message was refused over an emoji in it.
    pub(crate) fn is_about_an_emoji(&self) -> bool {
        let SendError::Refused { code, message, .. } = self else { return false };
        let names_one = *code == code::INVALID_FORM && message.to_lowercase().contains("emoji");
        names_one || matches!(*code, code::UNKNOWN_EMOJI | code::INVALID_EMOJI)
    }

    /// The interaction's token is of no more use.
    pub(crate) fn ends_token(&self) -> bool {
        matches!(
            self.code(),
            Some(
                code::UNKNOWN_WEBHOOK
                    | code::UNKNOWN_INTERACTION
                    | code::INVALID_WEBHOOK_TOKEN
                    | code::ALREADY_ACKNOWLEDGED
                    | code::TOO_MANY_FOLLOW_UPS
            )
        )
    }

    pub(super) fn refused(status: u16, body: &Value) -> SendError {
        let mut message = body["message"].as_str().unwrap_or("refused").to_owned();
        if let Some(field) = first_form_error(&body["errors"]) {
            message = format!("{message} at {field}");
        }
        SendError::Refused { status, code: body["code"].as_u64().unwrap_or(0), message }
    }
}

/// The path and code of the first error in a form. Its message is left out: it may quote a card.
fn first_form_error(errors: &Value) -> Option<String> {
    if let Some(code) = errors["_errors"][0]["code"].as_str() {
        return Some(code.to_owned());
    }
    let mut fields = errors.as_object()?.iter();
    fields.find_map(|(field, inner)| Some(format!("{field}.{}", first_form_error(inner)?)))
}

impl From<reqwest::Error> for SendError {
    fn from(error: reqwest::Error) -> SendError {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |e| e.source());
        let cause = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
        match Finding::certificate_flaw(&error) {
            Some(flaw) => SendError::Untrusted { flaw, cause },
            None => SendError::Transient(cause),
        }
    }
}
