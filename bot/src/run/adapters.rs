//! The platforms' tasks. One that fails leaves the others running.

use std::panic::AssertUnwindSafe;

use bettler_host::{Abilities, Host};
use futures::FutureExt;
use tokio::task::JoinSet;

use crate::failure::{self, Transient};

pub(super) struct Adapters {
    host: Host,
    /// Each has a task of its own, so that neither waits while the other computes.
    tasks: JoinSet<(Abilities, anyhow::Result<()>)>,
}

impl Adapters {
    pub(super) fn new(host: Host) -> Adapters {
        Adapters { host, tasks: JoinSet::new() }
    }

    pub(super) fn start<E: Into<anyhow::Error>>(
        &mut self,
        abilities: Abilities,
        adapter: impl Future<Output = Result<(), E>> + Send + 'static,
    ) {
        self.tasks.spawn(async move {
            let outcome = match AssertUnwindSafe(adapter).catch_unwind().await {
                Ok(outcome) => outcome.map_err(Into::into),
                Err(_) => {
                    Err(Transient(format!("the {} adapter has a bug", abilities.label)).into())
                }
            };
            (abilities, outcome)
        });
    }

    /// Returns when none is left, with the outcome of the last. It is safe to cancel.
    pub(super) async fn ended(&mut self) -> anyhow::Result<()> {
        while let Some(ended) = self.tasks.join_next().await {
            let (Abilities { platform, label, .. }, outcome) = ended?;
            self.host.set_connected(&platform, false);
            if self.tasks.is_empty() {
                return outcome;
            } else if let Err(error) = outcome {
                let cause = failure::describe(&error);
                tracing::error!("going on without {label} until the next start: {cause}");
            }
        }
        Ok(())
    }

    pub(super) async fn abort(&mut self) {
        self.tasks.shutdown().await;
    }
}
