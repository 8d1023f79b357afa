//! The settings of the adapter.

use matrix_sdk::ruma::{OwnedServerName, OwnedUserId};

/// How to reach Matrix. It has no `Debug`, since it holds secrets.
#[derive(Clone)]
pub struct Config {
    /// The address of the client API, without a slash at its end. `None` has it looked up.
    pub homeserver: Option<String>,
    pub user: OwnedUserId,
    pub password: Option<String>,
    pub access_token: Option<String>,
    pub recovery_key: Option<String>,
    /// Whose invitations are accepted; `None` for everyone's.
    pub invites_from: Option<Vec<Inviter>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inviter {
    User(OwnedUserId),
    Server(OwnedServerName),
}
