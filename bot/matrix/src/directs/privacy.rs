//! Whether a room is fit for one person's private messages, by the server's member list of this moment.

use matrix_sdk::Room;
use matrix_sdk::ruma::UserId;
use matrix_sdk::ruma::api::client::membership::get_member_events;
use serde::Deserialize;
use serde_json::Value;

use crate::rooms;
use crate::trouble::Trouble;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fitness {
    Private,
    Invited,
    /// The bot has made it, and has invited nobody yet.
    Empty,
    Unfit,
}

#[derive(Deserialize)]
struct Member {
    state_key: String,
    content: Value,
}

pub(super) async fn of(room: &Room, user: &UserId) -> Result<Fitness, Trouble> {
    if room.is_tombstoned() {
        return Ok(Fitness::Unfit);
    }
    let request = get_member_events::v3::Request::new(room.room_id().to_owned());
    let members = match room.client().send(request).await.map_err(Trouble::from) {
        Ok(answer) => answer.chunk,
        Err(Trouble::Forbidden(_)) => return Ok(Fitness::Unfit),
        Err(trouble) => return Err(trouble),
    };
    let mut fitness = if members.len() == 1 { Fitness::Empty } else { Fitness::Unfit };
    for member in members {
        let Ok(Member { state_key, content }) = member.deserialize_as_unchecked() else {
            return Ok(Fitness::Unfit);
        };
        let (mine, theirs) = (state_key == room.own_user_id().as_str(), state_key == user.as_str());
        match content["membership"].as_str() {
            Some("join") if mine => {}
            Some("join") if theirs => fitness = Fitness::Private,
            Some("invite") if theirs => fitness = Fitness::Invited,
            Some("leave" | "ban" | "knock") if !mine => {}
            // Room keys go to invitees too.
            _ => return Ok(Fitness::Unfit),
        }
    }
    match fitness {
        Fitness::Private if !room.latest_encryption_state().await?.is_encrypted() => {
            if rooms::is_ours(room) {
                Err(not_synced())
            } else {
                Ok(Fitness::Unfit)
            }
        }
        fitness => Ok(fitness),
    }
}

pub(super) fn not_synced() -> Trouble {
    Trouble::Transient("a new DM has not been synced yet".to_owned())
}
