//! Each person's DM: an encrypted room with nobody in it but them and the bot.
//!
//! The SDK's own DMs let the person invite others, and are found without a look at who is in them.

use std::sync::Mutex;

use bettler_host::Outbox;
use hashlink::LruCache;
use matrix_sdk::ruma::api::client::membership::get_member_events;
use matrix_sdk::ruma::api::client::room::create_room;
use matrix_sdk::ruma::{OwnedRoomId, OwnedUserId, RoomId, UserId};
use matrix_sdk::{Client, Room};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;

use crate::trouble::Trouble;
use crate::{ids, lock, raw, rooms};

const PEOPLE_REMEMBERED: usize = 10_000;

pub(crate) enum Reach {
    Open(Room),
    /// They have not accepted the invitation, or take none.
    Closed,
    /// There was no DM, and now they are invited to one.
    JustInvited,
}

enum Fitness {
    Private,
    Pending,
    Unfit,
}

#[derive(Clone, Copy)]
enum Lately {
    Opened(Instant),
    /// They are not invited again until they ask the bot for something.
    Declined,
}

#[derive(Deserialize)]
struct Member {
    state_key: String,
    content: Value,
}

pub(crate) struct Directs {
    client: Client,
    outbox: Outbox,
    lately: Mutex<LruCache<OwnedUserId, Lately>>,
}

impl Directs {
    pub(crate) fn new(client: Client, outbox: Outbox) -> Directs {
        Directs { client, outbox, lately: Mutex::new(LruCache::new(PEOPLE_REMEMBERED)) }
    }

    /// The room for a private message, by the server's member list of this moment.
    pub(crate) async fn reach(&self, user: &UserId) -> Result<Reach, Trouble> {
        let chosen = self.chosen(user).await?;
        let first = chosen.as_deref().and_then(|room| rooms::joined(&self.client, room));
        // A new device knows the DMs of the old one only from the account's list.
        let listed = self.client.get_dm_rooms(user).filter(|_| chosen.is_none());
        for room in first.into_iter().chain(listed).collect::<Vec<_>>() {
            let reach = match self.fitness(&room, user).await? {
                Fitness::Private => Reach::Open(room.clone()),
                Fitness::Pending => Reach::Closed,
                Fitness::Unfit => continue,
            };
            if chosen.is_none() {
                self.choose(user, room.room_id()).await?;
            }
            return Ok(reach);
        }
        if matches!(lock(&self.lately).get(user), Some(Lately::Declined)) {
            return Ok(Reach::Closed);
        }
        match self.client.create_room(invitation(user)?).await.map_err(Trouble::from) {
            Ok(room) => self.choose(user, room.room_id()).await.map(|()| Reach::JustInvited),
            Err(Trouble::Forbidden(cause) | Trouble::Refused(cause)) => {
                tracing::info!(%user, cause, "a DM was refused");
                self.declined(user);
                Ok(Reach::Closed)
            }
            Err(trouble) => Err(trouble),
        }
    }

    async fn fitness(&self, room: &Room, user: &UserId) -> Result<Fitness, Trouble> {
        if room.is_tombstoned() {
            return Ok(Fitness::Unfit);
        }
        let request = get_member_events::v3::Request::new(room.room_id().to_owned());
        let members = match self.client.send(request).await.map_err(Trouble::from) {
            Ok(answer) => answer.chunk,
            Err(Trouble::Forbidden(_)) => return Ok(Fitness::Unfit),
            Err(trouble) => return Err(trouble),
        };
        let mut fitness = Fitness::Unfit;
        for member in members {
            let Ok(Member { state_key, content }) = member.deserialize_as_unchecked() else {
                return Ok(Fitness::Unfit);
            };
            let (mine, theirs) =
                (state_key == room.own_user_id().as_str(), state_key == user.as_str());
            match content["membership"].as_str() {
                Some("join") if mine => {}
                Some("join") if theirs => fitness = Fitness::Private,
                Some("invite") if theirs => fitness = Fitness::Pending,
                Some("leave" | "ban" | "knock") if !mine => {}
                // Room keys go to invitees too.
                _ => return Ok(Fitness::Unfit),
            }
        }
        match fitness {
            Fitness::Private if !room.latest_encryption_state().await?.is_encrypted() => {
                let unsynced = Trouble::Passing("a new DM has not been synced yet".to_owned());
                if rooms::is_ours(room) { Err(unsynced) } else { Ok(Fitness::Unfit) }
            }
            fitness => Ok(fitness),
        }
    }

