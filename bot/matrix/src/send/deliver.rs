//! Sends one leased update or one reply to Matrix, and reports the outcome.

use std::time::Duration;

use bettler_host::{Address, Failure, Lease, MessageId, Phrase, Purpose, SendKind, Text, Time};
use matrix_sdk::ruma::TransactionId;
use tokio::time::Instant;

use super::room_sender::{RoomSender, SendError};
use crate::adapter::Adapter;
use crate::ids;
use crate::limiter::Permit;
use crate::message::RelatesTo;
use crate::replies::Reply;

/// For all the requests of one message together.
const SEND_TIMEOUT: Duration = Duration::from_secs(40);
const REPLY_RETRY: Duration = Duration::from_secs(2);

enum Done {
    Delivered(MessageId, Time),
    Reached,
    Deleted,
}

pub(super) async fn update(adapter: &Adapter, lease: Lease, permit: &Permit) {
    let (pending, began) = (lease.pending().clone(), Instant::now());
    match with_timeout(deliver(adapter, &lease, permit)).await {
        Ok(Done::Delivered(message, at)) => lease.delivered(message, at),
        Ok(Done::Reached) => lease.reached(),
        Ok(Done::Deleted) => lease.deleted(),
        Err(SendError::RateLimited) => drop(lease),
        Err(SendError::Failed(failure)) => {
            let closed = matches!(failure, Failure::DirectClosed | Failure::DirectPending);
            lease.failed(failure);
            if let (true, Address::Direct(account)) = (closed, &pending.address)
                && let Some(user) = ids::user_of(account)
            {
                adapter.directs.repeat_change_since(&user, began);
            }
        }
    }
}

async fn deliver(adapter: &Adapter, lease: &Lease, permit: &Permit) -> Result<Done, SendError> {
    let pending = lease.pending();
    let gone = || SendError::Failed(Failure::MessageGone);
    if let SendKind::Delete(message) = &pending.kind {
        // Nothing is redacted in a DM: earlier hands stay there anyway, and clients would show
        // "removed" in place of the last.
        if matches!(pending.address, Address::Direct(_)) {
            return Ok(Done::Deleted);
        }
        let place = Address::Place(message.place.clone());
        let sender = RoomSender::to(adapter, &place, permit).await?;
        return sender
            .redact(&ids::event_of(message).ok_or_else(gone)?)
            .await
            .map(|()| Done::Deleted);
    }
    let sender = RoomSender::to(adapter, &pending.address, permit).await?;
    if pending.purpose == Purpose::Check {
        return Ok(Done::Reached);
    }
    let (transaction, edited) = match &pending.kind {
        SendKind::Post { nonce } => (nonce.as_str().into(), None),
        SendKind::Edit(shown) if shown.place == ids::place(sender.room()) => {
            (TransactionId::new(), Some(ids::event_of(shown).ok_or_else(gone)?))
        }
        // The person has another DM by now.
        SendKind::Edit(_) | SendKind::Delete(_) => return Err(gone()),
    };
    let relates_to = edited.clone().map(RelatesTo::Edited);
    let message = sender.compose(&lease.draw().await, pending.notifies, relates_to).await?;
    // Taken before sending: a player's answer can arrive before the homeserver's response does, and
    // must still count as later than the message.
    let at = adapter.clock.now();
    let event = sender.send(message, &transaction).await?;
    Ok(Done::Delivered(ids::message(sender.room(), &edited.unwrap_or(event)), at))
}

pub(super) async fn reply(adapter: &Adapter, reply: Reply, permit: &Permit) {
    let sent = with_timeout(async {
        let sender = RoomSender::to(adapter, &reply.address, permit).await?;
        // The person may have another DM by now, which lacks the thread.
        let relation = reply.relation.clone().filter(|(room, _)| room == sender.room());
        let relates_to = relation.map(|(_, relates_to)| relates_to);
        let message = sender.compose(&reply.content, false, relates_to).await?;
        match reply.unencrypted {
            true => sender.send_unencrypted(message, &reply.transaction).await,
            false => sender.send(message, &reply.transaction).await,
        }
    });
    match sent.await {
        Err(SendError::RateLimited) => adapter.replies.put_back(reply, Duration::ZERO),
        Err(SendError::Failed(
            Failure::Transient | Failure::DirectClosed | Failure::DirectPending,
        )) => {
            adapter.replies.put_back(reply, REPLY_RETRY);
        }
        Err(SendError::Failed(Failure::Attachment { .. } | Failure::UploadsCapped)) => {
            let mut reply = reply;
            reply.content.attachment = None;
            if let Some(asker) = &reply.asker {
                let why = adapter.phrase(asker, Phrase::FileRefused).await.text();
                reply.content.foot = Text::join([reply.content.foot, why], " ");
            }
            adapter.replies.put_back(reply, Duration::ZERO);
        }
        Ok(_) | Err(SendError::Failed(_)) => {
            if let Some(hand) = &reply.hand {
                adapter.host.outbox().resend(hand, Text::default());
            }
        }
    }
}

async fn with_timeout<T>(work: impl Future<Output = Result<T, SendError>>) -> Result<T, SendError> {
    tokio::time::timeout(SEND_TIMEOUT, Box::pin(work)).await.unwrap_or_else(|_| {
        tracing::warn!("a send to Matrix took more than {SEND_TIMEOUT:?}");
        Err(SendError::Failed(Failure::Transient))
    })
}
