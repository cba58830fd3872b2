//! The street on the GPU, in chunks of one finish that can be culled and drawn nearest first.

use std::collections::BTreeMap;
use std::ops::Range;

use flaneur_people::maths::TriangleTree;
use glam::{Affine3A, BVec3, Mat4, Vec3, Vec3Swizzles, Vec4, vec3};

use super::exposure::Incident;
use super::frame::Sunlight;
use super::shadows::{looking_along, orthographic};
use crate::content::{Daylight, Light};
use crate::gl::{Buffer, Gpu, Mipmaps, Texture, Usage};
use crate::scenery::{Finish, Lamp, Scenery, leaf_map};

/// Metres of street in a chunk.
const CHUNK_LENGTH: f32 = 12.0;
/// The scenery's shadows are mapped this many metres up and down a long street, from the camera.
const SHADOW_REACH: f32 = 84.0;
/// A face that is under this many metres broad shades too little of anyone to change the exposure.
const SHADY_BREADTH: f32 = 0.25;

pub(super) struct Chunk {
    pub finish: Finish,
    first: usize,
    /// For each triangle, the breadth in metres of the face that it is part of, in descending
    /// order.
    breadths: Vec<f32>,
    pub low: Vec3,
    pub high: Vec3,
}

impl Chunk {
    /// Metres from a point to its bounding box.
    pub fn distance(&self, point: Vec3) -> f32 {
        point.distance(point.clamp(self.low, self.high))
    }

    /// Its triangles, but for those of faces that are under `least` metres broad.
    pub fn broader_than(&self, least: f32) -> Range<usize> {
        self.first..self.first + self.breadths.partition_point(|&breadth| breadth >= least)
    }
}

pub(super) struct GpuScenery {
    pub vertices: Buffer,
    pub indices: Buffer,
    pub chunks: Vec<Chunk>,
    pub lamps: Vec<Lamp>,
    pub mirrors: Vec<Affine3A>,
    /// The broad faces, for asking whether a place is in the shade.
    shades: TriangleTree,
    pub leaf_map: Texture,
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
        let mut groups: BTreeMap<(Finish, i32), Vec<_>> = BTreeMap::new();
        let mut shades = Vec::new();
        for (&corners, breadth) in scenery.triangles.iter().zip(scenery.breadths()) {
            let vertex = &scenery.vertices[corners[0] as usize];
            let finish = Finish::ALL[vertex.finish as usize];
            if breadth >= SHADY_BREADTH
                && !matches!(finish, Finish::Sprig | Finish::Glow | Finish::Room)
            {
                shades
                    .push(corners.map(|corner| scenery.vertices[corner as usize].position.into()));
            }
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
        let leaf_map = Texture::from_picture(gpu, &leaf_map());
        leaf_map.make_mipmaps(Mipmaps::Nearest);
        Self {
            vertices: Buffer::of_vertices(gpu, Usage::Fixed, &scenery.vertices),
            indices: Buffer::of_indices(gpu, Usage::Fixed, triangles.as_flattened()),
            bounds: bounds(chunks.iter().flat_map(|chunk| [chunk.low, chunk.high])),
            chunks,
            lamps: scenery.lamps.clone(),
            mirrors: scenery.mirrors.clone(),
            shades: TriangleTree::new(shades),
            leaf_map,
            ground_map: Texture::from_picture(gpu, &map.picture),
            ground_box: (map.corner, map.size.recip()).into(),
            daylight: scenery.daylight.clone(),
        }
    }

    /// The light on someone whose face is at `place`, as seen from `eye`. `sun` points at the sun.
    pub(super) fn incident(&self, place: Vec3, eye: Vec3, sun: Vec3) -> Incident {
        const SAMPLES: [Vec3; 5] = [
            Vec3::ZERO,
            vec3(0.2, -0.2, 0.0),
            vec3(-0.2, 0.1, 0.0),
            vec3(0.0, 0.1, 0.2),
            vec3(0.0, -0.4, -0.2),
        ];
        let is_sunlit = |offset: &&Vec3| {
            self.shades
                .cast((place + **offset).into(), sun.into(), SHADOW_REACH)
                .is_none()
        };
        Incident {
            sunlit: SAMPLES.iter().filter(is_sunlit).count() as f32 / SAMPLES.len() as f32,
            sun_in_front: sun.dot((eye - place).normalize_or_zero()),
            lamplight: self
                .lamps
                .iter()
                .map(|lamp| lamp.light_on(place.xz()))
                .sum(),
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
