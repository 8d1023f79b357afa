//! Each person's DM: an encrypted room with nobody in it but them and the bot.
//!
//! The SDK's own DMs let the person invite others, and are found without a look at who is in them.

mod fitness;
mod notes;
mod opening;

use std::convert::Infallible;
use std::sync::Mutex;

use bettler_host::Outbox;
use futures::StreamExt;
use hashlink::LruCache;
use matrix_sdk::ruma::{OwnedUserId, RoomId, UserId};
use matrix_sdk::{Client, Room};
use tokio::time::Instant;

use crate::devices::Devices;
use crate::trouble::Trouble;
use crate::{ids, lock, rooms};
use fitness::Fitness;
use notes::Notes;
use opening::Opening;

const PEOPLE_REMEMBERED: usize = 10_000;

pub(crate) enum Reach {
    Open(Room),
    /// They are in it, but have verified none of their devices.
    Unverified(Room),
    /// They have not answered the invitation, or have no device that can decrypt.
    Pending,
    /// They have declined the invitation, or take none.
    Closed,
}

/// What makes it worth trying a person's private messages again.
#[derive(Clone, Copy)]
enum News {
    Opened,
    Closed,
}

pub(crate) struct Directs {
    client: Client,
    outbox: Outbox,
    notes: Notes,
    opening: Opening,
    news: Mutex<LruCache<OwnedUserId, (News, Instant)>>,
    /// The people whose messages may be waiting for a device that can read them.
    without_device: Mutex<LruCache<OwnedUserId, ()>>,
}

impl Directs {
    pub(crate) fn new(client: Client, outbox: Outbox) -> Directs {
        Directs {
            notes: Notes(client.clone()),
            opening: Opening::new(client.clone()),
            client,
            outbox,
            news: Mutex::new(LruCache::new(PEOPLE_REMEMBERED)),
            without_device: Mutex::new(LruCache::new(PEOPLE_REMEMBERED)),
        }
    }

    /// The room for a private message. If there is none the person is invited to one, and `spent`
    /// is called for each event which that costs.
    pub(crate) async fn reach(&self, user: &UserId, spent: impl Fn()) -> Result<Reach, Trouble> {
        let empty = match self.find(user).await? {
            Some((room, Fitness::Private)) => return self.reach_devices(room, user).await,
            Some((_, Fitness::Invited)) => return Ok(Reach::Pending),
            _ if self.notes.has_declined(user).await? => return Ok(Reach::Closed),
            found => found.map(|(room, _)| room),
        };
        match self.invite(user, empty, spent).await {
            Ok(()) => Ok(Reach::Pending),
            Err(Trouble::Forbidden(cause) | Trouble::Refused(cause)) => {
                tracing::info!(%user, cause, "a DM was refused");
                self.notes.declined(user).await.map(|()| Reach::Closed)
            }
            Err(trouble) => Err(trouble),
        }
    }

    async fn find(&self, user: &UserId) -> Result<Option<(Room, Fitness)>, Trouble> {
        let chosen = self.notes.chosen(user).await?;
        let first = chosen.as_deref().and_then(|room| rooms::joined(&self.client, room));
        // A new device knows the DMs of the old one only from the account's list.
        let listed = self.client.get_dm_rooms(user).filter(|_| chosen.is_none());
        for room in first.into_iter().chain(listed).collect::<Vec<_>>() {
            let fitness = fitness::of(&room, user).await?;
            if fitness != Fitness::Unfit {
                if chosen.is_none() {
                    self.notes.choose(user, room.room_id()).await?;
                }
                return Ok(Some((room, fitness)));
            }
        }
        Ok(None)
    }

    async fn invite(
        &self,
        user: &UserId,
        empty: Option<Room>,
        spent: impl Fn(),
    ) -> Result<(), Trouble> {
        let room = match empty {
            Some(room) => room,
            None => self.new_room(user, &spent).await?,
        };
        opening::invite(&room, user).await.inspect(|()| spent())
    }

