//! Large pictures that are kept for long, and seldom read.

use std::sync::OnceLock;

use glam::UVec2;
use image::RgbaImage;

/// A picture compressed in memory. A garment's maps are mostly flat, so they take about an eighth of the
/// room, and unpack in a millisecond or two when the GPU wants a copy.
#[derive(Debug)]
pub struct PackedPicture {
    size: UVec2,
    bytes: Box<[u8]>,
    open: OnceLock<RgbaImage>,
}

impl PackedPicture {
    /// Compresses a picture, with no loss.
    pub fn new(picture: &RgbaImage) -> Self {
        Self {
            size: picture.dimensions().into(),
            bytes: lz4_flex::compress(picture).into(),
            open: OnceLock::new(),
        }
    }

    /// A copy of the picture.
    pub fn unpack(&self) -> RgbaImage {
        let texels =
            lz4_flex::decompress(&self.bytes, 4 * self.size.element_product() as usize).ok();
        texels
            .and_then(|texels| RgbaImage::from_raw(self.size.x, self.size.y, texels))
            .expect("it was packed here")
    }

    /// The picture, which from now on stays unpacked.
    pub(crate) fn open(&self) -> &RgbaImage {
        self.open.get_or_init(|| self.unpack())
    }
}

impl PartialEq for PackedPicture {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.bytes == other.bytes
    }
}
