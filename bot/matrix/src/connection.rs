//! Tracks whether the sync is delivering events, and tells the host.
//!
//! A waiting sync looks the same on a quiet homeserver as on one that hangs. So a check writes to
//! the bot's account data, and waits for that to come back through the sync.

use std::sync::Mutex;
use std::time::Duration;

use bettler_host::Host;
use matrix_sdk::Client;
use matrix_sdk::ruma::TransactionId;
use matrix_sdk::ruma::events::{AnyGlobalAccountDataEvent, StaticEventContent};
use matrix_sdk::ruma::serde::Raw;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use crate::custom_events::EchoEventContent;
use crate::ids;
use crate::lock::lock;
use crate::request_error::RequestError;

/// Long enough that turns still run out on a homeserver that is only slow.
const ECHO_TIMEOUT: Duration = Duration::from_secs(10);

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
    /// Counts the failures, so that work can tell whether one has happened since it began.
    failures: u64,
    /// The sync has caught up since the last failure, so the SDK knows the rooms as they are.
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

    /// The host has handled every event of that catch-up.
    pub(crate) fn backlog_handled(&self, before: State) {
        let state = lock(&self.state);
        if state.failures == before.failures {
            self.host.set_connected(&ids::platform(), true);
        }
    }

    /// Looks for an echo. Call it after the same sync's other events have been queued.
    pub(crate) fn receive(&self, account_data: &[Raw<AnyGlobalAccountDataEvent>]) {
        for id in account_data.iter().filter_map(echo_id) {
            self.echo.send_replace(id);
        }
    }

    /// Returns once every event that was on the homeserver has been read, or the connection counts
    /// as lost. Callers that come during a check share it.
    pub(crate) async fn check(&self, client: &Client) {
        let asked = Instant::now();
        let mut checked = self.checked.lock().await;
        if checked.is_some_and(|ended| ended >= asked) || !self.state().is_current {
            return;
        }
        let silence = || Err(RequestError::Transient(format!("no answer in {ECHO_TIMEOUT:?}")));
        match timeout(ECHO_TIMEOUT, self.echo(client)).await.unwrap_or_else(|_| silence()) {
            // A refusal shows that the homeserver is up. Counted as an outage, it might never end.
            Ok(())
            | Err(
                RequestError::Limited(_) | RequestError::Forbidden(_) | RequestError::Refused(_),
            ) => {}
            Err(error) => {
                tracing::warn!("the connection to Matrix counts as lost: {error}");
                self.lost();
            }
        }
        *checked = Some(Instant::now());
    }

    async fn echo(&self, client: &Client) -> Result<(), RequestError> {
        let id = TransactionId::new();
        client.account().set_account_data(EchoEventContent { id: id.clone() }).await?;
        self.echo.subscribe().wait_for(|echo| echo == id.as_str()).await.ok();
        Ok(())
    }
}

fn echo_id(event: &Raw<AnyGlobalAccountDataEvent>) -> Option<String> {
    event.get_field::<String>("type").ok()?.filter(|kind| kind == EchoEventContent::TYPE)?;
    Some(event.get_field::<EchoEventContent>("content").ok()??.id.to_string())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_bots_own_type_of_account_data_is_an_echo() {
        let read = |kind| {
            let event = json!({"type": kind, "content": EchoEventContent { id: "7".into() }});
            echo_id(&serde_json::from_value(event).unwrap())
        };
        assert_eq!([read("bettler.echo"), read("m.direct")], [Some("7".to_owned()), None]);
    }
}
