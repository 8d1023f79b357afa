//! The Matrix adapter, as the binary uses it.

use std::path::{Path, PathBuf};

use bettler_host::{Abilities, Finding, Host};
use bettler_matrix::{Device, Inviter, Restored};
use futures::future::{BoxFuture, LocalBoxFuture};
use futures::{FutureExt, TryFutureExt};

use super::{Adapter, SessionFiles};
use crate::config::MatrixConfig;

pub(super) fn adapter(config: MatrixConfig, folder: PathBuf) -> anyhow::Result<Box<dyn Adapter>> {
    let inviters = |ids: Vec<String>| ids.iter().map(|id| inviter(id)).collect();
    let config = bettler_matrix::Config {
        homeserver: config.homeserver,
        user: config.user.parse()?,
        password: config.password,
        access_token: config.access_token,
        recovery_key: config.recovery_key,
        invites_from: config.invites_from.map(inviters).transpose()?,
    };
    Ok(Box::new(Device::new(config, folder)))
}

fn inviter(id: &str) -> anyhow::Result<Inviter> {
    Ok(if id.starts_with('@') { Inviter::User(id.parse()?) } else { Inviter::Server(id.parse()?) })
}

impl Adapter for Device {
    fn abilities(&self) -> Abilities {
        bettler_matrix::abilities()
    }

    fn examine(&self) -> LocalBoxFuture<'_, Vec<Finding>> {
        Device::examine(self).boxed_local()
    }

    fn stands_by(&self) -> bool {
        true
    }

    fn stand_by(&mut self) -> BoxFuture<'_, anyhow::Error> {
        Device::stand_by(self).map(Into::into).boxed()
    }

    fn run(self: Box<Self>, host: Host) -> BoxFuture<'static, anyhow::Result<()>> {
        Device::run(*self, host).err_into().boxed()
    }
}

pub(super) struct Files;

impl SessionFiles for Files {
    fn to_back_up(&self, folder: &Path, in_use: bool) -> anyhow::Result<Vec<String>> {
        Ok(bettler_matrix::files_to_back_up(folder, in_use)?)
    }

    fn restore(&self, unpacked: &Path, folder: &Path) -> anyhow::Result<Option<String>> {
        Ok(match bettler_matrix::restore(unpacked, folder)? {
            Restored::NoSession => None,
            Restored::NotNeeded => Some("The Matrix session that was already here is kept.".into()),
            Restored::Session => Some(format!(
                "The Matrix session and keys are in {}. Set MATRIX_PASSWORD for the first start, \
                 unless the backup was made with the bot stopped and it has not run since.",
                folder.display()
            )),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inviter_is_a_user_or_a_server() {
        let (ann, server) = ("@ann:example.org", "example.com");
        assert_eq!(inviter(ann).unwrap(), Inviter::User(ann.parse().unwrap()));
        assert_eq!(inviter(server).unwrap(), Inviter::Server(server.parse().unwrap()));
    }
}
