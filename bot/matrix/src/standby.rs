//! A device that only listens, so that players' clients give it the keys to what they send.

use bettler_host::{Clock, METRICS};
use matrix_sdk::Client;
use matrix_sdk::ruma::TransactionId;
use tokio::task::JoinHandle;

use crate::bookmark::Tokens;
use crate::config::Config;
use crate::custom_events::EchoEventContent;
use crate::ids;
use crate::inbox;
use crate::request_error::RequestError;
use crate::retry::retry_while;
use crate::session::{self, Folder};

pub(crate) struct Follower {
    client: Client,
    tokens: Tokens,
    /// A task of its own, which a takeover cannot cut short: the SDK would lose a key that it had
    /// decrypted and not yet stored.
    sync: tokio::sync::Mutex<Option<JoinHandle<Result<String, RequestError>>>>,
}

impl Follower {
    pub(crate) fn new(client: Client) -> Follower {
        Follower { client, tokens: Tokens::default(), sync: None.into() }
    }

    /// Returns when the homeserver has ended the session. It handles no event and writes to no room.
    pub(crate) async fn follow(&mut self, config: &Config, folder: &Folder) {
        let (clock, mut is_ready, mut is_first) = (Clock::system(), false, true);
        loop {
            let is_signed_in = |error: &RequestError| !matches!(error, RequestError::SignedOut);
            let synced = retry_while("sync with Matrix", || self.skim(is_first), is_signed_in);
            let Ok(token) = synced.await else { return };
            self.tokens.add(clock.now(), token);
            is_first = false;
            // Making the account's keys is left to the leader, or the two could each make their own.
            if !is_ready
                && let Ok(Some(_)) =
                    self.client.encryption().request_user_identity(&config.user).await
            {
                Box::pin(session::cross_sign(&self.client, config, folder)).await;
                tracing::info!("standing by on Matrix as {}", config.user);
                is_ready = true;
            }
        }
    }

    async fn skim(&self, is_first: bool) -> Result<String, RequestError> {
        let (client, mut sync) = (self.client.clone(), self.sync.lock().await);
        let task = tokio::spawn(async move { Box::pin(inbox::skim(&client, is_first)).await });
        let ended = sync.insert(task).await;
        *sync = None;
        let token = ended.unwrap_or_else(|error| Err(RequestError::Transient(error.to_string())));
        METRICS.set_connected(&ids::platform(), token.is_ok());
        token
    }

    /// Lets the sync that is under way end. An echo makes the homeserver answer it.
    pub(crate) async fn stop(self) -> (Client, Tokens) {
        if let Some(sync) = self.sync.into_inner() {
            let (account, id) = (self.client.account(), TransactionId::new());
            tokio::spawn(async move { account.set_account_data(EchoEventContent { id }).await });
            sync.await.ok();
        }
        (self.client, self.tokens)
    }
}
