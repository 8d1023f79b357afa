//! The bot's own types of event. They are kept on homeservers, so their names must not change.

use matrix_sdk::ruma::events::EmptyStateKey;
use matrix_sdk::ruma::events::macros::EventContent;
use matrix_sdk::ruma::{OwnedTransactionId, OwnedUserId};
use serde::{Deserialize, Serialize};

/// Written to check the connection: it has to come back through the sync.
#[derive(Clone, Debug, Deserialize, Serialize, EventContent)]
#[ruma_event(type = "bettler.echo", kind = GlobalAccountData)]
pub(crate) struct EchoEventContent {
    pub(crate) id: OwnedTransactionId,
}

/// Identifies the latest run, so that a restored backup can be told to be out of date.
#[derive(Clone, Debug, Deserialize, Serialize, EventContent)]
#[ruma_event(type = "bettler.last_run", kind = GlobalAccountData)]
pub(crate) struct LastRunEventContent {
    pub(crate) stamp: OwnedTransactionId,
}

/// Names the person for whom the bot has created a DM.
#[derive(Clone, Debug, Deserialize, Serialize, EventContent)]
#[ruma_event(type = "bettler.made_for", kind = State, state_key_type = EmptyStateKey)]
pub(crate) struct MadeForEventContent {
    pub(crate) user: OwnedUserId,
}
