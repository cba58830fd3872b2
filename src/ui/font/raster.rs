//! Places the glyphs of shaped text on pixels, and rasterises them.

use std::cell::RefCell;

use cosmic_text::{CacheKey, SwashCache, SwashContent};
use glam::{IVec2, Vec2};
use image::RgbaImage;

use super::{EM, FONTS, ShapedLine};

thread_local! {
    static SCALER: RefCell<SwashCache> = RefCell::new(SwashCache::new());
}

/// Names one glyph of one font at one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey(CacheKey);

pub(crate) struct GlyphPicture {
    /// White with the glyph's coverage in alpha, unless it has colours of its own, as an emoji does.
    pub picture: RgbaImage,
    pub has_own_colours: bool,
    /// From the glyph's origin to the picture's top left corner, in pixels with y down.
    pub offset: IVec2,
}

impl ShapedLine {
    /// Each glyph and the pixel of its origin, for a line that starts at `origin` with an em of so many pixels.
    pub fn placed_glyphs(&self, origin: Vec2, em: f32) -> Vec<(GlyphKey, IVec2)> {
        let placed = self
            .glyphs
            .iter()
            .map(|glyph| glyph.physical((origin.x, origin.y.round() + 0.5), em / EM));
        placed
            .map(|glyph| (GlyphKey(glyph.cache_key), IVec2::new(glyph.x, glyph.y)))
            .collect()
    }
}

impl GlyphKey {
    /// `None` for a glyph with no ink, such as a space.
    pub fn rasterise(self) -> Option<GlyphPicture> {
        let image = FONTS.with_borrow_mut(|fonts| {
            SCALER.with_borrow_mut(|scaler| scaler.get_image_uncached(&mut fonts.system, self.0))
        })?;
        let has_own_colours = image.content == SwashContent::Color;
        let texels = match has_own_colours {
            true => image.data,
            false => image
                .data
                .into_iter()
                .flat_map(|coverage| [255, 255, 255, coverage])
                .collect(),
        };
        let picture = RgbaImage::from_raw(image.placement.width, image.placement.height, texels)?;
        let offset = IVec2::new(image.placement.left, -image.placement.top);
        (!picture.is_empty()).then_some(GlyphPicture {
            picture,
            has_own_colours,
            offset,
        })
    }
}
