//! Bounded caches for what is computed once from the content and then shared, such as a garment's textures.
//!
//! Each module declares the caches that it owns, with their key, value and size. An entry belongs to the content
//! that it was made from, which a [`ContentId`] stands for: it is never given for other content, and it is dropped
//! with that content or when it is the least recently used of a full cache.

use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lru::LruCache;

/// Empty while its value is being made.
type Slot<V> = Arc<OnceLock<Arc<V>>>;

/// The number of a [`ContentId`], and what has been made from that content.
type Entries<K, V> = (u64, LruCache<K, Slot<V>>);

/// Stands for one load of the content.
pub(crate) struct ContentId {
    number: u64,
    /// Content whose entries are good for this too.
    base: OnceLock<u64>,
    /// The caches that have entries for it.
    caches: Mutex<Vec<&'static dyn Forget>>,
}

pub(crate) struct Cache<K, V> {
    /// For each load of the content.
    most_entries: NonZeroUsize,
    by_content: Mutex<Vec<Entries<K, V>>>,
}

trait Forget: Sync {
    fn forget(&self, content: u64);
}

impl ContentId {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            number: NEXT.fetch_add(1, Ordering::Relaxed),
            base: OnceLock::new(),
            caches: Mutex::default(),
        }
    }

    /// Lets this content use the entries of `base`, which must be the same content less some files that replace none.
    #[cfg(feature = "tools")]
    pub fn extend(&self, base: &Self) {
        self.base.get_or_init(|| base.number);
    }
}

impl Drop for ContentId {
    fn drop(&mut self) {
        lock(&self.caches)
            .iter()
            .for_each(|cache| cache.forget(self.number));
    }
}

impl std::fmt::Debug for ContentId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "ContentId({})", self.number)
    }
}

impl<K: Hash + Eq + Send + 'static, V: Send + Sync + 'static> Cache<K, V> {
    pub const fn new(most_entries: usize) -> Self {
        Self {
            most_entries: NonZeroUsize::new(most_entries).expect("a cache has room"),
            by_content: Mutex::new(Vec::new()),
        }
    }

    /// The value for `key`, made if need be. Threads that want one that is being made wait for it; others do not.
    pub fn get(&'static self, content: &ContentId, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        Arc::clone(self.slot(content, key).get_or_init(|| Arc::new(make())))
    }

    fn slot(&'static self, content: &ContentId, key: K) -> Slot<V> {
        let mut by_content = lock(&self.by_content);
        let base = by_content
            .iter_mut()
            .find(|(number, _)| Some(number) == content.base.get());
        if let Some(slot) = base.and_then(|(_, entries)| entries.get(&key)) {
            return Arc::clone(slot);
        }
        let index = by_content
            .iter()
            .position(|(number, _)| *number == content.number)
            .unwrap_or_else(|| {
                lock(&content.caches).push(self);
                let mut entries = LruCache::unbounded();
                entries.resize(self.most_entries);
                by_content.push((content.number, entries));
                by_content.len() - 1
            });
        Arc::clone(by_content[index].1.get_or_insert(key, Slot::default))
    }
}

impl<K: Hash + Eq + Send, V: Send + Sync> Forget for Cache<K, V> {
    fn forget(&self, content: u64) {
        lock(&self.by_content).retain(|(number, _)| *number != content);
    }
}

/// No lock here is held while a value is made, so a panic cannot have left anything half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_serves_its_own_content_until_it_is_the_oldest_or_that_is_dropped() {
        static SQUARES: Cache<u32, u32> = Cache::new(2);
        let [content, other] = [(); 2].map(|()| ContentId::new());
        let first = Arc::downgrade(&SQUARES.get(&content, 1, || 1));
        let second = Arc::downgrade(&SQUARES.get(&content, 2, || 4));
        assert_eq!(
            [
                *SQUARES.get(&content, 1, || 0),
                *SQUARES.get(&other, 1, || 0)
            ],
            [1, 0]
        );
        SQUARES.get(&content, 3, || 9);
        assert!(first.upgrade().is_some() && second.upgrade().is_none());
        drop(content);
        assert!(first.upgrade().is_none());
    }
}
