//! What an incoming event means to the bot.
//!
//! Its content is whatever its sender chose, so it is read field by field. ruma's types would drop
//! a whole event for one malformed field that the bot does not need.

use std::sync::Arc;

use bettler_host::Time;
use matrix_sdk::deserialized_responses::{EncryptionInfo, TimelineEvent};
use matrix_sdk::ruma::events::StaticEventContent;
use matrix_sdk::ruma::events::poll::unstable_response::UnstablePollResponseEventContent;
use matrix_sdk::ruma::events::room::message::RoomMessageEventContent;
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk::ruma::{EventId, OwnedEventId, OwnedUserId, UserId};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::line::Line;
use crate::message::RelatesTo;

const MESSAGE: &str = RoomMessageEventContent::TYPE;
const POLL_RESPONSE: &str = UnstablePollResponseEventContent::TYPE;

/// It has no `Debug`, since it may hold a password or cards.
#[derive(Serialize, Deserialize)]
pub(super) struct Event {
    pub(super) event_id: OwnedEventId,
    pub(super) sender: OwnedUserId,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) state_key: Option<String>,
    #[serde(rename = "type")]
    kind: String,
    /// It came encrypted, under these keys.
    #[serde(skip)]
    pub(super) encryption: Option<Arc<EncryptionInfo>>,
    #[serde(flatten)]
    rest: Value,
}

#[derive(Debug, PartialEq)]
pub(super) enum Meaning {
    Input(Input),
    Member { user: OwnedUserId, change: Change },
    Upgraded,
    Redacted(OwnedEventId),
    Nothing,
}

#[derive(Debug, PartialEq)]
pub(super) enum Input {
    Line(Line),
    /// The id of a poll's answer.
    Vote(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    Joined,
    Declined,
    Left,
    Other,
}

impl Event {
    pub(super) fn read<T>(raw: &Raw<T>) -> Option<Event> {
        serde_json::from_str(raw.json().get()).ok()
    }

    /// For an event from the SDK's sync, which has decrypted it if it could.
    pub(super) fn read_decrypted(event: &TimelineEvent) -> Option<Event> {
        Some(Event { encryption: event.encryption_info().cloned(), ..Event::read(event.raw())? })
    }

    /// Milliseconds since it was sent, by the homeserver.
    pub(super) fn age(&self) -> Option<i64> {
        self.rest["unsigned"]["age"].as_i64().filter(|age| *age >= 0)
    }

    /// When an event that was fetched just `now` was sent. Its age is preferred to its timestamp,
    /// which would depend on the homeserver's clock agreeing with ours.
    pub(super) fn sent_at(&self, now: Time) -> Option<Time> {
        let by_age = self.age().map(|age| now.0.saturating_sub(age));
        by_age.or(self.rest["origin_server_ts"].as_i64()).map(|at| Time(at.max(0)))
    }

    pub(super) fn is_encrypted(&self) -> bool {
        // A redaction empties the content.
        self.kind == "m.room.encrypted" && self.content().get("ciphertext").is_some()
    }

    /// This can be told without decrypting the event.
    pub(super) fn is_edit_or_reaction(&self) -> bool {
        matches!(self.relation()["rel_type"].as_str(), Some("m.replace" | "m.annotation"))
    }

    /// Whether it pushes the bot's messages up the screen.
    pub(super) fn is_shown(&self) -> bool {
        self.kind == MESSAGE && !self.is_edit_or_reaction()
    }

    /// A line in a thread names the one before it even if it is no reply, and says so.
    pub(super) fn replies_to(&self) -> Option<OwnedEventId> {
        let relation = Some(self.relation()).filter(|it| it["is_falling_back"] != true)?;
        EventId::parse(relation["m.in_reply_to"]["event_id"].as_str()?).ok()
    }

    /// The relation of an answer to this event, if it is in a thread.
    pub(super) fn thread(&self) -> Option<RelatesTo> {
        let relation = Some(self.relation()).filter(|it| it["rel_type"] == "m.thread")?;
        let root = EventId::parse(relation["event_id"].as_str()?).ok()?;
        Some(RelatesTo::Thread { root, asked: self.event_id.clone() })
    }

