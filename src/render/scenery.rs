//! The street on the GPU, in chunks of one finish that can be culled and drawn nearest first.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{BVec3, Mat4, Vec3, Vec4, vec3};

use super::frame::{Sunlight, looking_along, orthographic};
use super::programs::FINISHES;
use crate::content::{Daylight, Light};
use crate::gl::{Buffer, Gpu, Texture, Usage};
use crate::scenery::Scenery;

/// Metres of street in a chunk.
const CHUNK_LENGTH: f32 = 12.0;
/// The scenery's shadows are mapped this many metres up and down a long street, from the camera.
const SHADOW_REACH: f32 = 84.0;

pub(super) struct Chunk {
    pub finish: usize,
    first: usize,
    /// For each triangle, the breadth in metres of the face that it is part of, in descending
    /// order.
    breadths: Vec<f32>,
    pub low: Vec3,
    pub high: Vec3,
}

impl Chunk {
    /// Its triangles, but for those of faces that are under `least` metres broad.
    pub fn broader_than(&self, least: f32) -> Range<usize> {
        self.first..self.first + self.breadths.partition_point(|&breadth| breadth >= least)
    }
}

pub(super) struct GpuScenery {
    pub vertices: Buffer,
    pub indices: Buffer,
    pub triangle_count: usize,
    pub chunks: Vec<Chunk>,
    pub ground_map: Texture,
    /// The ground map's corner, and the reciprocal of its size.
    ground_box: Vec4,
    bounds: (Vec3, Vec3),
    daylight: Daylight,
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
        (low.min(point), high.max(point))
    })
}

impl GpuScenery {
    pub(super) fn new(gpu: &Gpu, scenery: &Scenery) -> Self {
        let mut groups: BTreeMap<(usize, i32), Vec<_>> = BTreeMap::new();
        for (&corners, breadth) in scenery.triangles.iter().zip(scenery.breadths()) {
            let vertex = &scenery.vertices[corners[0] as usize];
            let finish = (vertex.finish as usize).min(FINISHES.len() - 1);
            groups
                .entry((finish, (vertex.position.z / CHUNK_LENGTH).floor() as i32))
                .or_default()
                .push((breadth, corners));
        }
        let mut triangles = Vec::new();
        let mut chunks = Vec::new();
        for ((finish, _), mut group) in groups {
            group.sort_by(|a, b| b.0.total_cmp(&a.0));
            let (breadths, group): (Vec<f32>, Vec<[u32; 3]>) = group.into_iter().unzip();
            let (low, high) = bounds(
                group
                    .as_flattened()
                    .iter()
                    .map(|&index| scenery.vertices[index as usize].position),
            );
            chunks.push(Chunk {
                finish,
                first: triangles.len(),
                breadths,
                low,
                high,
            });
            triangles.extend(group);
        }

        let map = &scenery.ground_map;
        Self {
            vertices: Buffer::of_vertices(gpu, Usage::Fixed, &scenery.vertices),
            indices: Buffer::of_indices(gpu, Usage::Fixed, triangles.as_flattened()),
            triangle_count: triangles.len(),
            bounds: bounds(chunks.iter().flat_map(|chunk| [chunk.low, chunk.high])),
            chunks,
            ground_map: Texture::from_picture(gpu, &map.picture),
            ground_box: (map.corner, map.size.recip()).into(),
            daylight: scenery.daylight.clone(),
        }
    }

    /// The light at an hour, for a camera `along` the street and a shadow map of `texels` a side.
    pub(super) fn sunlight(&self, hour: f32, along: f32, texels: u32) -> Sunlight {
        let light = self.daylight.at(hour);
        let (low, high) = self.bounds;
        // The mapped region moves in jumps of two chunks, so that it is seldom redrawn.
        let middle = (along / (2.0 * CHUNK_LENGTH)).round() * 2.0 * CHUNK_LENGTH;
        let low = low.with_z(low.z.max(middle - SHADOW_REACH));
        let high = high.with_z(high.z.min(middle + SHADOW_REACH));
        let view = looking_along(light.direction());
        let corner = |bits: u8| {
            Vec3::select(
                BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0),
                high,
                low,
            )
        };
        let (low, high) = bounds((0..8).map(|bits| view.transform_point3(corner(bits))));
        let texel = (high - low + 2.0).truncate().max_element() / texels as f32;
        Sunlight {
            light,
            view_projection: orthographic(low - 1.0, high + 1.0) * view,
            texel,
            ground_box: self.ground_box,
        }
    }
}

impl Default for Sunlight {
    /// With no scenery, every place maps to the near plane of the shadow map, and so is lit.
    fn default() -> Self {
        let view_projection = Mat4::from_translation(-Vec3::Z) * Mat4::from_scale(Vec3::ZERO);
        let light = Light {
            elevation: 30.0,
            key: Vec3::ONE,
            sky: vec3(0.3, 0.35, 0.5),
            ..Light::default()
        };
        Self {
            light,
            view_projection,
            texel: 0.0,
            ground_box: Vec4::ZERO,
        }
    }
}
