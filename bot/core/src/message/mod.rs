//! A message that a screen wants shown: for whom, how urgently, and what it holds.

mod hush;
mod packed;
mod part;

use serde::{Deserialize, Serialize};

use crate::port::{Account, Place, Platform};

pub use hush::Hush;
pub use part::{Part, Picture, RepostPolicy, Unpainted, digest};

/// Who may see a message. A private one must never be sent anywhere else.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Address {
    /// Everyone in the place.
    Place(Place),
    /// One person, in their DM with the bot.
    Direct(Account),
    /// One person, inside a shared place. Such a message is only ever made as an answer, through
    /// `Outbox::claim`; the queue only edits and deletes it.
    Panel(Account),
}

impl Address {
    pub fn platform(&self) -> &Platform {
        match self {
            Address::Place(place) => &place.platform,
            Address::Direct(account) | Address::Panel(account) => &account.platform,
        }
    }
}

/// What a message is for, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Purpose {
    /// Starts a race. It was announced by `PendingSend::reveal_in`.
    Reveal,
    /// The hand of a player who has something to decide.
    Prompt,
    /// No message: find out whether this DM works, and open it if need be. End the lease with
    /// `reached` or `Failure::DirectClosed`.
    Check,
    /// Tells a player that the table waits for them.
    Reminder,
    /// Sent once and never edited, such as a result.
    Notice,
    /// The table before and after play.
    Lobby,
    Table,
    /// What a person said to others.
    Talk,
    /// A message that is no longer wanted.
    Removal,
    /// The hand of a player who has nothing to decide. Under load it may never be sent.
    Hand,
}
