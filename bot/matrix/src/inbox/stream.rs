//! Reads the events since a sync token, and fetches those that the sync has left out.

use std::time::Duration;

use bettler_host::Time;
use matrix_sdk::Client;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::FilterDefinition;
use matrix_sdk::ruma::api::client::message::get_message_events;
use matrix_sdk::ruma::api::client::sync::sync_events::v3::{Filter, Request};
use matrix_sdk::ruma::events::AnyGlobalAccountDataEvent;
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk::ruma::{OwnedRoomId, RoomId, TransactionId, uint};
use matrix_sdk::sync::SyncResponse;

use super::event::Event;
use crate::adapter::Adapter;
use crate::bookmark::Bookmark;
use crate::request_error::RequestError;

const LONG_POLL: Duration = Duration::from_secs(25);
/// Of 100 events each, for one gap in one room.
const MAX_PAGES: usize = 20;
/// An event that waited longer on the homeserver is timed by when it got there.
const LATE_MS: i64 = 1000;
/// One that waited this long has missed any race.
const DELAYED_MS: i64 = 3000;

pub(super) struct Batch {
    /// The sync token after it.
    pub(super) token: String,
    pub(super) timelines: Vec<Timeline>,
    pub(super) left: Vec<OwnedRoomId>,
    pub(super) account_data: Vec<Raw<AnyGlobalAccountDataEvent>>,
}

pub(super) struct Timeline {
    pub(super) room: OwnedRoomId,
    /// Oldest first, each with its time by the bot's clock. Events from before the bot joined are
    /// dropped, except a DM's first lines, which are put after the join.
    pub(super) events: Vec<(Event, Time)>,
    /// Some of it came late.
    pub(super) delayed: bool,
}

/// One room's part of a sync.
struct RoomEvents {
    room: OwnedRoomId,
    events: Vec<Event>,
    /// Where to read backwards from, if there are more events than these.
    gap: Option<String>,
}

/// Waits for new events. If the bot is `behind`, it does not wait, and first reads from `since`,
/// which the SDK may be ahead of. Without `since` the device is new, and no events are returned.
/// It does not read back past what `others` have handled.
pub(super) async fn next(
    adapter: &Adapter,
    since: Option<&str>,
    behind: bool,
    others: Option<&Bookmark>,
) -> Result<Batch, RequestError> {
    let mut since = since.map(str::to_owned);
    let (mut timelines, mut left) = (Vec::new(), Vec::new());
    if let (true, Some(token)) = (behind, &mut since) {
        // A plain request, since the SDK must not process these keys and this state again.
        let (mut request, mut unlike_any) = (Request::new(), filter());
        // Synapse answers a request that it has had in the last two minutes as it did then.
        unlike_any.presence.not_types.push(TransactionId::new().to_string());
        request.filter = Some(Filter::FilterDefinition(unlike_any));
        request.since = Some(token.clone());
        match adapter.client.send(request).await.map_err(RequestError::from) {
            Ok(missed) => {
                let parts = missed.rooms.join.into_iter().map(|(room, update)| RoomEvents {
                    room,
                    events: update.timeline.events.iter().filter_map(Event::read).collect(),
                    gap: update.timeline.prev_batch.filter(|_| update.timeline.limited),
                });
                timelines = fill_gaps(adapter, parts.collect(), token, true, others).await?;
                left.extend(missed.rooms.leave.into_keys());
                *token = missed.next_batch;
            }
            Err(RequestError::Refused(cause)) => {
                tracing::warn!("cannot catch up with Matrix: {cause}")
            }
            Err(error) => return Err(error),
        }
    }

    let update = sync(&adapter.client, behind).await?;
    left.extend(update.rooms.left.into_keys());
    if let Some(since) = &since {
        let parts = update.rooms.joined.into_iter().map(|(room, update)| RoomEvents {
            room,
            events: update.timeline.events.iter().filter_map(Event::read_decrypted).collect(),
            gap: update.timeline.prev_batch.filter(|_| update.timeline.limited),
        });
        timelines.extend(fill_gaps(adapter, parts.collect(), since, behind, None).await?);
    }
    Ok(Batch { token: update.next_batch, timelines, left, account_data: update.account_data })
}

pub(super) async fn sync(client: &Client, at_once: bool) -> Result<SyncResponse, RequestError> {
    let wait = if at_once { Duration::ZERO } else { LONG_POLL };
    let settings = SyncSettings::new().filter(Filter::FilterDefinition(filter())).timeout(wait);
    Ok(Box::pin(client.sync_once(settings)).await?)
}

