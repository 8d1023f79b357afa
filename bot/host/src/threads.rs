//! What code that runs on several threads needs.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// How many jobs of one kind may keep a core busy at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A panic under a lock must not take every other table with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
