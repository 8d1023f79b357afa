//! Carries one parcel or reply to Matrix, and reports how it went.

use std::time::Duration;

use bettler_host::{Address, Failure, Lease, MessageId, Phrase, Purpose, SendKind, Text, Time};
use matrix_sdk::ruma::TransactionId;
use tokio::time::Instant;

use super::Reply;
use super::gate::Permit;
use super::sending::{Sending, Setback};
use crate::adapter::Adapter;
use crate::ids;

/// For all the requests of one message together.
const PATIENCE: Duration = Duration::from_secs(40);
const REPLY_RETRY: Duration = Duration::from_secs(2);

enum Done {
    Delivered(MessageId, Time),
    Reached,
    Deleted,
}

pub(super) async fn carry(adapter: &Adapter, lease: Lease, permit: &Permit) {
    let (pending, began) = (lease.pending().clone(), Instant::now());
    match in_time(deliver(adapter, &lease, permit)).await {
        Ok(Done::Delivered(message, at)) => lease.delivered(message, at),
        Ok(Done::Reached) => lease.reached(),
        Ok(Done::Deleted) => lease.deleted(),
        Err(Setback::Later) => drop(lease),
        Err(Setback::Failed(failure)) => {
            let closed = matches!(failure, Failure::DirectClosed | Failure::DirectPending);
            lease.failed(failure);
            if let (true, Address::Direct(account)) = (closed, &pending.address)
                && let Some(user) = ids::user_of(account)
            {
                adapter.directs.found_closed(&user, began);
            }
        }
    }
}

async fn deliver(adapter: &Adapter, lease: &Lease, permit: &Permit) -> Result<Done, Setback> {
    let pending = lease.pending();
    let gone = || Setback::Failed(Failure::MessageGone);
    if let SendKind::Delete(message) = &pending.kind {
        // The earlier hands stay too, and clients would show "removed" in place of the last.
        if matches!(pending.address, Address::Direct(_)) {
            return Ok(Done::Deleted);
        }
        let place = Address::Place(message.place.clone());
        let sending = Sending::to(adapter, &place, permit).await?;
        return sending
            .redact(&ids::event_of(message).ok_or_else(gone)?)
            .await
            .map(|()| Done::Deleted);
    }
    let sending = Sending::to(adapter, &pending.address, permit).await?;
    if pending.purpose == Purpose::Check {
        return Ok(Done::Reached);
    }
    let (transaction, edited) = match &pending.kind {
        SendKind::Post { nonce } => (nonce.as_str().into(), None),
        SendKind::Edit(shown) if shown.place == ids::place(sending.room()) => {
            (TransactionId::new(), Some(ids::event_of(shown).ok_or_else(gone)?))
        }
        // The person has another DM by now.
        SendKind::Edit(_) | SendKind::Delete(_) => return Err(gone()),
    };
    let urgent = matches!(pending.purpose, Purpose::Prompt | Purpose::Reminder);
    let mut message = sending.compose(&lease.draw().await, urgent).await?;
    if let Some(edited) = &edited {
        message = message.replacing(edited);
    }
    // An answer to a message can arrive before the homeserver's own does, and must count as later.
    let at = adapter.clock.now();
    let event = sending.send(message, &transaction).await?;
    Ok(Done::Delivered(ids::message(sending.room(), &edited.unwrap_or(event)), at))
}

pub(super) async fn answer(adapter: &Adapter, reply: Reply, permit: &Permit) {
    let sent = in_time(async {
        let sending = Sending::to(adapter, &reply.address, permit).await?;
        let mut message = sending.compose(&reply.content, false).await?;
        if let Some(quoted) = &reply.quotes {
            message = message.in_reply_to(quoted);
        }
        match reply.unencrypted {
            true => sending.send_unencrypted(message, &reply.transaction).await,
            false => sending.send(message, &reply.transaction).await,
        }
    });
    match sent.await {
        Err(Setback::Later) => adapter.replies.put_back(reply, Duration::ZERO),
        Err(Setback::Failed(
            Failure::Transient | Failure::DirectClosed | Failure::DirectPending,
        )) => {
            adapter.replies.put_back(reply, REPLY_RETRY);
        }
        Err(Setback::Failed(Failure::Attachment { .. } | Failure::UploadsCapped)) => {
            let mut reply = reply;
            reply.content.attachment = None;
            if let Some(asker) = &reply.asker {
                let why = adapter.phrase(asker, Phrase::FileRefused).await.text();
                reply.content.foot = Text::join([reply.content.foot, why], " ");
            }
            adapter.replies.put_back(reply, Duration::ZERO);
        }
        Ok(_) | Err(Setback::Failed(_)) => {
            if let Some(hand) = &reply.hand {
                adapter.host.outbox().resend(hand, Text::default());
            }
        }
    }
}

async fn in_time<T>(work: impl Future<Output = Result<T, Setback>>) -> Result<T, Setback> {
    tokio::time::timeout(PATIENCE, Box::pin(work)).await.unwrap_or_else(|_| {
        tracing::warn!("a send to Matrix took more than {PATIENCE:?}");
        Err(Setback::Failed(Failure::Transient))
    })
}
