//! The requests that open a DM.
//!
//! The room is made first and the person invited after, so that an invitation that fails is tried
//! again in the same room. A room says whom it is for, so that it is found even if the homeserver's
//! answer was lost.

use std::time::Duration;

use matrix_sdk::ruma::api::client::membership::joined_rooms;
use matrix_sdk::ruma::api::client::room::create_room;
use matrix_sdk::ruma::{OwnedUserId, UserId};
use matrix_sdk::{Client, Room};
use serde_json::{Value, json};

use super::fitness::{self, Fitness};
use crate::cooldown::Cooldown;
use crate::trouble::Trouble;
use crate::{raw, rooms};

const MADE_FOR_EVENT: &str = "bettler.made_for";
/// For so long, a homeserver that has not answered may still be making the room.
const CREATION_MAY_TAKE: Duration = Duration::from_secs(60);

pub(super) struct Opening {
    client: Client,
    unanswered: Cooldown<OwnedUserId>,
}

impl Opening {
    pub(super) fn new(client: Client) -> Opening {
        Opening { client, unanswered: Cooldown::new(CREATION_MAY_TAKE) }
    }

    /// An empty room that was made for `user` earlier.
    pub(super) async fn find_room(&self, user: &UserId) -> Result<Option<Room>, Trouble> {
        for id in self.client.send(joined_rooms::v3::Request::new()).await?.joined_rooms {
            let known = rooms::joined(&self.client, &id);
            if let Some(room) = known.as_ref().filter(|room| room.create_content().is_some())
                && !(rooms::is_ours(room) && rooms::others(room).await?.is_empty())
            {
                continue;
            }
            let made_for = rooms::state(&self.client, &id, MADE_FOR_EVENT.into()).await?;
            if made_for.is_some_and(|content| content["user"] == user.as_str()) {
                let room = known.ok_or_else(fitness::not_synced)?;
                if fitness::of(&room, user).await? == Fitness::Empty {
                    self.unanswered.end(&user.to_owned());
                    return Ok(Some(room));
                }
            }
        }
        Ok(None)
    }

    pub(super) async fn create_room(&self, user: &UserId) -> Result<Room, Trouble> {
        if !self.unanswered.begin(user.to_owned()) {
            return Err(Trouble::Transient("a new DM may still be in the making".to_owned()));
        }
        let created = self.client.create_room(creation(user)?).await.map_err(Trouble::from);
        if !matches!(created, Err(Trouble::Transient(_))) {
            self.unanswered.end(&user.to_owned());
        }
        created
    }
}

/// Clients list a room among DMs if the invitation says so, which only a bare member event can. But
/// only `/invite` is bound to reach another server.
pub(super) async fn invite(room: &Room, user: &UserId) -> Result<(), Trouble> {
    if user.server_name() != room.own_user_id().server_name() {
        return Ok(room.invite_user_by_id(user).await?);
    }
    let invitation = json!({"membership": "invite", "is_direct": true});
    room.send_state_event_raw("m.room.member", user.as_str(), invitation).await?;
    room.mark_members_missing();
    Ok(())
}

fn creation(user: &UserId) -> Result<create_room::v3::Request, Trouble> {
    let state = |kind: &str, content: Value| {
        raw(&json!({"type": kind, "state_key": "", "content": content}))
    };
    let mut request = create_room::v3::Request::new();
    request.preset = Some(create_room::v3::RoomPreset::PrivateChat);
    request.power_level_content_override = Some(raw(&json!({"invite": 100}))?);
    request.initial_state = vec![
        state("m.room.encryption", json!({"algorithm": "m.megolm.v1.aes-sha2"}))?,
        state("m.room.history_visibility", json!({"history_visibility": "invited"}))?,
        // Last, so that a room which is only half made is never found.
        state(MADE_FOR_EVENT, json!({"user": user}))?,
    ];
    Ok(request)
}
