//! Where computers think: a bounded pool whose budgets shrink under load, and what they have learned.

use std::sync::Arc;
use std::time::Duration;

use bettler_core::ids::GameKind;
use bettler_engine::Level;
use bettler_engine::search::{Effort, Weights};
use dashmap::DashMap;
use tokio::sync::Semaphore;

/// How often work that waits for a spare core looks for one.
const SPARE_TIME_POLL: Duration = Duration::from_millis(20);

pub(crate) struct ComputerPool {
    pool: Arc<Semaphore>,
    cores: usize,
    /// The share of each level's budget that the operator allows, in percent.
    effort: u32,
    /// Each job that runs or waits holds a clone, which counts them.
    jobs: Arc<()>,
    learned: DashMap<&'static str, Arc<Weights>>,
}

impl ComputerPool {
    pub(crate) fn new(cores: usize, effort: u32) -> ComputerPool {
        let pool = Arc::new(Semaphore::new(cores));
        ComputerPool { pool, cores, effort, jobs: Arc::default(), learned: DashMap::new() }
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
        let count_jobs = || Arc::strong_count(&self.jobs) - 1;
        let on_arrival = count_jobs();
        let permit = self.pool.clone().acquire_owned().await.ok()?;
        let full = u64::from(Effort::of(level).playouts) * u64::from(self.effort) / 100;
        let sharing = on_arrival.max(count_jobs()).max(self.cores);
        let playouts = (full * self.cores as u64 / sharing as u64) as u32;
        let learned = self.learned(game);
        let thinking = tokio::task::spawn_blocking(move || {
            let _held = (job, permit);
            work(&Effort { learned: learned.as_deref(), ..Effort::with_playouts(playouts) })
        });
        thinking.await.ok()
    }

    /// Like [`think`](Self::think), with the level's whole budget and the shipped weights. So the
    /// result depends on neither the load, the operator's settings nor what was learned.
    pub(crate) async fn think_exactly<T: Send + 'static>(
        &self,
        level: Level,
        work: impl FnOnce(&Effort) -> T + Send + 'static,
    ) -> Option<T> {
        let held = (self.jobs.clone(), self.pool.clone().acquire_owned().await.ok()?);
        let thinking = tokio::task::spawn_blocking(move || {
            let _held = held;
            work(&Effort::of(level))
        });
        thinking.await.ok()
    }

    /// Runs `work` beside the pool; `None` if it panics. It must often call the function that it is
    /// given, which waits while every core is thinking.
    pub(crate) async fn in_spare_time<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut dyn FnMut()) -> T + Send + 'static,
    ) -> Option<T> {
        let pool = self.pool.clone();
        let mut pause = move || {
            while pool.available_permits() == 0 {
                std::thread::sleep(SPARE_TIME_POLL);
            }
        };
        tokio::task::spawn_blocking(move || work(&mut pause)).await.ok()
    }

    /// `None` while nothing has been learned.
    pub(crate) fn learned(&self, game: GameKind) -> Option<Arc<Weights>> {
        self.learned.get(game.name()).as_deref().cloned()
    }

    pub(crate) fn adopt(&self, weights: Weights) {
        self.learned.insert(weights.game(), Arc::new(weights));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn work_in_spare_time_waits_while_every_core_thinks() {
        let computers = ComputerPool::new(2, 100);
        let (pool, mut busy) =
            (computers.pool.clone(), computers.pool.acquire_many(2).await.unwrap());
        let (started, has_started) = tokio::sync::oneshot::channel();
        let work = computers.in_spare_time(move |pause| {
            started.send(()).unwrap();
            pause();
            pool.available_permits()
        });
        let free_one = async {
            has_started.await.unwrap();
            tokio::time::sleep(3 * SPARE_TIME_POLL).await;
            drop(busy.split(1));
        };
        assert_eq!(tokio::join!(work, free_one).0, Some(1));
    }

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
