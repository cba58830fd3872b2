//! Fits a recording to one body.
//!
//! The spine and the arms take the recording's directions. The hips and the ankles take its paths, scaled by the length
//! of the legs, and two-bone IK joins them, so a foot that was planted stays planted. Soles, knees and the trunk are kept
//! above the floor, and hands and elbows out of the body.

mod clearance;
#[cfg(test)]
mod tests;

use glam::{Quat, Vec3, Vec3Swizzles};

use super::foot::MOST_TOE_BEND;
use super::shoulder::collarbone;
use super::{Clip, Pose, hands, legs};
use crate::body::{Body, Skeleton};
use crate::catalog::recordings::{Frame, Half};
use crate::catalog::{Bone, HandShape, Recording, Shapes, Side};
use crate::maths::{Portable, basis, smoothstep};

/// Metres by which a shoe may reach beyond the bare foot, at its ends and from its middle to a side.
const SHOE_ROOM: (f32, f32) = (0.014, 0.04);
/// Metres that a foot travels while it takes up the difference between the performer's build and this one.
const SETTLING: f32 = 0.06;
/// The most metres that the hips are lowered, for a leg to reach the floor.
const DEEPEST_SINK: f32 = 0.04;

impl Clip {
    /// A recording as `body` would perform it, starting at the origin. The hips carry any travel.
    pub fn fitted(recording: &Recording, shapes: &Shapes, body: &Body) -> Self {
        let skeleton = body.skeleton();
        let mut offsets = None;
        let pose = |frame: &Frame| {
            let mut pose = trunk(frame, skeleton);
            for side in Side::BOTH {
                arm(
                    &mut pose,
                    skeleton,
                    side,
                    &frame.halves[side as usize],
                    frame.spine[3],
                );
            }
            stand(&mut pose, skeleton, frame, &mut offsets);
            pose
        };
        let mut poses: Vec<Pose> = recording.frames.iter().map(pose).collect();
        clearance::keep_arms_clear(&mut poses, shapes, body);
        for pose in &mut poses {
            Side::BOTH
                .into_iter()
                .for_each(|side| pose.spread_twists(skeleton, side));
        }
        Self::new(recording.seconds, 0.0, poses)
    }
}

/// A point of a recording, in metres on this skeleton.
fn scaled(point: Vec3, skeleton: &Skeleton) -> Vec3 {
    let leg: f32 = legs::rest_bones(skeleton, Side::Left)
        .map(Vec3::length)
        .iter()
        .sum();
    point * leg + Vec3::Y * skeleton.joint(Bone::LeftFoot).y
}

fn trunk(frame: &Frame, skeleton: &Skeleton) -> Pose {
    let mut pose = Pose::REST;
    let mut parent = Quat::IDENTITY;
    for (bone, turn) in Frame::SPINE.into_iter().zip(frame.spine) {
        pose.turn(bone, (parent.inverse() * turn).normalize());
        parent = turn;
    }
    let root = skeleton.joint(Bone::Hips);
    let to_middle = skeleton.joint(Bone::LeftUpperLeg).with_x(0.0) - root;
    pose.hips = scaled(frame.hips, skeleton) - frame.spine[0] * to_middle - root;
    pose
}

fn arm(pose: &mut Pose, skeleton: &Skeleton, side: Side, half: &Half, chest: Quat) {
    let (along, palm) = skeleton.arm_axes();
    let from_rest = basis(along, palm).inverse();
    let chest = side.mirrored_turn(chest);
    let collar = collarbone(chest.inverse() * half.arm.upper, half.shrug);
    let upper = basis(half.arm.upper, half.arm.hinge) * from_rest;
    let lower = basis(half.arm.lower, half.arm.hinge) * from_rest;
    let hand = lower.inverse() * half.arm.end * from_rest;
    let mut turn =
        |bone: Bone, left: Quat| pose.turn(bone.on(side), side.mirrored_turn(left.normalize()));
    turn(Bone::LeftShoulder, collar);
    turn(Bone::LeftUpperArm, (chest * collar).inverse() * upper);
    turn(Bone::LeftLowerArm, upper.inverse() * lower);
    turn(Bone::LeftHand, hand);
    match &half.digits {
        Some(aims) => hands::aim(skeleton, aims, turn),
        None => hands::shape(skeleton, &HandShape::gripping(0.0, false), turn),
    }
}

/// One foot's place in a frame.
struct Step {
    ankle: Vec3,
    sole: Quat,
    toe_bend: f32,
    /// Metres from the floor to its lowest point.
    lift: f32,
}

