//! Signing in once, and coming back as the same device.

mod backup;
mod checkup;
mod folder;
mod homeserver;
mod identity;
mod sign_in;

use std::time::Duration;

use matrix_sdk::authentication::matrix::MatrixSession;
use matrix_sdk::config::RequestConfig;
use matrix_sdk::cross_process_lock::CrossProcessLockConfig;
use matrix_sdk::{Client, SessionMeta, SessionTokens};
use matrix_sdk_crypto::CollectStrategy;

pub use backup::{Restored, files_to_back_up, restore};
pub use checkup::examine;
pub(crate) use folder::Folder;
use homeserver::{Homeserver, Patience};
pub(crate) use identity::cross_sign;

use crate::trouble::with_causes;
use crate::{Config, Error};

const REQUEST_PATIENCE: Duration = Duration::from_secs(20);

/// Waits for as long as the homeserver is down.
pub(crate) async fn open(config: &Config, folder: &Folder) -> Result<Client, Error> {
    let has_worked = folder.session_of(&config.user)?.is_some();
    let patience = if has_worked { Patience::All } else { Patience::Outages };
    let server = Homeserver::find(config, patience).await?;
    backup::renew(&server, folder).await?;
    let session = sign_in::sign_in(&server, folder).await?;
    backup::stamp(&server, folder, &session).await?;

    let store = folder.store(&session);
    let broken = |error: &dyn std::error::Error| Error::Folder {
        path: store.clone(),
        cause: with_causes(error),
    };
    let client = Client::builder()
        .homeserver_url(&config.homeserver)
        .http_client(server.http)
        // The SDK would sit out rate limits unseen, with the most urgent message waiting behind.
        .request_config(RequestConfig::new().disable_retry().timeout(REQUEST_PATIENCE))
        .sqlite_store(&store, None)
        .cross_process_store_config(CrossProcessLockConfig::SingleProcess)
        // Which those are is decided in `devices`.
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
    bettler_host::private::close(&folder.0);
    backup::drop_room_keys(&client, folder).await?;
    Ok(client)
}
