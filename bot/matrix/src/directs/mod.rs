//! Each person's DM: an encrypted room with nobody in it but them and the bot.
//!
//! The SDK's DMs are not used: they let the person invite others, and the SDK picks one without
//! checking who is in it.

mod privacy;
mod store;
mod create;

use std::convert::Infallible;
use std::sync::Mutex;

use bettler_host::Outbox;
use futures::StreamExt;
use hashlink::LruCache;
use matrix_sdk::ruma::{OwnedRoomId, OwnedUserId, RoomId, UserId};
use matrix_sdk::{Client, Room};
use tokio::time::Instant;

use crate::devices::Devices;
use crate::ids;
use crate::lock::lock;
use crate::request_error::RequestError;
use crate::rooms;
use create::RoomCreator;
use privacy::RoomStatus;
use store::DmStore;

const PEOPLE_REMEMBERED: usize = 10_000;

pub(crate) enum DmStatus {
    Open(Room),
    /// They are in it, but have verified none of their devices.
    Unverified(Room),
    /// They have not answered the invitation, or have no device that can decrypt.
    Pending,
    /// They have declined the invitation, or take none.
    Closed,
}

/// A change to a person's DM, after which the outbox tries their private messages again.
#[derive(Clone, Copy)]
enum DmChange {
    Opened,
    Closed,
}

pub(crate) struct DirectRooms {
    client: Client,
    outbox: Outbox,
    store: DmStore,
    creator: RoomCreator,
    last_change: Mutex<LruCache<OwnedUserId, (DmChange, Instant)>>,
    /// The people whose messages may be waiting for a device that can read them.
    without_device: Mutex<LruCache<OwnedUserId, ()>>,
}

impl DirectRooms {
    pub(crate) fn new(client: Client, outbox: Outbox) -> DirectRooms {
        DirectRooms {
            store: DmStore(client.clone()),
            creator: RoomCreator::new(client.clone()),
            client,
            outbox,
            last_change: Mutex::new(LruCache::new(PEOPLE_REMEMBERED)),
            without_device: Mutex::new(LruCache::new(PEOPLE_REMEMBERED)),
        }
    }

    /// The room for a private message. If there is none the person is invited to one, and `spent`
    /// is called for each event which that costs.
    pub(crate) async fn find_or_invite(
        &self,
        user: &UserId,
        spent: impl Fn(),
    ) -> Result<DmStatus, RequestError> {
        let empty = match self.find(user).await? {
            Some((room, RoomStatus::Private)) => return self.device_status(room, user).await,
            Some((_, RoomStatus::Invited)) => return Ok(DmStatus::Pending),
            _ if self.store.has_declined(user).await? => return Ok(DmStatus::Closed),
            found => found.map(|(room, _)| room),
        };
        match self.invite(user, empty, spent).await {
            Ok(()) => Ok(DmStatus::Pending),
            Err(RequestError::Forbidden(cause) | RequestError::Refused(cause)) => {
                tracing::info!(%user, cause, "a DM was refused");
                self.store.declined(user).await.map(|()| DmStatus::Closed)
            }
            Err(error) => Err(error),
        }
    }

    async fn find(&self, user: &UserId) -> Result<Option<(Room, RoomStatus)>, RequestError> {
        let chosen = self.store.chosen(user).await?;
        let first = chosen.as_deref().and_then(|room| rooms::joined(&self.client, room));
        // A new device knows the DMs of the old one only from the account's list.
        let listed = self.client.get_dm_rooms(user).filter(|_| chosen.is_none());
        for room in first.into_iter().chain(listed).collect::<Vec<_>>() {
            let status = privacy::of(&room, user).await?;
            if status != RoomStatus::Unusable {
                if chosen.is_none() {
                    self.store.choose(user, room.room_id()).await?;
                }
                return Ok(Some((room, status)));
            }
        }
        Ok(None)
    }

    async fn invite(
        &self,
        user: &UserId,
        empty: Option<Room>,
        spent: impl Fn(),
    ) -> Result<(), RequestError> {
        let (room, status) = match empty {
            Some(room) => (room, RoomStatus::Empty),
            None => self.new_room(user, &spent).await?,
        };
        match status {
            RoomStatus::Empty => create::invite(&room, user).await.inspect(|()| spent()),
            RoomStatus::Private => self.opened(&room, user).await,
            RoomStatus::Invited | RoomStatus::Unusable => Ok(()),
        }
    }

    async fn new_room(
        &self,
        user: &UserId,
        spent: impl Fn(),
    ) -> Result<(Room, RoomStatus), RequestError> {
        let Some((room, status)) = self.creator.find_room(user).await? else {
            let room = self.creator.create_room(user).await.inspect(|_| spent())?;
            self.store.choose(user, room.room_id()).await?;
            return Ok((room, RoomStatus::Invited));
        };
        self.store.choose(user, room.room_id()).await?;
        // The SDK does this for a room whose creation it saw through.
        if let Err(error) = self.client.account().mark_as_dm(room.room_id(), &[user.into()]).await {
            tracing::warn!("cannot add a DM to the account's list: {}", RequestError::from(error));
        }
        Ok((room, status))
    }

