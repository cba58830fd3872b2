//! How a collarbone follows its arm, and how twist is spread along the arm.

use glam::{Quat, Vec3};

use super::Pose;
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};
use crate::maths::{Portable, bend_about};

/// The collarbone rises by this share of the arm's elevation above the rest pose's 45°.
const RHYTHM: f32 = 0.3;
const REST_ELEVATION: f32 = 45_f32.to_radians();
const HIGHEST: f32 = 35_f32.to_radians();
/// How far it swings forward or back with an arm that points straight there.
const SWING: f32 = 15_f32.to_radians();

/// The left collarbone's turn, for an upper arm that points along `arm` in the chest's axes. It rises by at least `shrug`
/// radians.
pub(super) fn collarbone(arm: Vec3, shrug: f32) -> Quat {
    let elevation = (-arm.y).clamp(-1.0, 1.0).arccosine();
    let rise = (RHYTHM * (elevation - REST_ELEVATION))
        .max(shrug)
        .min(HIGHEST);
    bend_about(Vec3::Y, -SWING * arm.z) * bend_about(Vec3::Z, rise)
}

/// A share of the part of a turn that is about `axis`.
fn twist(turn: Quat, axis: Vec3, share: f32) -> Quat {
    let half_angle = (turn.xyz().dot(axis) * turn.w.signum()).arctangent2(turn.w.abs());
    Quat::from_axis_angle(axis, 2.0 * share * half_angle)
}

impl Pose {
    /// Sets an arm's twist bones: the shoulder's undoes most of the upper arm's twist, and the forearm's takes half of
    /// the hand's.
    pub(super) fn spread_twists(&mut self, skeleton: &Skeleton, side: Side) {
        let along = side.mirrored_point(skeleton.arm_axes().0);
        for (bone, source, share) in [
            (Bone::LeftUpperArmTwist, Bone::LeftUpperArm, -0.75),
            (Bone::LeftLowerArmTwist, Bone::LeftHand, 0.5),
        ] {
            self.turn(
                bone.on(side),
                twist(self.rotations[source.on(side) as usize], along, share),
            );
        }
    }
}
