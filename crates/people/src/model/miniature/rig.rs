//! The bones that a miniature follows, and their motions in a pose.

use glam::{Quat, Vec3A};

use super::vertex::Corner;
use crate::body::Skeleton;
use crate::catalog::{Bone, BoneSet, Side};
use crate::motion::Pose;

/// A miniature's skeleton.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct MiniatureRig {
    skeleton: Box<Skeleton>,
    bones: Vec<Bone>,
    /// Those, and all that they hang from.
    needed: BoneSet,
}

impl MiniatureRig {
    /// The hips and the head always count as used.
    pub(super) fn new(skeleton: &Skeleton, joints: impl Iterator<Item = u8>) -> Self {
        let used = BoneSet::of_joints(joints.chain([Bone::Hips as u8, Bone::Head as u8]));
        let bones: Vec<Bone> = Bone::ALL
            .into_iter()
            .filter(|&bone| used.contains(bone))
            .collect();
        let lineage = |&bone: &Bone| std::iter::successors(Some(bone), |bone| bone.parent());
        Self {
            skeleton: Box::new(skeleton.clone()),
            needed: BoneSet::of_joints(bones.iter().flat_map(lineage).map(|bone| bone as u8)),
            bones,
        }
    }

    /// Where the joints lie.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The bones that any vertex follows.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// Those, and all that they hang from.
    pub fn needed(&self) -> BoneSet {
        self.needed
    }

    /// For each bone, the turn and then the shift that carry a point of the rest pose into this one. One that is not
    /// needed moves as its parent does.
    pub fn motions(&self, pose: &Pose) -> [(Quat, Vec3A); Bone::COUNT] {
        let mut motions = [(Quat::IDENTITY, pose.hips.into()); Bone::COUNT];
        for bone in Bone::ALL {
            let (above, shift) = motions[bone.parent().unwrap_or(bone) as usize];
            motions[bone as usize] = if self.needed.contains(bone) {
                let joint = Vec3A::from(self.skeleton.joint(bone));
                let turn = above * pose.rotations[bone as usize];
                (turn, shift + above * joint - turn * joint)
            } else {
                (above, shift)
            };
        }
        motions
    }
}

/// Hands the weights of minor bones to the main ones that they move with.
pub(super) fn keep_to_main_bones(corner: &mut Corner) {
    corner.joints = corner
        .joints
        .map(|joint| main_bone(Bone::ALL[usize::from(joint)]) as u8);
}

fn main_bone(bone: Bone) -> Bone {
    use Bone::*;
    let main = match bone.on(Side::Left) {
        Hips | UpperChest | Head | LeftUpperArm | LeftLowerArm | LeftProp | LeftUpperLeg
        | LeftLowerLeg | LeftFoot => return bone,
        Chest | Bust => UpperChest,
        Neck => Head,
        LeftSkirtFront | LeftSkirtSide | LeftSkirtBack => LeftUpperLeg,
        LeftSkirtFrontEnd | LeftSkirtSideEnd | LeftSkirtBackEnd => LeftLowerLeg,
        _ => return main_bone(bone.parent().unwrap_or(Hips)),
    };
    main.on(bone.side().unwrap_or(Side::Left))
}
