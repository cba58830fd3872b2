//! One person's place, pose and expression in a scene.

use std::sync::Arc;

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::Bone;
use flaneur_people::catalog::Expression;
use flaneur_people::motion::Pose;
use glam::{Affine3A, Vec3};

/// Identifies a person from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PersonId(pub u32);

/// A pose's skinning matrices, from the rest pose to the world.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BoneMatrices {
    /// The person's transform when the matrices were computed.
    pub transform: Affine3A,
    pub bones: [Affine3A; Bone::COUNT],
}

/// One person in a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// Whose model to draw.
    pub id: PersonId,
    /// From the person's own space to the world. It is rigid, and its origin is on the ground.
    pub transform: Affine3A,
    /// It stays the same `Arc` for as long as the pose is held, which lets `matrices` be reused.
    pub pose: Arc<Pose>,
    /// The pose's matrices with hair and skirts swung, once `secondary_motion` has computed them.
    pub(crate) matrices: Option<Arc<BoneMatrices>>,
    /// A point of the world for the eyes to turn to, so long as it is in front of them.
    pub look_at: Option<Vec3>,
    /// What the face is doing, blinks included. The renderer adds the lids' following of `look_at`.
    pub expression: Expression,
    /// Whether it is an object, such as a loose hat, and so gets no blob shadow.
    pub is_prop: bool,
}

impl Placed {
    /// Someone with their eyes open, looking ahead.
    pub fn new(id: PersonId, transform: Affine3A, pose: impl Into<Arc<Pose>>) -> Self {
        Self {
            id,
            transform,
            pose: pose.into(),
            matrices: None,
            look_at: None,
            expression: Expression::NEUTRAL,
            is_prop: false,
        }
    }

    /// Each bone's skinning matrix, from the rest pose to the world.
    pub fn bones(&self, skeleton: &Skeleton) -> [Affine3A; Bone::COUNT] {
        let Some(matrices) = &self.matrices else {
            return self.pose.skinning_at(skeleton, self.transform);
        };
        let mut bones = matrices.bones;
        if matrices.transform != self.transform {
            let since = self.transform * matrices.transform.inverse();
            bones.iter_mut().for_each(|bone| *bone = since * *bone);
        }
        bones
    }
}
