//! Runs work in order within a lane, and lanes side by side.

use std::collections::HashMap;
use std::sync::Mutex;

use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::lock;

/// The last task of each lane.
#[derive(Default)]
pub(super) struct Lanes(Mutex<HashMap<String, JoinHandle<()>>>);

impl Lanes {
    /// The work is never cancelled, and a panic in it does not stop the lane.
    pub(super) fn run(&self, lane: String, work: impl Future<Output = ()> + Send + 'static) {
        let work = Box::pin(work);
        let mut last = lock(&self.0);
        last.retain(|_, task| !task.is_finished());
        let before = last.remove(&lane);
        let task = tokio::spawn(async move {
            if let Some(before) = before {
                before.await.ok();
            }
            work.await;
        });
        last.insert(lane, task);
    }

    /// Ends when all work that was given before this call is done.
    pub(super) fn done(&self) -> impl Future<Output = ()> + use<> {
        let (busy, mut idle) = mpsc::channel::<()>(1);
        let lanes: Vec<String> = lock(&self.0).keys().cloned().collect();
        for lane in lanes {
            let busy = busy.clone();
            self.run(lane, async move { drop(busy) });
        }
        async move {
            idle.recv().await;
        }
    }
}
