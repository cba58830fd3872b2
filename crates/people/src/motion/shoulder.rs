//! How a collarbone follows its arm, and how a forearm shares its hand's twist. All is for the left side.

use glam::{Quat, Vec3};

use super::{Pose, hands};
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};
use crate::maths::Portable;

/// The collarbone rises by this share of the arm's elevation above the rest pose's 45°.
const RHYTHM: f32 = 0.3;
const REST_ELEVATION: f32 = 45_f32.to_radians();
const HIGHEST: f32 = 35_f32.to_radians();
/// How far it swings forward or back with an arm that points straight there.
const SWING: f32 = 15_f32.to_radians();

/// The collarbone's turn, for an upper arm that points along `arm` in the chest's axes. It rises by at least `shrug`
/// radians.
pub(super) fn collarbone(arm: Vec3, shrug: f32) -> Quat {
    let elevation = (-arm.y).clamp(-1.0, 1.0).arccosine();
    let rise = (RHYTHM * (elevation - REST_ELEVATION))
        .max(shrug)
        .min(HIGHEST);
    Quat::from_rotation_y(-SWING * arm.z) * Quat::from_rotation_z(rise)
}

/// The turn of the forearm's twist bone, for a turn of the hand. `along` is the forearm's direction at rest.
pub(super) fn forearm_twist(hand: Quat, along: Vec3) -> Quat {
    Quat::from_axis_angle(
        along,
        (hand.xyz().dot(along) * hand.w.signum()).arctangent2(hand.w.abs()),
    )
}

impl Pose {
    /// Turns each collarbone to follow its arm, which keeps its direction, and each forearm's twist bone to follow its
    /// hand. Call it on a pose that sets only the arms' main joints.
    pub fn follow_arms(&mut self, skeleton: &Skeleton) {
        let (along, _) = hands::rest_axes(skeleton);
        for side in Side::BOTH {
            let [collar, upper, hand] = [Bone::LeftShoulder, Bone::LeftUpperArm, Bone::LeftHand]
                .map(|bone| side.mirrored_turn(self.rotations[bone.on(side) as usize]));
            let arm = collar * upper;
            let collar = collarbone(arm * along, -HIGHEST);
            for (bone, left) in [
                (Bone::LeftShoulder, collar),
                (Bone::LeftUpperArm, collar.inverse() * arm),
                (Bone::LeftLowerArmTwist, forearm_twist(hand, along)),
            ] {
                self.turn(bone.on(side), side.mirrored_turn(left));
            }
        }
    }
}
