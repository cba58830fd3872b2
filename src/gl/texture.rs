//! Two-dimensional textures.

use std::cell::Cell;
use std::rc::Rc;

use glam::{UVec2, Vec4};
use glow::{HasContext, PixelUnpackData};
use image::RgbaImage;

use super::context::{Gpu, SAMPLER_UNITS};

/// How a texture is read from far away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mipmaps {
    /// From the nearest level, which is half the work.
    Nearest,
    Blended,
}

/// What the four channels of a picture can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    /// 0 to 1, in eight bits.
    Unit,
    /// Half floats.
    High,
}

impl Range {
    pub(super) fn format(self) -> u32 {
        match self {
            Self::Unit => glow::RGBA8,
            Self::High => glow::RGBA16F,
        }
    }
}

/// Clones share the texture, and are equal. It is bilinear, clamped and without mipmaps unless it is told otherwise.
#[derive(Clone)]
pub struct Texture(Rc<Owned>);

struct Owned {
    gpu: Gpu,
    name: glow::Texture,
    size: UVec2,
    /// What it takes in memory.
    bytes: Cell<usize>,
}

impl Texture {
    pub fn from_picture(gpu: &Gpu, picture: &RgbaImage) -> Self {
        let texture = Self::new(gpu, picture.dimensions().into(), glow::LINEAR);
        texture.allocate(
            texture.size(),
            (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
            Some(picture),
        );
        texture
    }

    /// One texel.
    pub fn solid(gpu: &Gpu, colour: [u8; 4]) -> Self {
        Self::from_picture(gpu, &RgbaImage::from_pixel(1, 1, colour.into()))
    }

    /// With undefined contents.
    pub fn blank(gpu: &Gpu, size: UVec2, range: Range) -> Self {
        let texture = Self::new(gpu, size, glow::LINEAR);
        let kind = match range {
            Range::Unit => glow::UNSIGNED_BYTE,
            Range::High => glow::HALF_FLOAT,
        };
        texture.allocate(size, (range.format(), glow::RGBA, kind), None);
        texture
    }

    /// A depth buffer that a shader can read, one texel at a time.
    pub fn depth(gpu: &Gpu, size: UVec2) -> Self {
        let texture = Self::new(gpu, size, glow::NEAREST);
        texture.allocate(
            size,
            (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT),
            None,
        );
        texture
    }

    /// For a `sampler2DShadow`.
    pub fn shadow(gpu: &Gpu, size: UVec2) -> Self {
        let texture = Self::depth(gpu, size);
        texture.set(glow::TEXTURE_MIN_FILTER, glow::LINEAR);
        texture.set(glow::TEXTURE_MAG_FILTER, glow::LINEAR);
        texture.set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
        texture
    }

    /// For `texelFetch`, to be filled by [`Self::set_floats`].
    pub fn for_floats(gpu: &Gpu) -> Self {
        let texture = Self::new(gpu, UVec2::ONE, glow::NEAREST);
        texture.set_floats(1, &[Vec4::ZERO]);
        texture
    }

    /// For `texelFetch` from an `isampler2D`, with whole rows of texels.
    pub fn of_integers(gpu: &Gpu, width: usize, texels: &[[i16; 4]]) -> Self {
        let size = UVec2::new(width as u32, (texels.len() / width) as u32);
        let texture = Self::new(gpu, size, glow::NEAREST);
        texture.set_integers(width, texels);
        texture
    }

    /// With undefined contents, and one mipmap, to be filled by [`Self::patch_both`].
    pub fn with_half(gpu: &Gpu, size: UVec2) -> Self {
        let texture = Self::blank(gpu, size, Range::Unit);
        texture.set(glow::TEXTURE_MAX_LEVEL, 1);
        texture.make_mipmaps(Mipmaps::Blended);
        texture
    }

    /// Replaces the contents by whole rows of integers.
    pub fn set_integers(&self, width: usize, texels: &[[i16; 4]]) {
        self.allocate(
            UVec2::new(width as u32, (texels.len() / width) as u32),
            (glow::RGBA16I, glow::RGBA_INTEGER, glow::SHORT),
            Some(bytemuck::cast_slice(texels)),
        );
    }

    /// Replaces the contents by whole rows of floats.
    pub fn set_floats(&self, width: usize, texels: &[Vec4]) {
        let size = UVec2::new(width as u32, (texels.len() / width) as u32);
        self.allocate(
            size,
            (glow::RGBA32F, glow::RGBA, glow::FLOAT),
            Some(bytemuck::cast_slice(texels)),
        );
    }

    /// Overwrites part of the texture.
    pub fn patch(&self, corner: UVec2, picture: &RgbaImage) {
        self.patch_level(0, corner, picture);
    }

    /// The same, and its first mipmap with a picture of half the size.
    pub fn patch_both(&self, corner: UVec2, [picture, half]: &[RgbaImage; 2]) {
        self.patch_level(0, corner, picture);
        self.patch_level(1, corner / 2, half);
    }

    fn patch_level(&self, level: i32, corner: UVec2, picture: &RgbaImage) {
        let _timed = self.0.gpu.uploading(picture.len());
        let corner = corner.as_ivec2();
        let size = UVec2::from(picture.dimensions()).as_ivec2();
        let texels = PixelUnpackData::Slice(Some(picture));
        // SAFETY: see the module. An image holds four bytes for each of its pixels.
        unsafe {
            let gl = self.bound();
            gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                level,
                corner.x,
                corner.y,
                size.x,
                size.y,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                texels,
            );
        }
    }

