//! Sends one leased update to Discord, and reports the outcome to the outbox.

use std::time::Duration;

use bettler_host::{Address, Failure, Lease, Purpose, SendKind};
use serde_json::Value;
use serenity::all::{EditThread, MessageId};
use tokio::time::Instant;

use super::direct;
use super::failure::{self, Attempt, Destination};
use crate::adapter::Adapter;
use crate::body::ShownMessage;
use crate::ids;
use crate::rest::{Call, Payload, Permit, Resource, SendError, Sender, code};
use crate::workload::RenderGuard;

const REOPEN_TIMEOUT: Duration = Duration::from_secs(6);

/// Returning without a report drops the lease, which puts the update back in the outbox. That is
/// done after a rate limit, and after opening the DM that the update needs.
pub(super) async fn deliver(
    adapter: &Adapter,
    lease: Lease,
    permit: Permit,
    response: Option<MessageId>,
    rendering: Option<RenderGuard>,
) {
    let call = permit.call().clone();
    let recipient = match &lease.pending().address {
        Address::Direct(account) => ids::user_of(account),
        Address::Place(_) | Address::Panel(_) => None,
    };
    let mut with_file = false;
    let error = match (&call, recipient, &lease.pending().kind) {
        (Call::OpenDirect, Some(user), _) => match direct::open(adapter, user, permit).await {
            Ok(true) => return,
            Ok(false) => return lease.failed(Failure::DirectClosed),
            Err(error) => error,
        },
        (_, _, SendKind::Delete(_)) => {
            match send(&adapter.sender, permit, Payload::default()).await {
                Ok(_) => {
                    response.into_iter().for_each(|message| adapter.responses.forget(message));
                    return lease.deleted();
                }
                Err(error) => error,
            }
        }
        (_, _, kind) => {
            let mut body = adapter.body(lease.draw().await);
            with_file = body.has_file();
            let (payload, kept) = match kind {
                SendKind::Post { nonce } if lease.pending().silent => {
                    (body.silent_post(nonce), None)
                }
                SendKind::Post { nonce } => (body.post(nonce), None),
                SendKind::Edit(message) | SendKind::Delete(message) => {
                    let kept = ids::message_of(message)
                        .and_then(|(_, id)| adapter.uploads.take(id, &body));
                    (body.edit(kept), kept)
                }
            };
            drop(rendering);
            let sent = send(&adapter.sender, permit, payload).await;
            match sent.and_then(|message| ShownMessage::read(&message)) {
                Ok(shown) => {
                    adapter.uploads.record(&shown, &body);
                    if let Some(user) = recipient {
                        // After a restart, a hand is edited without its DM being looked up.
                        adapter.directs.record_from_store(user, shown.channel_id);
                        direct::store(adapter, user);
                    }
                    return lease.delivered(shown.message(), shown.at());
                }
                Err(error) if adapter.drop_refused_emojis(&mut body, &error) => return,
                // The next try uploads the file.
                Err(error) if kept.is_some() && error.code() == Some(code::INVALID_FORM) => return,
                Err(error) => error,
            }
        }
    };

    match (response, &error) {
        (None, _) | (_, SendError::Limited) => {}
        // Only the interaction's token may be at fault, so the next try uses the bot's own.
        (Some(message), SendError::Refused { .. }) => {
            return adapter.responses.refused(message, Instant::now());
        }
        (Some(message), _) => adapter.responses.forget(message),
    }
    if let (Call::OpenDirect | Call::Post(_), Some(user)) = (&call, recipient)
        && direct::handle_refusal(adapter, user, &error).await
    {
        return lease.failed(Failure::MessageGone);
    }
    let destination = match call.resource() {
        _ if recipient.is_some() => Destination::Direct,
        Resource::Channel(channel) => Destination::of(&adapter.servers, channel),
        _ => Destination::Channel,
    };
    let is_talk = lease.pending().purpose == Purpose::Talk;
    let Some(failure) = failure::of(&error, Attempt { destination, with_file, is_talk }) else {
        return;
    };
    match failure {
        Failure::Rejected => tracing::error!(call = call.name(), %error, "a message was refused"),
        Failure::DirectClosed if !error.is_closed_dm() => {
            tracing::warn!(call = call.name(), %error, "a DM was refused");
        }
        Failure::Transient
        | Failure::Attachment { .. }
        | Failure::UploadsCapped
        | Failure::Forbidden { .. } => {
            let resource = call.resource();
            tracing::warn!(call = call.name(), ?resource, %error, "a send failed");
        }
        // People close their DMs and delete things all the time, so these are not logged.
        Failure::MessageGone
        | Failure::PlaceGone
        | Failure::OutOfReach
        | Failure::DirectClosed
        | Failure::DirectPending => {}
    }
    give_up(lease, failure);
}

pub(super) fn give_up(lease: Lease, failure: Failure) {
    match lease.pending().kind {
        SendKind::Delete(_) if failure != Failure::Transient => lease.deleted(),
        _ => lease.failed(failure),
    }
}

/// Makes the request, reopening an archived thread if need be. Edits do not count as activity, so
/// Discord may archive a thread in the middle of a match.
async fn send(sender: &Sender, permit: Permit, payload: Payload) -> Result<Value, SendError> {
    let call = permit.call().clone();
    let sent = permit.send(payload.clone()).await;
    let (Err(error), Resource::Channel(thread)) = (&sent, call.resource()) else { return sent };
    if error.code() != Some(code::THREAD_ARCHIVED) {
        return sent;
    }
    let reopen = Payload::json(&EditThread::new().archived(false));
    match sender.send(&Call::ReopenThread(thread), reopen, REOPEN_TIMEOUT).await {
        Ok(_) => sender.send(&call, payload, REOPEN_TIMEOUT).await,
        Err(SendError::Refused { .. }) => sent,
        Err(SendError::Limited) => Err(SendError::Transient("the thread is archived".to_owned())),
        Err(error) => Err(error),
    }
}
