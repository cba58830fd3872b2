//! The street on the GPU, in chunks of one finish that can be culled and drawn nearest first.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Mat4, Vec3};
use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage};

use super::frame::{Sunlight, boxed, looking_along};
use super::gl::Gpu;
use super::programs::FINISHES;
use crate::scenery::Scenery;

/// Metres of street in a chunk.
const CHUNK_LENGTH: f32 = 12.0;

pub(super) struct Chunk {
    pub finish: usize,
    pub triangles: Range<usize>,
    pub low: Vec3,
    pub high: Vec3,
}

pub(super) struct GpuScenery {
    pub vertices: BufferId,
    pub indices: BufferId,
    pub triangle_count: usize,
    pub chunks: Vec<Chunk>,
    pub sunlight: Sunlight,
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

impl GpuScenery {
    /// `shadow_size` is the texels along a side of its shadow map.
    pub(super) fn new(gpu: Gpu, scenery: &Scenery, shadow_size: u32) -> Self {
        let mut groups: BTreeMap<(usize, i32), Vec<[u32; 3]>> = BTreeMap::new();
        for &corners in &scenery.triangles {
            let vertex = &scenery.vertices[corners[0] as usize];
            let finish = (vertex.finish as usize).min(FINISHES.len() - 1);
            groups
                .entry((finish, (vertex.position.z / CHUNK_LENGTH).floor() as i32))
                .or_default()
                .push(corners);
        }
        let (mut triangles, mut chunks) = (Vec::new(), Vec::new());
        for ((finish, _), group) in groups {
            let (low, high) =
                bounds(group.as_flattened().iter().map(|&index| scenery.vertices[index as usize].position));
            chunks.push(Chunk {
                finish,
                triangles: triangles.len()..triangles.len() + group.len(),
                low,
                high,
            });
            triangles.extend(group);
        }

        let direction = scenery.sun.normalize_or(Vec3::Y);
        let view = looking_along(direction);
        let (low, high) =
            bounds(scenery.vertices.iter().map(|vertex| view.transform_point3(vertex.position)));
        let view_projection = boxed(low - 1.0, high + 1.0) * view;
        let texel = (high - low + 2.0).truncate().max_element() / shadow_size as f32;
        let mut buffer = |kind, source| gpu.new_buffer(kind, BufferUsage::Immutable, source);
        Self {
            vertices: buffer(BufferType::VertexBuffer, BufferSource::slice(&scenery.vertices)),
            indices: buffer(BufferType::IndexBuffer, BufferSource::slice(triangles.as_flattened())),
            triangle_count: triangles.len(),
            chunks,
            sunlight: Sunlight { direction, view_projection, texel },
        }
    }

    pub(super) fn delete(self, gpu: Gpu) {
        gpu.delete_buffer(self.vertices);
        gpu.delete_buffer(self.indices);
    }
}

impl Default for Sunlight {
    /// With no scenery, every place maps to the near plane of the shadow map, and so is lit.
    fn default() -> Self {
        let view_projection = Mat4::from_translation(-Vec3::Z) * Mat4::from_scale(Vec3::ZERO);
        Self { direction: Vec3::new(0.6, 0.5, 0.6).normalize(), view_projection, texel: 0.0 }
    }
}
