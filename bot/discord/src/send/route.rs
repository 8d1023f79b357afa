//! Picks the REST call for an update.

use bettler_host::{Address, Failure, PendingSend, Purpose, SendKind};
use serenity::all::MessageId;
use tokio::time::Instant;

use super::guest;
use crate::adapter::Adapter;
use crate::ids;
use crate::rest::{Call, RaceStep};

pub(super) struct Route {
    pub(super) call: Call,
    pub(super) step: RaceStep,
    /// The message's id, if the call uses the token of a press instead of the bot's own.
    pub(super) response: Option<MessageId>,
}

/// The next request that an update needs, or why none is worth making.
pub(super) fn of(adapter: &Adapter, pending: &PendingSend) -> Result<Route, Failure> {
    let step = match pending.purpose {
        Purpose::Reveal => RaceStep::Reveal,
        _ => pending.reveal_in.map_or(RaceStep::Ordinary, RaceStep::Countdown),
    };
    if let Some(channel) = guest::channel_of(pending) {
        return Ok(Route {
            call: guest::call(&adapter.guests, channel, pending, Instant::now())?,
            step,
            response: None,
        });
    }
    let usual = usual_call(adapter, pending)?;
    // The steps of a race use the channel's route, where a request is reserved for the reveal.
    if let (Call::Edit(_, message) | Call::Delete(_, message), RaceStep::Ordinary) = (&usual, step)
        && let Some(handle) = adapter.responses.handle(*message, Instant::now())
    {
        let call = match usual {
            Call::Edit(..) => Call::EditResponse(handle.token, handle.message),
            _ => Call::DeleteResponse(handle.token, handle.message),
        };
        return Ok(Route { call, step, response: Some(*message) });
    }
    Ok(Route { call: usual, step, response: None })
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
        Some(panel) if deleting => Ok(Call::DeleteResponse(panel.token, panel.message)),
        Some(panel) => Ok(Call::EditResponse(panel.token, panel.message)),
        None if matches!(pending.address, Address::Panel(_)) => Err(Failure::MessageGone),
        None if deleting => Ok(Call::Delete(channel, id)),
        None => Ok(Call::Edit(channel, id)),
    }
}
