//! What is drawn into: the window, or textures.

use glam::UVec2;
use glow::{HasContext, PixelPackData};
use image::RgbaImage;

use super::context::Gpu;
use super::texture::{Range, Texture};

/// What a pass starts by clearing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clear {
    Nothing,
    Depth,
}

pub struct Target {
    gpu: Gpu,
    size: UVec2,
    /// `None` is the window.
    framebuffer: Option<glow::Framebuffer>,
    renderbuffers: Vec<glow::Renderbuffer>,
    /// Where the samples of a multisampled target are averaged.
    resolved: Option<Box<Target>>,
}

impl Target {
    /// The window, which is `size` pixels.
    pub fn window(gpu: &Gpu, size: UVec2) -> Self {
        Self {
            gpu: gpu.clone(),
            size,
            framebuffer: None,
            renderbuffers: Vec::new(),
            resolved: None,
        }
    }

    /// Draws colour alone.
    pub fn of_colour(gpu: &Gpu, colour: &Texture) -> Self {
        let target = Self::empty(gpu, colour.size());
        target.attach(glow::COLOR_ATTACHMENT0, colour);
        target
    }

    /// Draws depth alone.
    pub fn of_depth(gpu: &Gpu, depth: &Texture) -> Self {
        let target = Self::empty(gpu, depth.size());
        target.attach(glow::DEPTH_ATTACHMENT, depth);
        // SAFETY: see the module. Without this, GL before 4.1 finds a framebuffer with no colour incomplete.
        unsafe {
            gpu.gl().draw_buffers(&[glow::NONE]);
            gpu.gl().read_buffer(glow::NONE);
        }
        target
    }

    /// Draws colour and depth, with so many samples a pixel. `colour`, which has that `range`, holds the picture
    /// after [`Self::resolve`], and `depth` after [`Self::resolve_depth`].
    pub fn of_scene(
        gpu: &Gpu,
        (colour, range): (&Texture, Range),
        depth: &Texture,
        samples: i32,
    ) -> Self {
        let target = Self::of_colour(gpu, colour);
        target.attach(glow::DEPTH_ATTACHMENT, depth);
        if samples == 1 {
            return target;
        }
        let mut sampled = Self::empty(gpu, colour.size());
        sampled.resolved = Some(Box::new(target));
        sampled.attach_storage(glow::COLOR_ATTACHMENT0, range.format(), samples);
        sampled.attach_storage(glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT32F, samples);
        sampled
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Sends the draws that follow to the whole of this target.
    pub fn begin(&self, clear: Clear) {
        let gl = self.gpu.gl();
        let _timed = self.gpu.timed();
        self.gpu.set_viewport(UVec2::ZERO, self.size);
        self.gpu.clip(None);
        // SAFETY: see the module.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer);
            if clear == Clear::Depth {
                gl.depth_mask(true);
                gl.clear(glow::DEPTH_BUFFER_BIT);
            }
        }
    }

    /// Averages the samples, if there are several a pixel.
    pub fn resolve(&self) {
        self.copy_to_resolved(glow::COLOR_BUFFER_BIT);
    }

    /// Keeps one sample's depth for each pixel.
    pub fn resolve_depth(&self) {
        self.copy_to_resolved(glow::DEPTH_BUFFER_BIT);
    }

    fn copy_to_resolved(&self, buffers: u32) {
        let Some(resolved) = &self.resolved else {
            return;
        };
        let gl = self.gpu.gl();
        let _timed = self.gpu.timed();
        let [width, height] = self.size.as_ivec2().to_array();
        // SAFETY: see the module.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, resolved.framebuffer);
            gl.blit_framebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                buffers,
                glow::NEAREST,
            );
        }
    }

    /// The colour of a target with eight bits a channel and one sample, bottom row first.
    pub fn read(&self) -> RgbaImage {
        let gl = self.gpu.gl();
        let mut picture = RgbaImage::new(self.size.x, self.size.y);
        let [width, height] = self.size.as_ivec2().to_array();
        // SAFETY: see the module. The image holds four bytes for each pixel that is read.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            gl.read_pixels(
                0,
                0,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                PixelPackData::Slice(Some(&mut picture)),
            );
        }
        picture
    }

    /// It is left bound.
    fn empty(gpu: &Gpu, size: UVec2) -> Self {
        let mut target = Self::window(gpu, size);
        // SAFETY: see the module.
        unsafe {
            target.framebuffer = Some(
                gpu.gl()
                    .create_framebuffer()
                    .expect("a current context gives names"),
            );
            gpu.gl()
                .bind_framebuffer(glow::FRAMEBUFFER, target.framebuffer);
        }
        target
    }

    fn attach(&self, attachment: u32, texture: &Texture) {
        // SAFETY: see the module. GL keeps an attached texture's storage until the framebuffer goes.
        unsafe {
            self.gpu.gl().framebuffer_texture_2d(
                glow::FRAMEBUFFER,
                attachment,
                glow::TEXTURE_2D,
                Some(texture.name()),
                0,
            )
        }
    }

    fn attach_storage(&mut self, attachment: u32, format: u32, samples: i32) {
        let gl = self.gpu.gl();
        let size = self.size.as_ivec2();
        // SAFETY: see the module.
        unsafe {
            let storage = gl
                .create_renderbuffer()
                .expect("a current context gives names");
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(storage));
            gl.renderbuffer_storage_multisample(
                glow::RENDERBUFFER,
                samples,
                format,
                size.x,
                size.y,
            );
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                attachment,
                glow::RENDERBUFFER,
                Some(storage),
            );
            self.renderbuffers.push(storage);
        }
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: see the module.
        self.gpu.delete(|gl| unsafe {
            self.framebuffer
                .into_iter()
                .for_each(|name| gl.delete_framebuffer(name));
            self.renderbuffers
                .iter()
                .for_each(|&name| gl.delete_renderbuffer(name));
        });
    }
}
