//! One moment of a skeleton, and the matrices that skin a mesh to it.

use glam::{Affine3A, Quat, Vec3};

use crate::body::Skeleton;
use crate::catalog::Bone;

/// How every bone is turned from the rest pose.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    /// Each bone's rotation relative to its parent, indexed by `Bone as usize`.
    pub rotations: [Quat; Bone::COUNT],
    /// How far the hips have moved from rest, in metres.
    pub hips: Vec3,
}

impl Pose {
    /// The A-pose in which meshes are grown.
    pub const REST: Self = Self { rotations: [Quat::IDENTITY; Bone::COUNT], hips: Vec3::ZERO };

    /// For each bone, the rigid motion that carries a point of the rest pose into this one.
    pub fn skinning(&self, skeleton: &Skeleton) -> [Affine3A; Bone::COUNT] {
        let mut matrices = [Affine3A::IDENTITY; Bone::COUNT];
        for bone in Bone::ALL {
            let (joint, rotation) = (skeleton.joint(bone), self.rotations[bone as usize]);
            let about_joint = Affine3A::from_rotation_translation(rotation, joint - rotation * joint);
            let parent = match bone.parent() {
                Some(parent) => matrices[parent as usize],
                None => Affine3A::from_translation(self.hips),
            };
            matrices[bone as usize] = parent * about_joint;
        }
        matrices
    }

    /// How one bone is turned in all, and where its joint has got to.
    pub fn placement(&self, skeleton: &Skeleton, bone: Bone) -> (Quat, Vec3) {
        let (joint, rotation) = (skeleton.joint(bone), self.rotations[bone as usize]);
        bone.parent().map_or((rotation, joint + self.hips), |parent| {
            let (turn, place) = self.placement(skeleton, parent);
            (turn * rotation, place + turn * (joint - skeleton.joint(parent)))
        })
    }

    pub(super) fn turn(&mut self, bone: Bone, rotation: Quat) {
        self.rotations[bone as usize] = rotation;
    }
}
