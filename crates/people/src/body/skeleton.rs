//! Where one person's joints lie at rest.

use glam::{Vec3, vec3};

use crate::catalog::Bone;

/// The usual joints of the face and the hair, which a grown model moves to its own: a bone, the bone whose joint it
/// is placed from, and the offset in metres. The right side mirrors the left.
const HEAD_JOINTS: [(Bone, Bone, Vec3); 10] = [
    (Bone::Jaw, Bone::Head, vec3(0.0, 0.01, 0.002)),
    (Bone::LeftEye, Bone::Head, vec3(0.032, 0.04, 0.068)),
    // Down the back of the head: the crown, behind the ears, and the nape.
    (Bone::HairTail, Bone::Head, vec3(0.0, 0.06, -0.09)),
    (Bone::HairTailMiddle, Bone::Head, vec3(0.0, -0.01, -0.11)),
    (Bone::HairTailEnd, Bone::Head, vec3(0.0, -0.08, -0.11)),
    // Long hair on the back: behind the neck, and between the shoulder blades.
    (Bone::HairBack, Bone::Neck, vec3(0.0, 0.07, -0.08)),
    (Bone::HairBackEnd, Bone::Neck, vec3(0.0, -0.05, -0.1)),
    // Beside the face: above the ear, and by the jaw.
    (Bone::LeftHairSide, Bone::Head, vec3(0.075, 0.06, 0.0)),
    (Bone::LeftHairSideEnd, Bone::Head, vec3(0.085, -0.02, 0.0)),
    // Long hair on the chest: above the collarbone.
    (Bone::LeftHairFront, Bone::Neck, vec3(0.08, 0.04, 0.05)),
];

/// One person's rest pose, in metres: Y up, facing +Z, soles on y = 0.
///
/// Every rest rotation is the identity. The arms hang straight at 45°, palms toward the thighs and
/// thumbs forward; the fingers are straight and spread; the feet are flat, under the hips.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skeleton {
    /// Where each bone starts, indexed by `Bone as usize`.
    pub joints: [Vec3; Bone::COUNT],
    /// From the soles to the top of the skull.
    pub stature: f32,
    /// The point of the floor that the left foot rolls over at heel strike.
    pub heel: Vec3,
    /// The point of the floor under the tip of the left foot.
    pub toe: Vec3,
    /// Half the body's breadth where the hanging hands pass it.
    pub half_breadth: f32,
}

impl Skeleton {
    /// The same skeleton with some joints elsewhere.
    pub(crate) fn with_joints(&self, joints: &[(Bone, Vec3)]) -> Self {
        let mut moved = self.clone();
        for &(bone, joint) in joints {
            moved.place(bone, joint);
        }
        moved
    }

    /// Where a bone starts.
    pub fn joint(&self, bone: Bone) -> Vec3 {
        self.joints[bone as usize]
    }

    /// Puts a joint, and its mirror image, somewhere else.
    pub(crate) fn place(&mut self, bone: Bone, joint: Vec3) {
        self.joints[bone.mirrored() as usize] = joint.with_x(-joint.x);
        self.joints[bone as usize] = joint;
    }

    /// Places the joints of the face, hair, skirt and shoulder's helper bones, relative to the body's.
    pub(super) fn with_minor_joints(mut self) -> Self {
        use Bone::*;
        for (bone, from, offset) in HEAD_JOINTS {
            self.place(bone, self.joint(from) + offset);
        }
        self.place(LeftUpperArmTwist, self.joint(LeftUpperArm));
        let hip = self.joint(LeftUpperLeg);
        let knee = self.joint(LeftLowerLeg);
        for (bone, from, offset) in [
            // A skirt turns about the leg's own joints, or it would sink into a raised thigh. Its front
            // hinges a little ahead of the hip, so that a swing lifts less of it into the hems above.
            (
                LeftSkirtFront,
                hip,
                [0.0, 0.08, 0.2].map(|share| share * self.half_breadth),
            ),
            (LeftSkirtFrontEnd, knee, [0.0; 3]),
            (LeftSkirtSide, hip, [0.0; 3]),
            (LeftSkirtSideEnd, knee, [0.0; 3]),
            (LeftSkirtBack, hip, [0.0; 3]),
            (LeftSkirtBackEnd, knee, [0.0; 3]),
        ] {
            self.place(bone, from + Vec3::from(offset));
        }
        self
    }
}
