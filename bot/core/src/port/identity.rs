//! Platforms, and the opaque ids of the people, places and messages on them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A platform's key in the store, such as `discord`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Platform(pub String);

/// Someone's login on a platform.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Account {
    pub platform: Platform,
    pub id: String,
}

/// A channel, thread, room or DM.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub platform: Platform,
    pub id: String,
}

/// A message that the bot has sent.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MessageId {
    pub place: Place,
    pub id: String,
}

/// What a platform can do. Screens are drawn to fit.
#[derive(Clone, Debug)]
pub struct Abilities {
    pub platform: Platform,
    /// The platform's name in prose.
    pub label: String,
    pub commands: CommandStyle,
    pub buttons: bool,
    /// It can carry pictures and files.
    pub pictures: bool,
    /// It draws the scenes of tables, hands and results itself, and so needs no pictures of them.
    pub scenes: bool,
    /// Its input is a script, with a line for each prompt. No move is made for a player, and
    /// nothing is a tap away.
    pub scripted: bool,
    /// It can show a message in a shared place to one person only.
    pub panels: bool,
    /// It has more than one place, so join codes are of use.
    pub other_places: bool,
    /// During play nothing is edited. A hand or table gets a new message when there is an occasion,
    /// such as a person's turn, with the moves since its last message.
    pub appends: bool,
    /// It can put a prompt as a poll, for those who ask for that.
    pub polls: bool,
    /// A DM works only once the person has accepted it.
    pub invites: bool,
    /// A message older than this is posted anew instead of edited.
    pub edit_window: Option<Duration>,
}

/// How commands are written on a platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandStyle {
    /// The tree that `Host::menu` returns: `/bettler join`.
    Slash,
    /// A line of text after this prefix, which may be empty.
    Typed(&'static str),
}
