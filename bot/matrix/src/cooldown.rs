//! A bounded set whose keys expire after a fixed period.

use std::hash::Hash;
use std::sync::Mutex;
use std::time::Duration;

use hashlink::LruCache;
use tokio::time::Instant;

use crate::lock::lock;

const KEYS_REMEMBERED: usize = 1000;

pub(crate) struct Cooldown<K> {
    period: Duration,
    last: Mutex<LruCache<K, Instant>>,
}

impl<K: Eq + Hash> Cooldown<K> {
    pub(crate) fn new(period: Duration) -> Cooldown<K> {
        Cooldown { period, last: Mutex::new(LruCache::new(KEYS_REMEMBERED)) }
    }

    /// Begins a period for `key` and returns true, unless one is running.
    pub(crate) fn begin(&self, key: K) -> bool {
        let mut last = lock(&self.last);
        let due = last.get(&key).is_none_or(|at| at.elapsed() >= self.period);
        if due {
            last.insert(key, Instant::now());
        }
        due
    }

    pub(crate) fn is_running(&self, key: &K) -> bool {
        lock(&self.last).get(key).is_some_and(|at| at.elapsed() < self.period)
    }

    pub(crate) fn end(&self, key: &K) {
        lock(&self.last).remove(key);
    }
}
