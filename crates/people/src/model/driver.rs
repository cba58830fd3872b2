//! What gives a corrective morph its weight in a pose.

use glam::{Quat, Vec3, Vec3A, Vec4};

use crate::catalog::garment::{ClothRegion, MOST_KEYS};
use crate::catalog::{Bone, Side};
use crate::maths::smoothstep;
use crate::motion::Pose;

/// A joint's corrective goes on growing a little past the pose that it was made in.
const MOST_WEIGHT: f32 = 1.2;
/// The radians between an upper arm and its twist bone for which its corrective is made.
pub(super) const FULL_TWIST: f32 = 1.3;

/// Gives a corrective its weight, from the rotations of a few joints.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Driver(pub(super) Source);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[allow(
    clippy::large_enum_variant,
    reason = "a driver is Copy, and a model has few"
)]
pub(super) enum Source {
    Joint(JointBend),
    /// The turn of this twist bone, either way.
    Twist(Bone),
    Cloth(KeyShare),
}

impl Driver {
    /// 1 in the pose that the corrective was made in. It is 0 where a joint is at rest or turns the other way, and for cloth, in
    /// the pose of any other of its keys.
    pub fn weight(&self, pose: &Pose) -> f32 {
        match &self.0 {
            Source::Joint(bend) => bend.weight(pose),
            Source::Twist(bone) => {
                // One less the cosine of its angle.
                let twisted = 2.0 * pose.rotations[*bone as usize].xyz().length_squared();
                (twisted / (1.0 - FULL_TWIST.cos())).min(MOST_WEIGHT)
            }
            Source::Cloth(key) => key.weight(pose),
        }
    }
}

/// How far one joint has turned toward its most bent pose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct JointBend {
    pub bone: Bone,
    /// That pose, as an axis scaled by its angle in radians.
    pub full_bend: Vec3,
    pub power: f32,
    /// The direction of a bone whose twist does not count, since a twist bone takes it out of the joint.
    pub along: Option<Vec3>,
}

impl JointBend {
    fn weight(&self, pose: &Pose) -> f32 {
        let rotation = pose.rotations[self.bone as usize];
        let swing = self.along.map_or(rotation, |along| {
            Quat::from_rotation_arc(along, (rotation * along).normalize())
        });
        // Flesh that a lowered arm presses on the ribs is turned into view by a twist, where it would show as a dent.
        let is_lowering = self
            .along
            .is_some_and(|along| self.full_bend.cross(along).y < -0.3 * self.full_bend.length());
        let untwisted = if is_lowering {
            smoothstep(0.84, 0.97, rotation.dot(swing).abs())
        } else {
            1.0
        };
        let turn = if swing.w < 0.0 { -swing } else { swing }.to_scaled_axis();
        let share = turn.dot(self.full_bend) / self.full_bend.length_squared();
        share.max(0.0).powf(self.power).min(MOST_WEIGHT) * untwisted
    }
}

/// The directions of the bones that a region of cloth answers to, each scaled by how much it matters.
type Posture = [Vec3; 4];

/// One key's share among the keys of a region of cloth, by gradient band interpolation (Johansen, "Automated Semi-Procedural
/// Animation for Character Locomotion", 2009). Shares are never negative, and sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct KeyShare {
    pub region: ClothRegion,
    side: Side,
    postures: [Posture; MOST_KEYS],
    count: usize,
    pub own: usize,
    /// Whether the cloth can be live.
    pub is_loose: bool,
}

impl KeyShare {
    /// The `own`th among `keys`, which are poses of the left side, for the same region on `side`.
    pub fn new(region: ClothRegion, side: Side, keys: &[Pose], own: usize, is_loose: bool) -> Self {
        Self {
            region,
            side,
            postures: std::array::from_fn(|key| {
                keys.get(key)
                    .map_or([Vec3::ZERO; 4], |pose| posture(region, Side::Left, pose))
            }),
            count: keys.len(),
            own,
            is_loose,
        }
    }

