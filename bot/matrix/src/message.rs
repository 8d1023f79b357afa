//! The host's content as the content of an event.

use std::io::Cursor;

use bettler_host::{Attachment, Content};
use image::{ImageFormat, ImageReader};
use matrix_sdk::ruma::events::poll::start::PollKind;
use matrix_sdk::ruma::events::poll::unstable_start::{
    NewUnstablePollStartEventContent, UnstablePollAnswer, UnstablePollStartContentBlock,
};
use matrix_sdk::ruma::events::relation::{Replacement, Reply};
use matrix_sdk::ruma::events::room::message::{
    FileInfo, FileMessageEventContent, FormattedBody, ImageMessageEventContent, MessageType,
    Relation, RoomMessageEventContent,
};
use matrix_sdk::ruma::events::room::{ImageInfo, MediaSource};
use matrix_sdk::ruma::events::{AnyMessageLikeEventContent, Mentions, StaticEventContent};
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk::ruma::{OwnedEventId, UInt};
use serde::Serialize;

use crate::markup::{Markup, Routes, sanitize};

const PNG: &str = "image/png";

pub(crate) type RawContent = Raw<AnyMessageLikeEventContent>;

pub(crate) enum RelatesTo {
    /// Clients show this event above the message.
    Quoted(OwnedEventId),
    /// The message is an edit of this event.
    Edited(OwnedEventId),
}

pub(crate) struct Message {
    /// The event's type.
    pub(crate) kind: &'static str,
    pub(crate) content: RawContent,
    /// The content of a second event, for a file that is no picture.
    pub(crate) file: Option<RawContent>,
}

/// ruma's poll has no field for mentions.
#[derive(Serialize)]
struct Poll {
    #[serde(flatten)]
    start: NewUnstablePollStartEventContent,
    #[serde(rename = "m.mentions")]
    mentions: Mentions,
}

impl Message {
    /// `source` is where the content's attachment was uploaded to.
    ///
    /// A notice never notifies, so what is `urgent` or mentions someone is sent as text. A picture
    /// has the text as its caption, which saves an event each turn. Some clients hide captions, so
    /// any other file is a second event after the text.
    pub(crate) fn new(
        content: &Content,
        routes: &Routes,
        source: Option<MediaSource>,
        urgent: bool,
        relates_to: Option<RelatesTo>,
    ) -> Message {
        let Markup { plain, html, mentions } = Markup::of(&content.text(), routes);
        if content.poll
            && let Some(poll) = poll(content, &plain)
        {
            let kind = NewUnstablePollStartEventContent::TYPE;
            return Message { kind, content: raw(&poll), file: None };
        }
        let text = |plain, html| match urgent || !mentions.is_empty() {
            true => MessageType::text_html(plain, html),
            false => MessageType::notice_html(plain, html),
        };
        let (body, mut file) = match content.attachment.as_ref().zip(source) {
            Some((it, source)) if media_type(it) == PNG => (picture(it, source, plain, html), None),
            Some((it, source)) => (text(plain, html), Some(other_file(it, source))),
            None => (text(plain, html), None),
        };
        let mut event = event(body, Mentions::with_user_ids(mentions));
        match relates_to {
            Some(RelatesTo::Quoted(id)) => {
                event.relates_to = Some(Relation::Reply(Reply::with_event_id(id)));
            }
            Some(RelatesTo::Edited(id)) => (event, file) = (edit(id, event), None),
            None => {}
        }
        let kind = RoomMessageEventContent::TYPE;
        Message { kind, content: raw(&event), file: file.as_ref().map(raw) }
    }
}

/// The mentions are sent even if empty, or clients notify whoever finds their name in the text.
fn event(body: MessageType, mentions: Mentions) -> RoomMessageEventContent {
    RoomMessageEventContent::new(body).add_mentions(mentions)
}

/// The text for clients that know no edits is a notice without mentions, so an edit never notifies.
fn edit(id: OwnedEventId, new: RoomMessageEventContent) -> RoomMessageEventContent {
    let mut edit = event(MessageType::notice_plain(format!("* {}", new.body())), Mentions::new());
    edit.relates_to = Some(Relation::Replacement(Replacement::new(id, new.into())));
    edit
}

/// Each answer's id is its action's, so a vote can be read after a restart. `None` unless there are
/// 1 to 20 answers.
fn poll(content: &Content, question: &str) -> Option<Poll> {
    let actions = content.actions.iter().flatten().filter(|action| action.enabled);
    let answers: Vec<_> = actions
        .map(|action| UnstablePollAnswer::new(&action.id, sanitize(&action.label)))
        .collect();
    let mut block = UnstablePollStartContentBlock::new(question, answers.try_into().ok()?);
    block.kind = PollKind::Disclosed;
    let start = NewUnstablePollStartEventContent::plain_text(question, block);
    Some(Poll { start, mentions: Mentions::new() })
}

fn picture(file: &Attachment, source: MediaSource, plain: String, html: String) -> MessageType {
    let mut info = ImageInfo::new();
    (info.mimetype, info.size) = (Some(PNG.to_owned()), UInt::try_from(file.bytes.len()).ok());
    (info.width, info.height) = png_size(&file.bytes).map(|(w, h)| (w.into(), h.into())).unzip();
    let mut picture = ImageMessageEventContent::new(plain, source).info(Box::new(info));
    picture.formatted = Some(FormattedBody::html(html));
    picture.filename = Some(file.file_name.clone());
    MessageType::Image(picture)
}

