//! What a skirt rests on besides its floor: the legs, a seat and the ground; and the arms that press it.

use glam::{Affine3A, Vec3A};

use crate::catalog::Bone;
use crate::maths::{MIRROR_3A, mix, smoothstep};

/// Metres by which an arm is fattened away from the body, so that it presses cloth inward and never hooks it.
const PADDLE: f32 = 0.05;
/// Metres behind the knees at which a seat ends.
const SEAT_EDGE: f32 = 0.16;

/// The most metres that cloth slides up a sitter's thighs.
const RIDING_UP: f32 = 0.04;
/// Metres of the margin round a knee that a sitter does not need, and that would swallow a hand on their lap.
const LAP: f32 = 0.016;

/// It tapers, and moves with one bone.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Capsule {
    pub bone: Bone,
    pub ends: [Vec3A; 2],
    pub radii: [f32; 2],
}

impl Capsule {
    pub fn mirrored(&self) -> Self {
        Self {
            bone: self.bone.mirrored(),
            ends: self.ends.map(|end| end * MIRROR_3A),
            ..*self
        }
    }

    pub(super) fn posed(&self, bones: &[Affine3A]) -> Self {
        Self {
            ends: self
                .ends
                .map(|end| bones[self.bone as usize].transform_point3a(end)),
            ..*self
        }
    }

    /// How far outside it a point is, and the vector to it from the axis.
    pub fn clearance(&self, point: Vec3A) -> (f32, Vec3A) {
        let axis = self.ends[1] - self.ends[0];
        let along = ((point - self.ends[0]).dot(axis) / axis.length_squared()).clamp(0.0, 1.0);
        let outward = point - self.ends[0] - along * axis;
        (
            outward.length() - mix(self.radii[0], self.radii[1], along),
            outward,
        )
    }
}

/// In the rest pose. Most cloth that rides on the body has none.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Colliders {
    /// A thigh, a shin and a foot on the left, and then on the right.
    pub legs: Vec<Capsule>,
    pub arms: Vec<Capsule>,
    /// For a wide sleeve, in place of those.
    pub trunk: Option<Capsule>,
}

/// The same in a pose.
pub(super) struct PosedColliders {
    legs: Vec<Capsule>,
    arms: Vec<Capsule>,
    hips: Vec3A,
    /// From 0 to 1.
    pub seated: f32,
    ground: f32,
    /// Only cloth that is above this height in the rest pose is sat on.
    knee_height: f32,
    /// The middle of its front edge, and the direction of the thighs.
    seat: Option<(Vec3A, Vec3A)>,
}

impl Colliders {
    /// The seat and the ground are worked out from the legs, so they suit any clip.
    pub(super) fn posed(&self, bones: &[Affine3A], has_arms: bool) -> Option<PosedColliders> {
        let mut legs: Vec<Capsule> = self.legs.iter().map(|leg| leg.posed(bones)).collect();
        let [left, _, left_foot, right, _, right_foot] = legs[..] else {
            return None;
        };
        let [hips, knees] = [0, 1].map(|end| left.ends[end].lerp(right.ends[end], 0.5));
        let steepest =
            [left, right].map(|thigh| (thigh.ends[0] - thigh.ends[1]).normalize_or_zero().y);
        let seated = smoothstep(0.75, 0.35, steepest[0].max(steepest[1]));
        for thigh in legs.iter_mut().step_by(3) {
            thigh.radii[1] -= LAP * seated;
        }
        let ahead = (knees - hips).with_y(0.0).normalize_or_zero();
        let seat_height = hips.y.min(knees.y) - left.radii[0] - 0.005 - 0.4 * (1.0 - seated);
        let fattened = |arm: &Capsule| {
            let arm = arm.posed(bones);
            Capsule {
                ends: arm
                    .ends
                    .map(|end| end + PADDLE * (end - hips).with_y(0.0).normalize_or_zero()),
                radii: arm.radii.map(|radius| radius + PADDLE),
                ..arm
            }
        };
        let feet = left_foot.ends.into_iter().chain(right_foot.ends);
        Some(PosedColliders {
            arms: self
                .arms
                .iter()
                .filter(|_| has_arms && seated == 0.0)
                .map(fattened)
                .collect(),
            legs,
            hips,
            seated,
            ground: feet.map(|end| end.y).fold(f32::MAX, f32::min) - 0.02,
            knee_height: self.legs[0].ends[1].y,
            seat: (seated > 0.0).then(|| {
                (
                    (knees - (SEAT_EDGE + 0.6 * (1.0 - seated)) * ahead).with_y(seat_height),
                    ahead,
                )
            }),
        })
    }
}

impl PosedColliders {
    /// The clearance of the nearest leg, and its normal.
    pub fn leg(&self, point: Vec3A) -> (f32, Vec3A) {
        let (mut clearance, mut outward) = (f32::MAX, Vec3A::Y);
        for leg in &self.legs {
            let own = leg.clearance(point);
            if own.0 < clearance {
                (clearance, outward) = own;
            }
        }
        (clearance, outward.normalize_or_zero())
    }

    /// The clearance of the nearest arm, and the level direction toward the hips.
    pub fn arm(&self, point: Vec3A) -> (f32, Vec3A) {
        let clearances = self.arms.iter().map(|arm| arm.clearance(point).0);
        (
            clearances.fold(f32::MAX, f32::min),
            (self.hips - point).with_y(0.0).normalize_or_zero(),
        )
    }

    /// How much further cloth on a sitter's lap may ride up, when it is `stray` from the shell, and the way back. It stands in for
    /// friction, without which the pull of the seat would draw a hem up to the hips.
    pub fn lap(&self, stray: Vec3A, rest_height: f32) -> Option<(f32, Vec3A)> {
        let (_, ahead) = self.seat.filter(|_| rest_height > self.knee_height)?;
        Some((
            stray.dot(ahead) + RIDING_UP + 0.4 * (1.0 - self.seated),
            ahead,
        ))
    }

    /// The clearance of the seat or the ground, and its normal. Cloth that covers the thighs or the knees in the rest pose, where its height is
    /// `rest_height`, is sat on. The rest hangs in front of the seat.
    pub fn support(&self, point: Vec3A, rest_height: f32) -> (f32, Vec3A) {
        let ground = (point.y - self.ground, Vec3A::Y);
        let Some((edge, ahead)) = self.seat else {
            return ground;
        };
        let forwards = (point - edge).dot(ahead);
        let seat = match rest_height > self.knee_height - 0.05 {
            true if forwards < 0.0 => (point.y - edge.y, Vec3A::Y),
            true => ground,
            false => (forwards, ahead),
        };
        if seat.0 < ground.0 { seat } else { ground }
    }
}
