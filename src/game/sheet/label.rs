//! Writes a caption in the corner of a picture.

use glam::Vec2;
use image::{Rgba, RgbaImage, imageops};

use crate::game::lettering;
use crate::ui::{Colour, TextStyle};

/// A pale background keeps the caption readable over dark hair.
const PLATE: Rgba<u8> = Rgba([190, 200, 212, 150]);

/// Whatever does not fit is cut off.
pub(super) fn write(picture: &mut RgbaImage, text: &str) {
    if text.is_empty() {
        return;
    }
    let style = TextStyle::BODY.sized((picture.width() as f32 / 17.0).clamp(9.0, 22.0));
    let plate = Vec2::new(style.width(text) + style.size, 1.8 * style.size).as_uvec2();
    imageops::overlay(
        picture,
        &RgbaImage::from_pixel(plate.x, plate.y, PLATE),
        0,
        0,
    );
    lettering::write(
        picture,
        Vec2::new(0.5, 1.3) * style.size,
        style.coloured(Colour::INK),
        text,
    );
}
