//! Lets one tube settle in each of its key poses.

use glam::{Affine3A, Quat, Vec3A, Vec4};

use crate::body::Skeleton;
use crate::catalog::Bone;
use crate::catalog::garment::{CREASED_KEYS, ClothKey, ClothRegion};
use crate::model::cloth::creases::{self, CreaseStyle};
use crate::model::cloth::{Colliders, Drape, Pace, Pattern};
use crate::motion::{Pose, Swing};

const PACE: Pace = Pace {
    steps: 12,
    damping: 0.028,
    air: 0.0,
    is_live: false,
};
/// Rounds in which cloth settles from the shell, and in another pose once it is there.
const SETTLING: usize = 22;
const RESTING: usize = 5;
/// The most degrees that a bone turns in a round on the way to a key.
const DEGREES_A_ROUND: f32 = 11.0;

/// One entry for each key.
pub(super) struct HungKeys {
    pub poses: Vec<Pose>,
    pub bones: Vec<[Affine3A; Bone::COUNT]>,
    pub points: Vec<Vec<Vec3A>>,
}

pub(super) fn pose((_, turns): &ClothKey) -> Pose {
    let mut pose = Pose::REST;
    for &(bone, degrees) in turns {
        pose.rotations[bone as usize] = Quat::from_scaled_axis(degrees * 1_f32.to_radians());
    }
    pose
}

impl HungKeys {
    /// Each key starts from the standing one, so they have the same folds and can be blended.
    pub fn new(
        pattern: &Pattern,
        colliders: &Colliders,
        skeleton: &Skeleton,
        keys: &[ClothKey],
        region: ClothRegion,
    ) -> Self {
        let poses: Vec<Pose> = keys.iter().map(pose).collect();
        let skinning = |mut pose: Pose| {
            Swing::default().apply(skeleton, Affine3A::IDENTITY, &mut pose, 0.0);
            pose.skinning(skeleton)
        };
        let bones: Vec<_> = poses.iter().cloned().map(skinning).collect();
        // Long folds take longer to find their places.
        let falls_far =
            region == ClothRegion::Skirt || pattern.leashes.iter().any(|&leash| leash > 0.08);
        let patience = 1 + usize::from(falls_far);
        let mut standing = Drape::new(pattern, &bones[0]);
        (0..patience * SETTLING)
            .for_each(|_| standing.advance(pattern, colliders, &bones[0], PACE));
        let mut points = vec![standing.points()];
        if region == ClothRegion::Skirt {
            standing = Drape::with_set_folds(pattern, &points[0], &bones[0]);
        }
        for (pose, bones) in poses.iter().zip(&bones).skip(1) {
            let turns = pose.rotations.iter().zip(&poses[0].rotations);
            let degrees = turns
                .map(|(to, from)| to.angle_between(*from).to_degrees())
                .fold(0.0, f32::max);
            let rounds = (degrees / DEGREES_A_ROUND) as usize + 2;
            let mut drape = standing.clone();
            for round in 1..rounds {
                let between = poses[0].lerp(pose, round as f32 / rounds as f32);
                drape.advance(pattern, colliders, &skinning(between), PACE);
            }
            // Both knees up leave a skirt the farthest to fall.
            let is_seated = [Bone::LeftUpperLeg, Bone::RightUpperLeg]
                .iter()
                .all(|&thigh| pose.rotations[thigh as usize].w < 0.87);
            let resting = if is_seated { SETTLING } else { RESTING };
            (0..patience * resting).for_each(|_| drape.advance(pattern, colliders, bones, PACE));
            points.push(drape.points());
        }
        Self {
            poses,
            bones,
            points,
        }
    }

    /// For each of so many sides, the heights of the creases in the first four keys. A skirt keeps its standing ones.
    pub fn creases(
        &self,
        pattern: &Pattern,
        style: Option<CreaseStyle>,
        sides: usize,
        region: ClothRegion,
    ) -> Vec<Vec<Vec4>> {
        let Some(style) = style else {
            return Vec::new();
        };
        let count = if region == ClothRegion::Skirt {
            1
        } else {
            CREASED_KEYS
        };
        let side = |side: usize| {
            let keys = self.points.iter().take(count);
            let maps: Vec<Vec<f32>> = keys
                .map(|points| creases::draw(pattern, points, style, 7.0 * side as f32))
                .collect();
            let [first, second, third, fourth] =
                [0, 1, 2, 3].map(|key| maps.get(key).unwrap_or(&maps[0]));
            (0..first.len())
                .map(|texel| Vec4::new(first[texel], second[texel], third[texel], fourth[texel]))
                .collect()
        };
        (0..sides).map(side).collect()
    }
}
