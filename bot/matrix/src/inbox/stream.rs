//! Reads what has happened since a place in the stream, with its gaps filled.

use std::time::Duration;

use bettler_host::Time;
use matrix_sdk::config::SyncSettings;
use matrix_sdk::ruma::api::client::filter::FilterDefinition;
use matrix_sdk::ruma::api::client::message::get_message_events;
use matrix_sdk::ruma::api::client::sync::sync_events::v3::{Filter, Request};
use matrix_sdk::ruma::events::AnyGlobalAccountDataEvent;
use matrix_sdk::ruma::serde::Raw;
use matrix_sdk::ruma::{OwnedRoomId, RoomId, uint};

use super::event::Event;
use crate::adapter::Adapter;
use crate::trouble::Trouble;

const LONG_POLL: Duration = Duration::from_secs(25);
/// Of 100 events each, for one gap in one room.
const MAX_PAGES: usize = 20;
/// An event that waited longer on the homeserver is timed by when it got there.
const LATE_MS: i64 = 1000;
/// One that waited this long has missed any race.
const DELAYED_MS: i64 = 3000;

pub(super) struct Batch {
    /// The place after it.
    pub(super) token: String,
    pub(super) timelines: Vec<Timeline>,
    pub(super) left: Vec<OwnedRoomId>,
    pub(super) account_data: Vec<Raw<AnyGlobalAccountDataEvent>>,
}

pub(super) struct Timeline {
    pub(super) room: OwnedRoomId,
    /// Oldest first, each with its time by the bot's clock. None is from before the bot joined, but
    /// for the first lines of a DM, which follow the bot's entry.
    pub(super) events: Vec<(Event, Time)>,
    /// Some of it came late.
    pub(super) delayed: bool,
}

/// One room's part of a sync.
struct Slice {
    room: OwnedRoomId,
    events: Vec<Event>,
    /// Where to read backwards from, if there are more events than these.
    gap: Option<String>,
}

/// Waits for news. If the bot is `behind`, the SDK may be ahead of `since`, and nothing is waited
/// for. Without `since` the device is new, and all that it sees is history.
pub(super) async fn next(
    adapter: &Adapter,
    since: Option<&str>,
    behind: bool,
) -> Result<Batch, Trouble> {
    let mut since = since.map(str::to_owned);
    let (mut timelines, mut left) = (Vec::new(), Vec::new());
    if let (true, Some(token)) = (behind, &mut since) {
        // Past the SDK, which must not see its keys and state a second time.
        let mut request = Request::new();
        (request.since, request.filter) = (Some(token.clone()), Some(filter()));
        match adapter.client.send(request).await.map_err(Trouble::from) {
            Ok(missed) => {
                let slices = missed.rooms.join.into_iter().map(|(room, news)| Slice {
                    room,
                    events: news.timeline.events.iter().filter_map(Event::read).collect(),
                    gap: news.timeline.prev_batch.filter(|_| news.timeline.limited),
                });
                timelines = complete(adapter, slices.collect(), token, true).await?;
                left.extend(missed.rooms.leave.into_keys());
                *token = missed.next_batch;
            }
            Err(Trouble::Refused(cause)) => tracing::warn!("cannot catch up with Matrix: {cause}"),
            Err(trouble) => return Err(trouble),
        }
    }

    let wait = if behind { Duration::ZERO } else { LONG_POLL };
    let settings = SyncSettings::new().filter(filter()).timeout(wait);
    let news = Box::pin(adapter.client.sync_once(settings)).await?;
    left.extend(news.rooms.left.into_keys());
    if let Some(since) = &since {
        let slices = news.rooms.joined.into_iter().map(|(room, news)| Slice {
            room,
            events: news.timeline.events.iter().filter_map(Event::read_decrypted).collect(),
            gap: news.timeline.prev_batch.filter(|_| news.timeline.limited),
        });
        timelines.extend(complete(adapter, slices.collect(), since, behind).await?);
    }
    Ok(Batch { token: news.next_batch, timelines, left, account_data: news.account_data })
}

fn filter() -> Filter {
    let mut filter = FilterDefinition::default();
    filter.presence.not_types = vec!["*".to_owned()];
    filter.room.ephemeral.not_types = vec!["*".to_owned()];
    filter.room.timeline.limit = Some(uint!(100));
    Filter::FilterDefinition(filter)
}

async fn complete(
    adapter: &Adapter,
    slices: Vec<Slice>,
    since: &str,
    behind: bool,
) -> Result<Vec<Timeline>, Trouble> {
    let received = adapter.clock.now();
    let mut timelines = Vec::new();
    for Slice { room, events, mut gap } in slices {
        let ages = events.iter().filter_map(|event| waited(adapter, event, false));
        let delayed = gap.is_some() || ages.max().is_some_and(|age| age > DELAYED_MS);
        let mut events = timed(adapter, events, received, behind);
        let entry =
            |events: &[(Event, Time)]| events.iter().rposition(|it| it.0.is_entry_of(&adapter.me));
        for _ in 0..MAX_PAGES {
            let Some(from) = gap.take_if(|_| entry(&events).is_none()) else { break };
            let earlier;
            (earlier, gap) = page(adapter, &room, from, Some(since)).await?;
            events.splice(..0, timed(adapter, earlier, adapter.clock.now(), true));
        }
        if let Some(entry) = entry(&events) {
            let history = events.drain(..entry).collect();
            if adapter.directs.was_offered(&room).await? {
                let first = first_lines(adapter, &room, history, gap).await?;
                events.splice(1..1, first);
            }
        }
        timelines.push(Timeline { room, events, delayed });
    }
    Ok(timelines)
}

/// What the person who opened a DM wrote there between inviting the bot and its entry. A room of
/// another server comes without its `history`, which then lies in the `gap`.
async fn first_lines(
    adapter: &Adapter,
    room: &RoomId,
    mut history: Vec<(Event, Time)>,
    gap: Option<String>,
) -> Result<Vec<(Event, Time)>, Trouble> {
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
) -> Result<(Vec<Event>, Option<String>), Trouble> {
    let mut request = get_message_events::v3::Request::backward(room.to_owned());
    (request.from, request.to, request.limit) = (Some(from), since.map(Into::into), uint!(100));
    match adapter.client.send(request).await.map_err(Trouble::from) {
        Ok(page) => {
            let events = page.chunk.iter().rev().filter_map(Event::read).collect();
            Ok((events, page.end.filter(|_| !page.chunk.is_empty())))
        }
        Err(Trouble::Forbidden(cause) | Trouble::Refused(cause)) => {
            tracing::warn!(%room, "cannot read what the bot has missed: {cause}");
            Ok((Vec::new(), None))
        }
        Err(trouble) => Err(trouble),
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

/// How long an event lay on the homeserver. Another server can claim any age for its people, so
/// that counts only where the bot knows that it is `behind`.
fn waited(adapter: &Adapter, event: &Event, behind: bool) -> Option<i64> {
    let trusted = behind || event.sender.server_name() == adapter.me.server_name();
    event.age().filter(|_| trusted)
}
