//! A least-recently-used cache with a limit in bytes.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;

pub(crate) struct Cache<K, V> {
    entries: HashMap<K, Entry<V>>,
    clock: u64,
    bytes: usize,
    limit_bytes: usize,
}

struct Entry<V> {
    value: V,
    bytes: usize,
    last_used: u64,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub(crate) fn new(limit_bytes: usize) -> Cache<K, V> {
        Cache { entries: HashMap::new(), clock: 0, bytes: 0, limit_bytes }
    }

    pub(crate) fn get<Q: Eq + Hash + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let entry = self.entries.get_mut(key)?;
        self.clock += 1;
        entry.last_used = self.clock;
        Some(entry.value.clone())
    }

    /// `heap_bytes` is what the key and the value point to.
    pub(crate) fn insert(&mut self, key: K, value: V, heap_bytes: usize) {
        // Counted twice, since a hash table may be half empty.
        let bytes = 2 * size_of::<(K, Entry<V>)>() + heap_bytes;
        self.clock += 1;
        let replaced = self.entries.insert(key, Entry { value, bytes, last_used: self.clock });
        self.bytes = self.bytes + bytes - replaced.map_or(0, |entry| entry.bytes);
        if self.bytes > self.limit_bytes {
            self.evict();
        }
    }

    /// Drops the least recently used entries. It frees an eighth of the limit at once, so that the
    /// sorting is seldom needed.
    fn evict(&mut self) {
        let mut ages: Vec<_> =
            self.entries.values().map(|entry| (entry.last_used, entry.bytes)).collect();
        ages.sort_unstable();
        let mut newest_evicted = 0;
        for (last_used, bytes) in ages {
            if self.bytes > self.limit_bytes / 8 * 7 {
                (newest_evicted, self.bytes) = (last_used, self.bytes - bytes);
            }
        }
        self.entries.retain(|_, entry| entry.last_used > newest_evicted);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cache_stays_bounded_and_keeps_what_is_in_use() {
        let mut cache = Cache::new(20_000);
        for n in 0..1000 {
            cache.insert(n, n, 1000);
            cache.insert(n, n, 1000);
            assert_eq!((cache.get(&n), cache.get(&0)), (Some(n), Some(0)));
            assert!(cache.entries.len() < 20);
        }
        assert!(cache.entries.len() > 14 && cache.get(&1).is_none());
        cache.insert(1, 1, 30_000);
        assert_eq!((cache.entries.len(), cache.bytes), (0, 0));
    }
}
