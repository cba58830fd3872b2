//! Where a walking stick goes. It moves with the foot on the other side, so that the two share the weight.

use glam::{Vec3, Vec3Swizzles};

use super::foot::Foot;
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};
use crate::maths::Portable;

/// Metres ahead of the ankle at which the tip and the hand are, at rest.
const TIP_AHEAD: f32 = 0.24;
const HAND_AHEAD: f32 = 0.19;
/// The share of the tip's travel that the hand follows.
const HAND_TRAVEL: f32 = 0.36;

/// Metres from the grip to the tip, which is a little over the height of the wrist of a hanging arm.
pub(crate) fn stick_length(skeleton: &Skeleton) -> f32 {
    let shoulder = skeleton.joint(Bone::LeftUpperArm);
    shoulder.y - shoulder.distance(skeleton.joint(Bone::LeftHand)) - 0.01
}

/// The tip and the grip of a stick that is held on `side`, given the `foot` on the other.
pub(super) fn ends(skeleton: &Skeleton, side: Side, foot: &Foot) -> [Vec3; 2] {
    let step = foot.print.place.z - skeleton.joint(Bone::LeftFoot).z;
    let beside = side.sign() * (skeleton.half_breadth + 0.06);
    let astray = foot.print.place.x + side.sign() * skeleton.joint(Bone::LeftFoot).x;
    let tip = Vec3::new(
        beside + side.sign() * 0.02 + astray,
        foot.print.place.y + 1.5 * foot.lift,
        TIP_AHEAD + step,
    );
    let grip = Vec3::new(beside, 0.0, HAND_AHEAD + HAND_TRAVEL * step);
    let upright = (stick_length(skeleton).whole_power(2) - grip.xz().distance_squared(tip.xz()))
        .max(0.0)
        .sqrt();
    [tip, grip.with_y(tip.y + upright)]
}
