//! Reading a picture as a GPU does: bilinear, with each channel from 0 to 1.

use glam::{UVec2, Vec2, Vec4};
use image::RgbaImage;

use crate::maths::wrapped;

/// Beyond its edges the picture keeps their colour.
pub(super) fn sample(picture: &RgbaImage, uv: Vec2) -> Vec4 {
    let last = UVec2::from(picture.dimensions()) - 1;
    let place = (uv * (last + 1).as_vec2() - 0.5).clamp(Vec2::ZERO, last.as_vec2());
    let first = place.as_uvec2();
    blend(
        picture,
        first,
        (first + 1).min(last),
        place - first.as_vec2(),
    )
}

/// The picture repeats.
pub(super) fn sample_tiled(picture: &RgbaImage, uv: Vec2) -> Vec4 {
    let size = UVec2::from(picture.dimensions());
    let place = (Vec2::new(wrapped(uv.x), wrapped(uv.y)) + 1.0) * size.as_vec2() - 0.5;
    let first = place.as_uvec2();
    blend(
        picture,
        first % size,
        (first + 1) % size,
        place - first.as_vec2(),
    )
}

#[inline]
fn blend(picture: &RgbaImage, first: UVec2, next: UVec2, share: Vec2) -> Vec4 {
    let texel = |x: u32, y: u32| {
        let [red, green, blue, alpha] = picture[(x, y)].0;
        Vec4::new(red.into(), green.into(), blue.into(), alpha.into())
    };
    let row = |y: u32| texel(first.x, y).lerp(texel(next.x, y), share.x);
    row(first.y).lerp(row(next.y), share.y) / 255.0
}