    /// As [`thread`](Self::thread), or else as a reply that shows this event.
    pub(super) fn thread_or_quote(&self) -> Option<RelatesTo> {
        self.thread().or_else(|| Some(RelatesTo::Quoted(self.event_id.clone())))
    }

    pub(super) fn is_join_of(&self, user: &UserId) -> bool {
        self.is_about(user) && self.change() == Change::Joined
    }

    pub(super) fn is_invitation_of(&self, user: &UserId) -> bool {
        self.is_about(user) && self.content()["membership"] == "invite"
    }

    fn is_about(&self, user: &UserId) -> bool {
        self.kind == "m.room.member" && self.state_key.as_deref() == Some(user.as_str())
    }

    pub(super) fn meaning(&self, me: &UserId) -> Meaning {
        let content = self.content();
        let meaning = match (self.kind.as_str(), self.state_key.as_deref()) {
            ("m.room.member", Some(user)) => {
                UserId::parse(user).ok().map(|user| Meaning::Member { user, change: self.change() })
            }
            ("m.room.tombstone", Some("")) => Some(Meaning::Upgraded),
            ("m.room.redaction", None) => {
                let target = self.rest["redacts"].as_str().or(content["redacts"].as_str());
                target.and_then(|it| EventId::parse(it).ok()).map(Meaning::Redacted)
            }
            // Notices come from bots, and two that answer each other never stop.
            (MESSAGE, None) if content["msgtype"] == "m.text" && !self.is_edit_or_reaction() => {
                Line::read(content, me).map(|line| Meaning::Input(Input::Line(line)))
            }
            (POLL_RESPONSE, None) => {
                let answer = content[POLL_RESPONSE]["answers"][0].as_str();
                answer.map(|id| Meaning::Input(Input::Vote(id.to_owned())))
            }
            _ => None,
        };
        meaning.unwrap_or(Meaning::Nothing)
    }

    fn change(&self) -> Change {
        let before = self.rest["unsigned"]["prev_content"]["membership"].as_str();
        match (before, self.content()["membership"].as_str()) {
            (Some("join"), Some("join")) => Change::Other,
            (_, Some("join")) => Change::Joined,
            (Some("invite"), Some("leave")) => Change::Declined,
            (_, Some("leave" | "ban")) => Change::Left,
            _ => Change::Other,
        }
    }

    fn content(&self) -> &Value {
        &self.rest["content"]
    }

    fn relation(&self) -> &Value {
        &self.content()["m.relates_to"]
    }
}

#[cfg(test)]
mod tests {
    use matrix_sdk::ruma::user_id;
    use serde_json::json;

    use super::*;

    const BOT: &str = "@bot:example.org";

    fn event(kind: &str, content: &Value) -> Value {
        json!({"event_id": "$1", "sender": "@ann:example.org", "type": kind, "content": content})
    }

    fn meaning(kind: &str, content: &Value) -> Meaning {
        let event: Event = serde_json::from_value(event(kind, content)).unwrap();
        event.meaning(user_id!("@bot:example.org"))
    }

    #[test]
    fn edits_notices_and_malformed_events_mean_nothing() {
        let edit = json!({"rel_type": "m.replace", "event_id": "$0"});
        for (kind, content) in [
            (MESSAGE, json!({"msgtype": "m.text", "body": "!join", "m.relates_to": edit})),
            (MESSAGE, json!({"msgtype": "m.notice", "body": "!join"})),
            (MESSAGE, json!({"msgtype": "m.text", "body": 7, "m.relates_to": []})),
            (POLL_RESPONSE, json!({POLL_RESPONSE: {"answers": []}})),
            ("m.room.tombstone", json!({"replacement_room": "!new"})),
        ] {
            assert_eq!(meaning(kind, &content), Meaning::Nothing, "{content}");
        }
    }

    #[test]
    fn a_change_of_name_is_no_join() {
        for (before, entry) in [("invite", true), ("join", false)] {
            let mut member = event("m.room.member", &json!({"membership": "join"}));
            member["state_key"] = json!(BOT);
            member["unsigned"] = json!({"prev_content": {"membership": before}});
            let member: Event = serde_json::from_value(member).unwrap();
            assert_eq!(member.is_join_of(user_id!("@bot:example.org")), entry);
        }
    }
}
