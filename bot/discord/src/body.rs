//! The host's content as a Discord message within Discord's size limits, and the message that
//! Discord returns.

use std::hash::BuildHasher;

use bettler_host::{Action, Content, Emphasis, Form, Time};
use bytes::Bytes;
use foldhash::quality::FixedState;
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{
    AttachmentId, ButtonStyle, ChannelId, CreateActionRow, CreateAllowedMentions, CreateAttachment,
    CreateButton, CreateInputText, CreateInteractionResponse, CreateInteractionResponseMessage,
    CreateModal, InputTextStyle, InteractionResponseFlags as Flags, MessageId, ReactionType,
    Timestamp,
};

use crate::ids;
use crate::markup::{self, Known, Markup, clamp};
use crate::rest::{Payload, SendError};
use crate::suits::{Emoji, SUITS, legible};

const MAX_CONTENT: usize = 2000;
const MAX_ALT_TEXT: usize = 1024;
const MAX_LABEL: usize = 80;
const MAX_MODAL_WORDS: usize = 45;
const MAX_ROWS: usize = 5;
const MAX_BUTTONS_IN_ROW: usize = 5;
const MAX_MENTIONS: usize = 100;
/// Sent in place of an empty text, which Discord refuses.
const NO_WORDS: &str = "…";

/// A whole message. Text, buttons, attachments and mentions are always sent, even if empty, since
/// the routes differ in what a missing field means.
pub(crate) struct Body {
    markup: Markup,
    /// The text with suit emojis, if it has suits and room for them.
    with_emojis: Option<String>,
    emojis: Vec<Emoji>,
    actions: Vec<Vec<Action>>,
    /// What the message says of its file, and the file.
    file: Option<(CreateAttachment, Bytes)>,
    file_digest: Option<u64>,
}

impl Body {
    pub(crate) fn new(mut content: Content, known: Known) -> Body {
        // An emoji takes some 30 characters, and is worth no line of text.
        let mut markup = fit(&mut content, Known { emojis: &[], ..known });
        let with_emojis = match markup.text.contains(SUITS.map(legible)) {
            true => markup::whole(&content.text(), MAX_CONTENT, known).map(|it| it.text),
            false => None,
        };
        if markup.text.is_empty() {
            NO_WORDS.clone_into(&mut markup.text);
        }
        markup.mentions.truncate(MAX_MENTIONS);
        let mut actions = content.actions;
        actions.retain(|row| !row.is_empty());
        actions.truncate(MAX_ROWS);
        actions.iter_mut().for_each(|row| row.truncate(MAX_BUTTONS_IN_ROW));
        let file = content.attachment.as_ref();
        let file_digest = file.map(|it| FixedState::default().hash_one((&it.file_name, &it.bytes)));
        let file = content.attachment.map(|file| {
            let listed = CreateAttachment::bytes(Vec::new(), file.file_name);
            (listed.description(label(&file.description, MAX_ALT_TEXT)), file.bytes.into())
        });
        Body { markup, with_emojis, emojis: known.emojis.to_vec(), actions, file, file_digest }
    }

    /// Returns whether it may have had any.
    pub(crate) fn drop_emojis(&mut self) -> bool {
        self.with_emojis = None;
        !std::mem::take(&mut self.emojis).is_empty()
    }

    pub(crate) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub(crate) fn file_digest(&self) -> Option<u64> {
        self.file_digest
    }

    pub(crate) fn drop_file(&mut self) {
        (self.file, self.file_digest) = (None, None);
    }

    /// For a new message in a channel. A repeat with the same nonce makes no second message.
    pub(crate) fn post(&self, nonce: &str) -> Payload {
        self.post_with(nonce, Flags::SUPPRESS_EMBEDS)
    }

    /// Like [`post`](Self::post), for a message that notifies nobody, not even in a DM.
    pub(crate) fn silent_post(&self, nonce: &str) -> Payload {
        self.post_with(nonce, Flags::SUPPRESS_EMBEDS | Flags::SUPPRESS_NOTIFICATIONS)
    }

    fn post_with(&self, nonce: &str, flags: Flags) -> Payload {
        let mut payload = self.payload(&self.fields().flags(flags));
        if let Some(json) = &mut payload.json {
            json["nonce"] = nonce.into();
            json["enforce_nonce"] = true.into();
        }
        payload
    }

    /// For any edit. The flags stay as they were set when the message was made.
    pub(crate) fn edit(&self, kept: Option<AttachmentId>) -> Payload {
        self.keeping(kept, "/attachments", self.payload(&self.fields()))
    }

