//! Discord's errors.

use std::fmt::Display;

use axum::http::StatusCode;
use serde_json::{Value, json};

use super::limits::Headers;

/// Each code's status and message. Discord documents no statuses; these are the observed ones.
const CODES: [(u32, u16, &str); 33] = [
    (10002, 404, "Unknown Application"),
    (10003, 404, "Unknown Channel"),
    (10004, 404, "Unknown Guild"),
    (10007, 404, "Unknown Member"),
    (10008, 404, "Unknown Message"),
    (10013, 404, "Unknown User"),
    (10015, 404, "Unknown Webhook"),
    (10062, 404, "Unknown interaction"),
    (20026, 403, "Your bot has been flagged by our anti-spam system for abusive behavior."),
    (30008, 400, "Maximum number of emojis reached (2000)"),
    (30015, 400, "Maximum number of attachments in a message reached (10)"),
    (30046, 429, "Maximum number of edits to messages older than 1 hour reached."),
    (40003, 403, "You are opening direct messages too fast"),
    (40005, 413, "Request entity too large"),
    (40060, 400, "Interaction has already been acknowledged."),
    (40094, 400, "This interaction has hit the maximum number of follow up messages"),
    (40333, 403, "internal network error"),
    (50001, 403, "Missing Access"),
    (50005, 403, "Cannot edit a message authored by another user"),
    (50006, 400, "Cannot send an empty message"),
    (50007, 403, "Cannot send messages to this user"),
    (50013, 403, "Missing Permissions"),
    (50024, 400, "Cannot execute action on this channel type"),
    (50027, 401, "Invalid Webhook Token"),
    (50035, 400, "Invalid Form Body"),
    (50083, 400, "Thread is archived"),
    (50109, 400, "The request body contains invalid JSON."),
    (50240, 400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    (50278, 403, "Cannot send messages to this user due to having no mutual guilds"),
    (160005, 403, "Thread is locked"),
    (160006, 400, "Maximum number of active threads reached"),
    (200000, 400, "Message was blocked by automatic moderation"),
    (400001, 403, "Access to file uploads has been limited for this guild"),
];

/// An answer that is no success.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub(super) status: u16,
    pub(super) code: u32,
    message: String,
    /// For the test's log. The bot sees it only as the error of a field.
    detail: String,
    field: Option<String>,
    retry: Option<Retry>,
}

#[derive(Clone, Copy, Debug)]
struct Retry {
    after_ms: u64,
    global: bool,
}

impl Refusal {
    /// One of Discord's error codes, with its usual status.
    pub(crate) fn code(code: u32) -> Refusal {
        let known = CODES.iter().find(|(known, ..)| *known == code);
        let (_, status, message) = known.unwrap_or(&(code, 400, "Error")).to_owned();
        Refusal { code, message: message.to_owned(), ..Refusal::status(status) }
    }

    /// A bare HTTP error.
    pub(super) fn status(status: u16) -> Refusal {
        let name = StatusCode::from_u16(status).ok().and_then(|it| it.canonical_reason());
        let message = format!("{status}: {}", name.unwrap_or("Error"));
        let retry = (status == 429).then_some(Retry { after_ms: 1000, global: false });
        Refusal { status, code: 0, message, detail: String::new(), field: None, retry }
    }

    /// 50035, for the field at a dotted path.
    pub(crate) fn invalid(field: &str, why: &str) -> Refusal {
        Refusal { field: Some(field.to_owned()), ..Refusal::code(50035).because(why) }
    }

    pub(super) fn rate_limited(after_ms: u64, global: bool) -> Refusal {
        let message = "You are being rate limited.".to_owned();
        Refusal { message, retry: Some(Retry { after_ms, global }), ..Refusal::status(429) }
    }

    /// The sender went away before its body was complete, so there is nobody to refuse.
    pub(super) fn cut_off() -> Refusal {
        Refusal::status(0)
    }

    pub(super) fn is_cut_off(&self) -> bool {
        self.status == 0
    }

    /// A bug in the stand-in, which must not pass for one of Discord's bad days.
    pub(super) fn own_fault(why: &impl Display) -> Refusal {
        let why = format!("the stand-in itself is at fault: {why}");
        crate::announce(&why);
        Refusal::status(500).because(&why)
    }

    pub(super) fn because(self, detail: &str) -> Refusal {
        Refusal { detail: detail.to_owned(), ..self }
    }

    pub(super) fn with_status(self, status: u16) -> Refusal {
        Refusal { status, ..self }
    }

    pub(super) fn retry_after(self, after_ms: u64) -> Refusal {
        Refusal { retry: Some(Retry { after_ms, global: false }), ..self }
    }

    pub(super) fn reason(&self) -> String {
        let parts = [&self.message, self.field.as_deref().unwrap_or_default(), &self.detail];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
    }

    pub(super) fn body(&self) -> Value {
        let mut body = json!({"code": self.code, "message": self.message});
        if let Some(field) = &self.field {
            let errors = json!({"_errors": [{"code": "INVALID", "message": self.detail}]});
            let keys = field.rsplit('.').filter(|key| !key.is_empty());
            body["errors"] = keys.fold(errors, |inner, key| json!({key: inner}));
        }
        if let Some(retry) = self.retry {
            body["retry_after"] = (retry.after_ms as f64 / 1000.0).into();
            body["global"] = retry.global.into();
        }
        body
    }

    /// The body as it is sent. An ordinary 429 has no `code`, though Discord's schema gives it one.
    pub(super) fn sent_body(&self) -> Value {
        let mut body = self.body();
        if let (Some(fields), 429, 0) = (body.as_object_mut(), self.status, self.code) {
            fields.remove("code");
        }
        body
    }

    pub(super) fn headers(&self) -> Headers {
        let Some(Retry { after_ms, global }) = self.retry else { return Headers::new() };
        let scope = match self.code {
            _ if global => "global",
            0 => "user",
            _ => "shared",
        };
        let mut headers = vec![
            ("retry-after", after_ms.div_ceil(1000).to_string()),
            ("x-ratelimit-scope", scope.to_owned()),
        ];
        headers.extend(global.then(|| ("x-ratelimit-global", "true".to_owned())));
        headers
    }
}
