//! Keeps a bent arm out of the trunk, by swinging the elbow about the line from the shoulder to the wrist.
//!
//! The trunk is the anatomy's few rounded sections, so no mesh is needed. The swing is continuous in the pose. An arm that cannot
//! clear the trunk, because its wrist is too far across, comes as near to it as it can.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use crate::body::Skeleton;
use crate::catalog::Bone;
use crate::catalog::anatomy::SECTION_BONES;
use crate::maths::smoothstep;

/// Metres from the skin of the trunk to the middle of a forearm that lies against it.
const ROOM: f32 = 0.04;
const ROUNDS: usize = 3;
/// Radians over which the effect of a swing is measured.
const PROBE: f32 = 0.05;
/// Metres a radian. Where a swing gains less than about this, the elbow stays, or it would go far for little.
const LEAST_GAIN: f32 = 0.06;

/// A posed trunk.
pub(super) struct Trunk<'a> {
    pub skeleton: &'a Skeleton,
    /// The turn and the joint of the hips, and of the upper chest.
    pub hips: (Quat, Vec3),
    pub chest: (Quat, Vec3),
    /// Metres by which a coat thickens it.
    pub padding: f32,
}

impl Trunk<'_> {
    /// The angle near `angle` at which the arm is clear. `arm` gives the elbow and the wrist for an angle.
    pub fn clearing_swing(&self, mut angle: f32, arm: impl Fn(f32) -> (Vec3, Vec3)) -> f32 {
        let depths = |angle: f32| {
            let (elbow, wrist) = arm(angle);
            Vec2::new(self.depth(elbow), self.depth(elbow.lerp(wrist, 0.4)))
        };
        for _ in 0..ROUNDS {
            let here = depths(angle);
            if here.max_element() <= 0.0 {
                break;
            }
            // Damped least squares.
            let gains = (depths(angle + PROBE) - here) / PROBE;
            angle -= gains.dot(here.max(Vec2::ZERO))
                / (gains.length_squared() + LEAST_GAIN * LEAST_GAIN);
        }
        angle
    }

    /// The metres by which the middle of an arm is too near the spine; below 0 where it is clear.
    fn depth(&self, point: Vec3) -> f32 {
        let skeleton = self.skeleton;
        let joints = SECTION_BONES.map(|bone| skeleton.joint(bone));
        let at_rest = |(turn, place): (Quat, Vec3), bone: Bone| {
            skeleton.joint(bone) + turn.inverse() * (point - place)
        };
        let (low, high) = (joints[0].y, joints[3].y);
        let by_chest = at_rest(self.chest, Bone::UpperChest);
        let point =
            at_rest(self.hips, Bone::Hips).lerp(by_chest, smoothstep(low, high, by_chest.y));

        let below = joints[1..3].partition_point(|joint| joint.y < point.y);
        let (from, to) = (joints[below], joints[below + 1]);
        let share = ((point.y - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
        let section = skeleton.sections[below].lerp(skeleton.sections[below + 1], share);
        let offset = (point - from.lerp(to, share)).xz();
        let radii = Vec2::new(
            section.x,
            if offset.y > 0.0 { section.y } else { section.z },
        );
        let squares = (offset / radii) * (offset / radii);
        let sum = squares.element_sum().max(1e-6);
        // A trunk is squarer than an ellipse.
        let reach = (sum - 0.4 * squares.element_product() / sum).sqrt();
        let beyond_ends = (point.y - high - 0.04).max(low - point.y - 0.05).max(0.0);
        offset.length() * (1.0 / reach - 1.0) + ROOM + self.padding - 1.5 * beyond_ends
    }
}
