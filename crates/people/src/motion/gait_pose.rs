//! Turns a gait's state into a pose: the trunk first, then the legs and the arms that hang from it.

use glam::Vec3;

use super::carriage::Carriage;
use super::foot::heel_rise;
use super::stride::Stride;
use super::{Aid, Gait, Pose, arms, legs, stick, trunk};
use crate::body::Skeleton;
use crate::catalog::{Gesture, Side};

/// A jump with this share of the usual height only lifts the heels.
const LEAST_SPRING: f32 = 0.18;

impl Gait {
    /// The whole body's pose.
    pub fn pose(&self, skeleton: &Skeleton) -> Pose {
        let stride = self.stride(skeleton);
        let (mut pose, weight) = self.carried(skeleton, &stride, &Carriage::NONE);
        arms::swing(&mut pose, skeleton, self, &stride, weight);
        Side::BOTH
            .into_iter()
            .for_each(|side| pose.spread_twists(skeleton, side));
        pose
    }

    /// The trunk and the legs, with what gestures ask of the hips and the feet; and how far the weight has shifted, which is 1
    /// over the left leg.
    pub(super) fn carried(
        &self,
        skeleton: &Skeleton,
        stride: &Stride,
        carriage: &Carriage,
    ) -> (Pose, f32) {
        let mut pose = Pose::REST;
        let weight = trunk::sway(&mut pose, skeleton, self, stride, carriage);
        if self.is_wheeling() {
            self.wheeling.seat(&mut pose, skeleton, self.jump.wheelie());
            return (pose, 0.0);
        }
        let mut feet = self.feet;
        for (side, foot) in Side::BOTH.into_iter().zip(&mut feet) {
            let [heel, lift] =
                [carriage.heels, carriage.lifts].map(|both| both[side as usize] * stride.ease());
            foot.raise(
                heel.to_radians(),
                lift.max(0.0) * skeleton.stature / Gesture::WRITTEN_FOR,
            );
            self.jump.tuck(foot, side, stride, self.spring());
            self.sitting.draw_in(foot, side, skeleton);
            foot.wear_heel(self.heel, skeleton);
        }
        if self.heel > 0.0 {
            pose.hips.y += heel_rise(skeleton, self.heel) * (1.0 - self.sitting.settled());
        }
        let splay = self.sitting.settled() * (0.02 + 12.0 * self.style.straddle).min(0.25);
        let together = self.sitting.settled() * f32::from(self.is_skirted);
        legs::reach(&mut pose, skeleton, &feet, (splay, together), stride.vigour);
        (pose, weight)
    }

    /// The share of a full jump's height that they reach.
    pub(super) fn spring(&self) -> f32 {
        if self.aid.is_some() {
            LEAST_SPRING
        } else {
            self.style.spring.max(LEAST_SPRING)
        }
    }

    /// The tip and the grip of any walking stick.
    pub(super) fn stick(&self, skeleton: &Skeleton) -> Option<[Vec3; 2]> {
        let Some(Aid::Stick(side)) = self.aid else {
            return None;
        };
        let ends = stick::ends(skeleton, side, &self.feet[side.other() as usize]);
        let back = self.sitting.shift(skeleton).z;
        Some(ends.map(|end| end + Vec3::new(0.0, 0.0, 0.6 * back)))
    }

    /// Where the middle of a hand goes, to use the aid.
    pub(super) fn grip(&self, skeleton: &Skeleton, side: Side) -> Vec3 {
        self.stick(skeleton)
            .map_or_else(|| self.wheeling.grip(skeleton, side), |[_, grip]| grip)
    }
}
