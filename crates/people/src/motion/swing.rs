//! Bones that swing: hair, tails, skirts and soft flesh.
//!
//! Each is a point mass on a damped spring, which is drawn toward where it would hang. The spring is solved in
//! closed form, so it is stable over a step of any length. Its angle is then held within limits that keep
//! hair off the body. Arms push hair aside, and a skirt's panel goes at least as far out as the leg beneath it.

mod pendulum;
#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::{Affine3A, FloatExt, Quat, Vec3, Vec3A};

use self::pendulum::{PENDULUMS, Pendulum};
use super::{Clip, Pose};
use crate::body::Skeleton;
use crate::catalog::{Bone, BoneSet, Side};
use crate::maths::{Portable, smoothstep};

/// Metres a second. Anything faster counts as a teleport, and starts again at rest.
const TELEPORT: f32 = 25.0;
/// The share of critical damping.
const DAMPING: f32 = 0.3;
/// Air drag, in metres a second squared for each metre a second.
const DRAG: f32 = 0.45;
/// Metres from the bone of an upper arm to the middle of the hair that lies on it.
const ARM_RADIUS: f32 = 0.085;
/// The share of the way that a skirt's panel is drawn toward its neighbour across the midplane.
const TAUTNESS: f32 = 0.8;
/// Radians that both legs have turned from a panel when it starts to follow them, and when it lies against them.
const TUCK: Range<f32> = 0.5..1.1;

/// The limits on a bone's angle, in radians.
struct AngleLimits {
    /// Outward. Where they cross, `least` wins.
    least: f32,
    most: f32,
    /// The turn to the side that a leg carries it through.
    carried: f32,
}

/// The point mass at the end of one bone, in world space.
#[derive(Clone, Copy, Debug, Default)]
struct PointMass {
    /// Where it would hang.
    home: Vec3A,
    /// How far from there it is.
    offset: Vec3A,
    velocity: Vec3A,
}

/// The momentum of one person's swinging bones.
#[derive(Clone, Debug, Default)]
pub struct Swing {
    masses: Vec<Option<PointMass>>,
    /// The velocity of the air round their hair, in metres a second in the world.
    pub breeze: Vec3,
}

impl Swing {
    /// Turns the swinging bones of `pose`, `seconds` after the last call. `transform` carries the person into
    /// the world. At the first call everything hangs still.
    pub fn apply(
        &mut self,
        skeleton: &Skeleton,
        transform: Affine3A,
        pose: &mut Pose,
        seconds: f32,
    ) {
        self.apply_to(BoneSet::ALL, skeleton, transform, pose, seconds);
    }

    /// The same for only the `wanted` bones, which saves time for those that move no vertex. Gives the pose's matrices, from the rest pose to the world.
    pub fn apply_to(
        &mut self,
        wanted: BoneSet,
        skeleton: &Skeleton,
        transform: Affine3A,
        pose: &mut Pose,
        seconds: f32,
    ) -> [Affine3A; Bone::COUNT] {
        let mut bones = pose.skinning_for(wanted, skeleton, transform);
        self.masses.resize(2 * PENDULUMS.len(), None);
        for (pendulum, masses) in PENDULUMS.iter().zip(self.masses.chunks_exact_mut(2)) {
            for &side in &Side::BOTH[..1 + usize::from(pendulum.bone.side().is_some())] {
                let bone = pendulum.bone.on(side);
                let parent = bones[bone.parent().unwrap_or(bone) as usize];
                if !wanted.contains(bone) {
                    bones[bone as usize] = parent;
                    continue;
                }
                let sided = pendulum.on(side);
                let joint = skeleton.joint(bone);
                let to_parent = parent.matrix3.transpose();
                let sag = sided.heaviness * (parent.matrix3.y_axis - Vec3A::Y);
                let hanging =
                    (parent.matrix3 * Vec3A::from(sided.rest) + sag).normalize_or(-Vec3A::Y);
                let home = parent.transform_point3a(joint.into()) + hanging * sided.length;
                let mass = masses[side as usize].get_or_insert(PointMass {
                    home,
                    ..PointMass::default()
                });
                let air = self.breeze * f32::from(sided.is_hair());
                let carried = mass.follow(home, air.into(), sided.rate, seconds);

                let posed = |leg: Bone| {
                    let posed = bones[leg as usize].transform_point3a(skeleton.joint(leg).into());
                    Vec3::from(to_parent * (posed - parent.translation))
                };
                let limits = sided.limits(skeleton, joint, posed);
                let free = (to_parent * (hanging * sided.length + mass.offset))
                    .normalize_or(sided.rest.into());
                let rotation = sided.clamped(free.into(), limits);
                let rotation = if sided.is_hair() {
                    sided.off_arms(rotation, joint, posed)
                } else {
                    rotation
                };
                let clamped = rotation * Vec3A::from(sided.rest);
                mass.offset = (parent.matrix3 * clamped - hanging) * sided.length;
                // At a limit, remove the part of its velocity that points into the limit.
                if clamped.distance_squared(free) > 1e-6 {
                    let away = parent.matrix3 * (clamped - free).normalize();
                    mass.velocity -= away * (mass.velocity - carried).dot(away).min(0.0);
                }

                pose.rotations[bone as usize] = rotation;
                bones[bone as usize] = parent
                    * Affine3A::from_rotation_translation(rotation, joint - rotation * joint);
            }
        }
        bones
    }
}

