//! Skinning that carries a body from its rest pose into a scan's, stretching bones to meet the scan's joints.
//!
//! The spine is not posed, so a scan's posture ends up in the heightmaps.

use glam::{Affine3A, Mat3, Mat3A, Quat, Vec3, Vec3A};

use super::joints::{ARM, DIGITS, LEG};
use super::scan::Scan;
use crate::body::{Skeleton, Weights};
use crate::catalog::Bone::*;
use crate::catalog::{Bone, Side};

const LEVEL: Vec3 = Vec3::new(1.0, 0.0, 1.0);

pub(super) struct ScanPose {
    bones: [Affine3A; Bone::COUNT],
    /// The transform of the spine's bones: a scale to the scan's stature, and a translation along z.
    pub root: Affine3A,
}

/// Finds the transforms that take the limbs on one side of a body to the scan's.
struct LimbMatcher<'a> {
    skeleton: &'a Skeleton,
    scan: &'a Scan,
    side: Side,
    scale: f32,
}

impl ScanPose {
    pub fn new(skeleton: &Skeleton, scan: &Scan) -> Self {
        let scale = scan.stature / skeleton.stature;
        let upright_joints = [Neck, Neck, LeftUpperLeg, RightUpperLeg, LeftFoot, RightFoot];
        let steps =
            upright_joints.map(|bone| scan.joints.at(bone).z - scale * skeleton.joint(bone).z);
        let step = Vec3::Z * steps.iter().sum::<f32>() / upright_joints.len() as f32;
        let root =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), Quat::IDENTITY, step);
        let mut bones = [root; Bone::COUNT];
        for side in Side::BOTH {
            let pair = LimbMatcher {
                skeleton,
                scan,
                side,
                scale,
            };
            let mut set = |bone: Bone, transform| bones[bone.on(side) as usize] = transform;
            pair.leg(&mut set);
            pair.arm(&mut set);
        }
        Self { bones, root }
    }

    pub fn bone(&self, bone: Bone) -> Affine3A {
        self.bones[bone as usize]
    }

    /// The transform of a point with these weights.
    pub fn blend(&self, weights: Weights) -> Affine3A {
        let mut sum = Affine3A {
            matrix3: Mat3A::ZERO,
            translation: Vec3A::ZERO,
        };
        for (bone, weight) in weights.0 {
            sum.matrix3 += self.bones[bone as usize].matrix3 * weight;
            sum.translation += self.bones[bone as usize].translation * weight;
        }
        sum
    }

    /// The fraction of its volume that blended skinning leaves at a point: 1 where its bones all turn alike, and
    /// less inside a bent joint.
    pub fn rigidity(&self, weights: Weights) -> f32 {
        let volumes = weights
            .0
            .map(|(bone, weight)| weight * self.bones[bone as usize].matrix3.determinant());
        self.blend(weights).matrix3.determinant() / volumes.iter().sum::<f32>()
    }
}

impl LimbMatcher<'_> {
    /// A joint at rest, and in the scan. Ankles keep their height, so that soles stay on the floor.
    fn joint(&self, left: Bone) -> (Vec3, Vec3) {
        let rest = self.skeleton.joint(left.on(self.side));
        let posed = self.scan.joints.at(left.on(self.side));
        (
            rest,
            if left == LeftFoot {
                posed.with_y(rest.y * self.scale)
            } else {
                posed
            },
        )
    }

    /// The vector from one joint to another at rest, and in the scan.
    fn span(&self, from: Bone, to: Bone) -> (Vec3, Vec3) {
        let from = self.joint(from);
        let to = self.joint(to);
        (to.0 - from.0, to.1 - from.1)
    }

    /// The transform that takes `bone`'s joint to the scan's, and each of two rest vectors to its partner.
    fn transform(&self, bone: Bone, along: (Vec3, Vec3), across: (Vec3, Vec3)) -> Affine3A {
        let basis = |along: Vec3, across: Vec3, depth: f32| {
            Mat3::from_cols(
                along,
                across.reject_from(along),
                along.cross(across).normalize() * depth,
            )
        };
        let matrix = basis(along.1, across.1, self.scale) * basis(along.0, across.0, 1.0).inverse();
        let (rest, posed) = self.joint(bone);
        Affine3A::from_mat3_translation(matrix, posed - matrix * rest)
    }

    /// The transform of a bone that is aimed by the shortest arc from its parent's rotation, `turn`. That is
    /// updated to the bone's own rotation.
    fn swing(&self, bone: Bone, along: (Vec3, Vec3), turn: &mut Quat) -> Affine3A {
        *turn = Quat::from_rotation_arc(*turn * along.0.normalize(), along.1.normalize()) * *turn;
        let across = along.0.normalize().any_orthonormal_vector();
        self.transform(bone, along, (across, *turn * across * self.scale))
    }

    fn leg(&self, set: &mut impl FnMut(Bone, Affine3A)) {
        let mut turn = Quat::IDENTITY;
        for pair in LEG[..3].windows(2) {
            set(
                pair[0],
                self.swing(pair[0], self.span(pair[0], pair[1]), &mut turn),
            );
        }
        let (rest, posed) = self.span(LeftFoot, LeftToes);
        let ahead = (
            rest * LEVEL,
            (posed * LEVEL).normalize() * (rest * LEVEL).length() * self.scale,
        );
        let foot = self.transform(LeftFoot, ahead, (Vec3::Y, Vec3::Y * self.scale));
        set(LeftFoot, foot);
        set(LeftToes, foot);
    }

    fn arm(&self, set: &mut impl FnMut(Bone, Affine3A)) {
        let mut turn = Quat::IDENTITY;
        for pair in ARM.windows(2) {
            set(
                pair[0],
                self.swing(pair[0], self.span(pair[0], pair[1]), &mut turn),
            );
        }
        if !self.scan.joints.has_fingers() {
            let forearm = self.span(LeftLowerArm, LeftHand);
            let transform = self.swing(LeftLowerArm, forearm, &mut turn);
            let hand = [LeftLowerArmTwist, LeftHand]
                .into_iter()
                .chain(DIGITS.into_iter().flatten());
            return hand.for_each(|bone| set(bone, transform));
        }
        let palm = self.span(LeftHand, LeftMiddleProximal);
        let knuckles = self.span(LeftLittleProximal, LeftIndexProximal);
        set(LeftHand, self.transform(LeftHand, palm, knuckles));

        let frame = |along: Vec3, across: Vec3| {
            let normal = along.cross(across).normalize();
            let along = along.normalize();
            Quat::from_mat3(&Mat3::from_cols(along, normal.cross(along), normal))
        };
        let hand = frame(palm.1, knuckles.1) * frame(palm.0, knuckles.0).inverse();
        let forearm = self.span(LeftLowerArm, LeftHand);
        set(
            LeftLowerArmTwist,
            self.swing(LeftLowerArm, forearm, &mut turn.slerp(hand, 0.5)),
        );

        for [first, second, distal] in DIGITS {
            let mut turn = hand;
            let middle = self.span(second, distal);
            set(
                first,
                self.swing(first, self.span(first, second), &mut turn),
            );
            set(second, self.swing(second, middle, &mut turn));
            let tip = self
                .scan
                .joints
                .tips
                .get(&distal.on(self.side))
                .map(|&tip| tip - self.joint(distal).1);
            let aim = tip
                .and_then(Vec3::try_normalize)
                .unwrap_or(middle.1.normalize());
            set(
                distal,
                self.swing(distal, (middle.0.normalize(), aim * self.scale), &mut turn),
            );
        }
    }
}
