//! Events as a player has seen them.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

pub(super) const POLL_START: &str = "org.matrix.msc3381.poll.start";

/// A room's id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RoomId(pub String);

impl fmt::Display for RoomId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// An event, decrypted if the player has its key.
#[derive(Clone, Debug)]
pub struct Event {
    /// Empty for an invite that is seen from outside the room.
    pub id: String,
    pub room: RoomId,
    pub sender: String,
    /// The event's type: `m.room.encrypted` for as long as it cannot be read.
    pub kind: String,
    pub state_key: Option<String>,
    pub content: Arc<Value>,
    /// Whether the server saw only ciphertext.
    pub encrypted: bool,
    /// The event that this one redacts.
    pub redacts: Option<String>,
    /// In milliseconds, by the server's clock. It orders events of different rooms.
    pub sent_at: u64,
    /// When the player's client had it.
    pub seen_at: Instant,
}

/// The question and answers of a poll (MSC3381).
#[derive(Clone, Debug)]
pub struct Poll {
    pub question: String,
    /// Id and label.
    pub answers: Vec<(String, String)>,
}

/// A file, downloaded and decrypted.
#[derive(Clone, Debug)]
pub struct Attachment {
    pub bytes: Vec<u8>,
    /// Whether the server holds other bytes than these.
    pub encrypted: bool,
}

pub(super) fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

impl Event {
    pub(super) fn read(event: &Value) -> Event {
        let redacts = event["redacts"].as_str().or(event["content"]["redacts"].as_str());
        Event {
            id: text(&event["event_id"]),
            room: RoomId(text(&event["room_id"])),
            sender: text(&event["sender"]),
            kind: text(&event["type"]),
            state_key: event["state_key"].as_str().map(str::to_owned),
            content: Arc::new(event["content"].clone()),
            encrypted: event["encrypted"] == true,
            redacts: redacts.map(str::to_owned),
            sent_at: event["origin_server_ts"].as_u64().unwrap_or_default(),
            seen_at: Instant::now(),
        }
    }

    pub fn is_readable(&self) -> bool {
        self.kind != "m.room.encrypted"
    }

    /// The plain text, or a file's caption. Empty if there is none.
    pub fn body(&self) -> &str {
        let poll = || self.content["org.matrix.msc1767.text"].as_str();
        self.content["body"].as_str().or_else(poll).unwrap_or_default()
    }

    pub fn formatted_body(&self) -> Option<&str> {
        self.content["formatted_body"].as_str()
    }

    pub fn msgtype(&self) -> &str {
        self.content["msgtype"].as_str().unwrap_or_default()
    }

    /// The users in `m.mentions`, and `@room`. `None` if the field is missing, in which case clients
    /// ping whoever finds their name in the text.
    pub fn mentions(&self) -> Option<Vec<String>> {
        let mentions = self.content.get("m.mentions")?;
        let users = mentions["user_ids"].as_array().into_iter().flatten().map(text);
        Some(users.chain((mentions["room"] == true).then(|| "@room".to_owned())).collect())
    }

    /// The event that this one edits.
    pub fn replaces(&self) -> Option<&str> {
        let relation = &self.content["m.relates_to"];
        relation["event_id"].as_str().filter(|_| relation["rel_type"] == "m.replace")
    }

    /// The first event of the thread that this one is in.
    pub fn thread(&self) -> Option<&str> {
        let relation = &self.content["m.relates_to"];
        relation["event_id"].as_str().filter(|_| relation["rel_type"] == "m.thread")
    }

    pub fn replies_to(&self) -> Option<&str> {
        self.content["m.relates_to"]["m.in_reply_to"]["event_id"].as_str()
    }

    pub fn has_attachment(&self) -> bool {
        self.content.get("file").or(self.content.get("url")).is_some()
    }

    pub fn poll(&self) -> Option<Poll> {
        let poll = self.content.get(POLL_START)?;
        let label = |part: &Value| text(&part["org.matrix.msc1767.text"]);
        let answers = poll["answers"].as_array()?.iter().map(|it| (text(&it["id"]), label(it)));
        Some(Poll { question: label(&poll["question"]), answers: answers.collect() })
    }

    /// What this event makes of the user: `invite`, `join`, `leave` or `ban`.
    pub fn membership_of(&self, user: &str) -> Option<&str> {
        let is_theirs = self.kind == "m.room.member" && self.state_key.as_deref() == Some(user);
        self.content["membership"].as_str().filter(|_| is_theirs)
    }
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Event { sender, kind, content, .. } = self;
        match self.body() {
            "" if !self.is_readable() => write!(formatter, "{sender}: (unreadable)"),
            "" => write!(formatter, "{sender} [{kind}]: {content}"),
            body => write!(formatter, "{sender} [{}]: {body}", self.msgtype()),
        }
    }
}

/// The messages and polls that a client shows for these events: edited, and without the redacted.
pub(super) fn as_shown(events: Vec<Event>) -> Vec<Event> {
    let mut shown: Vec<Event> = Vec::new();
    for event in events {
        if let Some(redacted) = &event.redacts {
            shown.retain(|it| it.id != *redacted);
        } else if let Some(edited) = event.replaces() {
            let is_it = |it: &&mut Event| it.id == edited && it.sender == event.sender;
            if let Some(original) = shown.iter_mut().find(is_it) {
                original.content = Arc::new(event.content["m.new_content"].clone());
            }
        } else if ["m.room.message", POLL_START].contains(&event.kind.as_str()) {
            shown.push(event);
        }
    }
    shown
}
