//! The hair that is painted on the scalp. Matches `shaders/scalp.glsl`.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use image::RgbaImage;

use crate::body::Head;
use crate::catalog::HeadShape;
use crate::catalog::hair::{Fade, HairShape};
use crate::maths::{Curve, mix, smoothstep};
#[cfg(feature = "transfer")]
use crate::transfer::{As, Picture, Same, Shared};

/// Millimetres of scalp in a degree.
const DEGREE: f32 = 1.55;
/// No hair grows below this height, however far back the neck leans.
const NAPE: f32 = -66.0;

/// How much of the skin hair covers, all over one person's scalp.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct ScalpPaint {
    pub hairline: Hairline,
    cover: f32,
    fade: Fade,
    /// The matcap through which a stranger's hair is tinted.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<Shared<Picture>>>"))]
    pub ball: Option<Arc<RgbaImage>>,
}

impl ScalpPaint {
    /// How many vectors the shader reads, from `material[SCALP_START]` on.
    pub const SIZE: usize = 3 + Hairline::STEPS.div_ceil(2);

    pub(crate) fn bald(shape: &HeadShape, head: &Head) -> Self {
        Self {
            hairline: Hairline::new(shape, head),
            cover: 0.0,
            ball: None,
            fade: Fade {
                level: -1000.0,
                ..Fade::default()
            },
        }
    }

    /// Paints a style on a bald scalp.
    pub(crate) fn groom(&mut self, style: &HairShape) {
        self.cover = style.cover;
        self.fade = style.fade.unwrap_or(self.fade);
        self.hairline.recede(style.recede);
    }

    /// From 0 to 1 at a point of head space, with no edge sharper than `blur`. Both are in millimetres.
    pub(crate) fn cover(&self, point: Vec3, blur: f32) -> f32 {
        smoothstep(
            -6.0 - blur,
            8.0 + blur,
            self.hairline.depth(point).min(point.y - NAPE),
        ) * mix(
            self.cover,
            self.fade.cover,
            smoothstep(
                0.25 * self.fade.over,
                -self.fade.over - blur,
                self.fade.depth(point),
            ),
        )
    }

    /// The shader's uniforms. Each step of the hairline holds both of its ends, so a lookup is one fetch.
    pub fn vectors(&self) -> impl Iterator<Item = Vec4> {
        let at = |step: usize| self.hairline.elevations[step.min(Hairline::STEPS)];
        let steps = (0..Hairline::STEPS)
            .step_by(2)
            .map(move |step| [0, 1, 1, 2].map(|on| at(step + on)).into());
        let Fade {
            toward,
            level,
            over,
            cover,
        } = self.fade;
        [
            Vec4::new(self.cover, cover, level, over),
            self.hairline.centre.extend(f32::from(self.ball.is_some())),
            toward,
        ]
        .into_iter()
        .chain(steps)
    }
}

/// Where one person's hair grows.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Hairline {
    pub centre: Vec3,
    /// Degrees of elevation at even steps of azimuth, from the brow to the nape.
    #[cfg_attr(
        feature = "transfer",
        serde(with = "As::<[Same; Hairline::STEPS + 1]>")
    )]
    pub elevations: [f32; Self::STEPS + 1],
    /// The degrees by which it has receded, at the temples and at the middle of the brow.
    receded: (f32, f32),
}

impl Hairline {
    pub const STEPS: usize = 59;

    pub(crate) fn new(shape: &HeadShape, head: &Head) -> Self {
        let line = Curve::monotone(shape.hairline.iter().copied());
        let elevations =
            std::array::from_fn(|step| line.at(180.0 * step as f32 / Self::STEPS as f32));
        let mut hairline = Self {
            centre: shape.scalp_centre,
            elevations,
            receded: (0.0, 0.0),
        };
        hairline.recede((
            1.4 * head.features().hairline,
            0.6 * head.features().hairline,
        ));
        hairline
    }

    fn recede(&mut self, by: (f32, f32)) {
        for (step, elevation) in self.elevations.iter_mut().enumerate() {
            *elevation += recession(by, 180.0 * step as f32 / Self::STEPS as f32);
        }
        self.receded = (self.receded.0 + by.0, self.receded.1 + by.1);
    }

    /// How far it has receded at an azimuth, both in degrees.
    pub(crate) fn retreat(&self, azimuth: f32) -> f32 {
        recession(self.receded, azimuth.abs())
    }

    /// The elevation at an azimuth, both in degrees.
    pub(crate) fn at(&self, azimuth: f32) -> f32 {
        let place = azimuth.abs().min(180.0) / 180.0 * Self::STEPS as f32;
        let step = (place as usize).min(Self::STEPS - 1);
        mix(
            self.elevations[step],
            self.elevations[step + 1],
            place - step as f32,
        )
    }

    /// Millimetres from the hairline, positive in the hair.
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        let aim = (point - self.centre).normalize_or_zero();
        let azimuth = aim.x.abs().atan2(aim.z).to_degrees();
        let slope = (self.at(azimuth + 3.0) - self.at((azimuth - 3.0).max(0.0))) / 6.0;
        DEGREE * (aim.y.asin().to_degrees() - self.at(azimuth))
            / (1.0 + (slope * slope).min(6.0)).sqrt()
    }
}

fn recession((temples, brow): (f32, f32), azimuth: f32) -> f32 {
    smoothstep(70.0, 40.0, azimuth) * mix(brow, temples, smoothstep(5.0, 38.0, azimuth))
}
