//! The few things that miniquad cannot do, in raw OpenGL. All of the renderer's `unsafe` is here.
//!
//! Every function needs the window's thread, inside macroquad's loop.

#![allow(unsafe_code)]

use glam::{UVec2, Vec4};
use macroquad::miniquad::{RawId, RenderingBackend, TextureId, gl};

const RGBA32F: i32 = 0x8814;
const TEXTURE_COMPARE_MODE: u32 = 0x884C;
const COMPARE_REF_TO_TEXTURE: i32 = 0x884E;
const FRONT_AND_BACK: u32 = 0x0408;
const LINE: u32 = 0x1B01;
const FILL: u32 = 0x1B02;

pub(super) type Gpu<'a> = &'a mut dyn RenderingBackend;

/// Runs `work` on miniquad's context, after whatever macroquad has batched so far.
pub(super) fn with_gpu<T>(work: impl FnOnce(Gpu) -> T) -> T {
    // SAFETY: the borrow ends with this call, and `work` never calls back into macroquad.
    let mut internal = unsafe { macroquad::window::get_internal_gl() };
    internal.flush();
    let result = work(internal.quad_context);
    // Forgets cached bindings, which go stale when a texture is deleted and the driver reuses its name.
    internal.quad_context.commit_frame();
    result
}

/// Binds a texture behind miniquad's back, for the length of `work`.
fn with_bound(gpu: Gpu, texture: TextureId, work: impl FnOnce()) {
    gpu.commit_frame();
    // SAFETY: the texture is alive. miniquad now believes that nothing is bound, which is made true again.
    unsafe {
        #[allow(irrefutable_let_patterns, reason = "Apple targets have a second variant")]
        let RawId::OpenGl(name) = gpu.texture_raw_id(texture) else { return };
        gl::glBindTexture(gl::GL_TEXTURE_2D, name);
        work();
        gl::glBindTexture(gl::GL_TEXTURE_2D, 0);
    }
}

/// Replaces a texture's storage by whole rows of floats.
pub(super) fn upload_floats(gpu: Gpu, texture: TextureId, width: usize, texels: &[Vec4]) {
    let (width, height) = (width as i32, (texels.len() / width) as i32);
    // SAFETY: GL reads width × height × 16 bytes, which `texels` holds.
    with_bound(gpu, texture, || unsafe {
        let data = texels.as_ptr().cast();
        gl::glTexImage2D(gl::GL_TEXTURE_2D, 0, RGBA32F, width, height, 0, gl::GL_RGBA, gl::GL_FLOAT, data);
    });
}

/// Makes a depth texture fit for a `sampler2DShadow`.
pub(super) fn compare_depth(gpu: Gpu, texture: TextureId) {
    // SAFETY: sets a parameter of the bound texture.
    with_bound(gpu, texture, || unsafe {
        gl::glTexParameteri(gl::GL_TEXTURE_2D, TEXTURE_COMPARE_MODE, COMPARE_REF_TO_TEXTURE);
    });
}

/// Tells the current pass that it has no colour, without which GL before 4.1 finds it incomplete.
pub(super) fn draw_no_colour() {
    // SAFETY: GL reads one name from the pointer.
    unsafe {
        gl::glDrawBuffers(1, &0);
        gl::glReadBuffer(0);
    }
}

/// miniquad's own switch would turn off the depth test too.
pub(super) fn write_depth(write: bool) {
    // SAFETY: sets a flag.
    unsafe { gl::glDepthMask(write.into()) }
}

/// Whether a fragment's alpha is the share of its pixel's samples that it covers.
pub(super) fn cover_by_alpha(cover: bool) {
    const SAMPLE_ALPHA_TO_COVERAGE: u32 = 0x809E;
    // SAFETY: sets a flag.
    unsafe {
        if cover { gl::glEnable(SAMPLE_ALPHA_TO_COVERAGE) } else { gl::glDisable(SAMPLE_ALPHA_TO_COVERAGE) }
    }
}

pub(super) fn draw_edges_only(edges: bool) {
    // SAFETY: sets a flag.
    unsafe { gl::glPolygonMode(FRONT_AND_BACK, if edges { LINE } else { FILL }) }
}

/// Starts the driver on what has been drawn so far, without waiting for it.
pub(super) fn flush() {
    // SAFETY: takes no arguments, and changes no state.
    unsafe { gl::glFlush() }
}

/// The most samples a pixel can have, and the largest texture.
pub(super) fn limits() -> (i32, UVec2) {
    const MAX_SAMPLES: u32 = 0x8D57;
    let [samples, size] = [MAX_SAMPLES, gl::GL_MAX_TEXTURE_SIZE].map(|name| {
        let mut value = 1;
        // SAFETY: each of these names has one integer.
        unsafe { gl::glGetIntegerv(name, &mut value) };
        value.max(1)
    });
    (samples, UVec2::splat(size as u32))
}