impl PointMass {
    /// Solves the damped spring while its home moves steadily to `home` through air of velocity `air`, and gives that
    /// home's velocity. `rate` is in radians a second.
    fn follow(&mut self, home: Vec3A, air: Vec3A, rate: f32, seconds: f32) -> Vec3A {
        let moved = home - std::mem::replace(&mut self.home, home);
        if seconds <= 0.0 {
            return self.velocity;
        }
        let carried = moved / seconds;
        if !carried.is_finite() || carried.length() > TELEPORT {
            *self = Self {
                home,
                ..Self::default()
            };
            return Vec3A::ZERO;
        }
        let decay = DAMPING * rate;
        let turning = rate * (1.0 - DAMPING * DAMPING).sqrt();
        let settled = DRAG * (air - carried) / (rate * rate);
        let start = self.offset - settled;
        let sine_amplitude = (self.velocity - carried + decay * start) / turning;
        let (sin, cos) = (turning * seconds).sine_cosine();
        let envelope = (-decay * seconds).exponential();
        let swing = (start * cos + sine_amplitude * sin) * envelope;
        self.offset = settled + swing;
        self.velocity =
            carried - decay * swing + (sine_amplitude * cos - start * sin) * (turning * envelope);
        carried
    }
}

impl Pendulum {
    fn on(&self, side: Side) -> Self {
        let mirror = Vec3::new(side.sign(), 1.0, 1.0);
        let rest = (self.rest * mirror).normalize();
        let outward = self.outward * mirror;
        Self {
            rest,
            outward,
            leg: self.leg.map(|leg| leg.on(side)),
            ..*self
        }
    }

    fn is_hair(&self) -> bool {
        self.leg.is_none() && self.heaviness > 0.0
    }

    /// A rotation, turned further if that is needed to keep the point mass out of the shoulders and the upper arms.
    fn off_arms(&self, rotation: Quat, joint: Vec3, posed: impl Fn(Bone) -> Vec3) -> Quat {
        let hanging = rotation * self.rest;
        let mut tip = joint + hanging * self.length;
        for side in Side::BOTH {
            let [shoulder, elbow] =
                [Bone::LeftUpperArm, Bone::LeftLowerArm].map(|bone| posed(bone.on(side)));
            let arm = elbow - shoulder;
            let nearest =
                shoulder + arm * ((tip - shoulder).dot(arm) / arm.length_squared()).clamp(0.0, 1.0);
            // It leaves by the side that it lies on, and never through the body.
            let away = (tip - nearest).normalize_or_zero();
            let away = away
                - self.outward * away.dot(self.outward).min(0.0) * f32::from(self.inward == 0.0);
            tip += away * (ARM_RADIUS - tip.distance(nearest)).max(0.0);
        }
        Quat::from_rotation_arc(hanging, (tip - joint).normalize_or(hanging)) * rotation
    }

