//! Which request carries a parcel.

use bettler_host::{Address, Failure, PendingSend, Purpose, SendKind};
use serenity::all::MessageId;
use tokio::time::Instant;

use crate::adapter::Adapter;
use crate::ids;
use crate::rest::{Call, Role};

pub(super) struct Route {
    pub(super) call: Call,
    pub(super) role: Role,
    /// The message, if the call goes through the token of the press that it answered.
    pub(super) response: Option<MessageId>,
}

/// The next request that a parcel needs, or why none is worth making.
pub(super) fn of(adapter: &Adapter, pending: &PendingSend) -> Result<Route, Failure> {
    let role = match pending.purpose {
        Purpose::Reveal => Role::Reveal,
        _ => pending.reveal_in.map_or(Role::Ordinary, Role::Countdown),
    };
    let usual = usual_call(adapter, pending)?;
    // A reveal is promised in its channel's lane.
    if let (Call::Edit(_, message) | Call::Delete(_, message), Role::Ordinary) = (&usual, role)
        && let Some(handle) = adapter.responses.handle(*message, Instant::now())
    {
        let call = match usual {
            Call::Edit(..) => Call::EditResponse(handle.token, handle.reached),
            _ => Call::DeleteResponse(handle.token, handle.reached),
        };
        return Ok(Route { call, role, response: Some(*message) });
    }
    Ok(Route { call: usual, role, response: None })
}

fn usual_call(adapter: &Adapter, pending: &PendingSend) -> Result<Call, Failure> {
    let (message, deleting) = match (&pending.kind, &pending.address) {
        (SendKind::Post { .. }, Address::Place(place)) => {
            return ids::channel_of(place).map(Call::Post).ok_or(Failure::PlaceGone);
        }
        (SendKind::Post { .. }, Address::Direct(account)) => {
            let user = ids::user_of(account).ok_or(Failure::DirectClosed)?;
            return Ok(adapter.directs.channel(user).map_or(Call::OpenDirect, Call::Post));
        }
        // Only an interaction can make a panel.
        (SendKind::Post { .. }, Address::Panel(_)) => return Err(Failure::Rejected),
        (SendKind::Edit(message), _) => (message, false),
        (SendKind::Delete(message), _) => (message, true),
    };
    let (channel, id) = ids::message_of(message).ok_or(Failure::MessageGone)?;
    match adapter.panels.handle(id) {
        Some(panel) if !panel.is_live() => Err(Failure::MessageGone),
        Some(panel) if deleting => Ok(Call::DeleteResponse(panel.token, panel.reached)),
        Some(panel) => Ok(Call::EditResponse(panel.token, panel.reached)),
        None if matches!(pending.address, Address::Panel(_)) => Err(Failure::MessageGone),
        None if deleting => Ok(Call::Delete(channel, id)),
        None => Ok(Call::Edit(channel, id)),
    }
}
