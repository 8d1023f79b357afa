//! Events that arrive before their key. The SDK does not come back to them.

use std::time::Duration;

use bettler_host::Phrase;
use matrix_sdk::Room;
use matrix_sdk::ruma::serde::Raw;
use tokio::time::Instant;

use super::event::Event;
use crate::adapter::Adapter;
use crate::names;

const KEY_TIMEOUT: Duration = Duration::from_secs(15);
const RETRY: Duration = Duration::from_millis(500);

pub(super) fn deadline() -> Instant {
    Instant::now() + KEY_TIMEOUT
}

pub(super) async fn decrypt(room: &Room, event: &Event) -> Option<Event> {
    let raw = Raw::new(event).ok()?.cast_unchecked();
    let tried = room.decrypt_event(&raw, None).await.ok()?;
    Event::read_decrypted(&tried).filter(|event| !event.is_encrypted())
}

/// Tries until `deadline`, and then tells the sender.
pub(super) async fn wait(
    adapter: &Adapter,
    room: &Room,
    event: &Event,
    deadline: Instant,
) -> Option<Event> {
    loop {
        if let Some(event) = decrypt(room, event).await {
            return Some(event);
        } else if Instant::now() >= deadline {
            break;
        }
        tokio::time::sleep(RETRY).await;
    }
    if adapter.inbox.unreadable_notices.begin((room.room_id().to_owned(), event.sender.clone())) {
        tracing::info!(room = %room.room_id(), sender = %event.sender, "cannot decrypt an event");
        let name = names::in_room(room, &event.sender).await;
        let phrase = Phrase::Unreadable(name);
        adapter.say(room.room_id(), &event.event_id, &event.sender, phrase, event.thread()).await;
    }
    None
}
