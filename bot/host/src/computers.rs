//! Where computers think: a bounded pool whose budgets shrink under load, and the weights in use.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use bettler_core::ids::GameKind;
use bettler_engine::Level;
use bettler_engine::search::{Effort, Weights};
use tokio::sync::Semaphore;

pub(crate) struct ComputerPool {
    pool: Arc<Semaphore>,
    cores: usize,
    /// The share of each level's budget that the operator allows, in percent.
    effort: u32,
    /// Each job that runs or waits holds a clone, which counts them.
    jobs: Arc<()>,
    learned: RwLock<HashMap<&'static str, Arc<Weights>>>,
}

impl ComputerPool {
    pub(crate) fn new(cores: usize, effort: u32) -> ComputerPool {
        ComputerPool {
            pool: Arc::new(Semaphore::new(cores)),
            cores,
            effort,
            jobs: Arc::default(),
            learned: RwLock::default(),
        }
    }

    /// Runs `work` off the runtime; `None` if it panics. With more jobs than cores each gets
    /// less, so that all of them together take about as long as one would alone.
    pub(crate) async fn think<T: Send + 'static>(
        &self,
        game: GameKind,
        level: Level,
        work: impl FnOnce(&Effort) -> T + Send + 'static,
    ) -> Option<T> {
        let job = self.jobs.clone();
        let crowd = || Arc::strong_count(&self.jobs) - 1;
        let on_arrival = crowd();
        let turn = self.pool.clone().acquire_owned().await.ok()?;
        let full = u64::from(Effort::of(level).playouts) * u64::from(self.effort) / 100;
        let playouts =
            (full * self.cores as u64 / on_arrival.max(crowd()).max(self.cores) as u64) as u32;
        let weights = self.learned(game);
        let thinking = tokio::task::spawn_blocking(move || {
            let _held = (job, turn);
            work(&Effort { playouts, weights: weights.as_deref() })
        });
        thinking.await.ok()
    }

    /// `None` while the shipped weights are in use.
    pub(crate) fn learned(&self, game: GameKind) -> Option<Arc<Weights>> {
        self.learned.read().unwrap_or_else(PoisonError::into_inner).get(game.name()).cloned()
    }

    pub(crate) fn adopt(&self, weights: Weights) {
        self.learned
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(weights.game(), Arc::new(weights));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn many_jobs_share_about_one_budget_for_each_core() {
        let (computers, game) = (ComputerPool::new(2, 100), GameKind::default());
        let think = || computers.think(game, Level::Expert, |effort| effort.playouts);
        let full = Effort::of(Level::Expert).playouts;
        assert_eq!(think().await, Some(full));

        let busy = computers.pool.acquire_many(2).await.unwrap();
        let crowd = futures::future::join_all((0..25).map(|_| think()));
        let (budgets, ()) = tokio::join!(biased; crowd, async { drop(busy) });
        let total: u32 = budgets.into_iter().flatten().sum();
        assert!((2 * full..=4 * full).contains(&total), "{total} of {full}");
        assert_eq!(think().await, Some(full));
    }
}
