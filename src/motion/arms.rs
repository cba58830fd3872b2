//! Shoulders, arms and hands. Everything is worked out for the left side and mirrored for the right.

use glam::{Quat, Vec3};

use super::stride::Stride;
use super::trunk::{Idling, scissor};
use super::{Gait, Pose};
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};

/// Metres between the side of the body and the middle of a hanging wrist: room for curled fingers and cloth.
const WRIST_CLEARANCE: f32 = 0.07;

/// Each finger's first bone, and the radians that its three joints curl when relaxed.
const FINGERS: [(Bone, [f32; 3]); 4] = [
    (Bone::LeftIndexProximal, [0.2, 0.38, 0.2]),
    (Bone::LeftMiddleProximal, [0.28, 0.5, 0.24]),
    (Bone::LeftRingProximal, [0.35, 0.58, 0.27]),
    (Bone::LeftLittleProximal, [0.42, 0.62, 0.3]),
];
/// The same joints in a runner's loose fist.
const FIST: [f32; 3] = [0.95, 1.25, 0.6];

/// Hangs the arms clear of the body and swings each against the leg on its side.
pub(super) fn swing(pose: &mut Pose, skeleton: &Skeleton, gait: &Gait, stride: &Stride) {
    let (style, idling, vigour) = (&gait.style, Idling::at(gait.clock), stride.vigour);
    let shoulder = skeleton.joint(Bone::LeftUpperArm);
    let arm = skeleton.joint(Bone::LeftHand) - shoulder;
    let along = arm.normalize();
    let palm = along.cross(Vec3::Z).normalize();
    let gap = skeleton.half_breadth + WRIST_CLEARANCE - shoulder.x;
    let spread = (gap / arm.length()).clamp(0.145, 0.6).asin() + stride.blend(0.02 * vigour, 0.12);
    let lowering = along.x.asin() - spread;

    for side in Side::BOTH {
        let mut turn = |bone: Bone, left: Quat| pose.turn(bone.on(side), mirrored(left, side));
        let reach = vigour * style.arm_swing * (1.0 + 0.15 * side.sign() * style.asymmetry);
        // The forearm and the hand trail behind the upper arm, as the links of a chain do.
        let [upper, lower, hand] = [0.01, 0.06, 0.16].map(|lag| -side.sign() * scissor(gait, stride, lag));

        let droop = 0.06 - 0.012 * idling.breath - 0.03 * stride.run;
        let collar = Quat::from_rotation_y(-0.045 * reach * upper - style.stoop);
        turn(Bone::LeftShoulder, collar * Quat::from_rotation_z(-droop));

        // The hips move out under one arm and away from the other as the weight shifts.
        let make_way = 0.028 * side.sign() * idling.weight * (1.0 - 2.5 * vigour).max(0.0);
        let hang = stride.blend(-0.03 - 0.05 * vigour, -0.17) + style.stoop;
        let forwards = hang + stride.blend(0.25, 0.42) * reach * upper;
        let inwards = stride.blend(0.16, 0.36 + 0.14 * upper);
        turn(
            Bone::LeftUpperArm,
            Quat::from_rotation_x(-forwards)
                * Quat::from_rotation_z(droop + make_way - lowering)
                * Quat::from_axis_angle(along, inwards),
        );

        let walking_bend = 0.26 + reach * (0.13 + 0.16 * lower);
        let bend = stride.blend(walking_bend, 1.68 + 0.24 * lower) + style.elbow_bend;
        turn(Bone::LeftLowerArm, Quat::from_axis_angle(palm, bend));

        let pronation = stride.blend(0.2, 0.1);
        turn(Bone::LeftLowerArmTwist, Quat::from_axis_angle(along, 0.5 * pronation));
        let wrist = Quat::from_axis_angle(palm, 0.07 * reach * hand - 0.06) * Quat::from_rotation_z(-0.02);
        turn(Bone::LeftHand, Quat::from_axis_angle(along, pronation) * wrist);
    }
    relax_hands(pose, skeleton, along, palm, stride.run);
}

/// Brings the spread fingers together and curls them, by `grip` of the way into a loose fist.
fn relax_hands(pose: &mut Pose, skeleton: &Skeleton, along: Vec3, palm: Vec3, grip: f32) {
    let mut turn_both = |bone: Bone, left: Quat| {
        pose.turn(bone, left);
        pose.turn(bone.mirrored(), mirrored(left, Side::Right));
    };
    let link = |first: Bone, index: usize| Bone::ALL[first as usize + index];
    let aim = |first: Bone| (skeleton.joint(link(first, 1)) - skeleton.joint(first)).normalize();
    let aim_of_middle = aim(Bone::LeftMiddleProximal);

    for (first, relaxed) in FINGERS {
        let aim = aim(first);
        // A little past parallel, as fingers converge when they curl.
        let together = Quat::from_rotation_arc(aim, aim.lerp(aim_of_middle, 1.15).normalize());
        let knuckle = aim.cross(palm).normalize();
        for joint in 0..3 {
            let curl = Quat::from_axis_angle(knuckle, relaxed[joint] + (FIST[joint] - relaxed[joint]) * grip);
            turn_both(link(first, joint), if joint == 0 { together * curl } else { curl });
        }
    }

    // The thumb comes to rest beside the index finger.
    let thumb = aim(Bone::LeftThumbMetacarpal);
    let resting = (along + 0.33 * palm + 0.42 * Vec3::Z).normalize();
    let knuckle = thumb.cross(0.5 * palm - Vec3::Z).normalize();
    turn_both(Bone::LeftThumbMetacarpal, Quat::from_rotation_arc(thumb, resting));
    turn_both(Bone::LeftThumbProximal, Quat::from_axis_angle(knuckle, 0.15 + 0.15 * grip));
    turn_both(Bone::LeftThumbDistal, Quat::from_axis_angle(knuckle, 0.18 + 0.25 * grip));
}

/// A rotation of the left side, as it is on `side`.
fn mirrored(left: Quat, side: Side) -> Quat {
    Quat::from_xyzw(left.x, side.sign() * left.y, side.sign() * left.z, left.w)
}