    fn weight(&self, pose: &Pose) -> f32 {
        let now = posture(self.region, self.side, pose);
        let keys = &self.postures[..self.count];
        let influence = |key: &Posture| {
            let toward = |other: &Posture| {
                let (mut gone, mut whole) = (0.0, 0.0);
                for bone in 0..4 {
                    let way = Vec3A::from(other[bone] - key[bone]);
                    gone += way.dot((now[bone] - key[bone]).into());
                    whole += way.length_squared();
                }
                gone / (whole + 1e-6)
            };
            (1.0 - keys.iter().map(toward).fold(0.0, f32::max)).max(0.0)
        };
        if self.region != ClothRegion::Skirt {
            return match influence(&keys[self.own]) {
                0.0 => 0.0,
                own => own / keys.iter().map(influence).sum::<f32>(),
            };
        }
        let mut shares: [f32; MOST_KEYS] =
            std::array::from_fn(|key| keys.get(key).map_or(0.0, influence));
        match_reach(
            &mut shares[..self.count],
            &self.postures.map(|key| reach(&key)),
            reach(&now),
        );
        shares[self.own]
    }
}

/// How far forward each knee and each ankle is. The ankles count for less.
fn reach([left, left_shin, right, right_shin]: &Posture) -> Vec4 {
    Vec4::new(
        left.z,
        right.z,
        0.3 * left.z + 0.43 * left_shin.z,
        0.3 * right.z + 0.43 * right_shin.z,
    )
}

/// Makes `shares` sum to 1, and shifts them until the keys' mean reach is nearly the `wanted` one. The room that a leg needs is
/// convex in its reach, so such a blend has at least that room.
fn match_reach(shares: &mut [f32], reaches: &[Vec4], wanted: Vec4) {
    const ROUNDS: usize = 16;
    const RATE: f32 = 0.55;
    for round in 0..=ROUNDS {
        let whole: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= whole);
        let mean: Vec4 = shares
            .iter()
            .zip(reaches)
            .map(|(&share, &reach)| share * reach)
            .sum();
        for (share, &reach) in shares.iter_mut().zip(reaches).filter(|_| round < ROUNDS) {
            // In proportion to the share, so that the nearest keys do most of it.
            *share = (*share + RATE * (0.25 + 4.0 * *share) * (reach - mean).dot(wanted - mean))
                .max(0.0);
        }
    }
}

/// As it would be on the left.
fn posture(region: ClothRegion, side: Side, pose: &Pose) -> Posture {
    let turn = |bone: Bone, side: Side| side.mirrored_turn(pose.rotations[bone.on(side) as usize]);
    let limb = |upper: Quat, lower: Quat, rest: Vec3| [upper * rest, upper * lower * rest];
    let leg = |side| {
        limb(
            turn(Bone::LeftUpperLeg, side),
            turn(Bone::LeftLowerLeg, side),
            Vec3::NEG_Y,
        )
    };
    let arm = |side| {
        let upper = turn(Bone::LeftShoulder, side) * turn(Bone::LeftUpperArm, side);
        limb(
            upper,
            turn(Bone::LeftLowerArm, side),
            Vec3::new(0.707, -0.707, 0.0),
        )
    };
    match region {
        ClothRegion::Sleeve => [arm(side)[0], arm(side)[1], Vec3::ZERO, Vec3::ZERO],
        ClothRegion::Leg => [1.3 * leg(side)[0], leg(side)[1], Vec3::ZERO, Vec3::ZERO],
        ClothRegion::Skirt => {
            let [left, right] = Side::BOTH.map(leg);
            [left[0], 0.7 * left[1], right[0], 0.7 * right[1]]
        }
        ClothRegion::Trunk => {
            let spine: Quat = [Bone::Spine, Bone::Chest, Bone::UpperChest]
                .map(|bone| pose.rotations[bone as usize])
                .into_iter()
                .product();
            let mean = |[left, right]: [[Vec3; 2]; 2]| 0.3 * (left[0] + right[0]);
            [
                3.0 * (spine * Vec3::X),
                spine * Vec3::Y,
                mean(Side::BOTH.map(leg)),
                mean(Side::BOTH.map(arm)),
            ]
        }
    }
}
