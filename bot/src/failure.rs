//! How an error is printed, and which exit status it gives.

use std::process::ExitCode;

use bettler_host::StoreError;

/// Tells a supervisor such as systemd that a restart may help.
const EX_TEMPFAIL: u8 = 75;

/// An error that a restart may cure.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Transient(pub(crate) String);

pub(crate) fn status(error: &anyhow::Error) -> ExitCode {
    let is_transient = error.chain().any(|cause| {
        cause.is::<Transient>() || cause.downcast_ref().is_some_and(StoreError::is_transient)
    });
    if is_transient { EX_TEMPFAIL.into() } else { ExitCode::FAILURE }
}

/// The error and its causes, each said once: some errors repeat their cause in their own message,
/// and some begin with the path that was just named.
pub(crate) fn describe(error: &anyhow::Error) -> String {
    error.chain().skip(1).map(ToString::to_string).fold(error.to_string(), |message, cause| {
        match cause.split_once(": ") {
            _ if message.contains(&cause) => message,
            Some((path, rest)) if message.ends_with(&format!(" {path}")) => {
                format!("{message}: {rest}")
            }
            _ => format!("{message}: {cause}"),
        }
    })
}
