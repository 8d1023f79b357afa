//! A device that only listens, so that players' clients give it the keys to what they send.

use bettler_host::{Clock, METRICS};
use matrix_sdk::Client;

use crate::bookmark::Tokens;
use crate::config::Config;
use crate::ids;
use crate::inbox;
use crate::request_error::RequestError;
use crate::retry::retry_while;
use crate::session::{self, Folder};

/// Returns when the homeserver has ended the session. It handles no event and writes to no room.
pub(crate) async fn follow(client: &Client, config: &Config, folder: &Folder, tokens: &mut Tokens) {
    let (clock, mut is_ready, mut is_first) = (Clock::system(), false, true);
    loop {
        let sync = || async {
            let token = Box::pin(inbox::skim(client, is_first)).await;
            METRICS.set_connected(&ids::platform(), token.is_ok());
            token
        };
        let is_signed_in = |error: &RequestError| !matches!(error, RequestError::SignedOut);
        let Ok(token) = retry_while("sync with Matrix", sync, is_signed_in).await else { return };
        tokens.add(clock.now(), token);
        is_first = false;
        // Making the account's keys is left to the leader, or the two could each make their own.
        if !is_ready
            && let Ok(Some(_)) = client.encryption().request_user_identity(&config.user).await
        {
            Box::pin(session::cross_sign(client, config, folder)).await;
            tracing::info!("standing by on Matrix as {}", config.user);
            is_ready = true;
        }
    }
}