    /// For the edit that replaces a loading state. A deferred response cannot suppress embeds, so
    /// this edit does.
    pub(crate) fn completion(&self) -> Payload {
        self.payload(&self.public())
    }

    pub(crate) fn public_follow_up(&self) -> Payload {
        self.payload(&self.public())
    }

    pub(crate) fn public_response(&self) -> Payload {
        self.payload(&CreateInteractionResponse::Message(self.public()))
    }

    pub(crate) fn private_follow_up(&self) -> Payload {
        self.payload(&self.private())
    }

    pub(crate) fn private_response(&self) -> Payload {
        self.payload(&CreateInteractionResponse::Message(self.private()))
    }

    pub(crate) fn update_response(&self, kept: Option<AttachmentId>) -> Payload {
        let update = self.payload(&CreateInteractionResponse::UpdateMessage(self.fields()));
        self.keeping(kept, "/data/attachments", update)
    }

    /// Makes an edit keep the attachment `kept` instead of uploading the same file again. `list` is
    /// the JSON pointer to the payload's attachments.
    fn keeping(&self, kept: Option<AttachmentId>, list: &str, mut payload: Payload) -> Payload {
        let listed = payload.json.as_mut().and_then(|json| json.pointer_mut(list));
        if let (Some(id), Some(listed), Some((file, _))) = (kept, listed, &self.file) {
            *listed = json!([{"id": id, "description": file.description}]);
            payload.file = None;
        }
        payload
    }

    fn public(&self) -> CreateInteractionResponseMessage {
        self.fields().flags(Flags::SUPPRESS_EMBEDS)
    }

    fn private(&self) -> CreateInteractionResponseMessage {
        self.fields().flags(Flags::EPHEMERAL | Flags::SUPPRESS_EMBEDS)
    }

    /// The fields that all of the message routes share.
    fn fields(&self) -> CreateInteractionResponseMessage {
        let button = |action: &Action| button(action, &self.emojis);
        let row = |row: &Vec<Action>| CreateActionRow::Buttons(row.iter().map(button).collect());
        CreateInteractionResponseMessage::new()
            .content(self.with_emojis.as_ref().unwrap_or(&self.markup.text))
            .components(self.actions.iter().map(row).collect())
            .allowed_mentions(CreateAllowedMentions::new().users(&self.markup.mentions))
            .files(self.file.iter().map(|(listed, _)| listed.clone()))
    }

    fn payload(&self, json: &impl serde::Serialize) -> Payload {
        let file = self.file.as_ref().map(|(it, bytes)| (it.filename.clone(), bytes.clone()));
        Payload { file, ..Payload::json(json) }
    }
}

/// Fits the text into a message by leaving out the oldest moves, and only then by cutting its end.
fn fit(content: &mut Content, known: Known) -> Markup {
    loop {
        let text = content.text();
        match markup::whole(&text, MAX_CONTENT, known) {
            Some(markup) => return markup,
            None if content.moves.is_empty() => return markup::cut(&text, MAX_CONTENT, known),
            None => drop(content.moves.remove(0)),
        }
    }
}

fn button(action: &Action, emojis: &[Emoji]) -> CreateButton {
    let style = match action.emphasis {
        Emphasis::Main => ButtonStyle::Primary,
        Emphasis::Go => ButtonStyle::Success,
        Emphasis::Quiet => ButtonStyle::Secondary,
        Emphasis::Danger => ButtonStyle::Danger,
    };
    let button = CreateButton::new(&action.id).style(style).disabled(!action.enabled);
    // Any other label may hold a person's name.
    if action.cards.is_empty() {
        return button.label(label(&action.label, MAX_LABEL));
    }
    match rank_and_emoji(action, emojis) {
        Some((rank, emoji)) => {
            let (id, name) = (emoji.id, Some(emoji.name.to_owned()));
            let emoji = ReactionType::Custom { animated: false, id, name };
            button.label(label(rank, MAX_LABEL)).emoji(emoji)
        }
        None => {
            button.label(label(&String::from_iter(action.label.chars().map(legible)), MAX_LABEL))
        }
    }
}

/// A button's one emoji stands before its label, which suits a move that is one card and no word.
/// It makes the button wider, so those of a field, which must not shift, get none.
fn rank_and_emoji<'a>(action: &'a Action, emojis: &'a [Emoji]) -> Option<(&'a str, &'a Emoji)> {
    let emoji = Emoji::of(action.label.chars().next_back()?, emojis)?;
    let rank = action.label.strip_suffix(emoji.suit)?;
    let is_bare = !rank.contains(SUITS) && !rank.contains(char::is_lowercase);
    (is_bare && action.emphasis == Emphasis::Main).then_some((rank, emoji))
}

