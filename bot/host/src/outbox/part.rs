//! One keyed part of a screen, as the host wants it shown.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use bettler_render::{Scene, Style};
use serde::{Deserialize, Serialize};

use super::packed::Packed;
use super::{Address, Purpose};
use crate::port::{Content, Language, Text};
use crate::prose::Words;
use crate::store::PlayerId;
use crate::table::PromptId;

/// A message whose picture is not painted yet.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Sheet {
    pub(crate) content: Content,
    pub(crate) picture: Option<Picture>,
    /// Goes under the head if there is no picture.
    pub(crate) instead: Text,
}

#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub(super) scene: Scene,
    pub(super) style: Style,
    pub(super) description: String,
}

impl Picture {
    /// `None` for a reader who gets no pictures.
    pub(crate) fn new(scene: impl Into<Scene>, alt: &Text, words: Words) -> Option<Picture> {
        let description = alt.to_string().replace('\n', " ");
        Some(Picture { style: words.style()?, scene: scene.into(), description })
    }
}

impl Sheet {
    pub(super) fn without_picture(self) -> Content {
        Content { head: Text::paragraphs([self.content.head, self.instead]), ..self.content }
    }
}

impl From<Content> for Sheet {
    fn from(content: Content) -> Sheet {
        Sheet { content, ..Sheet::default() }
    }
}

impl From<Text> for Sheet {
    fn from(text: Text) -> Sheet {
        Content::from(text).into()
    }
}

/// When a part gets a new message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    /// Whenever it has none, or that one is buried or too old to edit.
    Kept,
    /// Whenever it has none. However buried or old, it stays where it is.
    Fixed,
    /// Once. It is edited and deleted like any other, but never comes back.
    Single,
    /// Never; a message that it has is kept current.
    EditOnly,
    /// Once, and then the outbox forgets it.
    Forgotten,
    /// For each new version. Older messages stay, and their moves are not repeated.
    Appended,
}

#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) key: String,
    pub(crate) address: Address,
    pub(crate) purpose: Purpose,
    pub(crate) life: Life,
    pub(crate) sheet: Packed,
    /// A hash of the sheet, never 0. Should a new release hash differently, messages are resent once.
    pub(crate) version: u64,
    /// Its table's. Within one edition, a version that was replaced never comes back.
    pub(crate) edition: u32,
    /// For what the outbox has to add.
    pub(crate) language: Language,
    /// Whose DM this goes to.
    pub(crate) reader: Option<PlayerId>,
    /// The prompt whose clock waits for this part, and any other that names it, to arrive.
    pub(crate) prompt: Option<PromptId>,
    pub(crate) edit_window: Option<Duration>,
    pub(crate) reveal_in: Option<Duration>,
    /// What was in its place before is to come again below it.
    pub(crate) buries: bool,
    /// The key of the part that has to stand above it.
    pub(crate) below: Option<String>,
    /// It is only for a message that an earlier version may have left, and takes no room otherwise.
    pub(crate) leftover: bool,
}

impl Part {
    pub(crate) fn new(
        key: String,
        address: Address,
        purpose: Purpose,
        life: Life,
        sheet: Sheet,
    ) -> Part {
        let version = digest(&sheet);
        Part {
            key,
            address,
            purpose,
            life,
            sheet: sheet.into(),
            version,
            edition: 0,
            language: Language::default(),
            reader: None,
            prompt: None,
            edit_window: None,
            reveal_in: None,
            buries: false,
            below: None,
            leftover: false,
        }
    }

    /// Makes this a part that is sent once, as it is then.
    pub(crate) fn frozen(self) -> Part {
        Part { version: digest(&self.key), ..self }
    }

    /// Makes this a part that gets a new message for each `occasion`, and for no other change.
    pub(crate) fn appended_on(self, occasion: u32) -> Part {
        Part { life: Life::Appended, version: digest(&occasion), ..self }
    }
}

pub(super) fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish().max(1)
}
