//! Work on a thread of its own, which the loop looks in on once a frame.

use std::thread::JoinHandle;

/// At most one piece of work at a time. If it is dropped, the work runs on and nothing waits for it.
pub(super) struct Task<T>(Option<JoinHandle<Result<T, String>>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    pub(super) fn start(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Self {
        Self(Some(std::thread::spawn(work)))
    }

    pub(super) fn is_idle(&self) -> bool {
        self.0.is_none()
    }

    /// The outcome, once, if the work has ended or `wait` is set.
    pub(super) fn take(&mut self, wait: bool) -> Option<Result<T, String>> {
        let thread = self.0.take_if(|thread| wait || thread.is_finished())?;
        Some(
            thread
                .join()
                .unwrap_or_else(|_| Err("a bug made it panic".into())),
        )
    }
}
