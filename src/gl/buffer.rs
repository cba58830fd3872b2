//! Vertex and index buffers.

use std::cell::{Cell, RefCell};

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
    /// The bytes in one of its elements, and in all.
    pub(super) element_size: usize,
    size: Cell<usize>,
    /// For indices: the ends of each triangle's three edges, once they have been asked for.
    edges: RefCell<Option<Box<Self>>>,
}

/// What a buffer's indices are.
pub trait Index: Pod {}

impl Index for u16 {}
impl Index for u32 {}

impl Buffer {
    pub fn of_vertices<T: Pod>(gpu: &Gpu, usage: Usage, vertices: &[T]) -> Self {
        Self::new::<T>(gpu, glow::ARRAY_BUFFER).filled(usage, bytemuck::cast_slice(vertices))
    }

    pub fn of_indices<T: Index>(gpu: &Gpu, usage: Usage, indices: &[T]) -> Self {
        Self::new::<T>(gpu, glow::ELEMENT_ARRAY_BUFFER).filled(usage, bytemuck::cast_slice(indices))
    }

    /// Room for so many vertices, which are undefined until they are patched.
    pub fn for_vertices<T: Pod>(gpu: &Gpu, count: usize) -> Self {
        Self::new::<T>(gpu, glow::ARRAY_BUFFER).with_room(count)
    }

    /// The same for indices.
    pub fn for_indices<T: Index>(gpu: &Gpu, count: usize) -> Self {
        Self::new::<T>(gpu, glow::ELEMENT_ARRAY_BUFFER).with_room(count)
    }

    /// Overwrites the buffer from its `first` element on. GL ignores contents that do not fit.
    pub fn patch<T: Pod>(&self, first: usize, contents: &[T]) {
        self.edges.take();
        let offset = (first * size_of::<T>()) as i32;
        let _timed = self.gpu.uploading(size_of_val(contents));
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

    /// Six indices for every three of this buffer, to be drawn as lines. WebGL has no polygon mode.
    pub(super) fn edges(&self) -> glow::Buffer {
        let mut edges = self.edges.borrow_mut();
        let edges = edges.get_or_insert_with(|| {
            let size = self.element_size;
            let mut indices = vec![0; self.size.get()];
            // SAFETY: see the module. The slice is as long as the buffer.
            unsafe {
                self.gpu.gl().bind_buffer(self.binding, Some(self.name));
                self.gpu
                    .gl()
                    .get_buffer_sub_data(self.binding, 0, &mut indices);
            }
            let corners = indices.chunks_exact(3 * size).flat_map(|triangle| {
                [0, 1, 1, 2, 2, 0].map(|corner| &triangle[corner * size..][..size])
            });
            Self::new::<u8>(&self.gpu, self.binding)
                .filled(Usage::Fixed, &Vec::from_iter(corners.flatten().copied()))
                .into()
        });
        edges.name
    }

    fn new<T>(gpu: &Gpu, binding: u32) -> Self {
        Self {
            gpu: gpu.clone(),
            // SAFETY: see the module.
            name: unsafe { gpu.gl().create_buffer() }.expect("a current context gives names"),
            binding,
            element_size: size_of::<T>(),
            size: Cell::new(0),
            edges: RefCell::default(),
        }
    }

    fn filled(self, usage: Usage, bytes: &[u8]) -> Self {
        self.fill(usage, bytes);
        self
    }

    fn with_room(self, count: usize) -> Self {
        let size = count * self.element_size;
        self.resize(size);
        // SAFETY: see the module.
        unsafe {
            self.gpu.gl().bind_buffer(self.binding, Some(self.name));
            self.gpu
                .gl()
                .buffer_data_size(self.binding, size as i32, glow::DYNAMIC_DRAW);
        }
        self
    }

    fn resize(&self, size: usize) {
        let before = self.size.replace(size);
        self.gpu
            .count(|tally| tally.buffer_bytes = tally.buffer_bytes + size - before);
    }

    fn fill(&self, usage: Usage, bytes: &[u8]) {
        let hint = match usage {
            Usage::Fixed => glow::STATIC_DRAW,
            Usage::Patched => glow::DYNAMIC_DRAW,
            Usage::Streamed => glow::STREAM_DRAW,
        };
        self.edges.take();
        self.resize(bytes.len());
        let _timed = self.gpu.uploading(bytes.len());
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
        self.resize(0);
        let _timed = self.gpu.timed();
        // SAFETY: see the module.
        self.gpu.delete(|gl| unsafe { gl.delete_buffer(self.name) });
    }
}
