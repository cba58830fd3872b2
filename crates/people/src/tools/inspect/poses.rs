//! `hard_poses.ron`: the extreme poses that show skinning faults best.

use glam::{Quat, Vec3};
use serde::Deserialize;

use crate::body::Skeleton;
use crate::catalog::{Bone, Catalog, ContentError, Side};
use crate::motion::Pose;

const FILE: &str = "hard_poses.ron";

/// One entry of `hard_poses.ron`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HardPose {
    pub name: String,
    /// Degrees from the front, for each of two pictures.
    pub views: (f32, f32),
    /// The height to look at and the height of the frame, in metres on someone of average height.
    pub frame: (f32, f32),
    /// How far the hips move, in metres.
    #[serde(default)]
    hips: Vec3,
    /// A bone of the spine or the left side, an axis and degrees. The right side mirrors the left.
    turns: Vec<(Bone, Vec3, f32)>,
}

impl HardPose {
    pub fn all(catalog: &Catalog) -> Result<Vec<Self>, ContentError> {
        catalog.files.ron(FILE)
    }

    /// The collarbones and the twist bones follow by the game's own rules.
    pub fn pose(&self, skeleton: &Skeleton) -> Pose {
        let mut pose = Pose {
            hips: self.hips,
            ..Pose::REST
        };
        for &(bone, axis, degrees) in &self.turns {
            turn_both_sides(
                &mut pose,
                bone,
                axis.normalize_or_zero() * degrees.to_radians(),
            );
        }
        pose.follow_arms(skeleton);
        pose
    }
}

/// Adds a rotation, as an axis scaled by radians, to a bone of the spine or the left side. A left bone's right
/// counterpart gets the mirrored rotation.
pub fn turn_both_sides(pose: &mut Pose, bone: Bone, turn: Vec3) {
    for side in Side::BOTH
        .into_iter()
        .filter(|&side| bone.side().is_some() || side == Side::Left)
    {
        let rotation = &mut pose.rotations[bone.on(side) as usize];
        *rotation =
            Quat::from_scaled_axis(turn * Vec3::new(1.0, side.sign(), side.sign())) * *rotation;
    }
}
