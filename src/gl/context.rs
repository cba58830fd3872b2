//! The GL context: what it must offer, what it can do, and the switches that belong to no object.

use std::cell::Cell;
use std::rc::Rc;

use glam::{IVec2, UVec2};
use glow::HasContext;

use super::tally::{Tally, Timed};
use crate::platform::Instant;

/// Instanced arrays came with this version, and nothing later is used.
#[cfg(not(web))]
const LEAST_VERSION: (u32, u32) = (3, 3);
/// Texture units that pipelines may use. The next is for making and filling textures.
pub(super) const SAMPLER_UNITS: usize = 15;
/// Parts of the names of drivers that have no GPU behind them.
const SOFTWARE: [&str; 6] = [
    "llvmpipe",
    "softpipe",
    "swiftshader",
    "software",
    "basic render",
    "gdi generic",
];

/// A current GL context. Clones share it.
#[derive(Clone)]
pub struct Gpu(Rc<Context>);

pub(super) struct Context {
    pub gl: glow::Context,
    /// What each unit is known to hold, so that it is not bound again.
    pub textures: [Cell<Option<glow::Texture>>; SAMPLER_UNITS],
    /// The vertex buffer that the attributes are known to point into.
    pub vertices: Cell<Option<glow::Buffer>>,
    /// A bit for each attribute that is enabled.
    pub attributes: Cell<u32>,
    /// Whether draws give their triangles' edges.
    pub draws_edges: Cell<bool>,
    pub tally: Cell<Tally>,
    is_abandoned: Cell<bool>,
    /// Keeps the context current. It is last, so that it is dropped last.
    _owner: Box<dyn std::any::Any>,
}

