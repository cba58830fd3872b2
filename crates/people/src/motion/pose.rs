//! One moment of a skeleton, and the matrices that skin a mesh to it.

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

use crate::body::Skeleton;
use crate::catalog::{Bone, BoneSet};
use crate::maths::bend_about;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Same};

/// How every bone is turned from the rest pose.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pose {
    /// Each bone's rotation relative to its parent, indexed by `Bone as usize`.
    #[cfg_attr(feature = "transfer", serde(with = "As::<[Same; Bone::COUNT]>"))]
    pub rotations: [Quat; Bone::COUNT],
    /// How far the hips have moved from rest, in metres.
    pub hips: Vec3,
}

impl Pose {
    /// The A-pose in which meshes are grown.
    pub const REST: Self = Self {
        rotations: [Quat::IDENTITY; Bone::COUNT],
        hips: Vec3::ZERO,
    };

    /// This at `share` 0, and `other` at 1.
    #[must_use]
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            rotations: std::array::from_fn(|bone| {
                self.rotations[bone].lerp(other.rotations[bone], share)
            }),
            hips: self.hips.lerp(other.hips, share),
        }
    }

    /// For each bone, the rigid motion that carries a point of the rest pose into this one.
    pub fn skinning(&self, skeleton: &Skeleton) -> [Affine3A; Bone::COUNT] {
        self.skinning_at(skeleton, Affine3A::IDENTITY)
    }

    /// The same, followed by `transform`.
    pub fn skinning_at(&self, skeleton: &Skeleton, transform: Affine3A) -> [Affine3A; Bone::COUNT] {
        self.skinning_for(BoneSet::ALL, skeleton, transform)
    }

    /// The same, but a finger's bone that is not `wanted` just follows its parent.
    pub(super) fn skinning_for(
        &self,
        wanted: BoneSet,
        skeleton: &Skeleton,
        transform: Affine3A,
    ) -> [Affine3A; Bone::COUNT] {
        let mut matrices = [transform * Affine3A::from_translation(self.hips); Bone::COUNT];
        for bone in Bone::ALL {
            let parent = matrices[bone.parent().unwrap_or(bone) as usize];
            let rotation = self.rotations[bone as usize];
            matrices[bone as usize] =
                if rotation == Quat::IDENTITY || (!wanted.contains(bone) && bone.is_of_digit()) {
                    parent
                } else {
                    let joint = Vec3A::from(skeleton.joint(bone));
                    let matrix3 = Mat3A::from_quat(rotation);
                    parent
                        * Affine3A {
                            matrix3,
                            translation: joint - matrix3 * joint,
                        }
                };
        }
        matrices
    }

    /// How one bone is turned in all, and where its joint has got to.
    pub fn placement(&self, skeleton: &Skeleton, bone: Bone) -> (Quat, Vec3) {
        let joint = skeleton.joint(bone);
        let rotation = self.rotations[bone as usize];
        bone.parent()
            .map_or((rotation, joint + self.hips), |parent| {
                let (turn, place) = self.placement(skeleton, parent);
                (
                    turn * rotation,
                    place + turn * (joint - skeleton.joint(parent)),
                )
            })
    }

    /// The head's own axes, with their origin between the eyes.
    pub fn between_the_eyes(&self, skeleton: &Skeleton) -> Affine3A {
        let (turn, joint) = self.placement(skeleton, Bone::Head);
        let eyes = skeleton.joint(Bone::LeftEye).with_x(0.0) - skeleton.joint(Bone::Head);
        Affine3A::from_rotation_translation(turn, joint + turn * eyes)
    }

    /// Distributes a rotation, as radians forwards, to the left and with the left side up, among bones of the spine.
    pub(super) fn bend(&mut self, angles: Vec3, shares: &[(Bone, f32)]) {
        for &(bone, share) in shares.iter().filter(|_| angles != Vec3::ZERO) {
            let [down, left, roll] = (angles * share).to_array();
            self.rotations[bone as usize] *=
                bend_about(Vec3::Y, left) * bend_about(Vec3::X, down) * bend_about(Vec3::Z, roll);
        }
    }

    pub(super) fn turn(&mut self, bone: Bone, rotation: Quat) {
        self.rotations[bone as usize] = rotation;
    }
}
