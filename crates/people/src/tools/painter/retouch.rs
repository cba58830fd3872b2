//! Carries brush strokes over to a picture of another size, leaving the rest of it exactly as it was.
//!
//! The painter works on sheets of a fixed size. A saved picture may since have been enlarged and detailed in a
//! paint program, and only the places that were painted again may lose that detail.

use glam::{IVec2, UVec2, Vec2, Vec4};
use image::{DynamicImage, imageops};

/// `original` with every change from `before` to `after` laid over it. Those two are the size of the sheet.
/// The result has the size of `original`, or of the sheet where that is larger, and the precision of the finer.
pub(super) fn retouch(
    original: DynamicImage,
    before: &DynamicImage,
    after: &DynamicImage,
) -> DynamicImage {
    let sheet = UVec2::new(after.width(), after.height());
    let size = sheet.max(UVec2::new(original.width(), original.height()));
    let is_deep = [&original, after]
        .iter()
        .any(|it| it.color().bytes_per_pixel() > it.color().channel_count());
    let has_colour = after.color().has_color();
    let mut picture = match size == UVec2::new(original.width(), original.height()) {
        true => original.into_rgba16(),
        false => original
            .resize_exact(size.x, size.y, imageops::Triangle)
            .into_rgba16(),
    };
    let before = before.to_rgba16();
    let after = after.to_rgba16();
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let place = (UVec2::new(x, y).as_vec2() + 0.5) * sheet.as_vec2() / size.as_vec2() - 0.5;
        let fraction = place - place.floor();
        let old = Vec4::from_array(pixel.0.map(f32::from));
        let mut new = old;
        // Bilinear, with the old pixel standing in for each neighbour that was not painted.
        for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let texel = place.floor().as_ivec2() + corner;
            // A sheet wraps round the body, and ends at the poles.
            let texel = (
                texel.x.rem_euclid(sheet.x as i32) as u32,
                texel.y.clamp(0, sheet.y as i32 - 1) as u32,
            );
            if before[texel] != after[texel] {
                let weights = Vec2::ONE - (fraction - corner.as_vec2()).abs();
                new += weights.element_product()
                    * (Vec4::from_array(after[texel].0.map(f32::from)) - old);
            }
        }
        pixel.0 = new.round().to_array().map(|level| level as u16);
    }
    let picture = DynamicImage::from(picture);
    match (has_colour, is_deep) {
        (true, true) => picture,
        (true, false) => picture.into_rgba8().into(),
        (false, _) => picture.into_luma16().into(),
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgba, RgbaImage};

    use super::*;

    #[test]
    fn only_what_was_painted_changes_and_the_size_stays() {
        let detail = RgbaImage::from_fn(64, 32, |x, y| {
            Rgba([(x * 3) as u8, (y % 2 * 200) as u8, 7, 255])
        });
        let before = imageops::resize(&detail, 16, 8, imageops::Triangle);
        let mut after = before.clone();
        let red = Rgba([255, 0, 0, 255]);
        (4..8).for_each(|x| (2..6).for_each(|y| after[(x, y)] = red));
        let result = retouch(detail.clone().into(), &before.into(), &after.into()).into_rgba8();
        assert_eq!(result.dimensions(), (64, 32));
        // The stroke covers 16..32 by 8..24, and fades over two pixels either side of its edge.
        for (x, y, pixel) in result.enumerate_pixels() {
            if (18..30).contains(&x) && (10..22).contains(&y) {
                assert_eq!(*pixel, red);
            } else if !(14..34).contains(&x) || !(6..26).contains(&y) {
                assert_eq!(*pixel, detail[(x, y)]);
            }
        }
    }
}
