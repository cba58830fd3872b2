//! Fingers: flat, relaxed, in a fist or pointing. They are worked out for the left hand.

use glam::{Quat, Vec3};

use crate::body::Skeleton;
use crate::catalog::Bone;
use crate::maths::basis;

/// Each finger's first bone, and the radians that its three joints curl when relaxed.
const FINGERS: [(Bone, [f32; 3]); 4] = [
    (Bone::LeftIndexProximal, [0.2, 0.38, 0.2]),
    (Bone::LeftMiddleProximal, [0.28, 0.5, 0.24]),
    (Bone::LeftRingProximal, [0.35, 0.58, 0.27]),
    (Bone::LeftLittleProximal, [0.42, 0.62, 0.3]),
];
/// The same joints in a loose fist.
const FIST: [f32; 3] = [0.95, 1.25, 0.6];

/// The unit directions of the left arm at rest: from the shoulder to the wrist, and out of the palm.
pub(super) fn rest_axes(skeleton: &Skeleton) -> (Vec3, Vec3) {
    let along = (skeleton.joint(Bone::LeftHand) - skeleton.joint(Bone::LeftUpperArm)).normalize();
    (along, along.cross(Vec3::Z).normalize())
}

/// Gives `turn` each bone of the left hand, so that each digit's three bones point along `aims`. Those are in axes with X
/// along the hand and Y out of the palm.
pub(super) fn aim(skeleton: &Skeleton, aims: &[[Vec3; 3]; 5], mut turn: impl FnMut(Bone, Quat)) {
    let (along, palm) = rest_axes(skeleton);
    let firsts = [Bone::LeftThumbMetacarpal]
        .into_iter()
        .chain(FINGERS.map(|(first, _)| first));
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

/// Gives `turn` each bone of the left hand, for a `grip` from −1, flat, through relaxed to 1, a loose fist.
pub(super) fn shape(
    skeleton: &Skeleton,
    grip: f32,
    pointing: bool,
    mut turn: impl FnMut(Bone, Quat),
) {
    let (along, palm) = rest_axes(skeleton);
    let closed = grip.max(0.0);
    let slack = 1.0 + grip.min(0.0);
    let link = |first: Bone, index: usize| Bone::ALL[first as usize + index];
    let aim = |first: Bone| (skeleton.joint(link(first, 1)) - skeleton.joint(first)).normalize();
    let aim_of_middle = aim(Bone::LeftMiddleProximal);

    for (first, relaxed) in FINGERS {
        let aim = aim(first);
        // A little past parallel, as fingers converge when they curl.
        let together =
            Quat::from_rotation_arc(aim, aim.lerp(aim_of_middle, 0.4 + 0.75 * slack).normalize());
        let knuckle = aim.cross(palm).normalize();
        let bent = if pointing && first == Bone::LeftIndexProximal {
            0.08
        } else {
            slack
        };
        for joint in 0..3 {
            let curl = bent * (relaxed[joint] + (FIST[joint] - relaxed[joint]) * closed);
            let curl = Quat::from_axis_angle(knuckle, curl);
            turn(
                link(first, joint),
                if joint == 0 { together * curl } else { curl },
            );
        }
    }

    // The thumb comes to rest beside the index finger.
    let thumb = aim(Bone::LeftThumbMetacarpal);
    let resting = thumb.lerp(
        (along + 0.33 * palm + 0.42 * Vec3::Z).normalize(),
        0.3 + 0.7 * slack,
    );
    let knuckle = thumb.cross(0.5 * palm - Vec3::Z).normalize();
    turn(
        Bone::LeftThumbMetacarpal,
        Quat::from_rotation_arc(thumb, resting.normalize()),
    );
    turn(
        Bone::LeftThumbProximal,
        Quat::from_axis_angle(knuckle, 0.15 * slack + 0.15 * closed),
    );
    turn(
        Bone::LeftThumbDistal,
        Quat::from_axis_angle(knuckle, 0.18 * slack + 0.25 * closed),
    );
}
