//! Turns the fingers' bones. They are worked out for the left hand.

use glam::{Quat, Vec3};

use crate::body::Skeleton;
use crate::catalog::{Bone, HandShape};
use crate::maths::{basis, bend_about};

const FINGERS: [Bone; 4] = [
    Bone::LeftIndexProximal,
    Bone::LeftMiddleProximal,
    Bone::LeftRingProximal,
    Bone::LeftLittleProximal,
];

/// How far each finger leans toward the thumb as it curls, since fingers close on the ball of the thumb.
const CONVERGENCE: [f32; 4] = [-0.04, 0.0, 0.07, 0.17];

/// Gives `turn` each bone of the left hand, so that each digit's three bones point along `aims`. Those are in axes with X
/// along the hand and Y out of the palm.
pub(super) fn aim(skeleton: &Skeleton, aims: &[[Vec3; 3]; 5], mut turn: impl FnMut(Bone, Quat)) {
    let (along, palm) = skeleton.arm_axes();
    let firsts = [Bone::LeftThumbMetacarpal].into_iter().chain(FINGERS);
    for (first, aims) in firsts.zip(aims) {
        let bones = [0, 1, 2].map(|index| Bone::ALL[first as usize + index]);
        let at_rest = (skeleton.joint(bones[1]) - skeleton.joint(first)).normalize();
        let mut parent = Quat::IDENTITY;
        for (bone, &aim) in bones.into_iter().zip(aims) {
            let own = Quat::from_rotation_arc(
                at_rest,
                (parent.inverse() * basis(along, palm) * aim).normalize_or(at_rest),
            );
            turn(bone, own);
            parent *= own;
        }
    }
}

/// Gives `turn` each bone of the left hand.
pub(super) fn shape(skeleton: &Skeleton, shape: &HandShape, mut turn: impl FnMut(Bone, Quat)) {
    let (along, palm) = skeleton.arm_axes();
    let link = |first: Bone, index: usize| Bone::ALL[first as usize + index];
    let aim = |first: Bone| (skeleton.joint(link(first, 1)) - skeleton.joint(first)).normalize();
    let aim_of_middle = aim(Bone::LeftMiddleProximal);

    for ((first, curls), roll) in FINGERS.into_iter().zip(shape.fingers).zip(CONVERGENCE) {
        let aim = aim(first);
        let together =
            Quat::from_rotation_arc(aim, aim_of_middle.lerp(aim, shape.spread).normalize());
        let knuckle = aim.cross(palm + roll * Vec3::Z).normalize();
        for (joint, degrees) in curls.into_iter().enumerate() {
            let curl = bend_about(knuckle, degrees.to_radians());
            turn(
                link(first, joint),
                if joint == 0 { together * curl } else { curl },
            );
        }
    }

    let thumb = aim(Bone::LeftThumbMetacarpal);
    let wanted = shape.thumb.x * along + shape.thumb.y * palm + shape.thumb.z * Vec3::Z;
    turn(
        Bone::LeftThumbMetacarpal,
        Quat::from_rotation_arc(thumb, wanted.normalize()),
    );
    let knuckle = thumb.cross(0.5 * palm - Vec3::Z).normalize();
    for (bone, degrees) in [Bone::LeftThumbProximal, Bone::LeftThumbDistal]
        .into_iter()
        .zip(shape.thumb_curl)
    {
        turn(bone, bend_about(knuckle, degrees.to_radians()));
    }
}
