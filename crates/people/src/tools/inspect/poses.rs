//! `hard_poses.ron`: the extreme poses that show skinning faults best.

use flaneur_format::names;
use glam::{Quat, Vec3};
use serde::Deserialize;

use crate::body::Skeleton;
use crate::catalog::{Bone, Catalog, ContentError, Side};
use crate::motion::{Clip, Equipment, Pose};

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
    /// A gesture, and the seconds into it. Nothing is posed by hand, so these show what the game does.
    pub gesture: String,
    seconds: f32,
}

impl HardPose {
    pub fn all(catalog: &Catalog) -> Result<Vec<Self>, ContentError> {
        let all: Vec<Self> = catalog.files.ron(FILE)?;
        match all
            .iter()
            .find(|hard| catalog.gestures.named(&hard.gesture).is_none())
        {
            Some(hard) => {
                let known = catalog.gestures.iter().map(|(name, _)| name);
                Err(catalog.files.error(
                    FILE,
                    &hard.name,
                    names::unknown("gesture", &hard.gesture, known),
                ))
            }
            None => Ok(all),
        }
    }

    /// `catalog` is the one that it came from.
    pub fn pose(&self, catalog: &Catalog, skeleton: &Skeleton, equipment: &Equipment) -> Pose {
        let gesture = catalog.gestures.named(&self.gesture);
        gesture.map_or(Pose::REST, |gesture| {
            Clip::gesture(skeleton, equipment, gesture).at(self.seconds)
        })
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