    /// Makes mipmaps of the present contents, and reads from them.
    pub fn make_mipmaps(&self, mipmaps: Mipmaps) {
        let _timed = self.0.gpu.timed();
        self.0
            .resize(self.size().element_product() as usize * 16 / 3);
        // SAFETY: see the module.
        unsafe { self.bound().generate_mipmap(glow::TEXTURE_2D) }
        let filter = match mipmaps {
            Mipmaps::Nearest => glow::LINEAR_MIPMAP_NEAREST,
            Mipmaps::Blended => glow::LINEAR_MIPMAP_LINEAR,
        };
        self.set(glow::TEXTURE_MIN_FILTER, filter);
    }

    pub fn make_tiling(&self) {
        self.set_wrap(glow::REPEAT);
    }

    /// As it was made.
    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// Whether any clone of it exists.
    pub fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    pub(super) fn name(&self) -> glow::Texture {
        self.0.name
    }

    fn new(gpu: &Gpu, size: UVec2, filter: u32) -> Self {
        // SAFETY: see the module.
        let name = unsafe { gpu.gl().create_texture() }.expect("a current context gives names");
        let texture = Self(Rc::new(Owned {
            gpu: gpu.clone(),
            name,
            size,
            bytes: Cell::new(0),
        }));
        texture.set(glow::TEXTURE_MIN_FILTER, filter);
        texture.set(glow::TEXTURE_MAG_FILTER, filter);
        texture.set_wrap(glow::CLAMP_TO_EDGE);
        texture
    }

    /// `bytes` must hold every texel, in the given layout and type.
    fn allocate(&self, size: UVec2, (stored, layout, kind): (u32, u32, u32), bytes: Option<&[u8]>) {
        let texel_size = match stored {
            glow::RGBA32F => 16,
            glow::RGBA16F | glow::RGBA16I => 8,
            _ => 4,
        };
        self.0.resize(size.element_product() as usize * texel_size);
        let _timed = self.0.gpu.uploading(bytes.map_or(0, <[u8]>::len));
        let size = size.as_ivec2();
        let texels = PixelUnpackData::Slice(bytes);
        // SAFETY: see the module. Each caller works out `size` from the slice that it passes.
        unsafe {
            self.bound().tex_image_2d(
                glow::TEXTURE_2D,
                0,
                stored as i32,
                size.x,
                size.y,
                0,
                layout,
                kind,
                texels,
            )
        }
    }

    fn set_wrap(&self, wrap: u32) {
        self.set(glow::TEXTURE_WRAP_S, wrap);
        self.set(glow::TEXTURE_WRAP_T, wrap);
    }

    fn set(&self, parameter: u32, value: u32) {
        // SAFETY: see the module.
        unsafe {
            self.bound()
                .tex_parameter_i32(glow::TEXTURE_2D, parameter, value as i32)
        }
    }

    /// Binds it to a unit that no pipeline reads.
    fn bound(&self) -> &glow::Context {
        let gl = self.0.gpu.gl();
        // SAFETY: see the module.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + SAMPLER_UNITS as u32);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.0.name));
        }
        gl
    }
}

impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Owned {
    fn resize(&self, bytes: usize) {
        let before = self.bytes.replace(bytes);
        self.gpu
            .count(|tally| tally.texture_bytes = tally.texture_bytes + bytes - before);
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.resize(0);
        let _timed = self.gpu.timed();
        // The driver may give the name to the next texture.
        self.gpu
            .context()
            .textures
            .iter()
            .filter(|unit| unit.get() == Some(self.name))
            .for_each(|unit| unit.set(None));
        // SAFETY: see the module.
        self.gpu
            .delete(|gl| unsafe { gl.delete_texture(self.name) });
    }
}
