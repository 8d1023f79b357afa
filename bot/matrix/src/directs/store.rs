//! What is kept about DMs across restarts, in the SDK's store.

use matrix_sdk::Client;
use matrix_sdk::ruma::{OwnedRoomId, RoomId, UserId};

use crate::request_error::RequestError;

pub(super) struct DmStore(pub(super) Client);

impl DmStore {
    /// The room that the person's private messages go to.
    pub(super) async fn chosen(&self, user: &UserId) -> Result<Option<OwnedRoomId>, RequestError> {
        let room = self.get("direct", user.as_str()).await?;
        Ok(room.and_then(|room| RoomId::parse(String::from_utf8_lossy(&room)).ok()))
    }

    pub(super) async fn choose(&self, user: &UserId, room: &RoomId) -> Result<(), RequestError> {
        self.set("direct", user.as_str(), room.as_bytes()).await
    }

    pub(super) async fn was_offered(&self, room: &RoomId) -> Result<bool, RequestError> {
        Ok(self.get("offered", room.as_str()).await?.is_some())
    }

    pub(super) async fn offered(&self, room: &RoomId) -> Result<(), RequestError> {
        self.set("offered", room.as_str(), &[1]).await
    }

    pub(super) async fn has_declined(&self, user: &UserId) -> Result<bool, RequestError> {
        Ok(self.get("declined", user.as_str()).await?.is_some())
    }

    pub(super) async fn declined(&self, user: &UserId) -> Result<(), RequestError> {
        self.set("declined", user.as_str(), &[1]).await
    }

    /// Returns whether they had declined.
    pub(super) async fn forget_decline(&self, user: &UserId) -> Result<bool, RequestError> {
        let had = self.has_declined(user).await?;
        if had {
            self.0.state_store().remove_custom_value(&key("declined", user.as_str())).await?;
        }
        Ok(had)
    }

    async fn get(&self, kind: &str, id: &str) -> Result<Option<Vec<u8>>, RequestError> {
        Ok(self.0.state_store().get_custom_value(&key(kind, id)).await?)
    }

    async fn set(&self, kind: &str, id: &str, value: &[u8]) -> Result<(), RequestError> {
        Ok(self.0.state_store().set_custom_value_no_read(&key(kind, id), value.to_vec()).await?)
    }
}

fn key(kind: &str, id: &str) -> Vec<u8> {
    format!("bettler.{kind}.{id}").into_bytes()
}
