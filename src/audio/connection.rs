//! Keeps a desktop's sound card open, as it is unplugged and plugged in again.
//!
//! kira follows a change of the default device, but stays silent for good once there has been none.
//! So a mixer whose device has stopped requesting buffers is dropped, and opening a new one is
//! retried every few seconds, on another thread.

use std::sync::Arc;
use std::time::Duration;

use crate::platform::Instant;
use crate::platform::background::Task;

/// The silence after which a device counts as gone, and the time between tries to open one.
const RETRY_AFTER: Duration = Duration::from_secs(2);

type Opener<T> = Arc<dyn Fn() -> Option<T> + Send + Sync>;

pub(super) struct Connection<T> {
    open: Opener<T>,
    opening: Task<Option<T>>,
    device: Option<T>,
    /// When the device last played, or the last try to open one ended.
    last_sign: Instant,
}

impl<T: Send + 'static> Connection<T> {
    pub fn new(open: Opener<T>, now: Instant) -> Self {
        Self {
            open: Arc::clone(&open),
            opening: Task::start(move || Ok(open())),
            device: None,
            last_sign: now,
        }
    }

    /// The device, if one is open. `has_played` tells whether it has done so since it was last asked.
    pub fn device(
        &mut self,
        now: Instant,
        has_played: impl FnOnce(&mut T) -> bool,
    ) -> Option<&mut T> {
        if let Some(ended) = self.opening.take(false) {
            self.device = ended.ok().flatten();
            self.last_sign = now;
        }
        if self.device.as_mut().is_some_and(has_played) {
            self.last_sign = now;
        }
        if self.opening.is_idle() && now - self.last_sign >= RETRY_AFTER {
            *self = Self::new(Arc::clone(&self.open), now);
        }
        self.device.as_mut()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use super::*;

    #[test]
    fn sound_starts_when_a_device_comes_and_returns_when_it_does() {
        static IS_PLUGGED_IN: AtomicBool = AtomicBool::new(false);
        let mut now = Instant::now();
        // The mock device is a flag for whether it still works. As with kira, one that has been
        // unplugged never works again.
        let mut connection =
            Connection::new(Arc::new(|| IS_PLUGGED_IN.load(SeqCst).then_some(true)), now);
        for is_plugged_in in [false, true, false, true] {
            IS_PLUGGED_IN.store(is_plugged_in, SeqCst);
            connection
                .device
                .iter_mut()
                .for_each(|works| *works &= is_plugged_in);
            let mut plays = false;
            for _ in 0..8 {
                while connection.opening.is_running() {
                    std::thread::yield_now();
                }
                now += Duration::from_secs(1);
                plays = connection
                    .device(now, |works| *works)
                    .is_some_and(|works| *works);
            }
            assert_eq!(plays, is_plugged_in);
        }
    }
}
