//! Matrix ids as the host's opaque ones, and back.

use bettler_host::{Account, MessageId, Place, Platform};
use matrix_sdk::ruma::{EventId, OwnedEventId, OwnedRoomId, OwnedUserId, RoomId, UserId};
use sha2::{Digest, Sha256};

const PLATFORM: &str = "matrix";

pub(crate) fn platform() -> Platform {
    Platform(PLATFORM.to_owned())
}

pub(crate) fn account(user: &UserId) -> Account {
    Account { platform: platform(), id: user.to_string() }
}

pub(crate) fn place(room: &RoomId) -> Place {
    Place { platform: platform(), id: room.to_string() }
}

pub(crate) fn message(room: &RoomId, event: &EventId) -> MessageId {
    MessageId { place: place(room), id: event.to_string() }
}

pub(crate) fn user_of(account: &Account) -> Option<OwnedUserId> {
    UserId::parse(&account.id).ok().filter(|_| account.platform.0 == PLATFORM)
}

pub(crate) fn room_of(place: &Place) -> Option<OwnedRoomId> {
    RoomId::parse(&place.id).ok().filter(|_| place.platform.0 == PLATFORM)
}

pub(crate) fn event_of(message: &MessageId) -> Option<OwnedEventId> {
    EventId::parse(&message.id).ok()
}

/// A short hash of an id, which is safe in a URL and in a file's name.
pub(crate) fn digest(id: &str) -> String {
    hex::encode(&Sha256::digest(id)[..12])
}
