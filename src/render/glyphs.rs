//! The glyph atlas: one texture, packed row by row as glyphs are needed.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2};
use image::RgbaImage;

use crate::gl::{Gpu, Range, Texture};
use crate::ui::GlyphKey;

/// Texels a side: the whole interface at 4K, several times over.
const SIDE: u32 = 2048;
/// The side of the white square in the corner, which plain shapes read.
const WHITE_SIDE: u32 = 4;

/// Where a glyph's picture is.
#[derive(Clone, Copy, Default)]
pub(super) struct GlyphSlot {
    /// From the glyph's origin to the picture's top left corner, in pixels with y down.
    pub offset: IVec2,
    pub corner: UVec2,
    pub size: UVec2,
    pub has_own_colours: bool,
}

pub(super) struct GlyphAtlas {
    pub texture: Texture,
    slots: HashMap<GlyphKey, GlyphSlot>,
    /// Where the next picture goes, and the bottom of its row so far.
    pen: UVec2,
    row_end: u32,
}

impl GlyphAtlas {
    pub const WHITE: Vec2 = Vec2::splat(0.5 * WHITE_SIDE as f32 / SIDE as f32);

    pub fn new(gpu: &Gpu) -> Self {
        let texture = Texture::blank(gpu, UVec2::splat(SIDE), Range::Unit);
        texture.patch(
            UVec2::ZERO,
            &RgbaImage::from_pixel(WHITE_SIDE, WHITE_SIDE, [255; 4].into()),
        );
        Self {
            texture,
            slots: HashMap::new(),
            pen: UVec2::X * WHITE_SIDE,
            row_end: WHITE_SIDE,
        }
    }

    /// `None` if the atlas is full. Glyphs are drawn texel for pixel, and so need no gap between them.
    pub fn slot(&mut self, key: GlyphKey) -> Option<GlyphSlot> {
        if let Some(slot) = self.slots.get(&key) {
            return Some(*slot);
        }
        let mut slot = GlyphSlot::default();
        if let Some(glyph) = key.rasterise() {
            let size = UVec2::from(glyph.picture.dimensions());
            if self.pen.x + size.x > SIDE {
                self.pen = UVec2::new(0, self.row_end);
            }
            if (self.pen + size).max_element() > SIDE {
                return None;
            }
            slot = GlyphSlot {
                offset: glyph.offset,
                corner: self.pen,
                size,
                has_own_colours: glyph.has_own_colours,
            };
            self.texture.patch(self.pen, &glyph.picture);
            self.row_end = self.row_end.max(self.pen.y + size.y);
            self.pen.x += size.x;
        }
        self.slots.insert(key, slot);
        Some(slot)
    }

    /// A place in texels, as a texture coordinate.
    pub fn uv(texel: UVec2) -> Vec2 {
        texel.as_vec2() / SIDE as f32
    }
}
