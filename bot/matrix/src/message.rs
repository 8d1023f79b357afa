//! The host's content as the content of an event.

use bettler_host::{Attachment, Content};
use matrix_sdk::ruma::{EventId, OwnedMxcUri};
use serde_json::{Value, json};

use crate::markup::{Markup, Routes, inert};

pub(crate) const MESSAGE: &str = "m.room.message";
pub(crate) const POLL_RESPONSE: &str = "org.matrix.msc3381.poll.response";
const POLL_START: &str = "org.matrix.msc3381.poll.start";
const POLL_TEXT: &str = "org.matrix.msc1767.text";
const PNG: &str = "image/png";

/// Where an attachment was uploaded to.
pub(crate) enum Source {
    Plain(OwnedMxcUri),
    /// The address with the key.
    Encrypted(Value),
}

pub(crate) struct Message {
    pub(crate) kind: &'static str,
    pub(crate) content: Value,
    /// The content of a second event, for a file that is no picture.
    pub(crate) file: Option<Value>,
}

impl Message {
    /// A notice never notifies, so what is `urgent` or names someone is sent as text. A picture
    /// has the text as its caption, since a second event each turn would cost too much. Some clients
    /// hide captions, so any other file, which does not speak for itself, follows its text.
    pub(crate) fn new(
        content: &Content,
        routes: &Routes,
        source: Option<Source>,
        urgent: bool,
    ) -> Message {
        let Markup { plain, html, mentions } = Markup::of(&content.text(), routes);
        if content.poll {
            return Message::poll(content, &plain);
        }
        let mut event = json!({
            "msgtype": if urgent || !mentions.is_empty() { "m.text" } else { "m.notice" },
            "body": plain,
            "format": "org.matrix.custom.html",
            "formatted_body": html,
            // Without this field, clients notify whoever finds their name in the text.
            "m.mentions": if mentions.is_empty() { json!({}) } else { json!({"user_ids": mentions}) },
        });
        let Some((attachment, source)) = content.attachment.as_ref().zip(source) else {
            return Message { kind: MESSAGE, content: event, file: None };
        };
        if media_type(attachment) == PNG {
            event["msgtype"] = json!("m.image");
            return Message {
                kind: MESSAGE,
                content: attach(event, attachment, source),
                file: None,
            };
        }
        let file = json!({"msgtype": "m.file", "body": attachment.file_name, "m.mentions": {}});
        Message { kind: MESSAGE, content: event, file: Some(attach(file, attachment, source)) }
    }

    /// Each answer's id is its action's, so a vote can be read after a restart.
    fn poll(content: &Content, question: &str) -> Message {
        let actions = content.actions.iter().flatten().filter(|action| action.enabled);
        let answers: Vec<Value> =
            actions.map(|it| json!({"id": it.id, POLL_TEXT: inert(&it.label)})).collect();
        let content = json!({
            POLL_START: {
                "kind": "org.matrix.msc3381.poll.disclosed",
                "max_selections": 1,
                "question": {POLL_TEXT: question},
                "answers": answers,
            },
            POLL_TEXT: question,
            "m.mentions": {},
        });
        Message { kind: POLL_START, content, file: None }
    }

    pub(crate) fn in_reply_to(mut self, event: &EventId) -> Message {
        self.content["m.relates_to"] = json!({"m.in_reply_to": {"event_id": event}});
        self
    }

    pub(crate) fn replacing(self, event: &EventId) -> Message {
        let content = json!({
            "msgtype": "m.notice",
            "body": format!("* {}", self.content["body"].as_str().unwrap_or_default()),
            "m.mentions": {},
            "m.relates_to": {"rel_type": "m.replace", "event_id": event},
            "m.new_content": self.content,
        });
        Message { kind: self.kind, content, file: None }
    }
}

fn attach(mut event: Value, attachment: &Attachment, source: Source) -> Value {
    event["filename"] = json!(attachment.file_name);
    event["info"] = json!({"mimetype": media_type(attachment), "size": attachment.bytes.len()});
    if let Some((width, height)) = png_size(&attachment.bytes) {
        (event["info"]["w"], event["info"]["h"]) = (json!(width), json!(height));
    }
    match source {
        Source::Plain(address) => event["url"] = json!(address),
        Source::Encrypted(file) => event["file"] = file,
    }
    event
}

pub(crate) fn media_type(attachment: &Attachment) -> &'static str {
    match attachment.file_name.rsplit('.').next() {
        Some("png") => PNG,
        Some("json" | "jsonl") => "application/json",
        Some("txt" | "toml") => "text/plain",
        _ => "application/octet-stream",
    }
}

/// Clients keep this much room for the picture while it loads.
fn png_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let header = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n")?;
    let number = |at: usize| Some(u32::from_be_bytes(*header.get(at..)?.first_chunk()?));
    number(8).zip(number(12))
}

#[cfg(test)]
mod tests {
    use bettler_host::{Action, Emphasis, Span, Text};
    use matrix_sdk::ruma::event_id;
    use matrix_sdk::ruma::events::poll::unstable_start::UnstablePollStartEventContent;
    use matrix_sdk::ruma::events::room::message::{MessageType, RoomMessageEventContent};

    use super::*;

    fn words() -> Content {
        Text::from(Span::Plain("Your turn".into())).into()
    }

    #[test]
    fn only_what_is_urgent_notifies_and_an_edit_never_does() {
        let kind = |urgent| {
            Message::new(&words(), &Routes::new(), None, urgent).content["msgtype"].clone()
        };
        assert_eq!([kind(false), kind(true)], ["m.notice", "m.text"]);
        let edit =
            Message::new(&words(), &Routes::new(), None, true).replacing(event_id!("$old")).content;
        assert_eq!((&edit["msgtype"], &edit["m.mentions"]), (&json!("m.notice"), &json!({})));
        assert_eq!(edit["m.new_content"]["body"], "Your turn");
    }

    #[test]
    fn a_picture_has_its_size_and_the_text_as_its_caption() {
        let bytes = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x03\x20\0\0\x02\x58".to_vec();
        let picture = Attachment { file_name: "table.png".into(), bytes, description: "".into() };
        let content = Content { attachment: Some(picture), ..words() };
        let event =
            Message::new(&content, &Routes::new(), Some(Source::Plain("mxc://a/b".into())), false)
                .content;
        assert_eq!(event["info"], json!({"mimetype": PNG, "size": 24, "w": 800, "h": 600}));
        let read: RoomMessageEventContent = serde_json::from_value(event).unwrap();
        let MessageType::Image(image) = read.msgtype else { panic!("no picture") };
        assert_eq!((image.filename(), image.caption()), ("table.png", Some("Your turn")));
    }

    #[test]
    fn a_poll_offers_the_actions_under_their_ids() {
        let action =
            Action { id: "m:1".into(), label: "Q Q".into(), emphasis: Emphasis::Go, enabled: true };
        let content = Content { poll: true, actions: vec![vec![action]], ..words() };
        let event = Message::new(&content, &Routes::new(), None, true).content;
        let read: UnstablePollStartEventContent = serde_json::from_value(event).unwrap();
        let poll = read.poll_start();
        assert_eq!(poll.question.text, "Your turn");
        assert_eq!((poll.answers[0].id.as_str(), poll.answers[0].text.as_str()), ("m:1", "Q Q"));
    }
}
