//! A person with a Matrix client: rooms, and sending.

use std::ops::Deref;
use std::sync::Arc;

use serde_json::{Value, json};

use super::account::Account;
use super::event::{Attachment, Event, RoomId, text};

/// A person whose client is running, with encryption. It stops when the last clone is dropped.
/// They accept every invite until told otherwise.
#[derive(Clone, Debug)]
pub struct Player(Arc<Client>);

#[derive(Debug)]
struct Client(Account);

impl Drop for Client {
    fn drop(&mut self) {
        let stage = self.0.synapse.stage();
        drop(stage.order("exit", &json!({"player": self.0.device})));
        stage.heard.events.lock().remove(&self.0.device);
    }
}

impl Deref for Player {
    type Target = Account;

    fn deref(&self) -> &Account {
        &self.0.0
    }
}

/// Whether a new room is encrypted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privacy {
    Plain,
    Encrypted,
}

impl Player {
    /// Starts a client on the account's device.
    pub async fn enter(account: Account) -> Player {
        account.synapse.stage().heard.events.lock().insert(account.device.clone(), Vec::new());
        let login = json!({"user": account.id, "token": account.token});
        let player = Player(Arc::new(Client(account)));
        player.call("enter", login).await;
        player
    }

    async fn call(&self, method: &str, mut arguments: Value) -> Value {
        arguments["player"] = json!(self.device);
        self.synapse.stage().call(method, arguments).await
    }

    /// Signs in once more, with a client that has keys of its own and is not verified.
    pub async fn another_device(&self) -> Player {
        let login = self.request("POST", "login", self.proof()).await;
        let (token, device) = (text(&login["access_token"]), text(&login["device_id"]));
        let other = Player::enter(Account { token, device, ..Account::clone(self) }).await;
        other.accept_invites(false).await;
        other
    }

    /// Publishes new cross-signing keys, in place of any earlier ones. They have signed no device.
    pub async fn reset_identity(&self) {
        let asked = json!({"token": self.token, "user": self.id, "auth": self.proof()});
        self.synapse.stage().call("new_identity", asked).await;
    }

    /// Signs this device with the keys of the last [`reset_identity`](Self::reset_identity).
    pub async fn verify(&self) {
        let asked = json!({"token": self.token, "user": self.id, "device": self.device});
        self.synapse.stage().call("verify", asked).await;
    }

    fn proof(&self) -> Value {
        let who = json!({"type": "m.id.user", "user": self.id});
        json!({"type": "m.login.password", "identifier": who, "password": self.password})
    }

    /// Makes a private room named "Cards", and invites these users.
    pub async fn create_room(&self, privacy: Privacy, invite: &[&str]) -> RoomId {
        let settings = json!({"preset": "private_chat", "name": "Cards", "invite": invite});
        self.create_room_with(privacy, settings).await
    }

    /// Opens a DM as chat apps do, in which both may invite others.
    pub async fn create_dm(&self, privacy: Privacy, user: &str) -> RoomId {
        let settings =
            json!({"preset": "trusted_private_chat", "is_direct": true, "invite": [user]});
        self.create_room_with(privacy, settings).await
    }

    /// `settings` is the body of `/createRoom`.
    pub async fn create_room_with(&self, privacy: Privacy, mut settings: Value) -> RoomId {
        let encrypted = privacy == Privacy::Encrypted;
        if encrypted {
            let content = json!({"algorithm": "m.megolm.v1.aes-sha2"});
            settings["initial_state"] = json!([{"type": "m.room.encryption", "content": content}]);
        }
        let room = text(&self.request("POST", "createRoom", settings).await["room_id"]);
        self.call("arrive", json!({"room": room, "encrypted": encrypted})).await;
        RoomId(room)
    }

    /// Turning this on also accepts the invites that have been waiting.
    pub async fn accept_invites(&self, accepts: bool) {
        self.call("accept_invites", json!({"accepts": accepts})).await;
    }

    pub async fn join(&self, room: &RoomId) {
        self.request("POST", &format!("rooms/{room}/join"), json!({})).await;
        self.call("arrive", json!({"room": room.0, "encrypted": false})).await;
    }

    /// Leaves a room, or declines its invite.
    pub async fn leave(&self, room: &RoomId) {
        self.request("POST", &format!("rooms/{room}/leave"), json!({})).await;
    }

    pub async fn invite(&self, room: &RoomId, user: &str) {
        self.request("POST", &format!("rooms/{room}/invite"), json!({"user_id": user})).await;
    }

    pub async fn kick(&self, room: &RoomId, user: &str) {
        self.request("POST", &format!("rooms/{room}/kick"), json!({"user_id": user})).await;
    }

    pub async fn ban(&self, room: &RoomId, user: &str) {
        self.request("POST", &format!("rooms/{room}/ban"), json!({"user_id": user})).await;
    }

    /// As Element does, by a power level below that of a message. Level 0 ends it.
    pub async fn mute(&self, room: &RoomId, user: &str) {
        self.set_power(room, user, -1).await;
    }

    pub async fn set_power(&self, room: &RoomId, user: &str, level: i64) {
        let path = format!("rooms/{room}/state/m.room.power_levels");
        let mut levels = self.request("GET", &path, Value::Null).await;
        levels["users"][user] = json!(level);
        self.request("PUT", &path, levels).await;
    }

    /// Changes the display name in this room alone.
    pub async fn rename_in(&self, room: &RoomId, name: &str) {
        let path = format!("rooms/{room}/state/m.room.member/{}", self.id);
        self.request("PUT", &path, json!({"membership": "join", "displayname": name})).await;
    }

