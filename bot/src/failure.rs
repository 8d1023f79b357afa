//! How an error is told, and the exit status that it gives.

use std::process::ExitCode;

use bettler_host::StoreError;

/// `EX_TEMPFAIL`, by which a supervisor knows that a restart is worth it.
const TRY_AGAIN: u8 = 75;

/// An error that a new start may not meet again.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Transient(pub(crate) String);

pub(crate) fn status(error: &anyhow::Error) -> ExitCode {
    let may_pass = error.chain().any(|cause| {
        cause.is::<Transient>() || cause.downcast_ref().is_some_and(StoreError::may_pass)
    });
    if may_pass { TRY_AGAIN.into() } else { ExitCode::FAILURE }
}

/// The error and its causes, each said once: some errors repeat their cause in their own message,
/// and some begin with the path that was just named.
pub(crate) fn describe(error: &anyhow::Error) -> String {
    error.chain().skip(1).map(ToString::to_string).fold(
        error.to_string(),
        |said, cause| match cause.split_once(": ") {
            _ if said.contains(&cause) => said,
            Some((path, rest)) if said.ends_with(&format!(" {path}")) => format!("{said}: {rest}"),
            _ => format!("{said}: {cause}"),
        },
    )
}
