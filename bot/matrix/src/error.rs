//! The errors that stop the adapter.

use std::path::PathBuf;

use matrix_sdk::ruma::OwnedUserId;

/// Why the adapter cannot go on. Other failures are logged and retried.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "there is no Matrix homeserver at the address in `homeserver` under [matrix]: {0}. It has \
         to be the client API, which Element shows as Homeserver under Settings, Help & About"
    )]
    NoHomeserver(String),
    #[error(
        "cannot find the homeserver of {user}: {cause}. Check `user` under [matrix], or set \
         `homeserver` there to the address of the client API"
    )]
    NotFound { user: OwnedUserId, cause: String },
    #[error(
        "the homeserver does not accept the password of {user} ({cause}). Check `user` under \
         [matrix], and MATRIX_PASSWORD or `password`"
    )]
    BadPassword { user: OwnedUserId, cause: String },
    #[error(
        "cannot sign in to Matrix: {0}. Set MATRIX_PASSWORD, or `password` under [matrix], or give \
         the access token of a new device"
    )]
    NoLogin(String),
    #[error(
        "the homeserver does not answer ({0}). Check the network, and `homeserver` under [matrix]"
    )]
    Down(String),
    #[error(
        "the homeserver is not trusted, since {0}. It needs a valid certificate for the name in \
         `homeserver` under [matrix], from an authority that this system trusts"
    )]
    Untrusted(&'static str),
    #[error("cannot use {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: String },
    #[error("cannot {what}: {cause}")]
    Start { what: &'static str, cause: String },
}