/// Plain text for a field that takes at least one character and at most `limit`.
pub(crate) fn label(words: &str, limit: usize) -> String {
    let words = words.trim();
    clamp(if words.is_empty() { NO_WORDS } else { words }, limit)
}

pub(crate) fn modal(form: &Form) -> Payload {
    let input = CreateInputText::new(
        if form.several_lines { InputTextStyle::Paragraph } else { InputTextStyle::Short },
        label(&form.label, MAX_MODAL_WORDS),
        "value",
    )
    .required(form.required)
    .max_length(form.max_chars);
    let modal = CreateModal::new(&form.id, label(&form.title, MAX_MODAL_WORDS))
        .components(vec![CreateActionRow::InputText(input)]);
    Payload::json(&CreateInteractionResponse::Modal(modal))
}

/// A message as Discord returns it after a post or an edit.
#[derive(Deserialize)]
pub(crate) struct ShownMessage {
    pub(crate) id: MessageId,
    pub(crate) channel_id: ChannelId,
    edited_timestamp: Option<Timestamp>,
    #[serde(default)]
    attachments: Vec<Attached>,
    flags: Option<u64>,
}

#[derive(Deserialize)]
struct Attached {
    id: AttachmentId,
}

impl ShownMessage {
    pub(crate) fn read(message: &Value) -> Result<ShownMessage, SendError> {
        ShownMessage::deserialize(message)
            .map_err(|_| SendError::Transient("no message came back".into()))
    }

    pub(crate) fn message(&self) -> bettler_host::MessageId {
        ids::message(self.channel_id, self.id)
    }

    pub(crate) fn is_ephemeral(&self) -> bool {
        self.flags.is_some_and(|flags| flags & Flags::EPHEMERAL.bits() != 0)
    }

    pub(crate) fn attachment(&self) -> Option<AttachmentId> {
        self.attachments.first().map(|file| file.id)
    }

    /// When it was last edited, or else posted, by Discord's clock.
    pub(crate) fn at(&self) -> Time {
        match self.edited_timestamp {
            Some(edited) => Time(edited.unix_timestamp() * 1000 + i64::from(edited.millisecond())),
            None => ids::time_of(self.id.get()),
        }
    }
}

#[cfg(test)]
mod tests {
    use bettler_host::{MoveLine, Span, Text};

    use super::*;

    fn text(words: &str) -> Text {
        Span::Plain(words.to_owned()).into()
    }

    #[test]
    fn an_edit_states_that_it_has_no_file_no_buttons_and_no_pings() {
        let json = Body::new(text("Hello").into(), Known::NOTHING).edit(None).json.unwrap();
        let nobody = json!({"parse": [], "users": [], "roles": []});
        let expected = json!({
            "content": "Hello", "components": [], "attachments": [], "allowed_mentions": nobody,
        });
        assert_eq!(json, expected);
    }

    #[test]
    fn a_long_message_loses_its_oldest_moves_and_keeps_what_is_asked() {
        let line = |number: u32| MoveLine { number, text: text(&number.to_string().repeat(900)) };
        let moves = (1..=3).map(line).collect();
        let content = Content { moves, foot: text("Your turn"), ..text("Table").into() };
        let (second, third) = ("2".repeat(900), "3".repeat(900));
        assert_eq!(
            Body::new(content, Known::NOTHING).markup.text,
            format!("Table\n\n{second}\n{third}\n\nYour turn")
        );
    }

    #[test]
    fn suits_are_emojis_only_while_the_whole_text_fits() {
        let emojis = [Emoji { suit: '♠', name: "spades", id: u64::MAX.into() }];
        let sent = |cards: usize| {
            let known = Known { emojis: &emojis, ..Known::NOTHING };
            let body = Body::new(text(&"A♠".repeat(cards)).into(), known);
            body.edit(None).json.unwrap()["content"].take()
        };
        assert_eq!(sent(64), format!("A{}", emojis[0].tag()).repeat(64));
        assert_eq!(sent(65), "A♤".repeat(65));
    }

    #[test]
    fn an_edit_is_timed_by_discords_stamp_and_a_post_by_its_id() {
        let at = |edited: Value| {
            let id = (5u64 << 22).to_string();
            ShownMessage::read(&json!({"id": id, "channel_id": "1", "edited_timestamp": edited}))
                .unwrap()
                .at()
        };
        assert_eq!(at(Value::Null), Time(1_420_070_400_005));
        assert_eq!(at(json!("2015-01-01T00:00:01.250000+00:00")), Time(1_420_070_401_250));
    }
}
