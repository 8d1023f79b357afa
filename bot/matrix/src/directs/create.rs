//! The requests that open a DM.
//!
//! The person is invited as the room is created, which costs one event of the budget and not two. A
//! state event names the person, so that the room is found, and the invitation tried again there,
//! if that failed or the homeserver's response was lost.

use std::time::Duration;

use matrix_sdk::ruma::api::client::membership::joined_rooms;
use matrix_sdk::ruma::api::client::room::create_room::{self, RoomPowerLevelsContentOverride};
use matrix_sdk::ruma::events::InitialStateEvent;
use matrix_sdk::ruma::events::room::encryption::RoomEncryptionEventContent;
use matrix_sdk::ruma::events::room::history_visibility::{
    HistoryVisibility, RoomHistoryVisibilityEventContent,
};
use matrix_sdk::ruma::events::room::member::{MembershipState, RoomMemberEventContent};
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk::ruma::{EventEncryptionAlgorithm, OwnedUserId, UserId, int};
use matrix_sdk::{Client, Room};

use super::privacy::{self, RoomStatus};
use crate::cooldown::Cooldown;
use crate::custom_events::MadeForEventContent;
use crate::request_error::RequestError;
use crate::rooms;

/// For so long, a homeserver that has not answered may still be making the room.
const CREATION_MAY_TAKE: Duration = Duration::from_secs(60);

pub(super) struct RoomCreator {
    client: Client,
    unanswered: Cooldown<OwnedUserId>,
}

impl RoomCreator {
    pub(super) fn new(client: Client) -> RoomCreator {
        RoomCreator { client, unanswered: Cooldown::new(CREATION_MAY_TAKE) }
    }

    /// A room that was made for `user` earlier, and is still fit for them.
    pub(super) async fn find_room(
        &self,
        user: &UserId,
    ) -> Result<Option<(Room, RoomStatus)>, RequestError> {
        for id in self.client.send(joined_rooms::v3::Request::new()).await?.joined_rooms {
            let known = rooms::joined(&self.client, &id);
            if let Some(room) = known.as_ref().filter(|room| room.create_content().is_some())
                && !(rooms::is_ours(room) && rooms::others(room).await?.iter().all(|it| it == user))
            {
                continue;
            }
            let made_for = rooms::state::<MadeForEventContent>(&self.client, &id).await?;
            if made_for.is_some_and(|content| content.user == user) {
                let room = known.ok_or_else(privacy::not_synced)?;
                let status = privacy::of(&room, user).await?;
                if status != RoomStatus::Unusable {
                    self.unanswered.end(&user.to_owned());
                    return Ok(Some((room, status)));
                }
            }
        }
        Ok(None)
    }

    pub(super) async fn create_room(&self, user: &UserId) -> Result<Room, RequestError> {
        if !self.unanswered.begin(user.to_owned()) {
            return Err(RequestError::Transient("a new DM may still be in the making".to_owned()));
        }
        let created = self.client.create_room(creation(user)).await.map_err(RequestError::from);
        if !matches!(created, Err(RequestError::Transient(_))) {
            self.unanswered.end(&user.to_owned());
        }
        created
    }
}

/// Clients list a room among DMs if the invitation says so, and only a member event that is sent
/// directly can. But only `/invite` is sure to reach another server, so that is used for those.
pub(super) async fn invite(room: &Room, user: &UserId) -> Result<(), RequestError> {
    if user.server_name() != room.own_user_id().server_name() {
        return Ok(room.invite_user_by_id(user).await?);
    }
    let mut invitation = RoomMemberEventContent::new(MembershipState::Invite);
    invitation.is_direct = Some(true);
    room.send_state_event_for_key(user, invitation).await?;
    room.mark_members_missing();
    Ok(())
}

fn creation(user: &UserId) -> create_room::v3::Request {
    let mut levels = RoomPowerLevelsContentOverride::new();
    levels.invite = Some(int!(100));
    let encryption = RoomEncryptionEventContent::new(EventEncryptionAlgorithm::MegolmV1AesSha2);
    let history = RoomHistoryVisibilityEventContent::new(HistoryVisibility::Invited);
    let made_for = MadeForEventContent { user: user.to_owned() };

    let mut request = create_room::v3::Request::new();
    (request.invite, request.is_direct) = (vec![user.to_owned()], true);
    request.preset = Some(create_room::v3::RoomPreset::PrivateChat);
    request.power_level_content_override = Some(Raw::new(&levels).expect("its keys are strings"));
    request.initial_state = vec![
        InitialStateEvent::with_empty_state_key(encryption).to_raw_any(),
        InitialStateEvent::with_empty_state_key(history).to_raw_any(),
        // Last, so that a room which is only half made is never found.
        InitialStateEvent::with_empty_state_key(made_for).to_raw_any(),
    ];
    request
}

#[cfg(test)]
mod tests {
    use matrix_sdk::ruma::user_id;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_new_dm_is_encrypted_closed_to_others_and_names_its_person() {
        let request = creation(user_id!("@ann:example.org"));
        assert_eq!(json!(request.power_level_content_override), json!({"invite": 100}));
        assert_eq!((json!(request.invite), request.is_direct), (json!(["@ann:example.org"]), true));
        let state = |kind, content| json!({"type": kind, "state_key": "", "content": content});
        let expected = [
            state("m.room.encryption", json!({"algorithm": "m.megolm.v1.aes-sha2"})),
            state("m.room.history_visibility", json!({"history_visibility": "invited"})),
            state("bettler.made_for", json!({"user": "@ann:example.org"})),
        ];
        assert_eq!(json!(request.initial_state), json!(expected));
    }
}
