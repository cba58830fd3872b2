//! Off-screen render targets: shadow maps, and a multisampled colour target.

use glam::UVec2;
use image::RgbaImage;

use crate::gl::{Clear, Gpu, Target, Texture};

pub(super) struct ShadowMap {
    pub target: Target,
    pub depth: Texture,
}

impl ShadowMap {
    /// With so many texels a side, or as many as the GPU allows. It starts with nothing in shadow.
    pub(super) fn new(gpu: &Gpu, side: u32) -> Self {
        let depth = Texture::shadow(gpu, UVec2::splat(side.min(gpu.longest_side())));
        let target = Target::of_depth(gpu, &depth);
        target.begin(Clear::Depth);
        Self { target, depth }
    }
}

pub(super) struct OffscreenTarget {
    pub target: Target,
    /// The resolved colour, valid once the pass has ended.
    pub colour: Texture,
}

impl OffscreenTarget {
    pub(super) fn new(gpu: &Gpu, size: UVec2, samples: i32) -> Self {
        let colour = Texture::blank(gpu, size);
        Self {
            target: Target::of_scene(gpu, &colour, samples),
            colour,
        }
    }
}

/// A target's colour, top row first and opaque.
pub(super) fn photograph(target: &Target) -> RgbaImage {
    let mut picture = target.read();
    // Hair leaves its coverage in the alpha.
    picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    image::imageops::flip_vertical_in_place(&mut picture);
    picture
}