    /// Upgrades a room, and returns its successor, to which nobody is invited yet.
    pub async fn upgrade(&self, room: &RoomId) -> RoomId {
        let path = format!("rooms/{room}/upgrade");
        let answer = self.request("POST", &path, json!({"new_version": "12"})).await;
        let successor = text(&answer["replacement_room"]);
        let is_encrypted = self.events(room).iter().any(|it| it.kind == "m.room.encryption");
        self.call("arrive", json!({"room": successor, "encrypted": is_encrypted})).await;
        RoomId(successor)
    }

    /// Sends any event, encrypted if the room is, and returns its id. As with any client, only the
    /// members that this player has seen get the key: see [`wait_for_member`](Self::wait_for_member).
    pub async fn send(&self, room: &RoomId, kind: &str, content: Value) -> String {
        let event = json!({"room": room.0, "kind": kind, "content": content, "withhold": false});
        text(&self.call("send", event).await)
    }

    pub async fn say(&self, room: &RoomId, body: &str) -> String {
        self.send(room, "m.room.message", message(body)).await
    }

    /// Even in an encrypted room.
    pub async fn say_unencrypted(&self, room: &RoomId, body: &str) -> String {
        let path = format!("rooms/{room}/send/m.room.message/{}", rand::random::<u64>());
        text(&self.request("PUT", &path, message(body)).await["event_id"])
    }

    /// Says `before`, a mention and `after`, as Element Web does: only the HTML has the id.
    pub async fn say_with_pill(
        &self,
        room: &RoomId,
        before: &str,
        user: &Account,
        after: &str,
    ) -> String {
        let Account { id, name, .. } = user;
        let mut content = message(format!("{before}{name}{after}").trim_end());
        content["format"] = json!("org.matrix.custom.html");
        content["formatted_body"] =
            json!(format!("{before}<a href=\"https://matrix.to/#/{id}\">{name}</a>{after}"));
        content["m.mentions"] = json!({"user_ids": [id]});
        self.send(room, "m.room.message", content).await
    }

    pub async fn notice(&self, room: &RoomId, body: &str) -> String {
        self.send(room, "m.room.message", json!({"msgtype": "m.notice", "body": body})).await
    }

    pub async fn edit(&self, room: &RoomId, event: &str, body: &str) -> String {
        let mut content = message(&format!("* {body}"));
        content["m.new_content"] = message(body);
        content["m.relates_to"] = json!({"rel_type": "m.replace", "event_id": event});
        self.send(room, "m.room.message", content).await
    }

    /// Replies as older clients do, with the quoted text before the new.
    pub async fn reply(&self, to: &Event, body: &str) -> String {
        let quote = to.body().replace('\n', "\n> ");
        let mut content = message(&format!("> <{}> {quote}\n\n{body}", to.sender));
        content["m.relates_to"] = json!({"m.in_reply_to": {"event_id": to.id}});
        content["m.mentions"] = json!({"user_ids": [to.sender]});
        self.send(&to.room, "m.room.message", content).await
    }

    /// Writes in the thread under the event `root`, with the fallback for clients without threads.
    pub async fn say_in_thread(&self, room: &RoomId, root: &str, body: &str) -> String {
        let mut content = message(body);
        content["m.relates_to"] = json!({
            "rel_type": "m.thread", "event_id": root,
            "is_falling_back": true, "m.in_reply_to": {"event_id": root},
        });
        self.send(room, "m.room.message", content).await
    }

    /// Says `Name: body`, with the name as a pill.
    pub async fn mention(&self, room: &RoomId, user: &Account, body: &str) -> String {
        self.say_with_pill(room, "", user, &format!(": {body}")).await
    }

    /// Picks the answer with this label.
    pub async fn vote(&self, poll: &Event, label: &str) -> String {
        let answers = poll.poll().unwrap_or_else(|| panic!("not a poll: {poll}")).answers;
        let answer = answers.iter().find(|(_, it)| it == label);
        let (answer, _) = answer.unwrap_or_else(|| panic!("no {label:?} among {answers:?}"));
        let content = json!({
            "m.relates_to": {"rel_type": "m.reference", "event_id": poll.id},
            "org.matrix.msc3381.poll.response": {"answers": [answer]},
        });
        self.send(&poll.room, "org.matrix.msc3381.poll.response", content).await
    }

    /// Says something under a key that nobody else gets before [`share_keys`](Self::share_keys).
    /// Without that call it can never be decrypted. Later messages are not affected.
    pub async fn say_without_key(&self, room: &RoomId, body: &str) -> String {
        let (kind, content) = ("m.room.message", message(body));
        let event = json!({"room": room.0, "kind": kind, "content": content, "withhold": true});
        text(&self.call("send", event).await)
    }

    /// Sends out the keys that were held back.
    pub async fn share_keys(&self) {
        self.call("share_keys", json!({})).await;
    }

    /// Downloads and decrypts the picture or file of a message.
    pub async fn download(&self, message: &Event) -> Attachment {
        assert!(message.has_attachment(), "no attachment: {message}");
        let wanted = json!({"token": self.token, "content": *message.content});
        let file = self.synapse.stage().call("download", wanted).await;
        let bytes = hex::decode(text(&file["hex"])).expect("players.py sends hex");
        Attachment { bytes, encrypted: file["encrypted"] == true }
    }
}

fn message(body: &str) -> Value {
    json!({"msgtype": "m.text", "body": body, "m.mentions": {}})
}