fn filter() -> FilterDefinition {
    let mut filter = FilterDefinition::default();
    filter.presence.not_types = vec!["*".to_owned()];
    filter.room.ephemeral.not_types = vec!["*".to_owned()];
    filter.room.timeline.limit = Some(uint!(100));
    filter
}

async fn fill_gaps(
    adapter: &Adapter,
    parts: Vec<RoomEvents>,
    since: &str,
    behind: bool,
    others: Option<&Bookmark>,
) -> Result<Vec<Timeline>, RequestError> {
    let received = adapter.clock.now();
    let mut timelines = Vec::new();
    for RoomEvents { room, events, mut gap } in parts {
        let ages = events.iter().filter_map(|event| waited(adapter, event, false));
        let delayed = gap.is_some() || ages.max().is_some_and(|age| age > DELAYED_MS);
        let mut events = timed(adapter, events, received, behind);
        let join =
            |events: &[(Event, Time)]| events.iter().rposition(|it| it.0.is_join_of(&adapter.me));
        for _ in 0..MAX_PAGES {
            let is_enough = others.zip(events.first()).is_some_and(|(it, (_, at))| it.is_past(*at));
            let Some(from) = gap.take_if(|_| !is_enough && join(&events).is_none()) else { break };
            let earlier;
            (earlier, gap) = page(adapter, &room, from, Some(since)).await?;
            events.splice(..0, timed(adapter, earlier, adapter.clock.now(), true));
        }
        if let Some(join) = join(&events) {
            let history = events.drain(..join).collect();
            if adapter.directs.was_offered(&room).await? {
                let first = first_lines(adapter, &room, history, gap).await?;
                events.splice(1..1, first);
            }
        }
        timelines.push(Timeline { room, events, delayed });
    }
    Ok(timelines)
}

/// What the person who opened a DM wrote there between inviting the bot and its joining. A room on
/// another server comes without its `history`, which is then fetched from the `gap`.
async fn first_lines(
    adapter: &Adapter,
    room: &RoomId,
    mut history: Vec<(Event, Time)>,
    gap: Option<String>,
) -> Result<Vec<(Event, Time)>, RequestError> {
    let invitation =
        |events: &[(Event, Time)]| events.iter().rposition(|it| it.0.is_invitation_of(&adapter.me));
    if let (None, Some(from)) = (invitation(&history), gap) {
        let (earlier, _) = page(adapter, room, from, None).await?;
        history.splice(..0, timed(adapter, earlier, adapter.clock.now(), true));
    }
    let Some(invitation) = invitation(&history) else { return Ok(Vec::new()) };
    let mut lines = history.split_off(invitation);
    let inviter = lines[0].0.sender.clone();
    lines.retain(|(event, _)| event.sender == inviter && event.state_key.is_none());
    Ok(lines)
}

/// The events just before `from`, oldest first, and where to go on if `since` is not reached.
async fn page(
    adapter: &Adapter,
    room: &RoomId,
    from: String,
    since: Option<&str>,
) -> Result<(Vec<Event>, Option<String>), RequestError> {
    let mut request = get_message_events::v3::Request::backward(room.to_owned());
    (request.from, request.to, request.limit) = (Some(from), since.map(Into::into), uint!(100));
    match adapter.client.send(request).await.map_err(RequestError::from) {
        Ok(page) => {
            let events = page.chunk.iter().rev().filter_map(Event::read).collect();
            Ok((events, page.end.filter(|_| !page.chunk.is_empty())))
        }
        Err(RequestError::Forbidden(cause) | RequestError::Refused(cause)) => {
            tracing::warn!(%room, "cannot read what the bot has missed: {cause}");
            Ok((Vec::new(), None))
        }
        Err(error) => Err(error),
    }
}

fn timed(
    adapter: &Adapter,
    events: Vec<Event>,
    received: Time,
    behind: bool,
) -> Vec<(Event, Time)> {
    let time = |event: &Event| {
        let late = waited(adapter, event, behind).filter(|age| behind || *age > LATE_MS);
        Time(received.0.saturating_sub(late.unwrap_or(0)))
    };
    events.into_iter().map(|event| (time(&event), event)).map(|(at, event)| (event, at)).collect()
}

/// How long an event waited on the homeserver. Another server can claim any age for its users'
/// events, so theirs is believed only when the bot knows that it is `behind`.
fn waited(adapter: &Adapter, event: &Event, behind: bool) -> Option<i64> {
    let trusted = behind || event.sender.server_name() == adapter.me.server_name();
    event.age().filter(|_| trusted)
}
