//! Signing in once, and coming back as the same device.

mod folder;
mod homeserver;
mod discovery;
mod sign_in;
mod backup;
mod identity;
mod doctor;

use bettler_host::Finding;
use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::cross_process_lock::CrossProcessLockConfig;
use matrix_sdk::{Client, SessionMeta, SessionTokens};
use matrix_sdk_crypto::CollectStrategy;

pub use backup::{Restored, files_to_back_up, restore};
pub(crate) use doctor::examine;
pub(crate) use folder::Folder;
use homeserver::{REQUEST_TIMEOUT, Retries};
pub(crate) use identity::cross_sign;

use crate::config::Config;
use crate::error::Error;
use crate::request_error::with_cause;

/// Waits for as long as the homeserver is down.
pub(crate) async fn open(config: &Config, folder: &Folder) -> Result<Client, Error> {
    let kept = folder.session_of(&config.user)?;
    let retries = if kept.is_some() { Retries::All } else { Retries::Outages };
    let log = |Finding { what, remedy, .. }| match remedy {
        Some(remedy) => tracing::warn!("{what}; {remedy}"),
        None => tracing::info!("{what}"),
    };
    let server = discovery::find(config, kept.as_ref(), retries, log).await?;
    backup::renew(&server, folder).await?;
    let session = sign_in::sign_in(&server, folder).await?;
    backup::stamp(&server, folder, &session).await?;

    let store = folder.store(&session);
    let broken = |error: &dyn std::error::Error| Error::Folder {
        path: store.clone(),
        cause: with_cause(error),
    };
    let client = Client::builder()
        .homeserver_url(&server.address)
        .http_client(server.http)
        // The SDK's own retries would hide rate limits, and hold up more urgent messages.
        .request_config(RequestConfig::new().disable_retry().timeout(REQUEST_TIMEOUT))
        .sqlite_store(&store, None)
        .cross_process_store_config(CrossProcessLockConfig::SingleProcess)
        // `devices` decides which are trusted.
        .with_room_key_recipient_strategy(CollectStrategy::OnlyTrustedDevices)
        .with_enable_share_history_on_invite(false)
        .build()
        .await
        .map_err(|error| broken(&error))?;
    let session = MatrixSession {
        meta: SessionMeta { user_id: session.user_id, device_id: session.device_id },
        tokens: SessionTokens { access_token: session.access_token, refresh_token: None },
    };
    client.restore_session(session).await.map_err(|error| broken(&error))?;
    // The SDK goes by the umask. SQLite gives each later file the permissions of its database.
    bettler_host::owner_only::close(&folder.0);
    backup::drop_room_keys(&client, folder).await?;
    Ok(client)
}