    /// The DM that a link should lead `user` to, if they have one.
    pub(crate) async fn room_of(&self, user: &UserId) -> Option<OwnedRoomId> {
        let chosen = self.store.chosen(user).await.ok()??;
        rooms::joined(&self.client, &chosen).map(|_| chosen)
    }

    async fn device_status(&self, room: Room, user: &UserId) -> Result<DmStatus, RequestError> {
        // Listed before the devices are read, so that a change in between is not missed.
        lock(&self.without_device).insert(user.to_owned(), ());
        let devices = Devices::of(&self.client, user, Devices::can_read).await?;
        Ok(if devices.can_read() {
            lock(&self.without_device).remove(user);
            DmStatus::Open(room)
        } else if devices.cross_signs {
            DmStatus::Unverified(room)
        } else {
            DmStatus::Pending
        })
    }

    /// Tells the outbox when someone whose messages wait for a device gets one.
    pub(crate) async fn watch_devices(&self) -> Infallible {
        match self.client.encryption().devices_stream().await {
            Ok(updates) => {
                let mut updates = Box::pin(updates);
                while let Some(update) = updates.next().await {
                    for user in update.new.keys().chain(update.changed.keys()) {
                        self.devices_changed(user).await;
                    }
                }
            }
            Err(error) => tracing::error!(%error, "cannot follow people's devices"),
        }
        std::future::pending().await
    }

    async fn devices_changed(&self, user: &UserId) {
        let waits = lock(&self.without_device).contains_key(user);
        if waits && Devices::stored(&self.client, user).await.is_ok_and(|it| it.can_read()) {
            lock(&self.without_device).remove(user);
            self.announce(user, DmChange::Opened);
        }
    }

    /// The other person, if `room` was made as a DM and still is one. It may be unencrypted.
    pub(crate) async fn partner(&self, room: &Room) -> Result<Option<OwnedUserId>, RequestError> {
        let direct = rooms::is_ours(room)
            || room.direct_targets_length() > 0
            || self.was_offered(room.room_id()).await?;
        let mut others = if direct { rooms::others(room).await? } else { Vec::new() };
        Ok(others.pop().filter(|_| others.is_empty()))
    }

    /// Records that the invitation to `room` called it a DM.
    pub(crate) async fn offered(&self, room: &RoomId) -> Result<(), RequestError> {
        self.store.offered(room).await
    }

    pub(crate) async fn was_offered(&self, room: &RoomId) -> Result<bool, RequestError> {
        self.store.was_offered(room).await
    }

    /// The bot and its [`partner`](Self::partner) are both in `room` now.
    pub(crate) async fn opened(&self, room: &Room, user: &UserId) -> Result<(), RequestError> {
        if room.encryption_state().is_encrypted() {
            self.store.choose(user, room.room_id()).await?;
            self.store.forget_decline(user).await?;
            self.announce(user, DmChange::Opened);
        }
        Ok(())
    }

    /// Hands go to the DM in which the person wrote last.
    pub(crate) async fn written_in(&self, room: &Room, user: &UserId) -> Result<(), RequestError> {
        match self.store.chosen(user).await? {
            Some(chosen) if chosen == room.room_id() => Ok(()),
            _ => self.opened(room, user).await,
        }
    }

    /// They are not invited again until they ask the bot for something.
    pub(crate) async fn declined(&self, user: &UserId) -> Result<(), RequestError> {
        self.store.declined(user).await?;
        self.left(user);
        Ok(())
    }

    /// They have left a DM of the bot's, so the outbox stops waiting for them to join.
    pub(crate) fn left(&self, user: &UserId) {
        self.announce(user, DmChange::Closed);
    }

    /// Someone who declined and gives a command gets another invitation, if one is needed.
    pub(crate) async fn allow_invitation(&self, user: &UserId) -> Result<(), RequestError> {
        if self.store.forget_decline(user).await? {
            self.announce(user, DmChange::Opened);
        }
        Ok(())
    }

    /// Repeats a change that came after `since`. Call it after reporting a closed DM to the outbox:
    /// that report rests on a check begun at `since`, and would override the newer change.
    pub(crate) fn repeat_change_since(&self, user: &UserId, since: Instant) {
        let change = lock(&self.last_change).get(user).copied();
        if let Some((change, _)) = change.filter(|(_, at)| *at >= since) {
            self.tell_outbox(user, change);
        }
    }

    fn announce(&self, user: &UserId, change: DmChange) {
        lock(&self.last_change).insert(user.to_owned(), (change, Instant::now()));
        self.tell_outbox(user, change);
    }

    fn tell_outbox(&self, user: &UserId, change: DmChange) {
        match change {
            DmChange::Opened => self.outbox.direct_opened(&ids::account(user)),
            DmChange::Closed => self.outbox.direct_declined(&ids::account(user)),
        }
    }
}
