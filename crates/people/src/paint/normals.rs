//! The blend of five normal maps. Matches `shaders/skin/normal_blend.frag`.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};

use super::texture::sample;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Picture, Same, Shared};

/// Tangent-space normal maps of one half of the atlas, in DXT5nm's channels, each with its weight.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct NormalBlend(
    #[cfg_attr(
        feature = "transfer",
        serde(with = "As::<[(Shared<Picture>, Same); 5]>")
    )]
    pub [(Arc<RgbaImage>, f32); 5],
);

impl NormalBlend {
    /// The texel that decodes, at weight 1, to a normal with this x and y.
    pub fn swizzled(lean: Vec2) -> Rgba<u8> {
        let [x, y] = lean
            .to_array()
            .map(|value| (127.5 - 127.5 * value).round() as u8);
        Rgba([255, y, 0, x])
    }

    /// The unit normal at a place in the maps.
    pub fn at(&self, uv: Vec2) -> Vec3 {
        let decoded = self
            .0
            .iter()
            .filter(|map| map.1 != 0.0)
            .map(|(map, weight)| {
                let signed = 2.0 * sample(map, uv) - Vec4::ONE;
                -*weight * Vec2::new(signed.w * signed.x, signed.y)
            });
        let lean = decoded.sum::<Vec2>().clamp_length_max(1.0);
        lean.extend((1.0 - lean.length_squared()).max(0.0).sqrt())
    }

    /// Keeps only the build map with the greatest weight, and the age map. A stranger's shader reads those two
    /// directly, and so needs no render target to blend into.
    pub fn strongest(mut self) -> Self {
        let builds = &mut self.0[..4];
        builds.sort_by(|a, b| b.1.total_cmp(&a.1));
        builds[1..].iter_mut().for_each(|map| map.1 = 0.0);
        self
    }
}
