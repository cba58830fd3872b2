//! Vertex and index buffers.

use bytemuck::Pod;
use glow::HasContext;

use super::context::Gpu;

/// How often a buffer's contents change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Fixed,
    /// Parts of it are written again.
    Patched,
    /// All of it is replaced for each draw.
    Streamed,
}

pub struct Buffer {
    gpu: Gpu,
    pub(super) name: glow::Buffer,
    /// `ARRAY_BUFFER` or `ELEMENT_ARRAY_BUFFER`. WebGL lets a buffer be only ever one of them.
    binding: u32,
}

impl Buffer {
    pub fn of_vertices(gpu: &Gpu, usage: Usage, vertices: &[impl Pod]) -> Self {
        Self::new(
            gpu,
            glow::ARRAY_BUFFER,
            usage,
            bytemuck::cast_slice(vertices),
        )
    }

    pub fn of_indices(gpu: &Gpu, usage: Usage, indices: &[u32]) -> Self {
        Self::new(
            gpu,
            glow::ELEMENT_ARRAY_BUFFER,
            usage,
            bytemuck::cast_slice(indices),
        )
    }

    /// Overwrites the buffer from its `first` element on. GL ignores contents that do not fit.
    pub fn patch<T: Pod>(&self, first: usize, contents: &[T]) {
        let offset = (first * size_of::<T>()) as i32;
        // SAFETY: see the module.
        unsafe {
            self.gpu.gl().bind_buffer(self.binding, Some(self.name));
            self.gpu.gl().buffer_sub_data_u8_slice(
                self.binding,
                offset,
                bytemuck::cast_slice(contents),
            );
        }
    }

    /// Replaces the contents, which may change its size.
    pub fn stream(&self, contents: &[impl Pod]) {
        self.fill(Usage::Streamed, bytemuck::cast_slice(contents));
    }

    fn new(gpu: &Gpu, binding: u32, usage: Usage, bytes: &[u8]) -> Self {
        // SAFETY: see the module.
        let name = unsafe { gpu.gl().create_buffer() }.expect("a current context gives names");
        let buffer = Self {
            gpu: gpu.clone(),
            name,
            binding,
        };
        buffer.fill(usage, bytes);
        buffer
    }

    fn fill(&self, usage: Usage, bytes: &[u8]) {
        let hint = match usage {
            Usage::Fixed => glow::STATIC_DRAW,
            Usage::Patched => glow::DYNAMIC_DRAW,
            Usage::Streamed => glow::STREAM_DRAW,
        };
        // SAFETY: see the module.
        unsafe {
            self.gpu.gl().bind_buffer(self.binding, Some(self.name));
            self.gpu
                .gl()
                .buffer_data_u8_slice(self.binding, bytes, hint);
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // The driver may give the name to the next buffer.
        self.gpu.context().vertices.take();
        // SAFETY: see the module.
        unsafe { self.gpu.gl().delete_buffer(self.name) }
    }
}
