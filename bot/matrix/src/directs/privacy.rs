//! Whether a room is safe for one person's private messages, by a fresh list of its members.

use matrix_sdk::Room;
use matrix_sdk::ruma::UserId;
use matrix_sdk::ruma::api::client::membership::get_member_events;
use matrix_sdk::ruma::events::room::member::MembershipState;
use serde::Deserialize;

use crate::request_error::RequestError;
use crate::rooms;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RoomStatus {
    Private,
    Invited,
    /// The bot has made it, and has invited nobody yet.
    Empty,
    Unusable,
}

/// Only these fields are read, so that a malformed display name or avatar does not matter.
#[derive(Deserialize)]
struct Member {
    state_key: String,
    content: MemberContent,
}

#[derive(Deserialize)]
struct MemberContent {
    membership: MembershipState,
}

pub(super) async fn of(room: &Room, user: &UserId) -> Result<RoomStatus, RequestError> {
    if room.is_tombstoned() {
        return Ok(RoomStatus::Unusable);
    }
    let request = get_member_events::v3::Request::new(room.room_id().to_owned());
    let members = match room.client().send(request).await.map_err(RequestError::from) {
        Ok(answer) => answer.chunk,
        Err(RequestError::Forbidden(_)) => return Ok(RoomStatus::Unusable),
        Err(error) => return Err(error),
    };
    let mut status = if members.len() == 1 { RoomStatus::Empty } else { RoomStatus::Unusable };
    for member in members {
        let Ok(Member { state_key, content }) = member.deserialize_as_unchecked() else {
            return Ok(RoomStatus::Unusable);
        };
        let (mine, theirs) = (state_key == room.own_user_id().as_str(), state_key == user.as_str());
        match content.membership {
            MembershipState::Join if mine => {}
            MembershipState::Join if theirs => status = RoomStatus::Private,
            MembershipState::Invite if theirs => status = RoomStatus::Invited,
            MembershipState::Leave | MembershipState::Ban | MembershipState::Knock if !mine => {}
            // Room keys go to invitees too.
            _ => return Ok(RoomStatus::Unusable),
        }
    }
    match status {
        RoomStatus::Private if !room.latest_encryption_state().await?.is_encrypted() => {
            if rooms::is_ours(room) {
                Err(not_synced())
            } else {
                Ok(RoomStatus::Unusable)
            }
        }
        status => Ok(status),
    }
}

pub(super) fn not_synced() -> RequestError {
    RequestError::Transient("a new DM has not been synced yet".to_owned())
}
