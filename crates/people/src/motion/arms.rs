//! Shoulders and arms. Everything is worked out for the left side and mirrored for the right.

use glam::{Quat, Vec3};

use super::idle::Idling;
use super::stride::Stride;
use super::trunk::limb_swing;
use super::{Gait, Pose, hands};
use crate::body::Skeleton;
use crate::catalog::{Bone, HandShape, Side};
use crate::maths::{Portable, bend_about, smoothstep};

/// Metres between the side of the body and the middle of a hanging wrist: room for curled fingers and cloth.
const WRIST_CLEARANCE: f32 = 0.073;

/// Metres from the shoulder to the wrist, roughly.
const ARM: f32 = 0.53;
/// How much further a coat stands off beside the hands than at the waist.
const COAT_FLARE: f32 = 1.6;

/// The radians from the vertical at which the arms hang clear of the body.
pub(crate) fn spread(skeleton: &Skeleton) -> f32 {
    let shoulder = skeleton.joint(Bone::LeftUpperArm);
    let gap = skeleton.half_breadth + WRIST_CLEARANCE - shoulder.x;
    (gap / (skeleton.joint(Bone::LeftHand) - shoulder).length())
        .clamp(0.145, 0.6)
        .arcsine()
}

/// Hangs the arms clear of the body and swings each against the leg on its side. `weight` is 1 when the hips have
/// shifted over the left leg.
pub(super) fn swing(
    pose: &mut Pose,
    skeleton: &Skeleton,
    gait: &Gait,
    stride: &Stride,
    weight: f32,
) {
    let style = &gait.style;
    let idling = Idling::at(gait.clock);
    let vigour = stride.vigour;
    let (along, palm) = skeleton.arm_axes();
    // A stout runner's forearms swing beside the belly, and not across it.
    let stout = smoothstep(0.17, 0.34, spread(skeleton));
    let spread = spread(skeleton)
        + stride.blend(0.036 * vigour, 0.125 + 0.06 * stout)
        + COAT_FLARE * gait.padding / ARM;
    let lowering = along.x.arcsine() - spread;

    for side in Side::BOTH {
        let mut turn = |bone: Bone, left: Quat| pose.turn(bone.on(side), side.mirrored_turn(left));
        let reach = vigour * style.arm_swing * (1.0 + 0.15 * side.sign() * style.asymmetry);
        // The forearm and the hand trail behind the upper arm, as the links of a chain do.
        let [upper, lower, hand] =
            [0.01, 0.06, 0.16].map(|lag| -side.sign() * limb_swing(gait, stride, lag));

        let droop = 0.06 - 0.012 * idling.breath - 0.03 * stride.run;
        let collar = bend_about(Vec3::Y, -0.045 * reach * upper - 0.7 * style.stoop);
        turn(Bone::LeftShoulder, collar * bend_about(Vec3::Z, -droop));

        // The hips move out under one arm as the weight shifts, and under the other the free thigh does.
        let outward = side.sign() * weight;
        let hip_clearance =
            0.045 * outward.max(0.0) + (0.005 + 0.02 * stout + gait.padding) * (-outward).max(0.0);
        // The arm over the free leg hangs in front of it, and the other behind its hip.
        let slack = -side.sign() * weight.clamp(-1.0, 1.0);
        // A walker's palm turns toward the body as the arm comes forward.
        let ahead = (1.0 - stride.run) * reach * upper.max(0.0).whole_power(2);
        // The elbows are held back, to balance a stoop.
        let hang = stride.blend(-0.06 - 0.13 * vigour, -0.15) + 0.3 * style.stoop + 0.04 * slack;
        // A jumper swings them back while crouching.
        let forwards =
            hang + stride.blend(0.31, 0.5) * reach * upper - 2.4 * gait.jump.lean().whole_power(2);
        let inwards = stride.blend(
            0.16 - 0.11 * vigour.min(1.0),
            (0.33 + 0.19 * upper) * (1.0 - 0.8 * stout),
        );
        turn(
            Bone::LeftUpperArm,
            bend_about(Vec3::X, -forwards)
                * bend_about(Vec3::Z, droop + hip_clearance - lowering)
                * bend_about(along, inwards),
        );

        let walking_bend = 0.33 + 0.05 * slack.abs() + reach * (0.23 + 0.21 * lower);
        let bend = stride.blend(walking_bend, 1.76 + 0.27 * lower) + style.elbow_bend;
        turn(Bone::LeftLowerArm, bend_about(palm, bend));

        let pronation = stride.blend(0.2 - 0.3 * ahead, 0.1);
        let wrist = bend_about(palm, 0.07 * reach * hand - 0.06) * bend_about(Vec3::Z, -0.02);
        turn(Bone::LeftHand, bend_about(along, pronation) * wrist);
    }
    hands::shape(
        skeleton,
        &HandShape::gripping(stride.run, false),
        |bone, left| {
            pose.turn(bone, left);
            pose.turn(bone.mirrored(), Side::Right.mirrored_turn(left));
        },
    );
}
