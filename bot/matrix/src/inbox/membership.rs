//! Changes of membership: invitations, greetings, room upgrades, and rooms that everyone has left.

use std::sync::Arc;
use std::time::Duration;

use bettler_host::{Address, Phrase};
use matrix_sdk::Room;
use matrix_sdk::ruma::{RoomId, UserId};

use super::event::{Change, Event};
use crate::adapter::Adapter;
use crate::config::Inviter;
use crate::ids;
use crate::lock::lock;
use crate::request_error::RequestError;
use crate::retry::retry;
use crate::rooms;

const TRIES: usize = 10;
/// An invitation that can be neither accepted nor declined is left alone for this long.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(10 * 60);
const MAX_INVITES_AT_ONCE: usize = 50;

pub(super) fn answer_invites(adapter: &Arc<Adapter>) {
    let mut answering = lock(&adapter.inbox.pending_invites);
    for room in adapter.client.invited_rooms() {
        if answering.len() < MAX_INVITES_AT_ONCE && answering.insert(room.room_id().to_owned()) {
            let adapter = Arc::clone(adapter);
            tokio::spawn(async move {
                if let Err(error) = answer_invite(&adapter, &room).await {
                    tracing::warn!(room = %room.room_id(), "cannot answer an invitation: {error}");
                    tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
                }
                lock(&adapter.inbox.pending_invites).remove(room.room_id());
            });
        }
    }
}

async fn answer_invite(adapter: &Adapter, room: &Room) -> Result<(), RequestError> {
    let id = room.room_id();
    let invitee = room.get_member_no_sync(&adapter.me).await?;
    let inviter = invitee.map(|invitee| invitee.event().sender().to_owned());
    let is_successor = |old: &Room| old.successor_room().is_some_and(|new| new.room_id == id);
    let is_allowed = inviter.as_deref().is_some_and(|inviter| may_invite(adapter, inviter))
        || adapter.client.joined_rooms().iter().any(is_successor);
    if !is_allowed {
        let inviter = inviter.as_ref().map(|inviter| inviter.as_str());
        tracing::info!(inviter, "declining an invitation from outside `invites_from`");
        return leave(adapter, room).await;
    }
    if room.is_direct().await? {
        adapter.directs.offered(id).await?;
    }
    match retry_within_budget(adapter, id, "join a room", || adapter.client.join_room_by_id(id))
        .await
    {
        Err(RequestError::Forbidden(_) | RequestError::Refused(_)) => leave(adapter, room).await,
        joined => joined.map(drop),
    }
}

fn may_invite(adapter: &Adapter, inviter: &UserId) -> bool {
    adapter.invites_from.as_ref().is_none_or(|allowed| {
        allowed.iter().any(|allowed| match allowed {
            Inviter::User(user) => user == inviter,
            Inviter::Server(server) => server == inviter.server_name(),
        })
    })
}

pub(super) async fn changed(
    adapter: &Arc<Adapter>,
    room: &Room,
    event: &Event,
    user: &UserId,
    change: Change,
) -> Result<(), RequestError> {
    match change {
        Change::Joined if user == adapter.me => bot_joined(adapter, room, event).await?,
        Change::Joined => {
            if adapter.directs.partner(room).await?.is_some_and(|partner| partner == user) {
                adapter.directs.opened(room, user).await?;
            }
        }
        Change::Declined | Change::Left if user != adapter.me => {
            match (rooms::is_ours(room), change) {
                (true, Change::Declined) => adapter.directs.declined(user).await?,
                (true, _) => adapter.directs.left(user),
                (false, _) => {}
            }
            if rooms::others(room).await?.is_empty() {
                let (adapter, room) = (Arc::clone(adapter), room.clone());
                tokio::spawn(async move { leave(&adapter, &room).await.ok() });
            }
        }
        Change::Declined | Change::Left | Change::Other => {}
    }
    Ok(())
}

async fn bot_joined(adapter: &Adapter, room: &Room, event: &Event) -> Result<(), RequestError> {
    let id = room.room_id();
    if rooms::is_ours(room) {
        return Ok(());
    }
    adapter.host.place_restored(&ids::place(id)).await;
    if let Some(old) = rooms::predecessor(room) {
        adapter.host.outbox().place_moved(&ids::place(old.room_id()), &ids::place(id));
        return Ok(());
    }
    match adapter.directs.partner(room).await? {
        Some(partner) => {
            adapter.say(id, &event.event_id, &partner, Phrase::DirectGreeting, None).await;
            adapter.directs.opened(room, &partner).await?;
        }
        None => adapter.say(id, &event.event_id, &event.sender, Phrase::Greeting, None).await,
    }
    Ok(())
}

/// Joins the room that replaces `old`; the table moves once the bot is in it. If that room is
/// private, the bot has to wait for an invitation.
pub(super) fn follow_upgrade(adapter: &Arc<Adapter>, old: &Room, upgrader: &UserId) {
    let Some(new) = old.successor_room().map(|successor| successor.room_id) else { return };
    if rooms::joined(&adapter.client, &new).is_some() {
        return adapter.host.outbox().place_moved(&ids::place(old.room_id()), &ids::place(&new));
    }
    let (adapter, via) = (Arc::clone(adapter), [upgrader.server_name().to_owned()]);
    tokio::spawn(async move {
        let join = || adapter.client.join_room_by_id_or_alias((*new).into(), &via);
        if let Err(error) =
            retry_within_budget(&adapter, &new, "follow a room's upgrade", join).await
        {
            tracing::info!(room = %new, "the bot needs an invitation to an upgraded room: {error}");
        }
    });
}

async fn leave(adapter: &Adapter, room: &Room) -> Result<(), RequestError> {
    retry_within_budget(adapter, room.room_id(), "leave a room", || room.leave()).await
}

/// Makes a request that costs one event of the budget.
async fn retry_within_budget<T, F: Future<Output = matrix_sdk::Result<T>>>(
    adapter: &Adapter,
    room: &RoomId,
    what: &str,
    request: impl Fn() -> F,
) -> Result<T, RequestError> {
    let address = Address::Place(ids::place(room));
    let once = || async {
        let permit = adapter.limiter.permit(&address).await;
        Ok(Box::pin(request()).await.inspect(|_| permit.spent())?)
    };
    retry(what, TRIES, once).await
}
