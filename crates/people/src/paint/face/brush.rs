//! The primitives that the parts of a face are painted with, in millimetres. Matches `shaders/face/brush.glsl`.

use glam::{Vec2, Vec3, vec3};

use super::Face;
use crate::maths::{smoothstep as ramp, wrapped};
use crate::paint::noise_3d;

pub(super) const SHADE: Vec3 = vec3(0.6, 0.42, 0.4);
pub(super) const FLUSH: Vec3 = vec3(1.0, 0.6, 0.6);

/// One point of a face, and its colour so far.
pub(super) struct FaceBrush<'a> {
    pub face: &'a Face,
    pub skin: Vec3,
    pub paint: Vec3,
    /// With x mirrored.
    pub place: Vec2,
    /// The sign that x had.
    pub side: f32,
    /// Half a texel.
    pub blur: f32,
}

pub(super) fn saturate(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

/// A Gaussian, exp(−value²).
pub(super) fn bell(value: f32) -> f32 {
    // Most of a face is far from any one mark, and `exp` is slowest where it underflows.
    if value.abs() < 3.5 {
        (-value * value).exp()
    } else {
        0.0
    }
}

/// 1 at 0, falling to 0 at ±1.
pub(super) fn arch(across: f32, power: f32) -> f32 {
    (1.0 - across * across).max(1e-6).powf(power)
}

/// From −0.5 to 0.5.
pub(super) fn noise(x: f32, y: f32) -> f32 {
    noise_3d(vec3(x, y, 0.0)) - 0.5
}

/// How far `place` is from the middle of its stripe, in stripes.
pub(super) fn striped(place: f32) -> f32 {
    wrapped(place) - 0.5
}

/// An offset, in the frame of something that is rotated by `degrees`.
pub(super) fn turned(offset: Vec2, degrees: f32) -> Vec2 {
    Vec2::from_angle(-degrees.to_radians()).rotate(offset)
}

impl FaceBrush<'_> {
    /// Blends toward a colour.
    pub fn over(&mut self, colour: Vec3, mask: f32) {
        self.paint = self.paint.lerp(colour, mask);
    }

    /// Multiplies by a colour.
    pub fn tint(&mut self, colour: Vec3, mask: f32) {
        self.paint *= Vec3::ONE.lerp(colour, mask);
    }

    /// 1 where `distance` is negative.
    pub fn fill(&self, distance: f32, soft: f32) -> f32 {
        ramp(self.blur + soft, -self.blur - soft, distance)
    }

    /// The coverage of a line with a Gaussian profile. It widens and fades as texels get larger, which
    /// anti-aliases it.
    pub fn line(&self, distance: f32, width: f32) -> f32 {
        let seen = Vec2::new(width, self.blur).length();
        width / seen * bell(distance / seen)
    }

    pub fn blob(&self, offset: Vec2, wide: f32, tall: f32) -> f32 {
        self.line(offset.x, wide) * self.line(offset.y, tall)
    }

    /// From 0 for black skin to 1 for fair. Dark skin needs dimmer whites, and lips near its own brightness.
    pub fn fairness(&self) -> f32 {
        (self.skin.y / 0.4).min(1.0)
    }

    /// Paints hair with a `cover` from 0 to 1. Sparse hair darkens the skin before it hides it, and `grain`
    /// breaks it into separate hairs.
    pub fn hair(&mut self, colour: Vec3, cover: f32, grain: f32) {
        if cover == 0.0 {
            return;
        }
        let cover = saturate(cover + 2.6 * grain * cover * (1.0 - cover));
        self.tint(
            vec3(0.32, 0.2, 0.15)
                + 0.8 * Vec3::new(colour.x.sqrt(), colour.y.sqrt(), colour.z.sqrt()),
            1.5 * cover * (1.0 - cover),
        );
        self.over(
            colour * (0.72 + grain) + 0.025 * grain * grain,
            cover * cover * (2.0 - cover),
        );
    }
}
