//! Counts what is asked of the driver, and the time that it takes.

use std::cell::Cell;
use std::time::Duration;

use crate::platform::Instant;

/// What a context has been asked to do since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub draws: u64,
    /// Into buffers, textures and uniforms.
    pub uploaded_bytes: u64,
    /// Inside the calls that draw, bind, upload or wait.
    pub in_driver: Duration,
    /// What exists now. Textures are counted with their mipmaps, but not render buffers.
    pub buffer_bytes: usize,
    pub texture_bytes: usize,
}

/// Adds the time until it is dropped to the driver's.
pub(super) struct Timed<'a>(pub &'a Cell<Tally>, pub Instant);

impl Drop for Timed<'_> {
    fn drop(&mut self) {
        self.0.update(|tally| Tally {
            in_driver: tally.in_driver + self.1.elapsed(),
            ..tally
        });
    }
}
