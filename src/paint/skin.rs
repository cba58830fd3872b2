//! Skin, with its face, scalp and beard. The twin of `shaders/skin.frag`.

use glam::{Affine3A, Vec2, Vec3};

use super::noise::{noise_3d, resolved};
use super::{Spot, face};
use crate::body::curve::{Curve, mix, smoothstep};
use crate::body::{Head, beard_cover};
use crate::catalog::head::Features;
use crate::catalog::{HairColour, HeadShape};

/// Millimetres of scalp in a degree.
const DEGREE: f32 = 1.55;

/// Bare skin.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// Linear RGB.
    pub colour: Vec3,
    /// What is painted on the head, if the surface has one.
    pub face: Option<Box<Face>>,
}

/// Everything that is painted on one person's head.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// From the rest pose in metres to head space in millimetres.
    pub(crate) to_head: Affine3A,
    pub(crate) features: Features,
    pub(crate) iris: Vec3,
    pub(crate) hair: Vec3,
    pub(crate) hairline: Hairline,
    /// The opacity of the hair painted on the scalp, and the share of it lost toward the ears.
    pub(crate) scalp: Vec2,
}

impl Face {
    /// Nothing is painted below this height in head space, in millimetres.
    pub(crate) const LOWEST: f32 = -145.0;

    /// The face of a bald person. `frame` carries head space to the rest pose.
    pub(crate) fn new(
        shape: &HeadShape,
        head: &Head,
        frame: Affine3A,
        iris: Vec3,
        hair: &HairColour,
    ) -> Self {
        Self {
            to_head: Affine3A::from_scale(Vec3::splat(1000.0)) * frame.inverse(),
            features: *head.features(),
            iris,
            hair: hair.rgb(0.65),
            hairline: Hairline::new(shape, head),
            scalp: Vec2::ZERO,
        }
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

impl Skin {
    pub(crate) fn albedo(&self, spot: Spot, texel: f32) -> Vec3 {
        let hollow = Vec3::ONE.lerp(Vec3::new(0.7, 0.46, 0.43), smoothstep(0.6, 0.1, spot.openness));
        let Some(face) = &self.face else { return self.colour * hollow };
        let (point, pixel) = (face.to_head.transform_point3(spot.position), texel * 1000.0);
        if point.y < Face::LOWEST {
            return self.colour * hollow;
        }
        let painted = if point.z > 30.0 { face::paint(face, self.colour, point, pixel) } else { self.colour };
        let grain = (noise_3d(point * Vec3::new(1.2, 0.4, 1.2)) - 0.5) * resolved(1.2 * pixel);
        let scalp = smoothstep(-3.0, 4.0, face.hairline.depth(point) + 3.0 * grain)
            * face.scalp.x
            * (1.0 - face.scalp.y * smoothstep(60.0, -15.0, point.y));
        let cover = beard_cover(&face.features, point, 4.5);
        let beard = (1.6 * face.features.beard).min(0.95) * cover;
        let beard = (beard + 2.4 * grain * beard * (1.0 - beard)).clamp(0.0, 1.0);
        painted.lerp(face.hair * (0.72 + 0.5 * grain), scalp.max(beard)) * hollow
    }
}
