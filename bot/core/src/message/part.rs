//! One keyed part of a screen, as the host wants it shown.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use bettler_render::{Scene, Style};
use serde::{Deserialize, Serialize};

use super::packed::Packed;
use super::{Address, Hush, Purpose};
use crate::ids::{PlayerId, PromptId};
use crate::port::{Content, Language, Text};
use crate::prose::Locale;

/// A message whose picture is not painted yet.
#[derive(Clone, Debug, Default, Hash)]
pub struct Unpainted {
    pub content: Content,
    pub picture: Option<Picture>,
    /// Goes under the head if there is no picture.
    pub instead: Text,
}

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Picture {
    pub scene: Scene,
    pub style: Style,
    pub description: String,
    /// If not empty, this goes with the picture in place of the message's whole text.
    pub brief: Text,
}

impl Picture {
    /// `None` for a reader who gets no pictures.
    pub fn new(scene: impl Into<Scene>, alt: &Text, locale: Locale) -> Option<Picture> {
        Picture::of_table(scene, alt, locale).filter(|_| locale.style().is_some())
    }

    /// For one of a table's own messages, whose scene a platform may draw itself.
    pub fn of_table(scene: impl Into<Scene>, alt: &Text, locale: Locale) -> Option<Picture> {
        let description = alt.to_string().replace('\n', " ");
        let brief = Text::default();
        Some(Picture { style: locale.table_style()?, scene: scene.into(), description, brief })
    }
}

impl Unpainted {
    /// The text and the buttons that go with the picture, and the picture.
    pub fn with_picture(self) -> (Content, Option<Picture>) {
        match self.picture {
            Some(Picture { ref brief, .. }) if !brief.is_empty() => {
                let (head, moves, foot) = (brief.clone(), Vec::new(), Text::default());
                (Content { head, moves, foot, ..self.content }, self.picture)
            }
            Some(_) => (self.content, self.picture),
            None => (self.without_picture(), None),
        }
    }

    pub fn without_picture(self) -> Content {
        Content { head: Text::paragraphs([self.content.head, self.instead]), ..self.content }
    }
}

impl From<Content> for Unpainted {
    fn from(content: Content) -> Unpainted {
        Unpainted { content, ..Unpainted::default() }
    }
}

impl From<Text> for Unpainted {
    fn from(text: Text) -> Unpainted {
        Content::from(text).into()
    }
}

/// When a part gets a new message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepostPolicy {
    /// Whenever it has none, or that one has scrolled out of view or is too old to edit.
    KeepInView,
    /// Whenever it has none. A message that has scrolled away or grown old stays where it is.
    StayInPlace,
    /// Once. It is edited and deleted like any other, but never comes back.
    Single,
    /// Never; a message that it has is kept current.
    EditOnly,
    /// Once, and then the outbox forgets it.
    SendAndForget,
    /// For each new version. Older messages stay, and their moves are not repeated.
    Appended,
}

#[derive(Debug)]
pub struct Part {
    pub key: String,
    pub address: Address,
    pub purpose: Purpose,
    pub repost: RepostPolicy,
    pub body: Packed,
    /// A hash of the body, never 0. Should a new release hash differently, messages are resent once.
    pub version: u64,
    /// The table's `undo_count`. While it stays the same, a replaced version never comes back.
    pub undo_count: u32,
    /// The language of any line that the outbox adds, such as a warning.
    pub language: Language,
    /// Whose DM this goes to.
    pub reader: Option<PlayerId>,
    /// The prompt whose clock starts once every part that names it has been delivered.
    pub prompt: Option<PromptId>,
    pub edit_window: Option<Duration>,
    pub reveal_in: Option<Duration>,
    /// Once this is sent, the table's other messages in its place are posted again, so that they
    /// stay at the bottom of the chat.
    pub reposts_others: bool,
    /// The key of a part that has to be posted before this one.
    pub below: Option<String>,
    /// It only updates a message that was sent earlier. If there is none, the outbox drops it.
    pub leftover: bool,
    /// Where messages are scarce, a version with a new milestone is sent, and others may be skipped.
    pub milestone: Option<u64>,
    /// An appended part that notifies nobody: a version edits the last message while that is in view.
    pub quiet: bool,
    pub hush: Option<Box<Hush>>,
}

impl Part {
    pub fn new(
        key: String,
        address: Address,
        purpose: Purpose,
        repost: RepostPolicy,
        body: Unpainted,
    ) -> Part {
        let version = digest(&body);
        Part {
            key,
            address,
            purpose,
            repost,
            body: body.into(),
            version,
            undo_count: 0,
            language: Language::default(),
            reader: None,
            prompt: None,
            edit_window: None,
            reveal_in: None,
            reposts_others: false,
            below: None,
            leftover: false,
            milestone: None,
            quiet: false,
            hush: None,
        }
    }

    /// Makes this a part that is sent once and never edited.
    pub fn frozen(self) -> Part {
        Part { version: digest(&self.key), ..self }
    }

    /// Makes this a part that gets a new message for each `occasion`, and for no other change.
    pub fn appended_on(self, occasion: u32) -> Part {
        Part { repost: RepostPolicy::Appended, version: digest(&occasion), ..self }
    }

    /// Makes each new `milestone` an occasion too, and one that is not to be skipped.
    pub fn with_milestone(self, milestone: &impl Hash) -> Part {
        let milestone = digest(milestone);
        Part { milestone: Some(milestone), version: digest(&(self.version, milestone)), ..self }
    }
}

pub fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish().max(1)
}
