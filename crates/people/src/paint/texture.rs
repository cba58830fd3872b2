//! Reading a picture as a GPU does: bilinear, with each channel from 0 to 1.

use glam::{UVec2, Vec2, Vec4};
use image::RgbaImage;
use wide::{f32x4, i32x4};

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
    let (texels, _) = picture.as_chunks::<4>();
    let texel = |x: u32, y: u32| {
        // Each channel is picked out in a lane of its own. Alpha is shifted down to keep it off the sign bit.
        let bits = u32::from_le_bytes(texels[(y * picture.width() + x) as usize]).cast_signed();
        let lanes = i32x4::from_array([bits, bits, bits, bits >> 24])
            & i32x4::from_array([0xff, 0xff00, 0xff_0000, 0xff]);
        Vec4::from_array(f32x4::from_i32x4(lanes).to_array())
    };
    let row = |y: u32| texel(first.x, y).lerp(texel(next.x, y), share.x);
    row(first.y).lerp(row(next.y), share.y)
        / Vec4::new(255.0, 255.0 * 256.0, 255.0 * 65536.0, 255.0)
}
