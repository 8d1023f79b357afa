//! One version of a message, as a person sees it.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::emoji::{self, Emoji};
use super::id::{ChannelId, MessageId, UserId};
use super::rules::{self, component};
use super::{clock, world};

/// Message flags.
pub(super) mod flag {
    pub(crate) const SUPPRESS_EMBEDS: u64 = 1 << 2;
    pub(crate) const EPHEMERAL: u64 = 1 << 6;
    pub(crate) const LOADING: u64 = 1 << 7;
    pub(crate) const SILENT: u64 = 1 << 12;
    pub(crate) const VOICE: u64 = 1 << 13;
    pub(crate) const COMPONENTS_V2: u64 = 1 << 15;
}

/// A message as it was at one moment. Later edits do not change this value, so a test can keep
/// it and press one of its buttons when they are stale.
#[derive(Clone, Debug)]
pub struct Message {
    /// The same for every version.
    pub id: MessageId,
    /// Where it is.
    pub channel: ChannelId,
    /// Who wrote it.
    pub author: UserId,
    /// Its text, markup included. The bot's suits are `♣♦♥♠` however it wrote them, as a person
    /// would read them.
    pub content: String,
    /// Its text exactly as sent.
    pub raw_content: String,
    /// Its buttons in reading order.
    pub buttons: Vec<Button>,
    /// Its string selects in reading order.
    pub selects: Vec<Select>,
    /// Its files, those shown inside an embed included.
    pub attachments: Vec<Attachment>,
    /// Whether only one person sees it.
    pub ephemeral: bool,
    /// Whether it is still the "thinking…" of a deferred answer.
    pub loading: bool,
    /// The people this version highlights, by its text and `allowed_mentions`.
    pub mentions: Vec<UserId>,
    /// The roles this version highlights.
    pub mentioned_roles: Vec<u64>,
    /// Whether this version has a live `@everyone` or `@here`.
    pub mentions_everyone: bool,
    /// The people who were notified by name when it was posted. Edits notify nobody.
    pub pinged: Vec<UserId>,
    /// 0 as posted, and one more with each edit.
    pub version: u32,
    /// When this version was made, if by an edit, on the stand-in's clock.
    pub edited_ms: Option<u64>,
    /// Orders all versions of all messages by when they appeared.
    pub sequence: u64,
    pub(super) viewer: Option<UserId>,
    pub(super) flags: u64,
    pub(super) embeds: Arc<[Value]>,
    pub(super) components: Arc<[Value]>,
    pub(super) interaction_metadata: Option<Arc<Value>>,
    pub(super) nonce: Option<Value>,
    pub(super) reply_to: Option<MessageId>,
}

/// A button on a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    /// Its label, or its emoji if it has no label. A suit's emoji is read after the label: `Q♠`.
    pub label: String,
    /// Its label exactly as sent.
    pub raw_label: String,
    /// The name of its emoji.
    pub emoji: Option<String>,
    /// Its `custom_id`; empty for a link.
    pub id: String,
    /// Whether it is greyed out.
    pub disabled: bool,
    /// 1 primary, 2 secondary, 3 success, 4 danger, 5 link.
    pub style: u64,
    /// The row it is in, from 0.
    pub row: usize,
}

/// A string select on a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Select {
    /// Its `custom_id`.
    pub id: String,
    /// Each option's label and value.
    pub options: Vec<(String, String)>,
    /// How many options may be chosen.
    pub choose: std::ops::RangeInclusive<usize>,
    /// Whether it is greyed out.
    pub disabled: bool,
}

/// A file on a message.
#[derive(Clone, PartialEq, Eq)]
pub struct Attachment {
    /// New with each upload.
    pub id: u64,
    /// Its name.
    pub filename: String,
    /// The type with which it was uploaded, such as `image/png`.
    pub content_type: Option<String>,
    /// Its alt text.
    pub alt: Option<String>,
    /// What was uploaded; empty without [`Config::keep_history`](super::Config::keep_history).
    pub bytes: Arc<[u8]>,
    /// How many bytes were uploaded.
    pub size: usize,
}

impl Message {
    /// An empty message, not yet posted.
    pub(super) fn blank(id: MessageId, channel: ChannelId, author: UserId) -> Message {
        Message {
            id,
            channel,
            author,
            content: String::new(),
            raw_content: String::new(),
            buttons: Vec::new(),
            selects: Vec::new(),
            attachments: Vec::new(),
            ephemeral: false,
            loading: false,
            mentions: Vec::new(),
            mentioned_roles: Vec::new(),
            mentions_everyone: false,
            pinged: Vec::new(),
            version: 0,
            edited_ms: None,
            sequence: 0,
            viewer: None,
            flags: 0,
            embeds: Arc::default(),
            components: Arc::default(),
            interaction_metadata: None,
            nonce: None,
            reply_to: None,
        }
    }

