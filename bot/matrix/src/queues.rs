//! Runs work in order under each key, and different keys concurrently.

use std::collections::HashMap;
use std::sync::Mutex;

use tokio::task::JoinHandle;
use tokio_util::task::TaskTracker;

use crate::lock::lock;

/// The last task under each key.
#[derive(Default)]
pub(crate) struct Queues(Mutex<HashMap<String, JoinHandle<()>>>);

impl Queues {
    /// The work is never cancelled, and a panic in it does not stop the queue.
    pub(crate) fn run(&self, key: String, work: impl Future<Output = ()> + Send + 'static) {
        let work = Box::pin(work);
        let mut last = lock(&self.0);
        last.retain(|_, task| !task.is_finished());
        let before = last.remove(&key);
        let task = tokio::spawn(async move {
            if let Some(before) = before {
                before.await.ok();
            }
            work.await;
        });
        last.insert(key, task);
    }

    /// Ends when all work that was given before this call is done.
    pub(crate) fn drained(&self) -> impl Future<Output = ()> + use<> {
        let markers = TaskTracker::new();
        let keys: Vec<String> = lock(&self.0).keys().cloned().collect();
        for key in keys {
            self.run(key, markers.track_future(async {}));
        }
        markers.close();
        async move { markers.wait().await }
    }
}
