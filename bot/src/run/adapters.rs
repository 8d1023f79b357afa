//! The platforms' tasks. One that fails leaves the others running.

use std::panic::AssertUnwindSafe;

use bettler_host::{Abilities, Host};
use futures::FutureExt;
use tokio::task::JoinSet;

use crate::failure::{self, Transient};
use crate::platforms::Adapter;

pub(super) struct Adapters {
    host: Host,
    /// Each has a task of its own, so that neither waits while the other computes.
    tasks: JoinSet<(Abilities, anyhow::Result<()>)>,
}

impl Adapters {
    pub(super) fn start(host: &Host, adapters: Vec<Box<dyn Adapter>>) -> Adapters {
        let mut tasks = JoinSet::new();
        for adapter in adapters {
            let abilities = adapter.abilities();
            let running = AssertUnwindSafe(adapter.run(host.clone())).catch_unwind();
            tasks.spawn(async move {
                let outcome = running.await.unwrap_or_else(|_| {
                    Err(Transient(format!("the {} adapter has a bug", abilities.label)).into())
                });
                (abilities, outcome)
            });
        }
        Adapters { host: host.clone(), tasks }
    }

    /// Returns when none is left, with the outcome of the last. It is safe to cancel.
    pub(super) async fn join_all(&mut self) -> anyhow::Result<()> {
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
