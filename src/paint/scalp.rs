//! The hair that is painted on the scalp. The twin of `shaders/scalp.glsl`.

use glam::{Vec2, Vec3, Vec4};

use crate::body::Head;
use crate::body::curve::{Curve, mix, smoothstep};
use crate::catalog::HeadShape;

/// Millimetres of scalp in a degree.
const DEGREE: f32 = 1.55;

/// How much of the skin hair covers, all over one person's scalp.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScalpPaint {
    pub hairline: Hairline,
    /// The opacity of the hair, and the share of it lost toward the ears.
    pub cover: Vec2,
}

impl ScalpPaint {
    /// How many vectors the shader reads, from `material[SCALP_START]` on.
    pub(crate) const SIZE: usize = 2 + Hairline::STEPS.div_ceil(2);

    pub(crate) fn bald(shape: &HeadShape, head: &Head) -> Self {
        Self { hairline: Hairline::new(shape, head), cover: Vec2::ZERO }
    }

    /// From 0 to 1 at a point of head space, with no edge sharper than `blur`. Both are in millimetres.
    pub(crate) fn cover(&self, point: Vec3, blur: f32) -> f32 {
        smoothstep(-4.0 - blur, 6.0 + blur, self.hairline.depth(point))
            * self.cover.x
            * (1.0 - self.cover.y * smoothstep(60.0, -15.0, point.y))
    }

    /// As the shader reads it. Each step of the hairline holds both of its ends, so a lookup is one fetch.
    pub(crate) fn vectors(&self) -> impl Iterator<Item = Vec4> {
        let at = |step: usize| self.hairline.elevations[step.min(Hairline::STEPS)];
        let steps =
            (0..Hairline::STEPS).step_by(2).map(move |step| [0, 1, 1, 2].map(|on| at(step + on)).into());
        [self.cover.extend(0.0), self.hairline.centre]
            .map(|vector| vector.extend(0.0))
            .into_iter()
            .chain(steps)
    }
}

/// Where one person's hair grows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hairline {
    pub centre: Vec3,
    /// Degrees of elevation at even steps of azimuth, from the brow to the nape.
    pub elevations: [f32; Self::STEPS + 1],
}

impl Hairline {
    pub(crate) const STEPS: usize = 59;

    pub(crate) fn new(shape: &HeadShape, head: &Head) -> Self {
        let line = Curve::monotone(shape.hairline.iter().copied());
        let elevations = std::array::from_fn(|step| {
            let azimuth = 180.0 * step as f32 / Self::STEPS as f32;
            // Hair recedes furthest at the temples.
            let recession = smoothstep(62.0, 42.0, azimuth) * mix(0.6, 1.4, smoothstep(5.0, 35.0, azimuth));
            line.at(azimuth) + head.features().hairline * recession
        });
        Self { centre: shape.scalp_centre, elevations }
    }

    /// The elevation at an azimuth, both in degrees.
    pub(crate) fn at(&self, azimuth: f32) -> f32 {
        let place = azimuth.abs().min(180.0) / 180.0 * Self::STEPS as f32;
        let step = (place as usize).min(Self::STEPS - 1);
        mix(self.elevations[step], self.elevations[step + 1], place - step as f32)
    }

    /// Millimetres from the hairline, positive in the hair.
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        let aim = (point - self.centre).normalize_or_zero();
        let azimuth = aim.x.abs().atan2(aim.z).to_degrees();
        let slope = (self.at(azimuth + 3.0) - self.at((azimuth - 3.0).max(0.0))) / 6.0;
        DEGREE * (aim.y.asin().to_degrees() - self.at(azimuth)) / (1.0 + (slope * slope).min(6.0)).sqrt()
    }
}
