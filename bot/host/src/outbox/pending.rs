//! What an adapter is asked to send, and how it may go wrong.

use std::time::Duration;

use bettler_core::message::{Address, Purpose};
use bettler_core::port::MessageId;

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
    /// The purpose in whose place it is offered. That is its own, unless it goes ahead of a hand.
    pub rank: Purpose,
    /// It can wait where messages are scarce: a change to a lobby, or a table at no new milestone.
    pub is_optional: bool,
    /// It is worth a notification on the reader's phone.
    pub notifies: bool,
    /// It must not cause one, even where every new message does.
    pub silent: bool,
    pub kind: SendKind,
    /// The message that shows the part now, if an edit of it would do in place of a post.
    pub may_edit: Option<MessageId>,
    /// A [`Purpose::Reveal`] for this address follows this long after the message has arrived. Send
    /// this only when a request can be promised for that moment, and keep that one free.
    pub reveal_in: Option<Duration>,
}

/// Whether an adapter can make a send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Now,
    Later,
    /// Not before this shortage is over, unless the part changes or another part of its table has
    /// been leased for the same DM.
    After(Shortage),
    /// Stop offering: neither this nor anything less urgent can be sent.
    Enough,
}

/// Something that all places share, and that thousands of sends may wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortage {
    /// The platform's rate budget is spent.
    Budget,
    /// No further DM can be opened just now.
    NewDirects,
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
    /// The bot is a guest in the place, and can send nothing there until the next request. Call
    /// [`in_reach`](super::Outbox::in_reach) when that comes.
    OutOfReach,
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
