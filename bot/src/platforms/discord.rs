//! The Discord adapter, as the binary uses it.

use bettler_host::{Abilities, Finding, Host};
use futures::future::{BoxFuture, LocalBoxFuture};
use futures::{FutureExt, TryFutureExt};

use super::Adapter;
use crate::config::DiscordConfig;
use crate::failure::Transient;

pub(super) fn adapter(config: DiscordConfig) -> Box<dyn Adapter> {
    let DiscordConfig { token, api_url, requests_per_second } = config;
    Box::new(bettler_discord::Config { token, api_url, requests_per_second })
}

impl Adapter for bettler_discord::Config {
    fn abilities(&self) -> Abilities {
        bettler_discord::abilities()
    }

    fn examine(&self) -> LocalBoxFuture<'_, Vec<Finding>> {
        bettler_discord::examine(self).boxed_local()
    }

    fn run(self: Box<Self>, host: Host) -> BoxFuture<'static, anyhow::Result<()>> {
        let classify = |error: bettler_discord::Error| match error.is_transient() {
            true => Transient(error.to_string()).into(),
            false => error.into(),
        };
        bettler_discord::run(*self, host).map_err(classify).boxed()
    }
}
