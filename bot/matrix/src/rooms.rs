//! What is known about a room.

use matrix_sdk::ruma::api::client::state::get_state_event_for_key;
use matrix_sdk::ruma::events::StaticEventContent;
use matrix_sdk::ruma::events::room::power_levels::{RoomPowerLevels, RoomPowerLevelsEventContent};
use matrix_sdk::ruma::{OwnedRoomId, OwnedServerName, OwnedUserId, RoomId};
use matrix_sdk::{Client, Room, RoomMemberships, RoomState};
use serde::de::DeserializeOwned;

use crate::request_error::RequestError;

const MAX_UPGRADES: usize = 20;

pub(crate) fn joined(client: &Client, room: &RoomId) -> Option<Room> {
    client.get_room(room).filter(|room| room.state() == RoomState::Joined)
}

/// The bot creates no rooms but its DMs.
pub(crate) fn is_ours(room: &Room) -> bool {
    room.create_content().is_some_and(|create| create.creator == room.own_user_id())
}

/// Everyone but the bot who is in the room or invited to it.
pub(crate) async fn others(room: &Room) -> Result<Vec<OwnedUserId>, RequestError> {
    let client = room.client();
    let mut users =
        client.state_store().get_user_ids(room.room_id(), RoomMemberships::ACTIVE).await?;
    users.retain(|user| user != room.own_user_id());
    Ok(users)
}

/// The servers through which `room` can be found, which a link to its id has to name.
pub(crate) async fn route(client: &Client, room: &RoomId) -> Vec<OwnedServerName> {
    let mut servers = match client.get_room(room) {
        Some(room) => room.route().await.unwrap_or_default(),
        None => Vec::new(),
    };
    if servers.is_empty() {
        servers.extend(client.user_id().map(|me| me.server_name().to_owned()));
    }
    servers
}

/// Asks the homeserver, since the SDK's copy can lag behind a change.
pub(crate) async fn power_levels(room: &Room) -> Result<RoomPowerLevels, RequestError> {
    let mut levels = room.power_levels_or_default().await;
    let content = state::<RoomPowerLevelsEventContent>(&room.client(), room.room_id()).await?;
    if let Some(now) = content {
        (levels.users, levels.users_default) = (now.users, now.users_default);
        (levels.events, levels.events_default) = (now.events, now.events_default);
        levels.kick = now.kick;
    }
    Ok(levels)
}

/// The content of a state event with an empty key, fetched from the homeserver.
pub(crate) async fn state<C: StaticEventContent + DeserializeOwned>(
    client: &Client,
    room: &RoomId,
) -> Result<Option<C>, RequestError> {
    let request =
        get_state_event_for_key::v3::Request::new(room.to_owned(), C::TYPE.into(), String::new());
    match client.send(request).await.map_err(RequestError::from) {
        Ok(answer) => Ok(serde_json::from_str(answer.event_or_content.get()).ok()),
        Err(RequestError::Forbidden(_) | RequestError::Refused(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The room that was upgraded to this one. Any room can claim that, so the old one has to agree.
pub(crate) fn predecessor(room: &Room) -> Option<Room> {
    let old = room.client().get_room(&room.predecessor_room()?.room_id)?;
    (old.successor_room()?.room_id == room.room_id()).then_some(old)
}

/// The last room that the bot has followed this one's upgrades into.
pub(crate) fn latest(room: &Room) -> Room {
    let successor = |old: &Room| {
        let new = old.client().get_room(&old.successor_room()?.room_id)?;
        let entered = !matches!(new.state(), RoomState::Invited | RoomState::Knocked);
        (entered && predecessor(&new)?.room_id() == old.room_id()).then_some(new)
    };
    let chain = std::iter::successors(Some(room.clone()), successor).take(MAX_UPGRADES);
    chain.last().unwrap_or_else(|| room.clone())
}

/// The id that the room had before all upgrades, under which it keeps its highscores.
pub(crate) fn first_id(room: &Room) -> OwnedRoomId {
    let chain = std::iter::successors(Some(room.clone()), predecessor).take(MAX_UPGRADES);
    chain.last().as_ref().unwrap_or(room).room_id().to_owned()
}
