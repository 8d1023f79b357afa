//! Which of a person's devices are trusted: they get room keys, and their messages count.
//!
//! For someone who uses cross-signing, only the devices that their present keys have signed; for
//! anyone else, all. The SDK's own rule shuts out people without cross-signing. So it is set to
//! give room keys only to devices with a local trust mark, and this module sets the marks. The SDK
//! replaces a room key by itself once a device that has it loses its mark.

use matrix_sdk::deserialized_responses::{AlgorithmInfo, EncryptionInfo};
use matrix_sdk::encryption::LocalTrust;
use matrix_sdk::encryption::identities::Device;
use matrix_sdk::ruma::{DeviceKeyAlgorithm, UserId};
use matrix_sdk::{Client, Room};

use crate::request_error::RequestError;
use crate::rooms;

/// One person's keys, as the SDK has stored them.
pub(crate) struct Devices {
    pub(crate) cross_signs: bool,
    all: Vec<Device>,
}

impl Devices {
    pub(crate) async fn stored(client: &Client, user: &UserId) -> Result<Devices, RequestError> {
        let encryption = client.encryption();
        let all = encryption.get_user_devices(user).await?.devices().collect();
        let identity = encryption.get_user_identity(user).await.map_err(matrix_sdk::Error::from)?;
        Ok(Devices { cross_signs: identity.is_some(), all })
    }

    /// The stored keys if they `suffice`, and else fresh ones, since a device may just have been
    /// signed.
    pub(crate) async fn of(
        client: &Client,
        user: &UserId,
        suffice: impl Fn(&Devices) -> bool,
    ) -> Result<Devices, RequestError> {
        let stored = Devices::stored(client, user).await?;
        if suffice(&stored) {
            return Ok(stored);
        }
        client.encryption().request_user_identity(user).await?;
        Devices::stored(client, user).await
    }

    /// Whether a private message would be readable anywhere.
    pub(crate) fn can_read(&self) -> bool {
        self.all.iter().any(|device| self.trusts(device))
    }

    /// Whether a message in an encrypted room counts as this person's. One that was sent there
    /// without encryption could come from any device.
    pub(crate) fn wrote(&self, encryption: Option<&EncryptionInfo>) -> bool {
        let is_sender = |device: &Device| encryption.is_some_and(|it| encrypted_by(it, device));
        !self.cross_signs || self.all.iter().any(|device| is_sender(device) && self.trusts(device))
    }

    pub(crate) fn are_known(&self) -> bool {
        !self.all.is_empty()
    }

    /// A dehydrated device is kept on the homeserver, so it is trusted only if it is signed.
    fn trusts(&self, device: &Device) -> bool {
        device.is_cross_signed_by_owner() || !(self.cross_signs || device.is_dehydrated())
    }
}

/// Marks the devices that may get the room's key. Call it before each encrypted message.
pub(crate) async fn mark_readers(room: &Room) -> Result<(), RequestError> {
    room.sync_members().await?;
    for user in rooms::others(room).await? {
        let devices = Devices::stored(&room.client(), &user).await?;
        for device in &devices.all {
            // Unlike `Verified`, this mark gives a device nothing but room keys.
            let mark = if devices.trusts(device) { LocalTrust::Ignored } else { LocalTrust::Unset };
            if device.local_trust_state() != mark {
                device.set_local_trust(mark).await.map_err(matrix_sdk::Error::from)?;
            }
        }
    }
    Ok(())
}

/// Compares the keys themselves, since the SDK goes on trusting a room key after its owner has
/// reset their identity.
fn encrypted_by(encryption: &EncryptionInfo, device: &Device) -> bool {
    let AlgorithmInfo::MegolmV1AesSha2 { curve25519_key, sender_claimed_keys, .. } =
        &encryption.algorithm_info
    else {
        return false;
    };
    let signing_key = device.ed25519_key().map(|key| key.to_base64());
    device.curve25519_key().is_some_and(|key| key.to_base64() == *curve25519_key)
        && signing_key.as_ref() == sender_claimed_keys.get(&DeviceKeyAlgorithm::Ed25519)
}
