//! What is drawn into besides the window: shadow maps, and a multisampled picture.

use glam::UVec2;
use image::RgbaImage;
use macroquad::miniquad::{PassAction, RenderPass, TextureFormat, TextureId, TextureParams};

use super::gl::{self, Gpu};

pub(super) const CLEAR_DEPTH: PassAction = PassAction::Clear { color: None, depth: Some(1.0), stencil: None };

fn texture(gpu: Gpu, format: TextureFormat, size: UVec2, sample_count: i32) -> TextureId {
    gpu.new_render_texture(TextureParams {
        width: size.x,
        height: size.y,
        format,
        sample_count,
        ..Default::default()
    })
}

pub(super) struct ShadowMap {
    pub pass: RenderPass,
    pub depth: TextureId,
    /// Texels along a side.
    pub size: u32,
}

impl ShadowMap {
    /// It starts with nothing in shadow.
    pub(super) fn new(gpu: Gpu, size: u32) -> Self {
        let depth = texture(gpu, TextureFormat::Depth32, UVec2::splat(size), 1);
        gl::compare_depth(gpu, depth);
        let pass = gpu.new_render_pass_mrt(&[], None, Some(depth));
        gpu.begin_pass(Some(pass), PassAction::Nothing);
        gl::draw_no_colour();
        gpu.clear(None, Some(1.0), None);
        gpu.end_render_pass();
        Self { pass, depth, size }
    }
}

pub(super) struct Picture {
    pub pass: RenderPass,
    /// One sample a pixel, once the pass has ended.
    pub colour: TextureId,
    pub size: UVec2,
    multisampled: bool,
}

impl Picture {
    pub(super) fn new(gpu: Gpu, size: UVec2, samples: i32) -> Self {
        let colour = texture(gpu, TextureFormat::RGBA8, size, 1);
        let depth = Some(texture(gpu, TextureFormat::Depth32, size, samples));
        let pass = if samples > 1 {
            let sampled = texture(gpu, TextureFormat::RGBA8, size, samples);
            gpu.new_render_pass_mrt(&[sampled], Some(&[colour]), depth)
        } else {
            gpu.new_render_pass(colour, depth)
        };
        Self { pass, colour, size, multisampled: samples > 1 }
    }

    /// Top row first.
    pub(super) fn read(&self, gpu: Gpu) -> RgbaImage {
        let mut picture = RgbaImage::new(self.size.x, self.size.y);
        gpu.texture_read_pixels(self.colour, &mut picture);
        // Hair leaves its coverage in the alpha.
        picture.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
        image::imageops::flip_vertical_in_place(&mut picture);
        picture
    }

    pub(super) fn delete(self, gpu: Gpu) {
        // A pass takes its attachments with it, but not what they resolve to.
        gpu.delete_render_pass(self.pass);
        if self.multisampled {
            gpu.delete_texture(self.colour);
        }
    }
}
