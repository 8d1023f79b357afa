//! How far a message can be taken to come from the person whose id it bears.

use matrix_sdk::Room;

use super::event::Event;
use crate::adapter::Adapter;
use crate::devices::Devices;
use crate::trouble::Trouble;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// As far as they let anyone tell.
    Trusted,
    /// It is from a DM without encryption, where any device can write, and they do cross-sign.
    Unproven,
    /// It is from an encrypted room, but not from a device that they have signed.
    Unverified,
}

/// A shared room without encryption is taken at its word. The host does nothing private there.
pub(super) async fn of(
    adapter: &Adapter,
    room: &Room,
    event: &Event,
    direct: bool,
) -> Result<Standing, Trouble> {
    let encryption = event.encryption.as_deref();
    let is_encrypted = encryption.is_some() || room.encryption_state().is_encrypted();
    if !is_encrypted && !direct {
        return Ok(Standing::Trusted);
    }
    // The SDK keeps up only with the keys of those who share an encrypted room with the bot.
    let suffice = |devices: &Devices| match is_encrypted {
        true => devices.are_known() && devices.wrote(encryption),
        false => devices.cross_signs,
    };
    let look_up = || Devices::of(&adapter.client, &event.sender, suffice);
    let devices = adapter.persist("look up a person's devices", look_up).await?;
    Ok(match (devices.wrote(encryption), is_encrypted) {
        (true, _) => Standing::Trusted,
        (false, true) => Standing::Unverified,
        (false, false) => Standing::Unproven,
    })
}
