//! Where one person's joints lie at rest.

use glam::Vec3;

use crate::catalog::Bone;

/// One person's rest pose, in metres: Y up, facing +Z, soles on y = 0.
///
/// Every rest rotation is the identity. The arms hang straight at 45°, palms toward the thighs and
/// thumbs forward; the fingers are straight and spread; the feet are flat, under the hips.
#[derive(Clone, Debug, PartialEq)]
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
    /// Where a bone starts.
    pub fn joint(&self, bone: Bone) -> Vec3 {
        self.joints[bone as usize]
    }
}
