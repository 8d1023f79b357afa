//! The host's content as the content of an event.

use std::io::Cursor;

use bettler_host::{Attachment, Content};
use image::{ImageFormat, ImageReader};
use matrix_sdk::ruma::events::poll::start::PollKind;
use matrix_sdk::ruma::events::poll::unstable_start::{
    NewUnstablePollStartEventContent, UnstablePollAnswer, UnstablePollStartContentBlock,
};
use matrix_sdk::ruma::events::relation::{Replacement, Reply, Thread};
use matrix_sdk::ruma::events::room::message::{
    FileInfo, FileMessageEventContent, FormattedBody, ImageMessageEventContent, MessageType,
    Relation, RelationWithoutReplacement, RoomMessageEventContent,
};
use matrix_sdk::ruma::events::room::{ImageInfo, MediaSource};
use matrix_sdk::ruma::events::{AnyMessageLikeEventContent, Mentions, StaticEventContent};
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk::ruma::{OwnedEventId, OwnedUserId, UInt};
use serde::Serialize;

use crate::markup::{Links, Markup, sanitize};

const PNG: &str = "image/png";
const GIF: &str = "image/gif";

pub(crate) type RawContent = Raw<AnyMessageLikeEventContent>;

#[derive(Clone)]
pub(crate) enum RelatesTo {
    /// Clients show this event above the message.
    Quoted(OwnedEventId),
    /// The message answers `asked` in a thread. Clients without threads show it as a reply.
    Thread { root: OwnedEventId, asked: OwnedEventId },
    /// The message is an edit of this event.
    Edited(OwnedEventId),
}

/// How a message is sent, beside what it says.
#[derive(Default)]
pub(crate) struct Envelope {
    pub(crate) notifies: bool,
    /// Whose DM it goes to.
    pub(crate) reader: Option<OwnedUserId>,
    pub(crate) relates_to: Option<RelatesTo>,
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
    /// A notice never notifies, so what is to notify or mentions someone is sent as text. A picture
    /// has the text as its caption, which saves an event each turn. Some clients hide captions, so
    /// any other file is a second event after the text.
    pub(crate) fn new(
        content: &Content,
        links: &Links,
        source: Option<MediaSource>,
        Envelope { notifies, reader, relates_to }: Envelope,
    ) -> Message {
        let Markup { plain, html, mentions } = Markup::of(&content.text(), links);
        let thread = match relates_to.clone() {
            Some(RelatesTo::Thread { root, asked }) => Some(Thread::plain(root, asked)),
            _ => None,
        };
        if content.poll
            && let Some(mut poll) = poll(content, &plain, reader.filter(|_| notifies))
        {
            poll.start.relates_to = thread.map(RelationWithoutReplacement::Thread);
            let kind = NewUnstablePollStartEventContent::TYPE;
            return Message { kind, content: raw(&poll), file: None };
        }
        let text = |plain, html| match notifies || !mentions.is_empty() {
            true => MessageType::text_html(plain, html),
            false => MessageType::notice_html(plain, html),
        };
        let (body, mut file) = match content.attachment.as_ref().zip(source) {
            Some((it, source)) if [PNG, GIF].contains(&media_type(it)) => {
                (picture(it, source, plain, html), None)
            }
            Some((it, source)) => (text(plain, html), Some(other_file(it, source))),
            None => (text(plain, html), None),
        };
        let mut event = event(body, Mentions::with_user_ids(mentions));
        match relates_to {
            Some(RelatesTo::Quoted(id)) => {
                event.relates_to = Some(Relation::Reply(Reply::with_event_id(id)));
            }
            Some(RelatesTo::Thread { .. }) => {
                for event in file.iter_mut().chain([&mut event]) {
                    event.relates_to = thread.clone().map(Relation::Thread);
                }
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
///
/// No push rule that Synapse has by default fits a poll, so it notifies only those whom it
/// `mentions`. Clients show the question without its line breaks.
fn poll(content: &Content, text: &str, mentions: Option<OwnedUserId>) -> Option<Poll> {
    let actions = content.actions.iter().flatten().filter(|action| action.enabled);
    let answers: Vec<_> = actions
        .map(|action| UnstablePollAnswer::new(&action.id, sanitize(&action.label)))
        .collect();
    let question = text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    let mut block = UnstablePollStartContentBlock::new(question, answers.try_into().ok()?);
    block.kind = PollKind::Disclosed;
    let start = NewUnstablePollStartEventContent::plain_text(text, block);
    Some(Poll { start, mentions: Mentions::with_user_ids(mentions) })
}

fn picture(file: &Attachment, source: MediaSource, plain: String, html: String) -> MessageType {
    let mut info = ImageInfo::new();
    let kind = media_type(file);
    (info.mimetype, info.size) = (Some(kind.to_owned()), UInt::try_from(file.bytes.len()).ok());
    let size = if kind == GIF { gif_size(&file.bytes) } else { png_size(&file.bytes) };
    (info.width, info.height) = size.map(|(w, h)| (w.into(), h.into())).unzip();
    info.is_animated = (kind == GIF).then_some(true);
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
        Some("gif") => GIF,
        Some("json" | "jsonl") => "application/json",
        Some("txt" | "toml") => "text/plain",
        _ => "application/octet-stream",
    }
}

/// Clients keep this much room for the picture while it loads.
fn png_size(bytes: &[u8]) -> Option<(u32, u32)> {
    ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png).into_dimensions().ok()
}

fn gif_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let side = |at: usize| Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into());
    side(6).zip(side(8))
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
    fn events(content: &Content, notifies: bool, relates_to: Option<RelatesTo>) -> [Value; 2] {
        let reader = Some(user_id!("@reader:example.org").to_owned());
        let source = Some(MediaSource::Plain("mxc://a/b".into()));
        let message = Message::new(
            content,
            &Links::default(),
            source,
            Envelope { notifies, reader, relates_to },
        );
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
    fn an_animation_is_a_picture_that_says_so() {
        let [gif, file] = events(&with_file("match.gif", b"GIF89a\x68\x01\x3c\x00"), false, None);
        let info = json!({"mimetype": GIF, "size": 10, "w": 360, "h": 60, "is_animated": true});
        assert_eq!((&gif["msgtype"], &gif["info"], file), (&json!("m.image"), &info, Value::Null));
    }

    #[test]
    fn an_answer_in_a_thread_has_its_file_there_too() {
        let (root, asked) = (owned_event_id!("$root"), owned_event_id!("$asked"));
        let relation = json!({
            "rel_type": "m.thread", "event_id": root,
            "is_falling_back": true, "m.in_reply_to": {"event_id": asked},
        });
        let thread = Some(RelatesTo::Thread { root, asked });
        for event in events(&with_file("a.json", b"{}"), false, thread) {
            assert_eq!(event["m.relates_to"], relation);
        }
    }

    #[test]
    fn a_poll_offers_the_actions_under_their_ids_and_mentions_its_reader() {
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
            "m.mentions": {"user_ids": ["@reader:example.org"]},
        });
        assert_eq!(events(&content, true, None)[0], poll);
    }
}
