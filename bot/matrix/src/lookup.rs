//! Answers the host's questions about access, avatars and the connection.

use std::sync::{Arc, Weak};
use std::time::Duration;

use bettler_host::{Access, Account, Lookup, Place};
use futures::future::BoxFuture;
use matrix_sdk::ruma::events::MessageLikeEventType;
use matrix_sdk::ruma::events::room::member::MembershipState;
use matrix_sdk::ruma::events::room::power_levels::RoomPowerLevels;
use matrix_sdk::ruma::{RoomId, UserId};
use matrix_sdk::{Room, RoomState};

use crate::adapter::Adapter;
use crate::avatars;
use crate::ids;
use crate::request_error::RequestError;
use crate::rooms;

/// How long a check waits for the events that it has read to be handled. It is bounded, since one
/// busy room is no outage.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

/// Weak, since the host keeps it after the session has ended, when the SDK's store must be closed.
pub(crate) struct MatrixLookup(pub(crate) Weak<Adapter>);

impl MatrixLookup {
    fn if_current(&self) -> Option<Arc<Adapter>> {
        self.0.upgrade().filter(|adapter| adapter.connection.state().is_current)
    }
}

impl Lookup for MatrixLookup {
    fn access<'a>(&'a self, account: &'a Account, place: &'a Place) -> BoxFuture<'a, Access> {
        Box::pin(async move {
            let room = || rooms::joined(&self.if_current()?.client, &ids::room_of(place)?);
            match (ids::user_of(account), room()) {
                (None, _) => Access::Stranger,
                (Some(_), None) => Access::Unknown,
                (Some(user), Some(room)) => access(&room, &user).await.unwrap_or(Access::Unknown),
            }
        })
    }

    fn avatar<'a>(&'a self, account: &'a Account) -> BoxFuture<'a, Option<Vec<u8>>> {
        Box::pin(async move {
            avatars::fetch(&self.if_current()?.client, &ids::user_of(account)?).await
        })
    }

    fn is_in_server(&self, server: &str) -> Option<bool> {
        let client = &self.if_current()?.client;
        let first = RoomId::parse(server).ok().and_then(|id| client.get_room(&id));
        Some(first.is_some_and(|first| rooms::latest(&first).state() == RoomState::Joined))
    }

    fn check_connection(&self) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            let Some(adapter) = self.if_current() else { return };
            // The check goes on if the host stops waiting for it.
            let check = tokio::spawn(async move {
                adapter.connection.check(&adapter.client).await;
                if adapter.connection.state().is_current {
                    tokio::time::timeout(DRAIN_TIMEOUT, adapter.inbox.drained()).await.ok();
                }
            });
            check.await.ok();
        })
    }
}

/// It makes a request only for a room that `user` is in.
async fn access(room: &Room, user: &UserId) -> Result<Access, RequestError> {
    let Some(member) = room.get_member_no_sync(user).await? else { return Ok(Access::Stranger) };
    let kind = match room.encryption_state().is_encrypted() {
        true => MessageLikeEventType::RoomEncrypted,
        false => MessageLikeEventType::RoomMessage,
    };
    let writes = |levels: &RoomPowerLevels| levels.user_can_send_message(user, kind.clone());
    let is_muted = |levels: &RoomPowerLevels| levels.users.contains_key(user) && !writes(levels);
    Ok(match member.membership() {
        MembershipState::Join if writes(&rooms::power_levels(room).await?) => Access::Writes,
        MembershipState::Join => Access::Reads,
        MembershipState::Ban => Access::Barred,
        MembershipState::Leave if member.event().sender() != user => Access::Barred,
        // Leaving does not end a mute.
        _ if is_muted(&room.power_levels_or_default().await) => Access::Barred,
        _ => Access::Stranger,
    })
}
