//! Writes a caption in the corner of a picture.

use fontdue::{Font, FontSettings};
use image::{Pixel, Rgba, RgbaImage};

use crate::ui::Weight;

pub(super) struct Lettering {
    font: Font,
    /// The em, in pixels.
    size: f32,
}

impl Lettering {
    /// For pictures `width` pixels wide.
    pub(super) fn new(width: u32) -> Result<Self, &'static str> {
        let font = Font::from_bytes(Weight::Regular.font(), FontSettings::default())?;
        Ok(Self { font, size: (width as f32 / 17.0).clamp(9.0, 22.0) })
    }

    /// Whatever does not fit is cut off.
    pub(super) fn write(&self, picture: &mut RgbaImage, text: &str) {
        let (mut pen, baseline) = (0.5 * self.size, (1.3 * self.size) as i32);
        // A pale plate keeps it readable over dark hair.
        let width: f32 = text.chars().map(|letter| self.font.metrics(letter, self.size).advance_width).sum();
        let plate = ((width + self.size) as u32, (1.8 * self.size) as u32);
        for (x, y) in (0..plate.0).flat_map(|x| (0..plate.1).map(move |y| (x, y))).filter(|_| width > 0.0) {
            picture
                .get_pixel_mut_checked(x, y)
                .into_iter()
                .for_each(|pixel| pixel.blend(&Rgba([190, 200, 212, 150])));
        }
        for letter in text.chars() {
            let (glyph, coverage) = self.font.rasterize(letter, self.size);
            let (left, top) = (pen.round() as i32 + glyph.xmin, baseline - glyph.ymin - glyph.height as i32);
            for (index, &alpha) in coverage.iter().enumerate() {
                let (x, y) = (left + (index % glyph.width) as i32, top + (index / glyph.width) as i32);
                if let Some(pixel) = picture.get_pixel_mut_checked(x as u32, y as u32) {
                    pixel.blend(&Rgba([22, 28, 38, alpha]));
                }
            }
            pen += glyph.advance_width;
        }
    }
}
