//! Capsules round the limbs and what is worn on them, for a skirt to rest on.

use glam::Vec3A;

use crate::body::{Field, Skeleton};
use crate::catalog::Bone;
use crate::model::cloth::{Capsule, Colliders};
use crate::model::garment::FittedGarment;
use crate::model::garment::chart::surface;

/// A bone, its chain, and for each end a v and a margin in metres.
type Station = (Bone, &'static str, [(f32, f32); 2]);

const LEG: [Station; 2] = [
    (Bone::LeftUpperLeg, "leg", [(120.0, 0.006), (435.0, 0.036)]),
    (Bone::LeftLowerLeg, "leg", [(480.0, 0.03), (800.0, 0.036)]),
];
const ARM: Station = (Bone::LeftLowerArm, "arm", [(330.0, 0.002), (610.0, 0.012)]);
/// The least margin in metres round the middle of a limb.
const MID_MARGIN: f32 = 0.008;
/// Metres: a shoe's radius at the heel and at the toe.
const FOOT: [f32; 2] = [0.06, 0.045];
/// Metres past the end of the palm that fingers reach.
const FINGERS: f32 = 0.06;

/// `margin` is added round the legs, for a shorter skirt that lies inside the lattice.
pub(super) fn round_limbs(
    skeleton: &Skeleton,
    body: &Field,
    worn: &[&FittedGarment],
    margin: f32,
) -> Colliders {
    let capsule = |(bone, name, ends): Station| {
        let skin = body.chain(name)?;
        let ring = |v: f32| {
            let mut layers = worn
                .iter()
                .filter(|garment| garment.template.has_cloth)
                .filter_map(|garment| {
                    let chain = garment.field.chain_index(name)?;
                    let own = &garment.field.chains[chain];
                    (garment.mask(chain, surface(own, glam::Vec2::new(0.25, v))) > 0.0)
                        .then_some(own)
                });
            let outermost = layers.next_back().unwrap_or(skin);
            [0.0, 0.25, 0.5, 0.75].map(|u| surface(outermost, glam::Vec2::new(u, v)))
        };
        let [start, end] = ends.map(|(v, _)| {
            let ring = ring(v);
            let centre = ring.iter().sum::<Vec3A>() / 4.0;
            let radius = ring.iter().map(|point| point.distance(centre)).sum::<f32>() / 4.0;
            (centre, radius.min(0.2))
        });
        let mut capsule = Capsule {
            bone,
            ends: [start.0, end.0],
            radii: [start.1, end.1],
        };
        // The front of a thigh and the back of a calf bulge between the ends.
        let [front, _, back, _] = ring(0.55 * ends[0].0 + 0.45 * ends[1].0);
        let bulge = capsule
            .clearance(front)
            .0
            .max(capsule.clearance(back).0)
            .clamp(0.0, 0.03);
        capsule.radii =
            [0, 1].map(|end| capsule.radii[end] + (bulge + MID_MARGIN).max(ends[end].1) + margin);
        Some(capsule)
    };
    let foot = Capsule {
        bone: Bone::LeftFoot,
        ends: [
            skeleton.heel + glam::Vec3::new(0.0, 0.035, 0.03),
            skeleton.toe + glam::Vec3::new(0.0, 0.03, -0.02),
        ]
        .map(Vec3A::from),
        radii: FOOT,
    };
    let arm = capsule(ARM).map(|mut arm| {
        arm.ends[1] += FINGERS * (arm.ends[1] - arm.ends[0]).normalize_or_zero();
        arm
    });
    let both = |left: Vec<Capsule>| {
        left.iter()
            .copied()
            .chain(left.iter().map(Capsule::mirrored))
            .collect()
    };
    Colliders {
        legs: both(LEG.into_iter().filter_map(capsule).chain([foot]).collect()),
        arms: both(arm.into_iter().collect()),
        trunk: None,
    }
}

/// From the thighs to the chest.
pub(super) fn round_trunk(skeleton: &Skeleton) -> Colliders {
    let ends = [
        skeleton.joint(Bone::Hips).with_y(0.35 * skeleton.stature),
        skeleton.joint(Bone::Chest),
    ];
    let radii = [1.0, 0.8].map(|share| share * skeleton.half_breadth);
    Colliders {
        trunk: Some(Capsule {
            bone: Bone::Hips,
            ends: ends.map(Vec3A::from),
            radii,
        }),
        ..Colliders::default()
    }
}
