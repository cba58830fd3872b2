//! A baked material with its textures encoded as PNG.

use image::buffer::ConvertBuffer;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ColorType, GrayImage, ImageEncoder, ImageResult, RgbImage};

use crate::model::BakedMaterial;

pub(super) struct EncodedMaterial {
    pub baked: BakedMaterial,
    pub colour_png: Vec<u8>,
    pub normals_png: Option<Vec<u8>>,
    pub emissive_png: Option<Vec<u8>>,
    /// White, with the gloss as its alpha.
    pub gloss_png: Option<Vec<u8>>,
}

impl EncodedMaterial {
    pub fn new(baked: BakedMaterial) -> ImageResult<Self> {
        let rgb = |picture: &RgbImage| png(picture, picture.dimensions(), ColorType::Rgb8);
        let as_alpha = |picture: &GrayImage| {
            let texels: Vec<u8> = picture.iter().flat_map(|&alpha| [255, alpha]).collect();
            png(&texels, picture.dimensions(), ColorType::La8)
        };
        let colour_png = match baked.alpha_cutoff {
            Some(_) => png(&baked.colour, baked.colour.dimensions(), ColorType::Rgba8)?,
            None => rgb(&baked.colour.convert())?,
        };
        Ok(Self {
            colour_png,
            normals_png: baked.normals.as_ref().map(rgb).transpose()?,
            emissive_png: baked.emissive.as_ref().map(rgb).transpose()?,
            gloss_png: baked.gloss.as_ref().map(as_alpha).transpose()?,
            baked,
        })
    }
}

fn png(texels: &[u8], (width, height): (u32, u32), format: ColorType) -> ImageResult<Vec<u8>> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive)
        .write_image(texels, width, height, format)?;
    Ok(bytes)
}
