//! Work that runs beside the game's loop.

use std::io;
use std::num::NonZero;
use std::thread;

use rayon::prelude::*;
use thread_priority::ThreadPriority;

/// How many threads can run at once.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Starts work that nothing will wait for.
pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

/// Gives the calling thread the lowest priority. Where that is refused, it is only less polite.
pub(crate) fn give_way() {
    thread_priority::set_current_thread_priority(ThreadPriority::Min).ok();
}

/// The result of `work` for each index below `count`, in order, from every core.
pub(crate) fn on_every_core<T: Send>(
    count: usize,
    work: impl Fn(usize) -> T + Send + Sync,
) -> Vec<T> {
    (0..count).into_par_iter().map(work).collect()
}

/// Blocks the calling thread.
#[cfg(feature = "game")]
pub(crate) use std::thread::sleep;

/// At most one piece of work, which the loop polls once a frame. If it is dropped, the work runs on.
#[cfg(feature = "game")]
pub(crate) struct Task<T>(Option<thread::JoinHandle<Result<T, String>>>);

#[cfg(feature = "game")]
impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

#[cfg(feature = "game")]
impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    /// The same for work that a browser can do too.
    pub(crate) fn of(work: impl crate::platform::Work<Output = T>) -> Self {
        Self::start(|| work.run())
    }

    /// Whether there is neither work nor an outcome to take.
    pub(crate) fn is_idle(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// The outcome, once, if the work has ended or `wait` is set.
    pub(crate) fn take(&mut self, wait: bool) -> Option<Result<T, String>> {
        if self.is_running() && !wait {
            return None;
        }
        let outcome = self.0.take()?.join();
        Some(outcome.unwrap_or_else(|_| Err("a bug made it panic".into())))
    }
}
