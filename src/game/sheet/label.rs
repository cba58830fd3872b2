//! Writes a caption in the corner of a picture.

use glam::{IVec2, Vec2};
use image::{Pixel, Rgba, RgbaImage};

use crate::ui::TextStyle;

/// A pale background keeps the caption readable over dark hair.
const PLATE: Rgba<u8> = Rgba([190, 200, 212, 150]);
const INK: [u8; 3] = [22, 28, 38];

/// Whatever does not fit is cut off.
pub(super) fn write(picture: &mut RgbaImage, text: &str) {
    if text.is_empty() {
        return;
    }
    let style = TextStyle::BODY.sized((picture.width() as f32 / 17.0).clamp(9.0, 22.0));
    let mut blend = |place: IVec2, colour: Rgba<u8>| {
        if let Some(pixel) = picture.get_pixel_mut_checked(place.x as u32, place.y as u32) {
            pixel.blend(&colour);
        }
    };
    let plate = Vec2::new(style.width(text) + style.size, 1.8 * style.size).as_ivec2();
    (0..plate.x).for_each(|x| (0..plate.y).for_each(|y| blend(IVec2::new(x, y), PLATE)));
    for (key, origin) in style.glyphs(text, Vec2::new(0.5, 1.3) * style.size, 1.0) {
        let Some(glyph) = key.rasterise() else {
            continue;
        };
        for (x, y, texel) in glyph.picture.enumerate_pixels() {
            blend(
                origin + glyph.offset + IVec2::new(x as i32, y as i32),
                Rgba([INK[0], INK[1], INK[2], texel[3]]),
            );
        }
    }
}
