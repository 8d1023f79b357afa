//! Which of a person's devices get room keys, and may speak for them.
//!
//! Of someone who has cross-signing keys, only the devices that their present keys have signed; of
//! anyone else, all. The SDK has no such rule, since its own shuts out people without those keys. So
//! it is set to give room keys to marked devices only, and the marks are kept here. It replaces a
//! room key by itself once a device that has it loses its mark.

use matrix_sdk::deserialized_responses::{AlgorithmInfo, EncryptionInfo};
use matrix_sdk::encryption::LocalTrust;
use matrix_sdk::encryption::identities::Device;
use matrix_sdk::ruma::{DeviceKeyAlgorithm, UserId};
use matrix_sdk::{Client, Room};

use crate::rooms;
use crate::trouble::Trouble;

/// One person's keys, as the SDK has stored them.
pub(crate) struct Devices {
    pub(crate) cross_signs: bool,
    all: Vec<Device>,
}

impl Devices {
    pub(crate) async fn stored(client: &Client, user: &UserId) -> Result<Devices, Trouble> {
        let encryption = client.encryption();
        let all = encryption.get_user_devices(user).await?.devices().collect();
        let identity = encryption.get_user_identity(user).await.map_err(matrix_sdk::Error::from)?;
        Ok(Devices { cross_signs: identity.is_some(), all })
    }

    /// Asks the homeserver unless the stored keys `suffice`, since a signature may be just now made.
    pub(crate) async fn of(
        client: &Client,
        user: &UserId,
        suffice: impl Fn(&Devices) -> bool,
    ) -> Result<Devices, Trouble> {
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

    /// A dehydrated device lies on the homeserver, and is to be used only if it is signed.
    fn trusts(&self, device: &Device) -> bool {
        device.is_cross_signed_by_owner() || !(self.cross_signs || device.is_dehydrated())
    }
}

/// Comes before each message in an encrypted room. A device that turns up later gets no key.
pub(crate) async fn mark_readers(room: &Room) -> Result<(), Trouble> {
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

/// By the keys themselves. The SDK's verdict on a room key outlasts a reset of its owner's identity.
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
