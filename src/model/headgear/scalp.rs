//! The wearer, as hair and hats know them: a radius in every direction from the scalp's centre.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, Vec3A, Vec3Swizzles};

use crate::body::curve::{mix, smoothstep};
use crate::body::{Field, Head, smooth_min};
use crate::paint::Hairline;

/// A typical neck where it meets the skull, and where its axis lies. Hanging hair asks the field instead.
const NECK_RADIUS: f32 = 50.0;
const NECK_Z: f32 = -16.0;
/// Room over the shoulders for whatever is worn there.
const OVER_CLOTHES: f32 = 17.0;

/// The unit vector at an azimuth (0 ahead, 90 to the left) and an elevation, in degrees.
pub(in crate::model) fn direction(azimuth: f32, elevation: f32) -> Vec3 {
    let ((x, z), (y, level)) = (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
    Vec3::new(x * level, y, z * level)
}

/// Directions spread evenly over the sphere from the top down, on a golden-angle spiral.
pub(in crate::model) fn spread(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let place = index as f32 + 0.5;
        direction(137.507_76 * place, (1.0 - 2.0 * place / count as f32).asin().to_degrees())
    })
}

/// One person's bare head at one level of detail. Millimetres, in head space.
pub(in crate::model) struct Scalp<'a> {
    pub head: &'a Head,
    pub hairline: &'a Hairline,
    pub body: &'a Field,
    /// To the rest pose.
    pub frame: Affine3A,
    pub theta: f32,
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

    /// The push that takes a point clear of the neck and the clothed shoulders. It leans toward the level,
    /// so that hair slides off a shoulder rather than piling on it.
    pub fn push_clear(&self, point: Vec3) -> Vec3 {
        let clearance = mix(2.0, OVER_CLOTHES, smoothstep(-60.0, -140.0, point.y));
        let (mirror, scale) = (Vec3::new(point.x.signum(), 1.0, 1.0), self.frame.matrix3.x_axis.x);
        let mut push = Vec3::ZERO;
        for _ in 0..if point.y < -35.0 { 3 } else { 0 } {
            let at = self.frame.transform_point3a(Vec3A::from((point + push) * mirror));
            let Some(sample) = self.body.sample_within(at, clearance * scale) else { break };
            let away = Vec3::from(sample.gradient).normalize_or_zero() * mirror * Vec3::new(0.6, 0.4, 1.0);
            push += away.normalize_or_zero() * (clearance - sample.distance / scale).clamp(0.0, 40.0);
        }
        push
    }

    /// How many steps something takes here, if it takes `usual` at θ = π/16.
    pub fn steps(&self, usual: usize, least: usize) -> usize {
        ((usual as f32 * (PI / 16.0 / self.theta).min(1.6).powf(0.8)).round() as usize).max(least)
    }

    /// Whether separate locks and small parts would be too small to see.
    pub fn is_far(&self) -> bool {
        self.theta > PI / 5.5
    }
}
