//! How sure it is that a message comes from its sender, and not from a device planted on their
//! account.

use matrix_sdk::Room;

use super::event::Event;
use crate::adapter::Adapter;
use crate::devices::Devices;
use crate::request_error::RequestError;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    /// It is from a signed device, or there is no way to check.
    Trusted,
    /// They use cross-signing, but it is from an unencrypted DM, where any device can write.
    Unproven,
    /// It is from an encrypted room, but not from a device that they have signed.
    Unverified,
}

/// Messages in a shared room without encryption are trusted: the host does nothing private there.
pub(super) async fn of(
    adapter: &Adapter,
    room: &Room,
    event: &Event,
    direct: bool,
) -> Result<Trust, RequestError> {
    let encryption = event.encryption.as_deref();
    let is_encrypted = encryption.is_some() || room.encryption_state().is_encrypted();
    if !is_encrypted && !direct {
        return Ok(Trust::Trusted);
    }
    // The SDK keeps up only with the keys of those who share an encrypted room with the bot.
    let suffice = |devices: &Devices| match is_encrypted {
        true => devices.are_known() && devices.wrote(encryption),
        false => devices.cross_signs,
    };
    let look_up = || Devices::of(&adapter.client, &event.sender, suffice);
    let devices = adapter.retry_through_outage("look up a person's devices", look_up).await?;
    Ok(match (devices.wrote(encryption), is_encrypted) {
        (true, _) => Trust::Trusted,
        (false, true) => Trust::Unverified,
        (false, false) => Trust::Unproven,
    })
}
