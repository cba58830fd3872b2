//! Reading a picture as a GPU does.

use glam::{IVec2, UVec2, Vec2, Vec4};
use image::RgbaImage;

/// Bilinear and clamped, with each channel from 0 to 1.
pub(super) fn sample(picture: &RgbaImage, uv: Vec2) -> Vec4 {
    let size = UVec2::from(picture.dimensions()).as_ivec2();
    let place = (uv * size.as_vec2() - 0.5).clamp(Vec2::ZERO, (size - 1).as_vec2());
    let (corner, share) = (place.as_ivec2(), place.fract());
    let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| {
        let texel = (corner + step).min(size - 1).as_uvec2();
        Vec4::from(picture[texel.into()].0.map(f32::from)) / 255.0
    });
    a.lerp(b, share.x).lerp(c.lerp(d, share.x), share.y)
}
