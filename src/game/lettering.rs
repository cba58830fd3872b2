//! Writes text on a picture, in the interface's type.

use glam::{IVec2, Vec2};
use image::{Pixel, Rgba, RgbaImage};

use crate::ui::TextStyle;

/// `origin` is the left end of the baseline, and a unit is a pixel. Whatever does not fit is cut off.
pub(super) fn write(picture: &mut RgbaImage, origin: Vec2, style: TextStyle, text: &str) {
    let [red, green, blue, _] = style.colour.0;
    for (key, origin) in style.glyphs(text, origin, 1.0) {
        let Some(glyph) = key.rasterise() else {
            continue;
        };
        for (x, y, texel) in glyph.picture.enumerate_pixels() {
            let place = origin + glyph.offset + IVec2::new(x as i32, y as i32);
            if let Some(pixel) = picture.get_pixel_mut_checked(place.x as u32, place.y as u32) {
                pixel.blend(&Rgba([red, green, blue, texel[3]]));
            }
        }
    }
}