impl Gpu {
    /// Takes up a context, or says what it lacks.
    ///
    /// # Safety
    ///
    /// A context must be current on this thread for as long as `owner` lives, and `find` must give its functions.
    #[cfg(not(web))]
    pub unsafe fn new(
        owner: impl std::any::Any,
        find: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self, String> {
        // SAFETY: the caller vouches for the context and its functions.
        let gl = unsafe { glow::Context::from_loader_function_cstr(find) };
        let (major, minor) = (gl.version().major, gl.version().minor);
        if (major, minor) < LEAST_VERSION {
            let (least_major, least_minor) = LEAST_VERSION;
            return Err(format!(
                "Flaneur needs OpenGL {least_major}.{least_minor}, and the driver for {} offers {major}.{minor}",
                renderer(&gl)
            ));
        }
        Self::ready(gl, owner)
    }

    /// Takes up a page's context, or says what it lacks.
    #[cfg(web)]
    pub fn of_page(context: web_sys::WebGl2RenderingContext) -> Result<Self, String> {
        let is_offered = |name: &&str| {
            context
                .get_extension(name)
                .is_ok_and(|found| found.is_some())
        };
        if !["EXT_color_buffer_float", "EXT_color_buffer_half_float"]
            .iter()
            .any(is_offered)
        {
            return Err("this browser's WebGL2 cannot draw into floating-point pictures, which Flaneur needs".into());
        }
        Self::ready(glow::Context::from_webgl2_context(context), ())
    }

    fn ready(gl: glow::Context, owner: impl std::any::Any) -> Result<Self, String> {
        // SAFETY: see the module. A core context draws only with a vertex array, and one serves for everything.
        unsafe {
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.depth_func(glow::LEQUAL);
        }
        Ok(Self(Rc::new(Context {
            gl,
            textures: Default::default(),
            vertices: Cell::default(),
            attributes: Cell::default(),
            draws_edges: Cell::default(),
            tally: Cell::default(),
            is_abandoned: Cell::default(),
            _owner: Box::new(owner),
        })))
    }

    /// Notes that the context has been lost, and all its objects with it.
    #[cfg(web)]
    pub fn abandon(&self) {
        self.0.is_abandoned.set(true);
    }

    pub fn is_abandoned(&self) -> bool {
        self.0.is_abandoned.get()
    }

    /// Deletes objects, unless they have gone with their context.
    pub(super) fn delete(&self, delete: impl FnOnce(&glow::Context)) {
        if !self.is_abandoned() {
            delete(self.gl());
        }
    }

    /// Whether the driver draws on the CPU.
    pub fn is_software(&self) -> bool {
        let name = renderer(self.gl()).to_lowercase();
        SOFTWARE.iter().any(|mark| name.contains(mark))
    }

    /// The most samples that a pixel can have.
    pub fn most_samples(&self) -> i32 {
        // SAFETY: see the module.
        unsafe { self.gl().get_parameter_i32(glow::MAX_SAMPLES) }.max(1)
    }

    /// The longest side of a texture.
    pub fn longest_side(&self) -> u32 {
        // SAFETY: see the module.
        unsafe { self.gl().get_parameter_i32(glow::MAX_TEXTURE_SIZE) }.max(1) as u32
    }

    /// Whether a fragment's alpha is the share of its pixel's samples that it covers.
    pub fn cover_by_alpha(&self, is_on: bool) {
        self.switch(glow::SAMPLE_ALPHA_TO_COVERAGE, is_on);
    }

    /// Draws into only a share of each pixel's samples, or with `true` into all the others; or into all again.
    pub fn share_samples(&self, share: Option<(f32, bool)>) {
        self.switch(glow::SAMPLE_COVERAGE, share.is_some());
        if let Some((share, is_inverted)) = share {
            // SAFETY: see the module.
            unsafe { self.gl().sample_coverage(share, is_inverted) }
        }
    }

    /// Whether the buffers that are bound from now on are drawn as their triangles' edges.
    pub fn draw_edges_only(&self, is_on: bool) {
        self.0.draws_edges.set(is_on);
    }

    /// Draws into this part of the target, from its lower left corner.
    pub fn set_viewport(&self, corner: UVec2, size: UVec2) {
        // SAFETY: see the module.
        unsafe {
            self.gl().viewport(
                corner.x as i32,
                corner.y as i32,
                size.x as i32,
                size.y as i32,
            )
        }
    }

    /// Keeps drawing within a box, given as its lower left corner and its size; or frees it again.
    pub fn clip(&self, within: Option<(IVec2, IVec2)>) {
        self.switch(glow::SCISSOR_TEST, within.is_some());
        if let Some((corner, size)) = within {
            // SAFETY: see the module.
            unsafe {
                self.gl()
                    .scissor(corner.x, corner.y, size.x.max(0), size.y.max(0))
            }
        }
    }

    /// Starts the driver on what has been drawn so far, without waiting for it.
    pub fn flush(&self) {
        let _timed = self.timed();
        // SAFETY: see the module.
        unsafe { self.gl().flush() }
    }

    /// Waits until the driver has drawn everything.
    pub fn finish(&self) {
        let _timed = self.timed();
        // SAFETY: see the module.
        unsafe { self.gl().finish() }
    }

    pub(super) fn switch(&self, capability: u32, is_on: bool) {
        // SAFETY: see the module.
        unsafe {
            if is_on {
                self.gl().enable(capability)
            } else {
                self.gl().disable(capability)
            }
        }
    }

    pub(super) fn gl(&self) -> &glow::Context {
        &self.0.gl
    }

    pub(super) fn context(&self) -> &Context {
        &self.0
    }

    /// What it has been asked to do so far.
    pub fn tally(&self) -> Tally {
        self.context().tally.get()
    }

    pub(super) fn count(&self, change: impl FnOnce(&mut Tally)) {
        let mut tally = self.tally();
        change(&mut tally);
        self.context().tally.set(tally);
    }

    /// Times calls to the driver. Two of these must not overlap.
    pub(super) fn timed(&self) -> Timed<'_> {
        Timed(&self.context().tally, Instant::now())
    }

    /// The same, for a call that sends so many bytes.
    pub(super) fn uploading(&self, bytes: usize) -> Timed<'_> {
        self.count(|tally| tally.uploaded_bytes += bytes as u64);
        self.timed()
    }
}

/// The name of the driver, which a browser tells only through an extension.
fn renderer(gl: &glow::Context) -> String {
    const UNMASKED_RENDERER: u32 = 0x9246;
    let is_masked = gl
        .supported_extensions()
        .contains("WEBGL_debug_renderer_info");
    // SAFETY: see the module.
    unsafe {
        gl.get_parameter_string(if is_masked {
            UNMASKED_RENDERER
        } else {
            glow::RENDERER
        })
    }
}
