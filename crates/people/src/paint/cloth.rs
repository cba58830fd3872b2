//! Three dyes through a tiling pattern mask. Matches `shaders/cloth.glsl`.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use image::RgbaImage;

use super::texture::{sample, sample_tiled};
use super::{PackedPicture, SurfacePoint};
#[cfg(feature = "transfer")]
use crate::transfer::{As, Picture, Shared};

/// Dyed cloth, leather or rubber. Its pictures hold plain numbers, not sRGB, with v = 0 along the first
/// row; the renderer keeps one texture for each `Arc`, however many people wear it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Cloth {
    /// Primary, secondary and tertiary, in linear RGB.
    pub dyes: [Vec3; 3],
    /// A mask tiled over `Vertex::pattern_uv`. From white, B lays on the primary dye, then G the
    /// secondary, then R the tertiary. With none, the primary covers everything.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<Shared<Picture>>>"))]
    pub pattern: Option<Arc<RgbaImage>>,
    /// Repeats of the pattern in a metre.
    pub tiling: Vec2,
    /// A map over `Vertex::uv`. R lays on the secondary dye and G the tertiary, whatever the pattern; B
    /// scales the colour (128 is 1); A is relief (128 is flat, a step is 0.1 mm).
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<Shared>>"))]
    pub detail: Option<Arc<PackedPicture>>,
    /// A map over `Vertex::uv` of colour that no dye changes: the square root of linear RGB, multiplied by A.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<Shared>>"))]
    pub print: Option<Arc<PackedPicture>>,
    /// A normal map tiled over `Vertex::pattern_uv`. R and G are slopes, and B scales the colour about 128.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<Shared<Picture>>>"))]
    pub weave: Option<Arc<RgbaImage>>,
    /// Repeats of the weave in a metre.
    pub weave_tiling: f32,
    /// How much the fibres catch light at grazing angles: 0.3 for cotton, 1 for fleece.
    pub sheen: f32,
    /// The strength and tightness of the highlight: 0 for cotton, 1 for polished leather.
    pub gloss: f32,
    /// How much the weave mottles the colour in close-up: 0.3 for jersey, 1 for denim.
    pub grain: f32,
    /// The share of its colour that is a reflection of its surroundings.
    pub metal: f32,
    /// How brightly the tertiary dye shines, in waves that climb the body.
    pub glow: f32,
    /// A map over `Vertex::uv` of one wearer's creases, as relief like the detail map's. R is for standing, and
    /// [`Corrective::creases`](crate::model::Corrective::creases) says when the others take over.
    #[cfg_attr(feature = "transfer", serde(with = "As::<Option<Shared<Picture>>>"))]
    pub creases: Option<Arc<RgbaImage>>,
    /// How much a millimetre of crease lightens or darkens the colour.
    pub fold_shade: f32,
}

impl Cloth {
    /// Plain cotton in the primary dye.
    pub fn plain(dyes: [Vec3; 3]) -> Self {
        Self {
            dyes,
            pattern: None,
            tiling: Vec2::ONE,
            detail: None,
            print: None,
            weave: None,
            weave_tiling: 1.0,
            sheen: 0.3,
            gloss: 0.0,
            grain: 0.3,
            metal: 0.0,
            glow: 0.0,
            creases: None,
            fold_shade: 0.0,
        }
    }

    /// Whether it needs no more than its first dye and its detail map, and so is cheaper to draw.
    pub fn is_plain(&self) -> bool {
        self.pattern.is_none() && self.print.is_none() && self.metal == 0.0 && self.glow == 0.0
    }

    /// The same cloth, with nothing in its pattern much finer than `spacing` metres.
    pub(crate) fn with_pattern_reduced(&self, spacing: f32) -> Self {
        let texels = (self.tiling * spacing)
            .recip()
            .ceil()
            .max(Vec2::ONE)
            .as_uvec2();
        let pattern = self.pattern.as_ref().map(|pattern| {
            let size = texels.min(pattern.dimensions().into());
            Arc::new(image::imageops::thumbnail(&**pattern, size.x, size.y))
        });
        Self {
            pattern,
            ..self.clone()
        }
    }

