//! Turns a gait's state into a pose: the trunk first, then the legs and the arms that hang from it.

use super::stride::Stride;
use super::{Gait, Pose, arms, legs, trunk};
use crate::body::Skeleton;
use crate::catalog::Side;

impl Gait {
    /// The whole body's pose.
    pub fn pose(&self, skeleton: &Skeleton) -> Pose {
        let stride = Stride::new(skeleton, &self.style, self.speed);
        let mut pose = Pose::REST;
        trunk::sway(&mut pose, skeleton, self, &stride);
        let mut feet = self.feet;
        for (side, foot) in Side::BOTH.into_iter().zip(&mut feet) {
            self.jump.tuck(foot, side, &stride);
            self.sitting.draw_in(foot, side, skeleton);
        }
        let splay = self.sitting.settled() * (0.02 + 12.0 * self.style.straddle).min(0.25);
        legs::reach(&mut pose, skeleton, &feet, splay, stride.vigour);
        arms::swing(&mut pose, skeleton, self, &stride);
        pose
    }
}