/// Sets the legs, and the height of the hips. For each foot, `offsets` carries from frame to frame where the performer's
/// ankle was, and how far this body's lay from it.
fn stand(
    pose: &mut Pose,
    skeleton: &Skeleton,
    frame: &Frame,
    offsets: &mut Option<[(Vec3, Vec3); 2]>,
) {
    let [thigh, shin] = legs::rest_bones(skeleton, Side::Left).map(Vec3::length);
    let half = |side: Side| &frame.halves[side as usize];
    let hip = |pose: &Pose, side: Side| pose.placement(skeleton, Bone::LeftUpperLeg.on(side)).1;
    let knees =
        Side::BOTH.map(|side| hip(pose, side) + thigh * side.mirrored_point(half(side).leg.upper));
    let now = Side::BOTH.map(|side| {
        let performers = scaled(side.mirrored_point(half(side).ankle), skeleton);
        let own = knees[side as usize] + shin * side.mirrored_point(half(side).leg.lower);
        (performers, (own - performers).with_y(0.0))
    });
    // The offset changes only as the performer's foot moves, so a planted foot stays still.
    let offsets = offsets.get_or_insert(now);
    for ((before, offset), (ankle, wanted)) in offsets.iter_mut().zip(now) {
        *offset = offset.lerp(
            wanted,
            (before.xz().distance(ankle.xz()) / SETTLING).min(1.0),
        );
        *before = ankle;
    }
    let steps = Side::BOTH.map(|side| {
        let (ankle, offset) = offsets[side as usize];
        Step::new(skeleton, side, ankle + offset, half(side).leg.end)
    });

    let short_by = |side: Side| {
        let step = &steps[side as usize];
        let short = hip(pose, side).distance(step.ankle) - 0.999 * (thigh + shin);
        short.clamp(0.0, DEEPEST_SINK) * smoothstep(0.06, 0.02, step.lift)
    };
    let sink = short_by(Side::Left).max(short_by(Side::Right));
    pose.hips.y += (-sink).max(clearance::depth_in_floor(pose, skeleton, knees));
    for (side, step) in Side::BOTH.into_iter().zip(steps) {
        // An axis of rotation mirrors the other way from a direction.
        let across = side.sign() * side.mirrored_point(half(side).leg.hinge);
        legs::bend_to(
            pose,
            skeleton,
            side,
            step.ankle - hip(pose, side),
            across,
            step.sole,
        );
        pose.turn(
            Bone::LeftToes.on(side),
            Quat::from_rotation_x(-step.toe_bend),
        );
    }
}

impl Step {
    /// `end` is the recording's turn of the foot, as a left one. The ankle is raised until the sole clears the floor.
    fn new(skeleton: &Skeleton, side: Side, ankle: Vec3, end: Quat) -> Self {
        let [joint, ball] = [Bone::LeftFoot, Bone::LeftToes].map(|bone| skeleton.joint(bone));
        let sole = end * basis((ball - joint).with_y(0.0), Vec3::Y).inverse();
        // The toes stay flat while the heel rises over them.
        let pitch = (-(sole * Vec3::Z).y).arctangent2((sole * Vec3::Y).y);
        let ball_height = ankle.y + (sole * (ball - joint)).y;
        let toe_bend = pitch.clamp(0.0, MOST_TOE_BEND)
            * smoothstep(0.1, 0.04, ball_height)
            * smoothstep(2.2, 1.6, pitch);
        let toes = Quat::from_rotation_x(-toe_bend);
        let (beyond, aside) = (SHOE_ROOM.0 * Vec3::Z, SHOE_ROOM.1 * Vec3::X);
        let tip = ball + toes * (skeleton.toe + beyond - ball);
        let instep = ball + 0.035 * Vec3::Y;
        let outline = [
            skeleton.heel - beyond,
            skeleton.heel + aside,
            skeleton.heel - aside,
            ball.with_y(0.0) + 1.3 * aside,
            ball.with_y(0.0) - 1.3 * aside,
            tip,
            tip + 0.03 * Vec3::Y,
            instep,
        ];
        let lowest = outline
            .into_iter()
            .map(|point| ankle.y + (sole * (point - joint)).y)
            .fold(f32::INFINITY, f32::min);
        Self {
            ankle: ankle - Vec3::Y * lowest.min(0.0),
            sole: side.mirrored_turn(sole),
            toe_bend,
            lift: lowest.max(0.0),
        }
    }
}
