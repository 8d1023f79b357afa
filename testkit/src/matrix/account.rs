//! Accounts, and what can be asked of the server without a client.

use anyhow::Result;
use serde_json::{Value, json};

use super::Synapse;
use super::event::{RoomId, text};

pub(super) const CLIENT: &str = "/_matrix/client/v3";

/// A registered user. Its token belongs to a device that has no keys until a client uses it.
#[derive(Clone, Debug)]
pub struct Account {
    pub id: String,
    pub name: String,
    pub password: String,
    pub token: String,
    pub device: String,
    pub(super) synapse: Synapse,
}

/// A user's published keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub master_key: Option<String>,
    /// Those that have keys, by id.
    pub devices: Vec<Device>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    pub id: String,
    /// Its Ed25519 key.
    pub key: String,
    /// The master key has signed the self-signing key, that has signed the device, and the device
    /// has signed itself. All three signatures were verified.
    pub cross_signed: bool,
}

impl Account {
    /// Calls the server as this user. A `path` that does not begin with `/` is taken to be under
    /// `/_matrix/client/v3`. The error holds the status and the server's words.
    pub async fn try_request(&self, method: &str, path: &str, body: Value) -> Result<Value> {
        let path = if path.starts_with('/') { path.to_owned() } else { format!("{CLIENT}/{path}") };
        let request = json!({"token": self.token, "method": method, "path": path, "body": body});
        self.synapse.stage().try_call("request", request).await
    }

    /// [`try_request`](Self::try_request), where a refusal is a mistake in the test.
    pub async fn request(&self, method: &str, path: &str, body: Value) -> Value {
        self.try_request(method, path, body).await.unwrap_or_else(|error| panic!("{error:#}"))
    }

    /// Lifts this account's rate limits, the way a server's administrator does.
    pub async fn lift_limits(&self) {
        let path = format!("/_synapse/admin/v1/users/{}/override_ratelimit", self.id);
        let token = self.synapse.admin_token().await;
        let body = json!({"messages_per_second": 0, "burst_count": 0});
        let request = json!({"token": token, "method": "POST", "path": path, "body": body});
        self.synapse.stage().call("request", request).await;
    }

    /// Fetches this user's keys and checks their signatures.
    pub async fn identity(&self) -> Identity {
        let asked = json!({"token": self.token, "user": self.id});
        let found = self.synapse.stage().call("identity", asked).await;
        let device = |it: &Value| Device {
            id: text(&it["id"]),
            key: text(&it["key"]),
            cross_signed: it["cross_signed"] == true,
        };
        Identity {
            master_key: found["master_key"].as_str().map(str::to_owned),
            devices: found["devices"].as_array().into_iter().flatten().map(device).collect(),
        }
    }

    pub async fn joined_rooms(&self) -> Vec<RoomId> {
        let answer = self.request("GET", "joined_rooms", Value::Null).await;
        answer["joined_rooms"].as_array().into_iter().flatten().map(|it| RoomId(text(it))).collect()
    }

    /// The ids of the events that the server's push rules notify this user of, newest first. It
    /// cannot look into an encrypted event.
    pub async fn notified_of(&self) -> Vec<String> {
        let answer = self.request("GET", "notifications?limit=1000", Value::Null).await;
        let notifications = answer["notifications"].as_array().into_iter().flatten();
        notifications.map(|it| text(&it["event"]["event_id"])).collect()
    }

    /// Uploads a picture, and makes it this user's avatar.
    pub async fn set_avatar(&self, media_type: &str, bytes: &[u8]) {
        let file = json!({"token": self.token, "kind": media_type, "data": hex::encode(bytes)});
        let address = self.synapse.stage().call("upload", file).await;
        let path = format!("profile/{}/avatar_url", self.id);
        self.request("PUT", &path, json!({"avatar_url": address})).await;
    }

    /// Changes the display name in all rooms.
    pub async fn rename(&self, name: &str) {
        let path = format!("profile/{}/displayname", self.id);
        self.request("PUT", &path, json!({"displayname": name})).await;
    }
}
