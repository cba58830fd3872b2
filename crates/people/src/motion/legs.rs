//! Joins the pelvis to the feet by two-bone IK.

use glam::{Mat3, Quat, Vec3, Vec3Swizzles};

use super::Pose;
use super::foot::Foot;
use super::interpolation::soft_min;
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};
use crate::maths::mix;

/// The longest that a leg gets, as a share of its two bones: a knee never quite locks.
const STRAIGHTEST: f32 = 0.9998;
/// Where a knee lies when the two are together, as a share of half the breadth of the hips.
const KNEE_FROM_MIDDLE: f32 = 0.36;

/// Lowers the hips until both feet are within reach, then bends the legs to them.
///
/// The knees turn out by `splay` radians, or as `together` goes from 0 to 1, in toward each other.
/// With no `vigour` a leg that bears weight is straight.
pub(super) fn reach(
    pose: &mut Pose,
    skeleton: &Skeleton,
    feet: &[Foot; 2],
    (splay, together): (f32, f32),
    vigour: f32,
) {
    let pelvis = pose.rotations[Bone::Hips as usize];
    let centre = skeleton.joint(Bone::Hips);
    let hips = Side::BOTH.map(|side| {
        centre + pose.hips + pelvis * (skeleton.joint(Bone::LeftUpperLeg.on(side)) - centre)
    });
    let ankles = feet.map(|foot| foot.ankle(skeleton));
    let [thigh, shin] = rest_bones(skeleton, Side::Left).map(Vec3::length);
    // Near straight, a millimetre less length bends a knee by six degrees, so the minimum is smoothed only in motion.
    let moving = (2.5 * vigour).min(1.0);
    let longest = mix(STRAIGHTEST, 0.9992, moving) * (thigh + shin);
    let rounding = mix(0.0004, 0.003, moving);

    let headroom = [0, 1].map(|side| {
        let down = hips[side] - ankles[side];
        let upright = (longest * longest - down.xz().length_squared())
            .max(0.4 * longest * longest)
            .sqrt();
        // A foot in the air can fall short of its path, so it need not pull the hips all the way down.
        upright - down.y + 0.6 * feet[side].lift
    });
    let sink = Vec3::Y
        * soft_min(
            0.0,
            soft_min(headroom[0], headroom[1], rounding),
            2.0 * rounding,
        );
    pose.hips += sink;

    for side in Side::BOTH {
        let foot = &feet[side as usize];
        // The knee points nearly where the foot does.
        let mut yaw = 0.75 * foot.print.yaw + (0.03 + splay) * side.sign();
        if together > 0.0 {
            let middle =
                0.5 * (hips[side as usize].x + ankles[side as usize].x) - (centre + pose.hips).x;
            let inward = (side.sign() * middle - KNEE_FROM_MIDDLE * skeleton.half_breadth).max(0.0)
                / (0.62 * thigh);
            yaw = mix(yaw, -side.sign() * inward.min(0.45), together);
        }
        let across = Quat::from_rotation_y(yaw) * Vec3::X;
        let to_ankle =
            (ankles[side as usize] - (hips[side as usize] + sink)).clamp_length_max(longest);
        let sole = Quat::from_rotation_y(foot.print.yaw) * Quat::from_rotation_x(foot.pitch);
        bend_to(pose, skeleton, side, to_ankle, across, sole);
        pose.turn(
            Bone::LeftToes.on(side),
            Quat::from_rotation_x(-foot.toe_bend),
        );
    }
}

/// Bends a leg so that its ankle is as near as it can be to `to_ankle` from its hip. The knee turns about an axis near
/// `across`, and `sole` is the foot's whole turn.
pub(super) fn bend_to(
    pose: &mut Pose,
    skeleton: &Skeleton,
    side: Side,
    to_ankle: Vec3,
    across: Vec3,
    sole: Quat,
) {
    let rest = rest_bones(skeleton, side);
    let [thigh, shin] = rest.map(Vec3::length);
    let along = to_ankle.normalize_or(Vec3::NEG_Y);
    let length = to_ankle
        .length()
        .clamp(0.2 * (thigh + shin), STRAIGHTEST * (thigh + shin));
    let forwards = along.cross(across).normalize_or(Vec3::Z);
    let to_knee = (length * length + thigh * thigh - shin * shin) / (2.0 * length);
    let knee = along * to_knee + forwards * (thigh * thigh - to_knee * to_knee).max(0.0).sqrt();

    let hinge = forwards.cross(along);
    let upper = frame(knee, hinge) * frame(rest[0], Vec3::X).inverse();
    let lower = frame(along * length - knee, hinge) * frame(rest[1], Vec3::X).inverse();
    let pelvis = pose.rotations[Bone::Hips as usize];
    pose.turn(Bone::LeftUpperLeg.on(side), pelvis.inverse() * upper);
    pose.turn(Bone::LeftLowerLeg.on(side), upper.inverse() * lower);
    pose.turn(Bone::LeftFoot.on(side), lower.inverse() * sole);
}

/// The thigh and the shin.
pub(super) fn rest_bones(skeleton: &Skeleton, side: Side) -> [Vec3; 2] {
    let [hip, knee, ankle] = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot]
        .map(|bone| skeleton.joint(bone.on(side)));
    [knee - hip, ankle - knee]
}

/// The rotation that takes −Y along `bone` and X as near as it can to `hinge`.
fn frame(bone: Vec3, hinge: Vec3) -> Quat {
    let up = -bone.normalize();
    let forwards = hinge.cross(up).normalize();
    Quat::from_mat3(&Mat3::from_cols(up.cross(forwards), up, forwards))
}
