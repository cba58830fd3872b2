//! Motion as a list of poses, for engines that play keyframes.

use glam::Vec3;

use super::Pose;
use crate::catalog::{Bone, Expression};

/// A run of poses. The built-in ones loop, and stay on the spot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clip {
    /// How long it lasts.
    pub seconds: f32,
    /// The metres a second at which to move the character for its feet to stay planted.
    pub speed: f32,
    /// Evenly spaced from 0 to `seconds`. In a loop the last is the same as the first.
    pub poses: Vec<Pose>,
    /// The face at each of those, if the clip acts with it; or else empty.
    pub faces: Vec<Expression>,
    /// Whether it is something that is done once, such as a wave, even if it ends as it began.
    pub(crate) is_done_once: bool,
}

impl Clip {
    /// A loop of `seconds`, to be played while moving at `speed` metres a second.
    pub fn new(seconds: f32, speed: f32, poses: Vec<Pose>) -> Self {
        Self {
            seconds,
            speed,
            poses,
            faces: Vec::new(),
            is_done_once: false,
        }
    }

    /// Whether it is meant to repeat, and ends within 2 cm and 5° of how it begins.
    pub(crate) fn is_loop(&self) -> bool {
        self.poses
            .first()
            .zip(self.poses.last())
            .filter(|_| !self.is_done_once)
            .is_some_and(|(first, last)| {
                let mut bones = Bone::ALL.into_iter().filter(|bone| !bone.swings());
                first.hips.distance(last.hips) < 0.02
                    && bones.all(|bone| {
                        first.rotations[bone as usize]
                            .dot(last.rotations[bone as usize])
                            .abs()
                            > 0.999
                    })
            })
    }

    /// The pose at a time. After its end, the clip starts again.
    ///
    /// # Panics
    ///
    /// If it has no poses.
    pub fn at(&self, seconds: f32) -> Pose {
        let last = self.poses.len() - 1;
        let key = (seconds / self.seconds).rem_euclid(1.0) * last as f32;
        let [before, after] = [0, 1].map(|next| &self.poses[(key as usize + next).min(last)]);
        before.lerp(after, key.fract())
    }

    /// The same with its travel taken out, as on a treadmill. A sway of under a second stays.
    #[must_use]
    pub fn on_the_spot(mut self) -> Self {
        let path: Vec<Vec3> = self
            .poses
            .iter()
            .map(|pose| pose.hips.with_y(0.0))
            .collect();
        let half_second = (0.5 * path.len() as f32 / self.seconds) as usize;
        for (index, pose) in self.poses.iter_mut().enumerate() {
            let reach = half_second.min(index).min(path.len() - 1 - index);
            pose.hips -=
                path[index - reach..=index + reach].iter().sum::<Vec3>() / (2 * reach + 1) as f32;
        }
        self
    }
}
