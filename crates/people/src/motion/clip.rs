//! Gaits recorded as loops, for engines that play keyframes.

use glam::Vec3;

use super::idle::IDLE_SECONDS;
use super::stride::Stride;
use super::{Gait, Pace, Pose, Style, Travel};
use crate::body::Skeleton;

/// Enough keys that feet stay planted when an engine interpolates the joints between them.
const KEYS_A_STRIDE: usize = 60;
const IDLE_KEYS: usize = 72;

/// A loop of poses on the spot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clip {
    /// How long the loop lasts.
    pub seconds: f32,
    /// The metres a second at which to move the character for its feet to stay planted.
    pub speed: f32,
    /// Evenly spaced from 0 to `seconds`; the last is the same as the first.
    pub poses: Vec<Pose>,
}

impl Clip {
    /// A loop of `seconds`, to be played while moving at `speed` metres a second.
    pub fn new(seconds: f32, speed: f32, poses: Vec<Pose>) -> Self {
        Self {
            seconds,
            speed,
            poses,
        }
    }

    /// Standing at ease: three breaths, and the weight shifted there and back.
    pub fn idle(skeleton: &Skeleton) -> Self {
        let mut gait = Gait::standing(skeleton, Style::PLAIN);
        Self::record(IDLE_SECONDS, 0.0, IDLE_KEYS, |seconds| {
            let pose = gait.pose(skeleton);
            gait.idle(skeleton, seconds);
            pose
        })
    }

    /// One stride, from a left heel strike to the next.
    pub fn stride(skeleton: &Skeleton, pace: Pace) -> Self {
        let speed = pace.speed(skeleton);
        let period = 1.0 / Stride::new(skeleton, &Style::PLAIN, speed).frequency;
        let advance = |gait: &mut Gait, seconds: f32| {
            gait.advance(
                skeleton,
                Travel {
                    shift: Vec3::Z * speed * seconds,
                    turn: 0.0,
                },
                seconds,
                |_| 0.0,
            );
            // The idle loop is longer than a stride, so it would not join up.
            gait.clock = 0.0;
        };
        let mut gait = Gait::under_way(skeleton, Style::PLAIN, speed);
        let lead_in = (2.0 - gait.phase) * period;
        for _ in 0..2 * KEYS_A_STRIDE {
            advance(&mut gait, lead_in / (2 * KEYS_A_STRIDE) as f32);
        }
        Self::record(period, speed, KEYS_A_STRIDE, |seconds| {
            let pose = gait.pose(skeleton);
            advance(&mut gait, seconds);
            pose
        })
    }

    /// `take` gives the present pose and then lets the given seconds pass.
    fn record(seconds: f32, speed: f32, keys: usize, mut take: impl FnMut(f32) -> Pose) -> Self {
        let mut poses: Vec<Pose> = (0..keys).map(|_| take(seconds / keys as f32)).collect();
        poses.push(poses[0].clone());
        Self::new(seconds, speed, poses)
    }
}