    /// Its limits, given the legs. `posed` gives where a joint of a leg is, as this bone's parent sees it.
    fn limits(
        &self,
        skeleton: &Skeleton,
        joint: Vec3,
        posed: impl Fn(Bone) -> Vec3,
    ) -> AngleLimits {
        let Some(own_leg) = self.leg else {
            return AngleLimits {
                least: -self.inward,
                most: self.reach,
                carried: 0.0,
            };
        };
        let is_thigh = own_leg.on(Side::Left) == Bone::LeftLowerLeg;
        let lean = |leg: Bone, toward: Vec3| {
            let joint = if leg == own_leg {
                joint
            } else {
                joint.with_x(-joint.x)
            };
            let angle = |point: Vec3| {
                let limb = point - joint;
                let length = match (toward.x != 0.0, is_thigh) {
                    // Measured from the plane of the stride, so that a level thigh is not taken to be splayed.
                    (true, _) => limb.y.hypotenuse(limb.z),
                    (false, true) => -limb.y,
                    // A heel that is kicked up pushes cloth aside, but never over the top.
                    (false, false) => (-limb.y).max(0.02),
                };
                limb.dot(toward).arctangent2(length)
            };
            angle(posed(leg)) - angle(skeleton.joint(leg))
        };
        // Cloth is one sheet across the front and the back, so either leg lifts both of its panels.
        let own = lean(own_leg, self.outward);
        let other = if self.outward.x == 0.0 {
            lean(own_leg.mirrored(), self.outward)
        } else {
            own
        };
        let pushed = own + TAUTNESS * (other - own).max(0.0);
        // It is a tube too, so when both legs leave a panel, as in sitting, they take it with them.
        let tucked = smoothstep(TUCK.start, TUCK.end, -pushed);
        AngleLimits {
            least: pushed.max(-self.inward).lerp(pushed, tucked),
            most: self.reach.lerp(pushed, tucked),
            carried: lean(own_leg, self.rest.cross(self.outward)),
        }
    }

    /// The rotation from rest toward `aim`, clamped to the limits.
    fn clamped(
        &self,
        aim: Vec3,
        AngleLimits {
            least,
            most,
            carried,
        }: AngleLimits,
    ) -> Quat {
        let turn = Quat::from_rotation_arc(self.rest, aim).to_scaled_axis();
        let out_axis = self.rest.cross(self.outward).normalize();
        let side_axis = self.rest.cross(out_axis);
        let out = turn.dot(out_axis).min(most).max(least);
        let aside = turn
            .dot(side_axis)
            .min(carried + self.sideways)
            .max(carried - self.sideways);
        Quat::from_scaled_axis(out_axis * out + side_axis * aside)
    }
}

impl Clip {
    /// The same with hair and skirts swinging: in a loop, as they do once it has played a few times.
    pub fn swinging(mut self, skeleton: &Skeleton) -> Self {
        let keys = self.poses.len().saturating_sub(1);
        if keys == 0 || self.seconds <= 0.0 {
            return self;
        }
        let mut swing = Swing::default();
        let step = self.seconds / keys as f32;
        if self.poses[0] != self.poses[keys] {
            for pose in &mut self.poses {
                swing.apply(skeleton, Affine3A::IDENTITY, pose, step);
            }
            return self;
        }
        for key in 0..keys * (1.0 + 3.0 / self.seconds).ceil() as usize {
            let travelled = Affine3A::from_translation(Vec3::Z * self.speed * step * key as f32);
            swing.apply(skeleton, travelled, &mut self.poses[key % keys], step);
        }
        for bone in Bone::ALL.into_iter().filter(|bone| bone.swings()) {
            self.poses[keys].rotations[bone as usize] = self.poses[0].rotations[bone as usize];
        }
        self
    }
}
