//! Whether what people do arrives, as the host is to know it.
//!
//! A sync that waits for news looks the same on a quiet homeserver as on one that hangs. So a check
//! writes to the bot's account data, and waits for that to come back through the sync.

use std::sync::Mutex;
use std::time::Duration;

use bettler_host::Host;
use matrix_sdk::Client;
use matrix_sdk::ruma::TransactionId;
use matrix_sdk::ruma::events::AnyGlobalAccountDataEvent;
use matrix_sdk::ruma::serde::Raw;
use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use crate::trouble::Trouble;
use crate::{ids, lock};

const ECHO_EVENT: &str = "bettler.echo";
/// Long enough that turns still run out on a homeserver that is only slow.
const ECHO_PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct Connection {
    host: Host,
    state: Mutex<State>,
    /// The last echo that the sync has brought.
    echo: watch::Sender<String>,
    /// When the last check ended. It is locked during one.
    checked: tokio::sync::Mutex<Option<Instant>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct State {
    /// Tells what was begun before the latest failure from what was begun after it.
    failures: u64,
    /// The sync has caught up since, so the SDK knows the rooms as they are.
    pub(crate) is_current: bool,
}

impl Connection {
    pub(crate) fn new(host: Host) -> Connection {
        let (state, echo, checked) = Default::default();
        Connection { host, state, echo, checked }
    }

    pub(crate) fn state(&self) -> State {
        *lock(&self.state)
    }

    pub(crate) fn has_held_since(&self, before: State) -> bool {
        before.is_current && self.state().failures == before.failures
    }

    pub(crate) fn lost(&self) {
        let mut state = lock(&self.state);
        *state = State { failures: state.failures + 1, is_current: false };
        self.host.set_connected(&ids::platform(), false);
        self.host.outbox().gap(&ids::platform(), None);
    }

    /// A catch-up that began in the state `before` has been read.
    pub(crate) fn caught_up(&self, before: State) {
        let mut state = lock(&self.state);
        state.is_current = state.failures == before.failures;
    }

    /// The host has been given all that this catch-up brought.
    pub(crate) fn handed_in(&self, before: State) {
        let state = lock(&self.state);
        if state.failures == before.failures {
            self.host.set_connected(&ids::platform(), true);
        }
    }

    /// Takes the account data of a sync whose events have been queued.
    pub(crate) fn heard(&self, account_data: &[Raw<AnyGlobalAccountDataEvent>]) {
        let events = account_data.iter().filter_map(|it| it.deserialize_as::<Value>().ok());
        for event in events.filter(|event| event["type"] == ECHO_EVENT) {
            self.echo.send_replace(event["content"]["id"].as_str().unwrap_or_default().to_owned());
        }
    }

    /// Returns once all that was on the homeserver has been read, or the connection counts as lost.
    /// Whoever asks during a check shares it.
    pub(crate) async fn check(&self, client: &Client) {
        let asked = Instant::now();
        let mut checked = self.checked.lock().await;
        if checked.is_some_and(|ended| ended >= asked) || !self.state().is_current {
            return;
        }
        let silence = || Err(Trouble::Transient(format!("no answer in {ECHO_PATIENCE:?}")));
        match timeout(ECHO_PATIENCE, self.echo(client)).await.unwrap_or_else(|_| silence()) {
            // A refusal is an answer too, and would be given for ever.
            Ok(()) | Err(Trouble::Limited(_) | Trouble::Forbidden(_) | Trouble::Refused(_)) => {}
            Err(trouble) => {
                tracing::warn!("the connection to Matrix counts as lost: {trouble}");
                self.lost();
            }
        }
        *checked = Some(Instant::now());
    }

    async fn echo(&self, client: &Client) -> Result<(), Trouble> {
        let id = TransactionId::new();
        let content = crate::raw(&json!({"id": id}))?;
        client.account().set_account_data_raw(ECHO_EVENT.into(), content).await?;
        self.echo.subscribe().wait_for(|heard| heard == id.as_str()).await.ok();
        Ok(())
    }
}
