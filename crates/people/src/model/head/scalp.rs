//! The bare head that hair and hats are fitted to, as a radius in every direction from the scalp's centre.

use std::f32::consts::PI;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::detail::Detail;
use crate::body::{Head, smooth_min};
use crate::paint::Hairline;

/// A typical neck where it meets the skull, and where its axis lies.
const NECK_RADIUS: f32 = 50.0;
const NECK_Z: f32 = -16.0;
/// The whorl at the back of the head, from which hair grows, and the way forward from it.
const CROWN: Vec3 = Vec3::new(0.0, 0.8, -0.6);
const FORWARD: Vec3 = Vec3::new(0.0, 0.6, 0.8);

/// The unit vector at an azimuth (0 ahead, 90 to the left) and an elevation, in degrees.
pub(in crate::model) fn direction(azimuth: f32, elevation: f32) -> Vec3 {
    let (x, z) = azimuth.to_radians().sin_cos();
    let (y, level) = elevation.to_radians().sin_cos();
    Vec3::new(x * level, y, z * level)
}

/// The azimuthal equidistant projection of a direction about the crown, in radians: x to the left and y
/// forward.
pub(in crate::model) fn to_crown(aim: Vec3) -> Vec2 {
    Vec2::new(aim.x, aim.dot(FORWARD)).normalize_or_zero() * aim.dot(CROWN).clamp(-1.0, 1.0).acos()
}

/// The inverse of [`to_crown`].
pub(in crate::model) fn from_crown(place: Vec2) -> Vec3 {
    let (away, toward) = place.length().sin_cos();
    let heading = place.normalize_or_zero();
    CROWN * toward + (Vec3::X * heading.x + FORWARD * heading.y) * away
}

/// The root of a function that rises from `low` to `high`, by ten steps of bisection.
pub(in crate::model) fn bisect(mut low: f32, mut high: f32, function: impl Fn(f32) -> f32) -> f32 {
    for _ in 0..10 {
        let middle = 0.5 * (low + high);
        *(if function(middle) < 0.0 {
            &mut low
        } else {
            &mut high
        }) = middle;
    }
    0.5 * (low + high)
}

/// Directions spread evenly over the sphere from the top down, on a golden-angle spiral.
pub(in crate::model) fn fibonacci_sphere(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let place = index as f32 + 0.5;
        direction(
            137.507_76 * place,
            (1.0 - 2.0 * place / count as f32).asin().to_degrees(),
        )
    })
}

/// One person's bare head at one level of detail. Millimetres, in head space.
pub(in crate::model) struct Scalp<'a> {
    pub head: &'a Head,
    pub hairline: &'a Hairline,
    /// To the rest pose.
    pub frame: Affine3A,
    pub detail: Detail,
}

impl Scalp<'_> {
    pub fn centre(&self) -> Vec3 {
        self.hairline.centre
    }

    /// The distance from the centre to the skin in a unit direction.
    pub fn radius(&self, aim: Vec3) -> f32 {
        let skull = self.head.cast(self.centre(), aim, false);
        if aim.y > -0.3 {
            return skull;
        }
        let level = aim.xz().length().max(0.35);
        let neck = (NECK_RADIUS + (NECK_Z - self.centre().z) * aim.z / level) / level;
        -smooth_min(-skull, -neck, 24.0)
    }

    /// The point `lift` above the skin in a unit direction.
    pub fn place(&self, aim: Vec3, lift: f32) -> Vec3 {
        self.centre() + aim * (self.radius(aim) + lift)
    }

    /// Compresses a point of hair toward the scalp, until its height is under `room`, a function of the point
    /// of skin beneath it. Higher points stay higher.
    pub fn flattened(&self, point: Vec3, room: impl FnOnce(Vec3) -> f32) -> Vec3 {
        let aim = (point - self.centre()).normalize_or(Vec3::Y);
        let root = self.place(aim, 0.0);
        let lift = (point - root).dot(aim);
        if lift <= 0.0 {
            point
        } else {
            root + aim * lift / (1.0 + (lift / room(root)).powi(4)).sqrt().sqrt()
        }
    }

    /// The most that a chord lies inside the skull's curve (its sagitta), with `steps` chords to a quarter
    /// turn.
    pub fn sag(&self, steps: usize) -> f32 {
        150.0 * (1.0 - (0.25 * PI / steps.max(2) as f32).cos())
    }
}
