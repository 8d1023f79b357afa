//! Finds, opens and stores the DM that an update is for.

use serde::Deserialize;
use serde_json::json;
use serenity::all::{ChannelId, UserId};
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::directs;
use crate::ids;
use crate::rest::{Payload, Permit, SendError, code};

/// Returns whether the DM is known now. Discord is asked only for one that is not stored.
pub(super) async fn open(
    adapter: &Adapter,
    user: UserId,
    permit: Permit,
) -> Result<bool, SendError> {
    let stored = adapter.host.direct_of(&ids::account(user)).await;
    if let Some(channel) = stored.as_ref().and_then(ids::channel_of) {
        adapter.directs.record_from_store(user, channel);
        return Ok(true);
    } else if !adapter.directs.may_open(Instant::now()) {
        return Ok(false);
    }
    let opened = permit.send(Payload::json(&json!({ "recipient_id": user }))).await?;
    let channel = ChannelId::deserialize(&opened["id"])
        .map_err(|_| SendError::Transient("no channel came back".to_owned()))?;
    adapter.directs.record(user, channel);
    store(adapter, user);
    Ok(true)
}

/// Stores the DM's id. Only for people whom the outbox writes to, since the store must know them.
pub(super) fn store(adapter: &Adapter, user: UserId) {
    if let Some(channel) = adapter.directs.take_unstored(user) {
        let host = adapter.host.clone();
        tokio::spawn(async move {
            host.note_direct(&ids::account(user), Some(&ids::place(channel))).await;
        });
    }
}

/// Handles a failure to open a DM or to post in it. Returns whether the DM must be opened again.
pub(super) async fn handle_refusal(adapter: &Adapter, user: UserId, error: &SendError) -> bool {
    let is_wrong = match error.code() {
        Some(code::UNKNOWN_CHANNEL) => true,
        Some(code::MISSING_ACCESS) => adapter.directs.is_from_store(user),
        Some(code::OPENING_DMS_TOO_FAST | code::QUARANTINED) => {
            adapter.directs.pause(Instant::now());
            let minutes = directs::PAUSE.as_secs() / 60;
            tracing::warn!(
                "Discord objects to new DMs, so none is opened for {minutes} minutes, and those \
                 players get their hands in the channel: {error}"
            );
            false
        }
        _ => false,
    };
    if is_wrong {
        adapter.host.note_direct(&ids::account(user), None).await;
        adapter.directs.forget(user);
    }
    is_wrong
}