fn other_file(file: &Attachment, source: MediaSource) -> RoomMessageEventContent {
    let mut info = FileInfo::new();
    info.mimetype = Some(media_type(file).to_owned());
    info.size = UInt::try_from(file.bytes.len()).ok();
    let mut body =
        FileMessageEventContent::new(file.file_name.clone(), source).info(Box::new(info));
    body.filename = Some(file.file_name.clone());
    event(MessageType::File(body), Mentions::new())
}

fn raw(content: &impl Serialize) -> RawContent {
    Raw::new(content).expect("an event's keys are strings").cast_unchecked()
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
    ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png).into_dimensions().ok()
}

#[cfg(test)]
mod tests {
    use bettler_host::{Action, Emphasis, Span, Text};
    use matrix_sdk::ruma::{owned_event_id, user_id};
    use serde_json::{Value, json};

    use super::*;
    use crate::ids;

    fn words() -> Content {
        Text::from(Span::Plain("Your turn".into())).into()
    }

    /// The contents of the event and of the one for a file.
    fn events(content: &Content, urgent: bool, relates_to: Option<RelatesTo>) -> [Value; 2] {
        let source = Some(MediaSource::Plain("mxc://a/b".into()));
        let message = Message::new(content, &Routes::new(), source, urgent, relates_to);
        [json!(message.content), json!(message.file)]
    }

    fn text(msgtype: &str) -> Value {
        json!({
            "msgtype": msgtype, "body": "Your turn", "m.mentions": {},
            "format": "org.matrix.custom.html", "formatted_body": "Your turn",
        })
    }

    fn with_file(name: &str, bytes: &[u8]) -> Content {
        let file =
            Attachment { file_name: name.into(), bytes: bytes.into(), description: "".into() };
        Content { attachment: Some(file), ..words() }
    }

    #[test]
    fn only_what_is_urgent_or_mentions_someone_notifies_and_an_edit_never_does() {
        assert_eq!(events(&words(), false, None)[0], text("m.notice"));
        assert_eq!(events(&words(), true, None)[0], text("m.text"));

        let ann = user_id!("@ann:example.org");
        let mention = Text::from(Span::Mention { account: ids::account(ann), name: "Ann".into() });
        let [event, _] = events(&mention.into(), false, None);
        assert_eq!(event["msgtype"], "m.text");
        assert_eq!(event["m.mentions"], json!({"user_ids": [ann]}));

        let edit = json!({
            "msgtype": "m.notice", "body": "* Your turn", "m.mentions": {},
            "m.relates_to": {"rel_type": "m.replace", "event_id": "$old"},
            "m.new_content": text("m.text"),
        });
        let edited = Some(RelatesTo::Edited(owned_event_id!("$old")));
        assert_eq!(events(&words(), true, edited)[0], edit);
    }

    #[test]
    fn a_reply_names_its_event_and_mentions_nobody() {
        let mut reply = text("m.notice");
        reply["m.relates_to"] = json!({"m.in_reply_to": {"event_id": "$asked"}});
        let quoted = Some(RelatesTo::Quoted(owned_event_id!("$asked")));
        assert_eq!(events(&words(), false, quoted)[0], reply);
    }

    #[test]
    fn a_picture_has_its_size_and_the_text_as_its_caption() {
        let mut png = Vec::new();
        image::GrayImage::new(80, 60)
            .write_to(&mut Cursor::new(&mut png), ImageFormat::Png)
            .unwrap();
        let mut picture = text("m.image");
        (picture["filename"], picture["url"]) = (json!("table.png"), json!("mxc://a/b"));
        picture["info"] = json!({"mimetype": PNG, "size": png.len(), "w": 80, "h": 60});
        assert_eq!(events(&with_file("table.png", &png), false, None), [picture, Value::Null]);
    }

    #[test]
    fn another_file_follows_its_text() {
        let file = json!({
            "msgtype": "m.file", "body": "a.json", "filename": "a.json", "url": "mxc://a/b",
            "info": {"mimetype": "application/json", "size": 2}, "m.mentions": {},
        });
        assert_eq!(events(&with_file("a.json", b"{}"), false, None), [text("m.notice"), file]);
    }

    #[test]
    fn a_poll_offers_the_actions_under_their_ids() {
        const TEXT: &str = "org.matrix.msc1767.text";
        let action = Action {
            id: "m:1".into(),
            label: "Q Q".into(),
            emphasis: Emphasis::Go,
            enabled: true,
            cards: Default::default(),
        };
        let content = Content { poll: true, actions: vec![vec![action]], ..words() };
        let poll = json!({
            "org.matrix.msc3381.poll.start": {
                "kind": "org.matrix.msc3381.poll.disclosed",
                "max_selections": 1,
                "question": {TEXT: "Your turn"},
                "answers": [{"id": "m:1", TEXT: "Q Q"}],
            },
            TEXT: "Your turn",
            "m.mentions": {},
        });
        assert_eq!(events(&content, true, None)[0], poll);
    }
}