    /// The other person, if `room` was made as a DM and still is one. It may be unencrypted.
    pub(crate) async fn partner(&self, room: &Room) -> Result<Option<OwnedUserId>, Trouble> {
        let offered = key("offered", room.room_id().as_str());
        let direct = rooms::is_ours(room)
            || room.direct_targets_length() > 0
            || self.client.state_store().get_custom_value(&offered).await?.is_some();
        let mut others = if direct { rooms::others(room).await? } else { Vec::new() };
        Ok(others.pop().filter(|_| others.is_empty()))
    }

    /// Notes that the bot was invited to `room` as to a DM.
    pub(crate) async fn offered(&self, room: &RoomId) -> Result<(), Trouble> {
        let store = self.client.state_store();
        Ok(store.set_custom_value_no_read(&key("offered", room.as_str()), vec![1]).await?)
    }

    /// The bot and its [`partner`](Self::partner) are both in `room` now.
    pub(crate) async fn opened(&self, room: &Room, user: &UserId) -> Result<(), Trouble> {
        if room.encryption_state().is_encrypted() {
            self.choose(user, room.room_id()).await?;
            lock(&self.lately).insert(user.to_owned(), Lately::Opened(Instant::now()));
            self.outbox.direct_opened(&ids::account(user));
        }
        Ok(())
    }

    /// Hands go to the DM in which the person wrote last.
    pub(crate) async fn written_in(&self, room: &Room, user: &UserId) -> Result<(), Trouble> {
        match self.chosen(user).await? {
            Some(chosen) if chosen == room.room_id() => Ok(()),
            _ => self.opened(room, user).await,
        }
    }

    /// Repeats the news of a DM that opened while a look at it, begun at `since`, was under way.
    pub(crate) fn found_closed(&self, user: &UserId, since: Instant) {
        let lately = lock(&self.lately).get(user).copied();
        if matches!(lately, Some(Lately::Opened(at)) if at >= since) {
            self.outbox.direct_opened(&ids::account(user));
        }
    }

    pub(crate) fn declined(&self, user: &UserId) {
        lock(&self.lately).insert(user.to_owned(), Lately::Declined);
    }

    /// Someone who declined and gives a command gets another invitation, if one is needed.
    pub(crate) fn heard_from(&self, user: &UserId) {
        let mut lately = lock(&self.lately);
        if matches!(lately.get(user), Some(Lately::Declined)) {
            lately.remove(user);
            drop(lately);
            self.outbox.direct_opened(&ids::account(user));
        }
    }

    async fn chosen(&self, user: &UserId) -> Result<Option<OwnedRoomId>, Trouble> {
        let room =
            self.client.state_store().get_custom_value(&key("direct", user.as_str())).await?;
        Ok(room.and_then(|room| RoomId::parse(String::from_utf8_lossy(&room)).ok()))
    }

    async fn choose(&self, user: &UserId, room: &RoomId) -> Result<(), Trouble> {
        let (store, key) = (self.client.state_store(), key("direct", user.as_str()));
        Ok(store.set_custom_value_no_read(&key, room.as_bytes().to_vec()).await?)
    }
}

fn key(kind: &str, id: &str) -> Vec<u8> {
    format!("bettler.{kind}.{id}").into_bytes()
}

fn invitation(user: &UserId) -> Result<create_room::v3::Request, Trouble> {
    let state =
        |kind: &str, content: Value| json!({"type": kind, "state_key": "", "content": content});
    let mut request = create_room::v3::Request::new();
    request.preset = Some(create_room::v3::RoomPreset::PrivateChat);
    request.is_direct = true;
    request.invite = vec![user.to_owned()];
    request.power_level_content_override = Some(raw(&json!({"invite": 100}))?);
    request.initial_state = vec![
        raw(&state("m.room.encryption", json!({"algorithm": "m.megolm.v1.aes-sha2"})))?,
        raw(&state("m.room.history_visibility", json!({"history_visibility": "invited"})))?,
    ];
    Ok(request)
}
