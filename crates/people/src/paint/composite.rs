//! The composite: the base diffuse under a skin's offset, then each decal in turn. It works on colours as a
//! display shows them. Matches `shaders/skin/skin_tone.frag` and `shaders/skin/decal.frag`.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use image::RgbaImage;

use super::texture::sample;
use crate::catalog::colour::{hsv_to_srgb, srgb_to_hsv};
#[cfg(feature = "transfer")]
use crate::transfer::{As, Picture, Shared};

/// How one look's diffuse texture is put together.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Composite {
    /// The base diffuse, which everyone shares. Its alpha is the blend map, which passes through unchanged.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Shared<Picture>>"))]
    pub base: Arc<RgbaImage>,
    /// Added to the hue in degrees, the saturation and the brightness.
    pub offset: Vec3,
    pub decals: Vec<PlacedDecal>,
}

/// A picture on one chart of the atlas.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct PlacedDecal {
    #[cfg_attr(feature = "transfer", serde(with = "As::<Shared<Picture>>"))]
    pub picture: Arc<RgbaImage>,
    /// The least and the greatest corner of the chart.
    pub bounds: [Vec2; 2],
    /// The place in the atlas of the picture's middle.
    pub centre: Vec2,
    /// Pictures for each unit of the atlas; negative where it lies mirrored or upside down.
    pub scale: Vec2,
    /// The picture's widths in one turn round the limb, after which it repeats, so that it crosses a seam.
    pub period: f32,
    /// What the picture's black becomes, and its opacity.
    pub ink: Vec4,
}

impl PlacedDecal {
    fn at(&self, uv: Vec2) -> Vec4 {
        let mut place = (uv - self.centre) * self.scale;
        place.x -= self.period * (place.x / self.period).round();
        if uv.cmplt(self.bounds[0]).any()
            || uv.cmpge(self.bounds[1]).any()
            || place.abs().max_element() > 0.5
        {
            return Vec4::ZERO;
        }
        let texel = sample(&self.picture, place + 0.5);
        (self.ink.xyz() + texel.xyz() * (1.0 - self.ink.xyz())).extend(texel.w * self.ink.w)
    }
}

impl Composite {
    /// The sRGB colour at a place in the atlas, then the blend map.
    pub fn at(&self, uv: Vec2) -> Vec4 {
        let base = sample(&self.base, uv);
        let toned = hsv_to_srgb(srgb_to_hsv(base.xyz()) + self.offset);
        let layers = self.decals.iter().map(|decal| decal.at(uv));
        layers
            .fold(toned, |colour, ink| colour.lerp(ink.xyz(), ink.w))
            .extend(base.w)
    }
}