    /// Whether the bot wrote it.
    pub fn is_from_bot(&self) -> bool {
        self.author == world::BOT
    }

    /// Whether it was sent so as to notify nobody, not even in a DM.
    pub fn is_silent(&self) -> bool {
        self.flags & flag::SILENT != 0
    }

    /// When it was posted, on the stand-in's clock.
    pub fn created_ms(&self) -> u64 {
        clock::created_ms(self.id.0)
    }

    /// The first button with this label, or else with this `custom_id`.
    pub fn button(&self, label_or_id: &str) -> Option<&Button> {
        let by_label = self.buttons.iter().find(|button| button.label == label_or_id);
        by_label.or_else(|| self.buttons.iter().find(|button| button.id == label_or_id))
    }

    /// Whether it has such a button, and that is enabled.
    pub fn offers(&self, label_or_id: &str) -> bool {
        self.button(label_or_id).is_some_and(|button| !button.disabled)
    }

    /// Its embeds, in Discord's JSON.
    pub fn embeds(&self) -> &[Value] {
        &self.embeds
    }

    /// All its prose, a piece to a line: the content, text displays and the text of embeds.
    pub fn text(&self) -> String {
        let embedded = self.embeds.iter().flat_map(rules::embed_texts);
        self.own_texts().chain(embedded).collect::<Vec<_>>().join("\n")
    }

    /// The prose in which a mention is live, which it is not in an embed.
    pub(super) fn own_texts(&self) -> impl Iterator<Item = &str> {
        let displays = component::all(&self.components).into_iter();
        let displays = displays.filter_map(|part| part["content"].as_str());
        std::iter::once(self.content.as_str()).chain(displays).filter(|text| !text.is_empty())
    }

    pub(super) fn is_visible_to(&self, user: UserId) -> bool {
        self.viewer.is_none_or(|viewer| viewer == user)
    }

    pub(super) fn show_only_to(&mut self, user: UserId) {
        self.viewer = Some(user);
        self.ephemeral = true;
    }

    pub(super) fn set_components(&mut self, components: Vec<Value>, owned: &[Emoji]) {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let count = |value: &Value| value.as_u64().unwrap_or(1) as usize;
        (self.buttons, self.selects) = (Vec::new(), Vec::new());
        let mut rows = 0_usize;
        for part in component::all(&components) {
            let (id, disabled) = (text(&part["custom_id"]), part["disabled"] == true);
            match component::kind(part) {
                component::ROW | component::SECTION => rows += 1,
                component::BUTTON => self.buttons.push(Button {
                    label: match emoji::suit_of(&part["emoji"]["id"], owned) {
                        Some(suit) => text(&part["label"]) + suit,
                        None => {
                            let label = part.get("label").unwrap_or(&part["emoji"]["name"]);
                            emoji::as_read(&text(label), &[])
                        }
                    },
                    raw_label: text(&part["label"]),
                    emoji: part["emoji"]["name"].as_str().map(str::to_owned),
                    id,
                    disabled,
                    style: part["style"].as_u64().unwrap_or_default(),
                    row: rows.saturating_sub(1),
                }),
                component::STRING_SELECT => self.selects.push(Select {
                    id,
                    options: rules::items(&part["options"])
                        .iter()
                        .map(|option| (text(&option["label"]), text(&option["value"])))
                        .collect(),
                    choose: count(&part["min_values"])..=count(&part["max_values"]),
                    disabled,
                }),
                _ => {}
            }
        }
        self.components = components.into();
    }
}

/// The text, then `<files>` and `[buttons]`; a disabled button is `(so)`.
impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&if self.loading { "thinking…".to_owned() } else { self.text() })?;
        for file in &self.attachments {
            write!(formatter, " <{}: {}>", file.filename, file.alt.as_deref().unwrap_or_default())?;
        }
        for button in &self.buttons {
            let (open, close) = if button.disabled { ('(', ')') } else { ('[', ']') };
            write!(formatter, " {open}{}{close}", button.label)?;
        }
        for select in &self.selects {
            let labels: Vec<&str> = select.options.iter().map(|(label, _)| &**label).collect();
            write!(formatter, " {{{}}}", labels.join(" | "))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Attachment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({} bytes, alt {:?})", self.filename, self.size, self.alt)
    }
}
