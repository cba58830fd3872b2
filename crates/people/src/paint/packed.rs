//! Large pictures that are kept for long, and seldom read.

use std::sync::OnceLock;

use glam::UVec2;
use image::{RgbaImage, imageops};

/// The most texels along a side of a reduced picture. On a garment each is then about 11 mm.
const REDUCED_SIDE: u32 = 192;

/// A picture compressed in memory. A garment's maps are mostly flat, so they take about an eighth of the
/// room, and unpack in a millisecond or two when the GPU wants a copy.
#[derive(Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct PackedPicture {
    size: UVec2,
    #[cfg_attr(
        feature = "transfer",
        serde(with = "serde_with::As::<serde_with::Bytes>")
    )]
    bytes: Box<[u8]>,
    #[cfg_attr(feature = "transfer", serde(skip))]
    open: OnceLock<RgbaImage>,
    /// The size and the bytes of a small copy.
    #[cfg_attr(feature = "transfer", serde(skip))]
    reduced: OnceLock<(UVec2, Box<[u8]>)>,
}

impl PackedPicture {
    /// Compresses a picture, with no loss.
    pub fn new(picture: &RgbaImage) -> Self {
        Self {
            size: picture.dimensions().into(),
            bytes: lz4_flex::compress(picture).into(),
            open: OnceLock::new(),
            reduced: OnceLock::new(),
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

    /// A small copy, for those who are far away. It is reduced once, and kept compressed.
    pub(crate) fn reduced(&self) -> Self {
        let (size, bytes) = self.reduced.get_or_init(|| {
            let longest = self.size.max_element().max(REDUCED_SIDE);
            let size = (self.size * REDUCED_SIDE / longest).max(UVec2::ONE);
            (
                size,
                lz4_flex::compress(&imageops::thumbnail(&self.unpack(), size.x, size.y)).into(),
            )
        });
        Self {
            size: *size,
            bytes: bytes.clone(),
            open: OnceLock::new(),
            reduced: OnceLock::new(),
        }
    }

    /// A copy that can be opened for a while, leaving this one packed.
    pub(crate) fn packed_copy(&self) -> Self {
        Self {
            size: self.size,
            bytes: self.bytes.clone(),
            open: OnceLock::new(),
            reduced: OnceLock::new(),
        }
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
