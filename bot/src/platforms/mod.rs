//! The chat platforms. Each is a Cargo feature, and only this module names the adapters' crates.
//!
//! A build without a platform reads the same configuration, and refuses whatever would need that
//! platform before it changes any data.

#[cfg(feature = "discord")]
mod discord;
#[cfg(feature = "matrix")]
mod matrix;

use std::path::Path;

use bettler_host::{Abilities, Finding, Host};
use futures::future::{BoxFuture, LocalBoxFuture};

use crate::config::Config;

/// A platform's adapter with its configuration, not yet connected.
pub(crate) trait Adapter {
    fn abilities(&self) -> Abilities;

    /// The checks of `bettler doctor`.
    fn examine(&self) -> LocalBoxFuture<'_, Vec<Finding>>;

    /// Whether a standby has to be connected to it.
    fn stands_by(&self) -> bool {
        false
    }

    /// Keeps it ready to be [run](Adapter::run), until this is dropped. It returns only an error.
    fn stand_by(&mut self) -> BoxFuture<'_, anyhow::Error> {
        Box::pin(std::future::pending())
    }

    /// Serves the platform until the host has shut down, or until an error that it cannot retry.
    fn run(self: Box<Self>, host: Host) -> BoxFuture<'static, anyhow::Result<()>>;
}

/// The Matrix session and keys, in a backup.
pub(crate) trait SessionFiles {
    /// The files of `folder` that a backup needs, by their paths within it.
    fn to_back_up(&self, folder: &Path, in_use: bool) -> anyhow::Result<Vec<String>>;

    /// Moves the files `unpacked` from a backup into `folder`. Returns what to tell the operator.
    fn restore(&self, unpacked: &Path, folder: &Path) -> anyhow::Result<Option<String>>;
}

#[derive(Debug, thiserror::Error)]
#[error("this build of bettler has no {0} support; build it again without --no-default-features")]
pub(crate) struct NotBuilt(&'static str);

/// The name of each platform that `config` sets up, with its adapter.
pub(crate) fn configured(config: &Config) -> Vec<(&'static str, anyhow::Result<Box<dyn Adapter>>)> {
    let discord = config.discord.clone().map(|settings| {
        cfg_select! {
            feature = "discord" => Ok(discord::adapter(settings)),
            _ => Err(NotBuilt("Discord").into()),
        }
    });
    let matrix = config.matrix.clone().map(|settings| {
        cfg_select! {
            feature = "matrix" => matrix::adapter(settings, config.matrix_folder()?),
            _ => Err(NotBuilt("Matrix").into()),
        }
    });
    let all = [("Discord", discord), ("Matrix", matrix)];
    all.into_iter().filter_map(|(name, adapter)| Some((name, adapter?))).collect()
}

pub(crate) fn matrix_session_files() -> Result<&'static dyn SessionFiles, NotBuilt> {
    cfg_select! {
        feature = "matrix" => Ok(&matrix::Files),
        _ => Err(NotBuilt("Matrix")),
    }
}

/// reqwest needs a default provider for rustls, even for plain HTTP.
pub(crate) fn install_tls_provider() {
    #[cfg(feature = "matrix")]
    let provider = rustls::crypto::aws_lc_rs::default_provider();
    #[cfg(not(feature = "matrix"))]
    #[expect(deprecated, reason = "sqlx builds ring already, and AWS-LC takes long to compile")]
    let provider = rustls::crypto::ring::default_provider();
    provider.install_default().ok();
}
