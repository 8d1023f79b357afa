//! Which request carries a parcel.

use bettler_host::{Address, Errand, Failure, Parcel, Purpose};
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::ids;
use crate::panels::Handle;
use crate::rest::{Budget, Call, Role};
use crate::shortcuts::Shortcut;

pub(super) struct Route {
    pub(super) call: Call,
    pub(super) role: Role,
    /// What the call goes through, in place of the bot's own token.
    pub(super) shortcut: Option<(Shortcut, Handle)>,
}

/// The next request that a parcel needs, or why none is worth making. Shortcuts are for when the
/// global limit comes near: they ignore a channel's permissions, and a post has no nonce there.
pub(super) fn of(adapter: &Adapter, parcel: &Parcel, budget: Budget) -> Result<Route, Failure> {
    let role = match parcel.purpose {
        Purpose::Reveal => Role::Reveal,
        _ => parcel.reveal_in.map_or(Role::Ordinary, Role::Countdown),
    };
    let usual = usual_call(adapter, parcel)?;
    let shortcut = match usual {
        // A reveal is promised in its channel's lane.
        _ if budget == Budget::Ample || role != Role::Ordinary => None,
        Call::Edit(_, message) | Call::Delete(_, message) => Some(Shortcut::To(message)),
        Call::Post(channel) if parcel.purpose == Purpose::Reminder => Some(Shortcut::Into(channel)),
        _ => None,
    };
    let shortcut =
        shortcut.and_then(|it| Some((it, adapter.shortcuts.handle(it, Instant::now())?)));
    let call = match (shortcut.clone(), usual) {
        (None, usual) => usual,
        (Some((_, it)), Call::Edit(..)) => Call::EditResponse(it.token, it.reached),
        (Some((_, it)), Call::Delete(..)) => Call::DeleteResponse(it.token, it.reached),
        (Some((_, it)), _) => Call::FollowUp(it.token),
    };
    Ok(Route { call, role, shortcut })
}

fn usual_call(adapter: &Adapter, parcel: &Parcel) -> Result<Call, Failure> {
    let (message, deleting) = match (&parcel.errand, &parcel.address) {
        (Errand::Post { .. }, Address::Place(place)) => {
            return ids::channel_of(place).map(Call::Post).ok_or(Failure::PlaceGone);
        }
        (Errand::Post { .. }, Address::Direct(account)) => {
            let user = ids::user_of(account).ok_or(Failure::DirectClosed)?;
            return Ok(adapter.directs.channel(user).map_or(Call::OpenDirect, Call::Post));
        }
        // Only an interaction can make a panel.
        (Errand::Post { .. }, Address::Panel(_)) => return Err(Failure::Rejected),
        (Errand::Edit(message), _) => (message, false),
        (Errand::Delete(message), _) => (message, true),
    };
    let (channel, id) = ids::message_of(message).ok_or(Failure::MessageGone)?;
    match adapter.panels.handle(id) {
        Some(panel) if !panel.is_live() => Err(Failure::MessageGone),
        Some(panel) if deleting => Ok(Call::DeleteResponse(panel.token, panel.reached)),
        Some(panel) => Ok(Call::EditResponse(panel.token, panel.reached)),
        None if matches!(parcel.address, Address::Panel(_)) => Err(Failure::MessageGone),
        None if deleting => Ok(Call::Delete(channel, id)),
        None => Ok(Call::Edit(channel, id)),
    }
}
