//! Carries one parcel to Discord, and reports how it went.

use std::time::Duration;

use bettler_host::{Address, Errand, Failure, Lease};
use serde::Deserialize;
use serde_json::{Value, json};
use serenity::all::{ChannelId, EditThread, UserId};

use super::failure::{self, Attempt, Spot};
use crate::adapter::Adapter;
use crate::body::{Body, Shown};
use crate::ids;
use crate::panels::Handle;
use crate::rest::{Call, Lane, Payload, Permit, Reached, SendError, Sender, code};
use crate::shortcuts::Shortcut;
use crate::workload::Making;

const REOPEN_PATIENCE: Duration = Duration::from_secs(6);

/// Dropping the lease, as after a rate limit or once a DM is open, puts the parcel back.
pub(super) async fn carry(
    adapter: &Adapter,
    lease: Lease,
    permit: Permit,
    shortcut: Option<(Shortcut, Handle)>,
    making: Option<Making>,
) {
    let call = permit.call().clone();
    let recipient = match &lease.parcel().address {
        Address::Direct(account) => ids::user_of(account),
        Address::Place(_) | Address::Panel(_) => None,
    };
    let mut with_file = false;
    let error = match (&call, recipient, &lease.parcel().errand) {
        (Call::OpenDirect, Some(user), _) => match open_direct(adapter, user, permit).await {
            Ok(()) => return,
            Err(error) => error,
        },
        (_, _, Errand::Delete(_)) => {
            match send(&adapter.sender, permit, Payload::default()).await {
                Ok(_) => {
                    shortcut.into_iter().for_each(|(used, _)| adapter.shortcuts.forget(used));
                    return lease.deleted();
                }
                Err(error) => error,
            }
        }
        (_, _, errand) => {
            let body = Body::new(lease.draw().await);
            with_file = body.has_file();
            let payload = match errand {
                Errand::Post { .. } if shortcut.is_some() => body.completion(),
                Errand::Post { nonce } => body.post(nonce),
                _ => body.edit(),
            };
            drop(making);
            let sent = send(&adapter.sender, permit, payload).await;
            match sent.and_then(|message| Shown::read(&message)) {
                Ok(shown) => {
                    if let Some((Shortcut::Into(_), handle)) = shortcut {
                        let handle = Handle { reached: Reached::FollowUp(shown.id), ..handle };
                        adapter.shortcuts.keep(Shortcut::To(shown.id), handle);
                    }
                    return lease.delivered(shown.message(), shown.at());
                }
                Err(error) => error,
            }
        }
    };

    match (shortcut, &error) {
        (None, _) | (_, SendError::Limited) => {}
        // The usual route will tell whether the parcel is to blame.
        (Some((used, _)), SendError::Refused { .. }) => {
            return adapter.shortcuts.refused(used, tokio::time::Instant::now());
        }
        (Some((used, _)), _) => adapter.shortcuts.forget(used),
    }
    if let (Some(code::UNKNOWN_CHANNEL), Some(user)) = (error.code(), recipient) {
        adapter.directs.forget(user);
    }
    let spot = match call.lane() {
        _ if recipient.is_some() => Spot::Direct,
        Lane::Channel(channel) => Spot::of(&adapter.servers, channel),
        _ => Spot::Channel,
    };
    let attempt = Attempt { spot, with_file };
    let Some(failure) = failure::of(&error, attempt) else { return };
    match failure {
        Failure::Rejected => tracing::error!(call = call.name(), %error, "a message was refused"),
        Failure::Passing
        | Failure::Attachment { .. }
        | Failure::UploadsCapped
        | Failure::Forbidden { .. } => {
            tracing::warn!(call = call.name(), lane = ?call.lane(), %error, "a send failed");
        }
        // People close their DMs and delete things; that is no news to an operator.
        Failure::MessageGone
        | Failure::PlaceGone
        | Failure::DirectClosed
        | Failure::DirectPending => {}
    }
    give_up(lease, failure);
}

pub(super) fn give_up(lease: Lease, failure: Failure) {
    match lease.parcel().errand {
        Errand::Delete(_) if failure != Failure::Passing => lease.deleted(),
        _ => lease.failed(failure),
    }
}

async fn open_direct(adapter: &Adapter, user: UserId, permit: Permit) -> Result<(), SendError> {
    let opened = permit.send(Payload::json(&json!({ "recipient_id": user }))).await?;
    let channel = ChannelId::deserialize(&opened["id"])
        .map_err(|_| SendError::Passing("no channel came back".to_owned()))?;
    adapter.directs.note(user, channel);
    Ok(())
}

/// Edits do not count as activity, so Discord may archive a thread in the middle of a match.
async fn send(sender: &Sender, permit: Permit, payload: Payload) -> Result<Value, SendError> {
    let call = permit.call().clone();
    let sent = permit.send(payload.clone()).await;
    let (Err(error), Lane::Channel(thread)) = (&sent, call.lane()) else { return sent };
    if error.code() != Some(code::THREAD_ARCHIVED) {
        return sent;
    }
    let reopen = Payload::json(&EditThread::new().archived(false));
    match sender.send(&Call::ReopenThread(thread), reopen, REOPEN_PATIENCE).await {
        Ok(_) => sender.send(&call, payload, REOPEN_PATIENCE).await,
        Err(SendError::Refused { .. }) => sent,
        Err(SendError::Limited) => Err(SendError::Passing("the thread is archived".to_owned())),
        Err(error) => Err(error),
    }
}
