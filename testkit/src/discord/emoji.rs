//! The application's emojis, and how a person reads them.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Value, json};

use super::world::{BOT, World};
use super::{Discord, id};

static TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"<:(\w{2,32}):([0-9]+)>").expect("the pattern is valid"));

const SUITS: [(&str, &str); 4] = [("club", "♣"), ("diamond", "♦"), ("heart", "♥"), ("spade", "♠")];

/// An emoji that the application owns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emoji {
    /// Its id.
    pub id: u64,
    /// Its name.
    pub name: String,
    /// What was uploaded.
    pub png: Vec<u8>,
}

impl Discord {
    /// The application's emojis, oldest first.
    pub fn emojis(&self) -> Vec<Emoji> {
        self.shared.world.lock().emojis.clone()
    }

    /// Deletes one in the developer portal. The bot is not told.
    pub fn delete_emoji(&self, id: u64) {
        self.shared.change(|world| world.emojis.retain(|emoji| emoji.id != id));
    }
}

impl World {
    pub(super) fn emoji_json(&self, emoji: &Emoji) -> Value {
        json!({
            "id": emoji.id.to_string(), "name": emoji.name, "roles": [], "user": self.user_json(BOT),
            "require_colons": true, "managed": false, "animated": false, "available": true,
        })
    }
}

/// The suit that an emoji shows, going by its name.
pub(super) fn suit_of(id: &Value, owned: &[Emoji]) -> Option<&'static str> {
    let emoji = owned.iter().find(|emoji| Some(emoji.id) == id::read(id))?;
    SUITS.iter().find(|(word, _)| emoji.name.contains(word)).map(|(_, suit)| *suit)
}

/// The bot's text with each suit as its usual sign, be it an emoji or an outline. Any other emoji
/// is its `:name:`, which is also what Discord shows for one that is gone.
pub(super) fn as_read(text: &str, owned: &[Emoji]) -> String {
    let read = |tag: &Captures| match suit_of(&tag[2].into(), owned) {
        Some(suit) => suit.to_owned(),
        None => format!(":{}:", &tag[1]),
    };
    TAG.replace_all(text, read).replace('♧', "♣").replace('♤', "♠")
}