    /// The same cloth with its own copies of its pictures, so that reading it leaves the catalog's packed.
    pub(crate) fn with_own_pictures(self) -> Self {
        let copy = |picture: Arc<PackedPicture>| Arc::new(picture.packed_copy());
        Self {
            detail: self.detail.map(copy),
            print: self.print.map(copy),
            ..self
        }
    }

    /// The metres by which the detail map's relief and the standing creases stand out at a place.
    pub(crate) fn relief(&self, uv: Vec2) -> f32 {
        let detail = self.detail.as_ref();
        detail.map_or(0.0, |map| (255.0 * sample(map.open(), uv).w - 128.0) * 1e-4)
            + 0.001 * self.crease(uv)
    }

    /// Millimetres.
    fn crease(&self, uv: Vec2) -> f32 {
        self.creases
            .as_ref()
            .map_or(0.0, |map| Self::crease_in(map, uv))
    }

    /// The same in any map of creases.
    pub(crate) fn crease_in(map: &RgbaImage, uv: Vec2) -> f32 {
        25.5 * sample(map, uv).x - 12.8
    }

    /// What multiplies the colour on a fold of some millimetres. A valley is darker than a ridge is light.
    pub(crate) fn fold_tone(fold_shade: f32, height: f32) -> f32 {
        (1.0 + fold_shade * height * if height < 0.0 { 1.6 } else { 0.4 }).clamp(0.62, 1.2)
    }

    #[doc(hidden)]
    pub fn albedo(&self, spot: SurfacePoint) -> Vec3 {
        let [primary, secondary, tertiary] = self.dyes;
        let mut colour = self.pattern.as_ref().map_or(primary, |pattern| {
            let mask = sample_tiled(pattern, spot.pattern_uv * self.tiling);
            Vec3::ONE
                .lerp(primary, mask.z)
                .lerp(secondary, mask.y)
                .lerp(tertiary, mask.x)
        });
        let mapped = |map: &Option<Arc<PackedPicture>>, blank: Vec4| {
            map.as_ref()
                .map_or(blank, |map| sample(map.open(), spot.uv))
        };
        let detail = mapped(&self.detail, Vec4::Z * 128.0 / 255.0);
        let ink = mapped(&self.print, Vec4::ZERO);
        colour = colour.lerp(secondary, detail.x).lerp(tertiary, detail.y);
        (colour * (1.0 - ink.w) + (ink * ink).truncate() / ink.w.max(0.004))
            * (detail.z * 255.0 / 128.0)
            * Self::fold_tone(self.fold_shade, self.crease(spot.uv))
    }
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    fn flat(texel: [u8; 4]) -> Option<Arc<RgbaImage>> {
        Some(Arc::new(RgbaImage::from_pixel(2, 2, Rgba(texel))))
    }

    #[test]
    fn dyes_are_laid_over_white_in_order() {
        // White, then 20% red, 40% green and 20% blue.
        let cloth = Cloth {
            pattern: flat([51, 102, 51, 255]),
            ..Cloth::plain([Vec3::X, Vec3::Y, Vec3::Z])
        };
        assert!(
            cloth
                .albedo(SurfacePoint::default())
                .abs_diff_eq(Vec3::new(0.48, 0.704, 0.584), 1e-5)
        );
    }

    #[test]
    fn detail_overrides_the_pattern_and_scales_the_tone() {
        let plain = Cloth::plain([Vec3::X, Vec3::Y, Vec3::Z]);
        let detail = flat([255, 0, 64, 128]).map(|picture| Arc::new(PackedPicture::new(&picture)));
        let cloth = Cloth {
            pattern: flat([255, 0, 255, 255]),
            detail,
            ..plain
        };
        assert!(
            cloth
                .albedo(SurfacePoint::default())
                .abs_diff_eq(0.5 * Vec3::Y, 1e-5)
        );
    }
}
