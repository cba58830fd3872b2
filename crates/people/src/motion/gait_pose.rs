//! Turns a gait's state into a pose: the trunk first, then the legs and the arms that hang from it.

use super::carriage::Carriage;
use super::stride::Stride;
use super::{Gait, Pose, arms, legs, trunk};
use crate::body::Skeleton;
use crate::catalog::Side;

impl Gait {
    /// The whole body's pose.
    pub fn pose(&self, skeleton: &Skeleton) -> Pose {
        let mut pose = self.carried(skeleton, &Carriage::NONE);
        Side::BOTH
            .into_iter()
            .for_each(|side| pose.spread_twists(skeleton, side));
        pose
    }

    /// The same with what gestures ask of the hips and the feet, and with the twist bones left at rest.
    pub(super) fn carried(&self, skeleton: &Skeleton, carriage: &Carriage) -> Pose {
        let stride = Stride::new(skeleton, &self.style, self.speed);
        let mut pose = Pose::REST;
        let weight = trunk::sway(&mut pose, skeleton, self, &stride, carriage);
        let mut feet = self.feet;
        for (side, foot) in Side::BOTH.into_iter().zip(&mut feet) {
            let [heel, lift] =
                [carriage.heels, carriage.lifts].map(|both| both[side as usize] * stride.ease());
            foot.raise(
                heel.to_radians(),
                lift.max(0.0) * skeleton.stature / Carriage::WRITTEN_FOR,
            );
            self.jump.tuck(foot, side, &stride);
            self.sitting.draw_in(foot, side, skeleton);
        }
        let splay = self.sitting.settled() * (0.02 + 12.0 * self.style.straddle).min(0.25);
        legs::reach(&mut pose, skeleton, &feet, splay, stride.vigour);
        arms::swing(&mut pose, skeleton, self, &stride, weight);
        pose
    }
}
