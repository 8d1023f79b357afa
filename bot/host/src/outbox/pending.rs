//! What an adapter is asked to send, and how it may go wrong.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::port::{Account, MessageId, Place, Platform};
use crate::table::TableId;

/// Names one part of one table's screen. A part is shown by one message at a time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId {
    pub(crate) table: TableId,
    pub(crate) key: String,
}

/// Who may see a message. A private one must never be sent anywhere else.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Address {
    /// Everyone in the place.
    Place(Place),
    /// One person, in their DM with the bot.
    Direct(Account),
    /// One person, inside a shared place. Such a message is only ever made as an answer, through
    /// [`Outbox::claim`](super::Outbox::claim); the queue only edits and deletes it.
    Panel(Account),
}

impl Address {
    pub(crate) fn platform(&self) -> &Platform {
        match self {
            Address::Place(place) => &place.platform,
            Address::Direct(account) | Address::Panel(account) => &account.platform,
        }
    }
}

/// What a message is for, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Purpose {
    /// Starts a race. It was announced by [`PendingSend::reveal_in`].
    Reveal,
    /// The hand of a player who has something to decide.
    Prompt,
    /// No message: find out whether this DM works, and open it if need be. End the lease with
    /// [`reached`](super::Lease::reached) or [`Failure::DirectClosed`].
    Check,
    /// Tells a player that the table waits for them.
    Reminder,
    /// Sent once and left standing, such as a result.
    Notice,
    /// The table before and after play.
    Lobby,
    Table,
    /// What a person said to others.
    Talk,
    /// A message that is no longer wanted.
    Removal,
    /// The hand of a player who has nothing to decide. Under load its turn may never come.
    Hand,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SendKind {
    /// `nonce` (16 characters) is the same for each try at one message, even after a restart.
    Post {
        nonce: String,
    },
    Edit(MessageId),
    Delete(MessageId),
}

/// One request that is waiting to be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PendingSend {
    pub address: Address,
    pub purpose: Purpose,
    pub kind: SendKind,
    /// A [`Purpose::Reveal`] for this address follows so long after this parcel has arrived. Send
    /// this only when a request can be promised for that moment, and keep that one free.
    pub reveal_in: Option<Duration>,
}

/// Whether an adapter can send a parcel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Now,
    Later,
    /// Not before the budget that all places share has room again, unless the parcel changes.
    NeedsBudget,
    /// Neither this nor anything less urgent.
    Enough,
}

/// Why a send failed. A rate limit is no failure: drop the lease and take it again later.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// A timeout or a server error. The outbox tries again, after ever longer waits.
    Transient,
    /// The attachment was refused, for want of the named permission if that is known. The outbox
    /// goes on in text for a while.
    Attachment { missing_permission: Option<String> },
    /// The platform takes no more uploads from the bot for now. The outbox goes on in text for a
    /// while, and tells each reader why, once.
    UploadsCapped,
    /// The message was deleted, or can no longer be reached or edited. It is posted anew if it can be.
    MessageGone,
    /// The place was deleted or locked, or the bot was removed from it.
    PlaceGone,
    /// The person takes no DMs from the bot, or the platform lets the bot open none.
    DirectClosed,
    /// The person is invited to a DM and has not answered. Talk waits for them: call
    /// [`direct_opened`](super::Outbox::direct_opened) when they accept, and
    /// [`direct_declined`](super::Outbox::direct_declined) when they refuse.
    DirectPending,
    /// The bot may not post here for want of this permission, by the platform's name for it.
    Forbidden { missing_permission: String },
    /// The platform will never take this version of the message.
    Rejected,
}
