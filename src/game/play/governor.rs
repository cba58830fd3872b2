//! Chooses the quality from frame times, for a player who has not chosen one.
//!
//! With vsync a frame takes the same time however much is to spare, so the only way to learn
//! whether a higher quality keeps up is to try it. A quality that has failed is not tried again,
//! which rules out flickering between two.

use std::time::Duration;

use crate::scene::Quality;
use crate::screens::FrameTime;

const QUALITIES: [Quality; 3] = [Quality::Low, Quality::Medium, Quality::High];
/// Frames are judged in batches of this much time, by their median, so that a stall counts for nothing.
const BATCH: Duration = Duration::from_millis(1500);
const LEAST_FRAMES: usize = 5;
/// The target frame time, unless the screen's refresh period is longer.
const TARGET: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Multiples of the target: a batch keeps up under the first, and is too slow over the second.
const KEEPING_UP: f32 = 1.08;
const TOO_SLOW: f32 = 1.25;

pub(super) struct Governor {
    /// Indices into `QUALITIES`: the current one, and the highest that has not failed.
    index: usize,
    ceiling: usize,
    target: Duration,
    frames: Vec<FrameTime>,
    /// Set for the batch after a change, which is ignored since it includes compiling shaders and
    /// growing meshes.
    is_settling: bool,
}

impl Governor {
    /// A software renderer stays at `low`: it cannot afford more even in a window so small that it keeps up.
    pub(super) fn new(is_software: bool, refresh_period: Duration) -> Self {
        let (index, ceiling) = if is_software { (0, 0) } else { (1, 2) };
        Self {
            index,
            ceiling,
            target: TARGET.max(refresh_period),
            frames: Vec::new(),
            is_settling: true,
        }
    }

    /// For a run whose pictures must not depend on its timing.
    pub(super) fn fixed(is_software: bool) -> Quality {
        if is_software {
            Quality::Low
        } else {
            Quality::High
        }
    }

    pub(super) fn quality(&self) -> Quality {
        QUALITIES[self.index]
    }

    /// Takes the time of a frame that was drawn at [`Self::quality`].
    pub(super) fn note(&mut self, frame: FrameTime) {
        self.frames.push(frame);
        if self.frames.len() < LEAST_FRAMES
            || self
                .frames
                .iter()
                .map(|frame| frame.whole)
                .sum::<Duration>()
                < BATCH
        {
            return;
        }
        self.frames.sort_by_key(|frame| frame.whole);
        let FrameTime { whole, busy } = self.frames[self.frames.len() / 2];
        self.frames.clear();
        if std::mem::take(&mut self.is_settling) {
            return;
        }
        let old_index = self.index;
        // Where the simulation takes most of the frame, as in a huge crowd, a plainer picture would gain nothing.
        if whole > self.target.max(busy).mul_f32(TOO_SLOW) {
            self.index = self.index.saturating_sub(1);
            self.ceiling = self.index;
        } else if whole < self.target.mul_f32(KEEPING_UP) {
            self.index = self.ceiling.min(self.index + 1);
        }
        self.is_settling = self.index != old_index;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each quality that is used in a minute, on a machine whose frames take so many milliseconds at each.
    fn qualities(mut governor: Governor, milliseconds: [u64; 3], busy: u64) -> Vec<Quality> {
        let mut used = vec![governor.quality()];
        for frame in 0..3600 {
            let stall = if frame % 50 == 0 { 300 } else { 0 };
            let whole = Duration::from_millis(milliseconds[governor.index] + stall);
            governor.note(FrameTime {
                whole,
                busy: Duration::from_millis(busy),
            });
            used.push(governor.quality());
        }
        used.dedup();
        used
    }

    #[test]
    fn it_settles_at_the_best_quality_that_keeps_up() {
        use Quality::{High, Low, Medium};
        let gpu = || Governor::new(false, TARGET);
        assert_eq!(qualities(gpu(), [17, 17, 17], 2), [Medium, High]);
        assert_eq!(qualities(gpu(), [17, 17, 33], 2), [Medium, High, Medium]);
        assert_eq!(qualities(gpu(), [17, 40, 80], 2), [Medium, Low]);
        assert_eq!(
            qualities(gpu(), [33, 33, 33], 30),
            [Medium],
            "bound by the simulation"
        );
        assert_eq!(
            qualities(Governor::new(false, 2 * TARGET), [33, 33, 33], 2),
            [Medium, High],
            "a slow screen"
        );
        assert_eq!(qualities(Governor::new(true, TARGET), [5, 5, 5], 2), [Low]);
    }
}
