//! Keeps a fitted pose out of the floor, and its arms out of its own body.

use glam::{Affine3A, Quat, Vec3, Vec3A};

use crate::body::{Body, Chain, Resolution, Skeleton};
use crate::catalog::{Bone, Shapes, Side};
use crate::motion::Pose;

/// Points of an arm, each a bone's joint, with the metres that it keeps from the skin and from the floor. An elbow may
/// press into the side, as real ones do.
const ARM_POINTS: [(Bone, f32, f32); 4] = [
    (Bone::LeftLowerArm, 0.0, 0.045),
    (Bone::LeftHand, 0.03, 0.035),
    (Bone::LeftMiddleProximal, 0.03, 0.025),
    (Bone::LeftMiddleDistal, 0.015, 0.025),
];
const ROUNDS: usize = 4;
/// The most radians that an arm is turned in one round.
const LONGEST_TURN: f32 = 0.15;

/// The metres by which the trunk, the head or a knee is under the floor. Below 0, they are all above it.
pub(super) fn depth_in_floor(pose: &Pose, skeleton: &Skeleton, knees: [Vec3; 2]) -> f32 {
    let breadth = skeleton.half_breadth;
    let ball = |bone: Bone, offset: Vec3, radius: f32| {
        let (turn, joint) = pose.placement(skeleton, bone);
        radius - (joint + turn * offset).y
    };
    let trunk = [Bone::Hips, Bone::Spine, Bone::Chest, Bone::UpperChest]
        .into_iter()
        .flat_map(|bone| {
            Side::BOTH.map(|side| {
                ball(
                    bone,
                    Vec3::new(0.3 * side.sign(), 0.0, 0.08) * breadth,
                    0.75 * breadth,
                )
            })
        });
    let head = ball(Bone::Head, Vec3::new(0.0, 0.06, 0.01), 0.115);
    trunk
        .chain(knees.map(|knee| 0.34 * breadth - knee.y))
        .fold(head, f32::max)
}

/// Turns each arm about its shoulder, by as little as clears the body and the floor, and evenly from frame to frame.
pub(super) fn keep_arms_clear(poses: &mut [Pose], shapes: &Shapes, body: &Body) {
    let skeleton = body.skeleton();
    let field = body.field(shapes, Resolution::Far);
    let Some((trunk, leg)) = field.chain("trunk").zip(field.chain("leg")) else {
        return;
    };
    let flesh = Flesh {
        skeleton,
        trunk,
        leg,
    };
    let turns: Vec<[Vec3; 2]> = (poses.iter())
        .map(|pose| {
            let bones = pose.skinning(skeleton);
            Side::BOTH.map(|side| flesh.clearing_turn(&bones, side))
        })
        .collect();
    for (index, pose) in poses.iter_mut().enumerate() {
        let near = [index.saturating_sub(1), (index + 1).min(turns.len() - 1)];
        for side in Side::BOTH {
            // A turn spreads to the frames on either side, and is never lessened.
            let own = turns[index][side as usize];
            let mean = (own
                + near
                    .map(|index| turns[index][side as usize])
                    .iter()
                    .sum::<Vec3>())
                / 3.0;
            let turn = Quat::from_scaled_axis(if own.length() > mean.length() {
                own
            } else {
                mean
            });
            let (collar, _) = pose.placement(skeleton, Bone::LeftShoulder.on(side));
            let upper = &mut pose.rotations[Bone::LeftUpperArm.on(side) as usize];
            *upper = (collar.inverse() * turn * collar * *upper).normalize();
        }
    }
}

struct Flesh<'a> {
    skeleton: &'a Skeleton,
    trunk: &'a Chain,
    leg: &'a Chain,
}

impl Flesh<'_> {
    /// The turn that clears one arm, as an axis scaled by radians.
    fn clearing_turn(&self, bones: &[Affine3A; Bone::COUNT], side: Side) -> Vec3 {
        let posed = |bone: Bone| {
            bones[bone.on(side) as usize].transform_point3(self.skeleton.joint(bone.on(side)))
        };
        let shoulder = posed(Bone::LeftUpperArm);
        let mut turn = Quat::IDENTITY;
        for _ in 0..ROUNDS {
            let needed = ARM_POINTS.map(|(bone, from_skin, from_floor)| {
                let lever = turn * (posed(bone) - shoulder);
                let point = shoulder + lever;
                let push =
                    self.push(bones, point, from_skin) + Vec3::Y * (from_floor - point.y).max(0.0);
                lever.cross(push) / lever.length_squared().max(0.01)
            });
            let most = needed
                .into_iter()
                .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            turn = Quat::from_scaled_axis(
                (1.2 * most.unwrap_or_default()).clamp_length_max(LONGEST_TURN),
            ) * turn;
        }
        turn.to_scaled_axis()
    }

    /// The move that takes a point to `room` metres outside the trunk and the thighs.
    fn push(&self, bones: &[Affine3A; Bone::COUNT], point: Vec3, room: f32) -> Vec3 {
        let height = |bone: Bone| self.skeleton.joint(bone).y;
        // Each bone answers for the flesh between two heights of the rest pose.
        let parts = [
            (Bone::Hips, self.trunk, 0.0, height(Bone::Spine)),
            (
                Bone::Spine,
                self.trunk,
                height(Bone::Spine),
                height(Bone::Chest),
            ),
            (
                Bone::Chest,
                self.trunk,
                height(Bone::Chest),
                height(Bone::UpperChest),
            ),
            (
                Bone::UpperChest,
                self.trunk,
                height(Bone::UpperChest),
                height(Bone::Neck),
            ),
            (
                Bone::LeftUpperLeg,
                self.leg,
                height(Bone::LeftLowerLeg),
                height(Bone::Hips),
            ),
            (
                Bone::RightUpperLeg,
                self.leg,
                height(Bone::LeftLowerLeg),
                height(Bone::Hips),
            ),
        ];
        let pushes = parts.into_iter().filter_map(|(bone, chain, low, high)| {
            let transform = bones[bone as usize];
            let at_rest = Vec3::from(
                transform.matrix3.transpose() * (Vec3A::from(point) - transform.translation),
            );
            // The field is of the left half.
            let side = bone.side().unwrap_or(if at_rest.x < 0.0 {
                Side::Right
            } else {
                Side::Left
            });
            let is_own = (low - 0.02..high + 0.02).contains(&at_rest.y);
            let (sample, _) = chain
                .sample(side.mirrored_point(at_rest).into(), room)
                .filter(|_| is_own)?;
            let outward = side.mirrored_point(sample.gradient.normalize_or_zero().into());
            Some(transform.transform_vector3(outward) * (room - sample.distance).max(0.0))
        });
        pushes
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or_default()
    }
}
