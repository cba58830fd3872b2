//! Where one person's joints lie at rest.

use glam::{Vec3, vec3};

use crate::catalog::Bone;
use crate::catalog::anatomy::HandRest;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Same};

/// The usual joints of the face and the hair, which a grown model moves to its own: a bone, the bone whose joint it
/// is placed from, and the offset in metres. The right side mirrors the left.
const HEAD_JOINTS: [(Bone, Bone, Vec3); 11] = [
    // Behind the head, so that a tipped hat rises clear of it all round.
    (Bone::Hat, Bone::Head, vec3(0.0, 0.1, -0.15)),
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
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Skeleton {
    /// Where each bone starts, indexed by `Bone as usize`.
    #[cfg_attr(feature = "transfer", serde(with = "As::<[Same; Bone::COUNT]>"))]
    pub joints: [Vec3; Bone::COUNT],
    /// From the soles to the top of the skull.
    pub stature: f32,
    /// The point of the floor that the left foot rolls over at heel strike.
    pub heel: Vec3,
    /// The point of the floor under the tip of the left foot.
    pub toe: Vec3,
    /// Half the body's breadth where the hanging hands pass it.
    pub half_breadth: f32,
    /// How far the skin stands out at each `HandRest`, beyond that of an average young man of this stature.
    pub(crate) rests: [f32; HandRest::ALL.len()],
    /// How far the trunk's skin is from each joint of `SECTION_BONES`: to the side, in front and behind. Each is above 0.
    pub(crate) sections: [Vec3; 4],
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

    /// The unit directions of the left arm at rest: from the shoulder to the wrist, and out of the palm.
    pub(crate) fn arm_axes(&self) -> (Vec3, Vec3) {
        let along = (self.joint(Bone::LeftHand) - self.joint(Bone::LeftUpperArm)).normalize();
        (along, along.cross(Vec3::Z).normalize())
    }

    /// Places the joints that have no flesh of their own, relative to the body's.
    pub(super) fn with_minor_joints(mut self) -> Self {
        use Bone::*;
        for (bone, from, offset) in HEAD_JOINTS {
            self.place(bone, self.joint(from) + offset);
        }
        self.place(LeftUpperArmTwist, self.joint(LeftUpperArm));
        // Soft flesh turns about a joint far behind it, so that it rises and falls almost straight.
        self.place(Belly, self.joint(Spine) + vec3(0.0, 0.05, -0.1));
        self.place(Bust, self.joint(Chest) + vec3(0.0, 0.1, -0.1));
        // The middle of a closed hand.
        let (along, palm) = self.arm_axes();
        let knuckle = self.joint(LeftMiddleProximal);
        let size = knuckle.distance(self.joint(LeftHand));
        self.place(
            LeftProp,
            knuckle + size * (0.33 * palm - 0.02 * along - 0.06 * Vec3::Z),
        );
        let chair = Wheelchair::fitting(&self);
        self.place(Chair, self.joint(Hips));
        self.place(LeftWheel, chair.axle - chair.sitting);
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

/// The measures of a wheelchair that fits one person. Points are on its left side, in metres, with the ground at y = 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wheelchair {
    /// Its size beside that of a chair for someone 1.75 m tall.
    pub scale: f32,
    /// How far its user's hips are from where they stand.
    pub sitting: Vec3,
    /// The corners of the seat's top.
    pub seat_back: Vec3,
    pub seat_front: Vec3,
    /// The middle of a large wheel, whose height is its radius.
    pub axle: Vec3,
    pub ankle: Vec3,
    /// The point under the ankle that the sole rests on.
    pub footrest: Vec3,
}

impl Wheelchair {
    pub fn fitting(skeleton: &Skeleton) -> Self {
        let [hip, knee, ankle] = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot]
            .map(|bone| skeleton.joint(bone));
        let scale = skeleton.stature / 1.75;
        // The flesh under and behind the hip joints grows with breadth.
        let flesh = 0.5 * skeleton.half_breadth;
        let seat = (knee.y + 0.02).max(0.47 * scale);
        let seated_hip = vec3(hip.x, seat + flesh, -0.17 * scale);
        let knee_z = seated_hip.z + hip.distance(knee);
        let seat_back = vec3(
            skeleton.half_breadth + 0.025,
            seat,
            seated_hip.z - 1.6 * flesh,
        );
        let seated_ankle = vec3(
            0.9 * hip.x,
            seat + 0.85 * flesh - 0.985 * knee.distance(ankle),
            knee_z - 0.04,
        );
        Self {
            scale,
            sitting: seated_hip - hip,
            seat_back,
            seat_front: seat_back.with_z(knee_z - 0.1),
            axle: vec3(seat_back.x + 0.045, 0.305 * scale, seated_hip.z - 0.02),
            ankle: seated_ankle,
            footrest: seated_ankle - Vec3::Y * (ankle.y + 0.008),
        }
    }
}
