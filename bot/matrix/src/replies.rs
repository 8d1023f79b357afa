//! The queue of answers and greetings, which the outbox does not keep.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use bettler_host::{Address, Content, PartId};
use matrix_sdk::ruma::{
    EventId, OwnedRoomId, OwnedTransactionId, OwnedUserId, RoomId, TransactionId, UserId,
};
use tokio::time::Instant;

use crate::ids;
use crate::lock::lock;
use crate::message::RelatesTo;

const MAX_WAITING: usize = 500;
const MAX_PER_ADDRESS: usize = 50;
/// Under a rate limit, one room's questions must not use up the events of every table.
const MAX_PER_ADDRESS_WHEN_LIMITED: usize = 4;
const MAX_AGE: Duration = Duration::from_secs(5 * 60);

pub(crate) struct Reply {
    pub(crate) address: Address,
    pub(crate) transaction: OwnedTransactionId,
    pub(crate) content: Content,
    /// How it relates to what it answers, if it goes to the room of that.
    pub(crate) relation: Option<(OwnedRoomId, RelatesTo)>,
    /// Even in an encrypted room.
    pub(crate) unencrypted: bool,
    /// A hand to post anew below it.
    pub(crate) hand: Option<PartId>,
    /// Who asked, if it answers a command.
    pub(crate) asker: Option<OwnedUserId>,
    made: Instant,
    due: Instant,
}

impl Reply {
    /// The transaction id is made from `cause`, so an event that is handled twice is answered once.
    pub(crate) fn new(address: Address, cause: &EventId, content: Content) -> Reply {
        Reply::with_transaction(
            format!("re-{}", ids::digest(cause.as_str())).into(),
            address,
            content,
        )
    }

    pub(crate) fn unencrypted(room: &RoomId, content: Content) -> Reply {
        let reply = Reply::with_transaction(
            TransactionId::new(),
            Address::Place(ids::place(room)),
            content,
        );
        Reply { unencrypted: true, ..reply }
    }

    pub(crate) fn asked_by(self, asker: &UserId) -> Reply {
        Reply { asker: Some(asker.to_owned()), ..self }
    }

    fn with_transaction(
        transaction: OwnedTransactionId,
        address: Address,
        content: Content,
    ) -> Reply {
        let now = Instant::now();
        Reply {
            address,
            transaction,
            content,
            relation: None,
            asker: None,
            unencrypted: false,
            hand: None,
            made: now,
            due: now,
        }
    }

    pub(crate) fn relating(self, room: &RoomId, to: Option<RelatesTo>) -> Reply {
        Reply { relation: to.map(|to| (room.to_owned(), to)), ..self }
    }

    pub(crate) fn followed_by(self, hand: PartId) -> Reply {
        Reply { hand: Some(hand), ..self }
    }
}

#[derive(Default)]
pub(crate) struct Replies(Mutex<VecDeque<Reply>>);

impl Replies {
    /// When the queue is full, the oldest reply to the same address is dropped, or else this one.
    pub(crate) fn add(&self, reply: Reply, limited: bool) {
        let mut waiting = lock(&self.0);
        let most = if limited { MAX_PER_ADDRESS_WHEN_LIMITED } else { MAX_PER_ADDRESS };
        let same_address = |other: &Reply| other.address == reply.address;
        if waiting.len() >= MAX_WAITING
            || waiting.iter().filter(|it| same_address(it)).count() >= most
        {
            tracing::debug!("too many answers are waiting, so one is dropped");
            let Some(oldest) = waiting.iter().position(same_address) else { return };
            waiting.remove(oldest);
        }
        waiting.push_back(reply);
    }

    pub(crate) fn is_empty(&self) -> bool {
        lock(&self.0).is_empty()
    }

    pub(crate) fn take(&self, mut can_send: impl FnMut(&Address) -> bool) -> Option<Reply> {
        let (mut waiting, now) = (lock(&self.0), Instant::now());
        waiting.retain(|reply| now < reply.made + MAX_AGE);
        let index = waiting.iter().position(|it| it.due <= now && can_send(&it.address))?;
        waiting.remove(index)
    }

    pub(crate) fn put_back(&self, reply: Reply, wait: Duration) {
        lock(&self.0).push_front(Reply { due: Instant::now() + wait, ..reply });
    }

    /// The first time after `since` at which one that was put back may be tried again.
    pub(crate) fn next_due(&self, since: Instant) -> Option<Instant> {
        lock(&self.0).iter().map(|reply| reply.due).filter(|due| *due > since).min()
    }
}
