//! What higher modules compute once from the content and then share.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

type Slot = Arc<OnceLock<Arc<dyn Any + Send + Sync>>>;

/// Values made on first use, one for each type and key. They live as long as the content that they came
/// from, so a reload never meets a stale one.
#[derive(Debug, Default)]
pub(crate) struct Derived(Mutex<HashMap<(TypeId, u64), Slot>>);

impl Derived {
    /// The value for `key`. Threads that want one that is being made wait for it; others do not.
    pub fn get<T: Any + Send + Sync>(&self, key: impl Hash, make: impl FnOnce() -> T) -> Arc<T> {
        let slot = {
            let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let key = (TypeId::of::<T>(), slots.hasher().hash_one(key));
            Arc::clone(slots.entry(key).or_default())
        };
        let value = Arc::clone(slot.get_or_init(|| Arc::new(make())));
        value.downcast().expect("slots are keyed by type")
    }

    /// Starts from what `other` holds. Its content must be this one's, less some files that replace none.
    pub fn adopt(&self, other: &Self) {
        let slots = other.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = slots;
    }
}
