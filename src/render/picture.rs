//! The off-screen targets that one picture is made in.

use std::cell::OnceCell;

use glam::UVec2;
use image::RgbaImage;

use crate::gl::{Gpu, Range, Target, Texture};
use crate::scene::Quality;

/// How many times the picture is halved for its bloom.
const GLOW_LEVELS: u32 = 5;

/// A texture, and the target that draws into it.
pub(super) struct Layer {
    pub texture: Texture,
    pub target: Target,
}

impl Layer {
    pub(super) fn new(gpu: &Gpu, size: UVec2, range: Range) -> Self {
        let texture = Texture::blank(gpu, size.max(UVec2::ONE), range);
        Self {
            target: Target::of_colour(gpu, &texture),
            texture,
        }
    }
}

pub(super) struct OcclusionLayers {
    /// Of what is near the camera, drawn before the picture.
    pub depth: Texture,
    pub depth_target: Target,
    pub noisy: Layer,
    pub smooth: Layer,
}

/// The layers of an effect are made when it is first used.
pub(super) struct Picture {
    gpu: Gpu,
    quality: Quality,
    pub target: Target,
    /// Valid once the target has resolved them.
    pub colour: Texture,
    pub depth: Texture,
    occlusion: OnceCell<OcclusionLayers>,
    halves: OnceCell<[Layer; 2]>,
    glow: OnceCell<Vec<[Layer; 2]>>,
}

impl Picture {
    /// The one that is `kept`, if it has this size; or else a new one. The size is clamped to the GPU's limit.
    pub(super) fn reuse(kept: Option<Self>, gpu: &Gpu, size: UVec2, quality: Quality) -> Self {
        let size = size.clamp(UVec2::ONE, UVec2::splat(gpu.longest_side()));
        kept.filter(|kept| kept.size() == size).unwrap_or_else(|| {
            let colour = Texture::blank(gpu, size, quality.range());
            let depth = Texture::depth(gpu, size);
            let samples = quality.samples().min(gpu.most_samples());
            Self {
                gpu: gpu.clone(),
                quality,
                target: Target::of_scene(gpu, (&colour, quality.range()), &depth, samples),
                colour,
                depth,
                occlusion: OnceCell::new(),
                halves: OnceCell::new(),
                glow: OnceCell::new(),
            }
        })
    }

    pub(super) fn size(&self) -> UVec2 {
        self.colour.size()
    }

    /// `None` at a quality that has no occlusion.
    pub(super) fn occlusion(&self) -> Option<&OcclusionLayers> {
        let shrink = self.size().y.div_ceil(self.quality.occlusion_lines()?);
        let size = (self.size() / shrink).max(UVec2::ONE);
        Some(self.occlusion.get_or_init(|| {
            let depth = Texture::depth(&self.gpu, size);
            OcclusionLayers {
                depth_target: Target::of_depth(&self.gpu, &depth),
                depth,
                noisy: Layer::new(&self.gpu, size, Range::High),
                smooth: Layer::new(&self.gpu, size, Range::High),
            }
        }))
    }

    /// Two layers of half the size.
    pub(super) fn halves(&self) -> &[Layer; 2] {
        self.halves.get_or_init(|| self.pair(1))
    }

    /// Pairs of layers, from a quarter of the size downward.
    pub(super) fn glow(&self) -> &[[Layer; 2]] {
        self.glow.get_or_init(|| {
            (2..=GLOW_LEVELS)
                .map(|halvings| self.pair(halvings))
                .collect()
        })
    }

    fn pair(&self, halvings: u32) -> [Layer; 2] {
        [(); 2].map(|()| Layer::new(&self.gpu, self.size() >> halvings, Range::High))
    }
}

/// A target's colour, top row first and opaque.
pub(super) fn photograph(target: &Target) -> RgbaImage {
    let mut picture = target.read();
    // A window's alpha is whatever its driver makes it.
    picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    image::imageops::flip_vertical_in_place(&mut picture);
    picture
}