    async fn new_room(&self, user: &UserId, spent: impl Fn()) -> Result<Room, Trouble> {
        let room = match self.opening.find_room(user).await? {
            Some(room) => room,
            None => self.opening.create_room(user).await.inspect(|_| spent())?,
        };
        self.notes.choose(user, room.room_id()).await?;
        if let Err(error) = self.client.account().mark_as_dm(room.room_id(), &[user.into()]).await {
            tracing::warn!("cannot add a DM to the account's list: {}", Trouble::from(error));
        }
        Ok(room)
    }

    async fn reach_devices(&self, room: Room, user: &UserId) -> Result<Reach, Trouble> {
        // Before the look, so that no change is missed.
        lock(&self.without_device).insert(user.to_owned(), ());
        let devices = Devices::of(&self.client, user, Devices::can_read).await?;
        Ok(if devices.can_read() {
            lock(&self.without_device).remove(user);
            Reach::Open(room)
        } else if devices.cross_signs {
            Reach::Unverified(room)
        } else {
            Reach::Pending
        })
    }

    /// Lets the messages go that were waiting for a device, once there is one.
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
            self.announce(user, News::Opened);
        }
    }

    /// The other person, if `room` was made as a DM and still is one. It may be unencrypted.
    pub(crate) async fn partner(&self, room: &Room) -> Result<Option<OwnedUserId>, Trouble> {
        let direct = rooms::is_ours(room)
            || room.direct_targets_length() > 0
            || self.was_offered(room.room_id()).await?;
        let mut others = if direct { rooms::others(room).await? } else { Vec::new() };
        Ok(others.pop().filter(|_| others.is_empty()))
    }

    /// Notes that the bot was invited to `room` as to a DM.
    pub(crate) async fn offered(&self, room: &RoomId) -> Result<(), Trouble> {
        self.notes.offered(room).await
    }

    pub(crate) async fn was_offered(&self, room: &RoomId) -> Result<bool, Trouble> {
        self.notes.was_offered(room).await
    }

    /// The bot and its [`partner`](Self::partner) are both in `room` now.
    pub(crate) async fn opened(&self, room: &Room, user: &UserId) -> Result<(), Trouble> {
        if room.encryption_state().is_encrypted() {
            self.notes.choose(user, room.room_id()).await?;
            self.notes.forget_decline(user).await?;
            self.announce(user, News::Opened);
        }
        Ok(())
    }

    /// Hands go to the DM in which the person wrote last.
    pub(crate) async fn written_in(&self, room: &Room, user: &UserId) -> Result<(), Trouble> {
        match self.notes.chosen(user).await? {
            Some(chosen) if chosen == room.room_id() => Ok(()),
            _ => self.opened(room, user).await,
        }
    }

    /// They are not invited again until they ask the bot for something.
    pub(crate) async fn declined(&self, user: &UserId) -> Result<(), Trouble> {
        self.notes.declined(user).await?;
        self.left(user);
        Ok(())
    }

    /// They are out of a DM of the bot's, so nothing need wait for them to come in.
    pub(crate) fn left(&self, user: &UserId) {
        self.announce(user, News::Closed);
    }

    /// Someone who declined and gives a command gets another invitation, if one is needed.
    pub(crate) async fn heard_from(&self, user: &UserId) -> Result<(), Trouble> {
        if self.notes.forget_decline(user).await? {
            self.announce(user, News::Opened);
        }
        Ok(())
    }

    /// Repeats the news that came while a look at the DM, begun at `since`, was under way.
    pub(crate) fn found_closed(&self, user: &UserId, since: Instant) {
        let news = lock(&self.news).get(user).copied();
        if let Some((news, _)) = news.filter(|(_, at)| *at >= since) {
            self.tell_outbox(user, news);
        }
    }

    fn announce(&self, user: &UserId, news: News) {
        lock(&self.news).insert(user.to_owned(), (news, Instant::now()));
        self.tell_outbox(user, news);
    }

    fn tell_outbox(&self, user: &UserId, news: News) {
        match news {
            News::Opened => self.outbox.direct_opened(&ids::account(user)),
            News::Closed => self.outbox.direct_declined(&ids::account(user)),
        }
    }
}
