//! The slow loop that a standing person goes through.

use std::f32::consts::TAU;

use crate::maths::Portable;

/// Breathing, shifting weight and glancing about all repeat after this many seconds.
pub(super) const IDLE_SECONDS: f32 = 12.0;

/// The slow movements of someone at ease, each from −1 to 1.
pub(super) struct Idling {
    /// 1 with full lungs.
    pub breath: f32,
    /// 1 with the weight on the left leg.
    pub weight: f32,
    /// 1 looking left.
    pub glance: f32,
}

impl Idling {
    pub fn at(clock: f32) -> Self {
        let angle = TAU * clock / IDLE_SECONDS;
        // A soft clip flattens the sine's peaks, so that each move is followed by a pause.
        let dwell = |wave: f32| 1.08 * wave / (0.16 + wave * wave).sqrt();
        Self {
            breath: (3.0 * angle).sine(),
            weight: dwell((angle + 0.9).sine()),
            glance: (dwell(angle.sine() - 0.75) + dwell(angle.sine() + 0.75)) / 1.6,
        }
    }
}
