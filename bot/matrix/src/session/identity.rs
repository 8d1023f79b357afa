//! Cross-signing, without which strict clients neither read the bot nor write to it.

use matrix_sdk::Client;
use matrix_sdk::encryption::Encryption;
use matrix_sdk::encryption::recovery::RecoveryError;
use matrix_sdk::encryption::secret_storage::SecretStorageError;
use matrix_sdk::ruma::api::client::uiaa::{AuthData, Password};

use super::folder::Folder;
use crate::config::Config;
use crate::request_error::RequestError;
use crate::retry::retry;

const TRIES: usize = 8;

/// Signs this device, or logs why not. An identity that the account has is never replaced. Call it
/// after the first sync, which uploads the device's keys.
pub(crate) async fn cross_sign(client: &Client, config: &Config, folder: &Folder) {
    let encryption = client.encryption();
    encryption.wait_for_e2ee_initialization_tasks().await;
    let signed = retry("cross-sign the device", TRIES, || sign(&encryption, config, folder)).await;
    if let Err(error) = signed {
        tracing::error!(
            "the bot's Matrix device is not cross-signed, so people whose clients exclude \
             unverified devices cannot play: {error}"
        );
    } else if let Err(error) =
        retry("set up key recovery", TRIES, || enable_recovery(&encryption, folder)).await
    {
        tracing::warn!("cannot set up key recovery: {error}");
    }
}

async fn sign(
    encryption: &Encryption,
    config: &Config,
    folder: &Folder,
) -> Result<(), RequestError> {
    let identity = encryption.request_user_identity(&config.user).await?;
    if is_signed(encryption).await {
        return Ok(());
    }
    // With the private keys at hand, an earlier try was cut short, and this one uploads the same.
    if identity.is_none() || has_private_keys(encryption).await {
        bootstrap(encryption, config).await?;
    } else {
        let kept =
            || folder.recovery_key().map_err(|error| RequestError::Refused(error.to_string()));
        let key = config.recovery_key.clone().map_or_else(kept, |key| Ok(Some(key)))?;
        let advice = "the account has cross-signing keys already; set MATRIX_RECOVERY_KEY, or \
                      `recovery_key` under [matrix], to its recovery key";
        let key = key.ok_or_else(|| RequestError::Refused(advice.to_owned()))?;
        encryption.recovery().recover(&key).await.map_err(|error| match recovery_error(error) {
            RequestError::Refused(cause) => {
                RequestError::Refused(format!("the recovery key does not work ({cause})"))
            }
            error => error,
        })?;
    }
    encryption.request_user_identity(&config.user).await?;
    match is_signed(encryption).await {
        true => Ok(()),
        false => {
            Err(RequestError::Transient("the homeserver does not show the signature".to_owned()))
        }
    }
}

async fn bootstrap(encryption: &Encryption, config: &Config) -> Result<(), RequestError> {
    let Err(error) = encryption.bootstrap_cross_signing(None).await else { return Ok(()) };
    let (Some(challenge), Some(password)) = (error.as_uiaa_response(), &config.password) else {
        return Err(error.into());
    };
    let mut proof = Password::new(config.user.clone().into(), password.clone());
    proof.session = challenge.session.clone();
    Ok(encryption.bootstrap_cross_signing(Some(AuthData::Password(proof))).await?)
}

async fn enable_recovery(encryption: &Encryption, folder: &Folder) -> Result<(), RequestError> {
    if !has_private_keys(encryption).await || encryption.secret_storage().is_enabled().await? {
        return Ok(());
    }
    let key = encryption.recovery().enable().await.map_err(recovery_error)?;
    folder.keep_recovery_key(&key).map_err(|error| RequestError::Refused(error.to_string()))?;
    let file = folder.recovery_file();
    tracing::info!("the account's recovery key is in {}; copy it to a safe place", file.display());
    Ok(())
}

async fn is_signed(encryption: &Encryption) -> bool {
    matches!(encryption.get_own_device().await, Ok(Some(it)) if it.is_cross_signed_by_owner())
}

async fn has_private_keys(encryption: &Encryption) -> bool {
    encryption.cross_signing_status().await.is_some_and(|status| status.is_complete())
}

fn recovery_error(error: RecoveryError) -> RequestError {
    match error {
        RecoveryError::Sdk(error)
        | RecoveryError::SecretStorage(SecretStorageError::Sdk(error)) => error.into(),
        error => RequestError::Refused(error.to_string()),
    }
}
