//! One message, ready to send.

use bettler_engine::CardSet;
use serde::{Deserialize, Serialize};

use super::Text;

/// What one message holds. The text alone is always enough to play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Content {
    pub head: Text,
    /// The last few moves, oldest first.
    pub moves: Vec<MoveLine>,
    /// What is asked of the reader.
    pub foot: Text,
    pub attachment: Option<Attachment>,
    /// At most five rows of at most five buttons. A field that comes as a scene has more rows.
    pub actions: Vec<Vec<Action>>,
    /// Send this as a poll: the text is its question, and the 1 to 20 actions are its answers. It
    /// has no attachment.
    pub poll: bool,
}

impl Content {
    /// Head, moves and foot as one text.
    pub fn text(&self) -> Text {
        let moves = Text::lines(self.moves.iter().map(|line| line.text.clone()));
        Text::paragraphs([self.head.clone(), moves, self.foot.clone()])
    }

    pub fn with_actions(mut self, row: Vec<Action>) -> Content {
        self.actions.extend(row.chunks(5).map(<[Action]>::to_vec));
        self
    }
}

impl From<Text> for Content {
    fn from(head: Text) -> Content {
        Content { head, ..Content::default() }
    }
}

/// One line of play. Where messages are appended instead of edited, each `number` is shown once.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MoveLine {
    /// Rises through a match.
    pub number: u32,
    pub text: Text,
}

/// A picture or a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attachment {
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// Bare words that say what it shows.
    pub description: String,
}

/// A button.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Action {
    /// Comes back as [`Request::Press`](super::Request::Press). At most 100 ASCII characters, and
    /// unique in its message.
    pub id: String,
    /// Bare words, which may hold a person's name.
    pub label: String,
    pub emphasis: Emphasis,
    pub enabled: bool,
    /// The cards of the reader's hand, or of the field, that a move is about.
    #[serde(default)]
    pub cards: CardSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Emphasis {
    Main,
    Go,
    Quiet,
    Danger,
}
